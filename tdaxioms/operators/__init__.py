"""The built-in operators."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tdaxioms.errors import InputError, unknown_name
from tdaxioms.naming import is_users, load, normalised
from tdaxioms.operators import teaching
from tdaxioms.operators.base import Operator
from tdaxioms.operators.rules import IterativeOperator, direct_operator, iterative_operator
from tdaxioms_engine.rules import (
    CRH,
    AverageLog,
    Investment,
    PooledInvestment,
    Sums,
    TruthFinder,
    UnboundedSums,
    Voting,
    WeightedAgreement,
)

voting = direct_operator(Voting)
weighted_agreement = direct_operator(WeightedAgreement)
sums = iterative_operator(Sums, stage="limit")
unbounded_sums = iterative_operator(UnboundedSums, stage="eventual")
average_log = iterative_operator(AverageLog)
investment = iterative_operator(Investment)
pooled_investment = iterative_operator(PooledInvestment, stage=10)
truthfinder = replace(iterative_operator(TruthFinder), name="truthfinder")
crh = replace(iterative_operator(CRH), name="crh")

OPERATORS: dict[str, Operator] = {
    member.name: member for member in [*globals().values(), *vars(teaching).values()] if isinstance(member, Operator)
}
_DECORATORS = "@td.numeric_operator, @td.ranking_operator, @td.direct_operator or @td.iterative_operator"


def get_operator(operator: Operator | str, parameters: Mapping[str, object] | None = None) -> Operator:
    """The operator with a built-in id, or the one that `file.py:name` defines. `@N` picks round N."""
    if isinstance(operator, str):
        name, stage = split_stage(operator)
        if not is_users(name) and normalised(name) not in OPERATORS:
            if name.endswith(".py"):
                raise InputError(f"Name the operator as well as its file, as in {name}:my_operator.")
            raise unknown_name("operator", name, OPERATORS)
        operator = at_stage(load(name, Operator, _DECORATORS) if is_users(name) else OPERATORS[normalised(name)], stage)
    if not isinstance(operator, Operator):
        raise InputError(f"{operator!r} is not an operator. Give an id, or decorate it with {_DECORATORS}.")
    return operator.with_parameters(**parameters) if parameters else operator


def split_stage(identifier: str) -> tuple[str, str | None]:
    """The two parts of `sums@20`. An @ in a file's path is not one."""
    name, at, stage = identifier.rpartition("@")
    return (name, stage) if at and ":" not in stage else (identifier, None)


def at_stage(operator: Operator, stage: str | None) -> Operator:
    if stage is None:
        return operator
    if not isinstance(operator, IterativeOperator):
        raise InputError(f"{operator.id} has no rounds, so '@{stage}' does not apply to it.")
    parsed: Any = int(stage) if stage.isdecimal() and len(stage) < 20 else normalised(stage)
    return operator.at(parsed)
