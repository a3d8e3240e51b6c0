"""Turning a function into an axiom, by calling it once on variables."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, overload

from tdaxioms.errors import AxiomError
from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, FormulaAxiom, KeyedAxiom
from tdaxioms.logic.formulas import Atom, Clause, Compared, Formula, Variable
from tdaxioms.logic.language import InSomeNetwork, NeverBoth, Ranked
from tdaxioms.logic.terms import Fact, Node, Source, node_for
from tdaxioms.naming import identify, paragraphs
from tdaxioms_engine.arithmetic import Kind

Definition: TypeAlias = Callable[..., Formula | NeverBoth | InSomeNetwork]


@overload
def axiom(definition: Definition, /) -> Axiom: ...
@overload
def axiom(*, cites: str = "") -> Callable[[Definition], Axiom]: ...
def axiom(definition: Definition | None = None, /, *, cites: str = "") -> Any:
    """Make an axiom of a function that takes a `Ranked` network and variables, and returns a formula.

    Annotate each variable as `Source`, `Fact` or `Node`. The formula is asserted for every network and
    every choice of the variables. The docstring is the axiom's statement.
    """
    if definition is None:
        return lambda function: axiom_from(function, cites)
    return axiom_from(definition, cites)


def axiom_from(definition: Definition, cites: str) -> Axiom:
    name = identify(definition)
    try:
        traced = [(variables, definition(Ranked(), *map(node_for, variables))) for variables in _variables(definition)]
        statement, *details = paragraphs(definition)
        return replace(_assemble((name, statement, cites), traced), details=" ".join(details))
    except (AxiomError, AttributeError, NameError, TypeError) as error:
        raise AxiomError(f"Axiom {name}: {error}") from error


def _variables(definition: Definition) -> list[tuple[Variable, ...]]:
    """The variables of each clause: one clause, or with `Node` one for sources and one for facts."""
    parameters = list(inspect.signature(definition, eval_str=True).parameters.values())[1:]
    for parameter in parameters:
        if parameter.annotation not in (Source, Fact, Node):
            raise AxiomError(f"annotate the variable {parameter.name!r} as Source, Fact or Node.")
    has_node = any(parameter.annotation is Node for parameter in parameters)
    return [
        tuple(Variable(0, p.name, {Source: Kind.SOURCE, Fact: Kind.FACT, Node: kind}[p.annotation]) for p in parameters)
        for kind in ([Kind.SOURCE, Kind.FACT] if has_node else [Kind.SOURCE])
    ]


def _assemble(heading: tuple[str, str, str], traced: Sequence[tuple[tuple[Variable, ...], object]]) -> Axiom:
    clauses = tuple(_clause(variables, body) for variables, body in traced)
    formulas = [f for clause in clauses for f in (clause.formula, clause.clashes_with) if f is not None]
    changes = {a.view for f in formulas for a in f.walk() if isinstance(a, Atom) and a.view is not None}
    body = traced[0][1]
    if len(changes) > isinstance(body, Formula):
        raise AxiomError("an axiom may speak of one changed network, and of none if keyed or existential.")
    if isinstance(body, NeverBoth):
        return KeyedAxiom(*heading, clauses)
    if isinstance(body, InSomeNetwork):
        if len(clauses) > 1:
            raise AxiomError("an existential axiom's variables are each a Source or a Fact, not a Node.")
        return ExistentialAxiom(*heading, clauses)
    change = changes.pop() if changes else None
    if change and any(variable.serial for variable in change.variables):
        raise AxiomError("a change may name only the function's own variables, not those of .all or .any.")
    return FormulaAxiom(*heading, clauses, change)


def _clause(variables: tuple[Variable, ...], body: object) -> Clause:
    if isinstance(body, Formula):
        return Clause(variables, body)
    if isinstance(body, InSomeNetwork):
        return Clause(variables, body.formula)
    if isinstance(body, NeverBoth):
        conditions = (members.condition for members in (body.key.sources, body.key.facts, body.key.claimed))
        if any(isinstance(part, Compared) for condition in conditions for part in condition.walk()):
            raise AxiomError("a key is a part of the network, and may not depend on the rankings.")
        return Clause(variables, body.first, body.key, body.second)
    raise AxiomError(f"the function must return a formula, but it returned {body!r}.")
