"""Whether some axioms imply another, or exclude each other, with the catalog's operators as examples."""

import os
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from tdaxioms.axioms import AXIOMS, get_axiom
from tdaxioms.catalog import store
from tdaxioms.catalog.own_code import Axioms
from tdaxioms.catalog.settling import is_slow
from tdaxioms.errors import InputError, unknown_name
from tdaxioms.logic.axiom import Axiom, ExistentialAxiom
from tdaxioms.operators import get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.questions.checking import Options, check, scope_for
from tdaxioms.search.plan import check_budget
from tdaxioms.text import paragraph, table
from tdaxioms.theorems.bounded.requests import distinct_axioms, universal
from tdaxioms.theorems.deduction import proofs, provable
from tdaxioms.theorems.statement import Implication, Statement
from tdaxioms.verdicts.certificate import FORMAT_VERSION, certificate
from tdaxioms.verdicts.proof import Basis
from tdaxioms.verdicts.report import brief
from tdaxioms.verdicts.result import Result, Verdict
from tdaxioms.verdicts.scope import Scope

if TYPE_CHECKING:
    from tdaxioms.theorems.bounded.evidence import Evidence
    from tdaxioms.theorems.bounded.impossibility import Impossibility

_NETWORKS_FOR_USERS_AXIOMS = 2000
_SECONDS = 30


class Bounds(TypedDict, total=False):
    """The networks on which an unknown operator is encoded, as for `check`, and the seconds to spend on that."""

    max_sources: int | None
    max_objects: int | None
    max_values: int | None
    where: str | Iterable[str] | None
    budget: float | None


@dataclass(frozen=True)
class Entailment:
    """The answer to `entails`. Print it for an account in words."""

    implication: Implication
    core: tuple[Statement, ...] | None = None
    """If it holds, the premises that the proof uses."""
    example: tuple[Result, ...] = ()
    """If it fails, one operator's results for the premises and then the conclusion."""
    evidence: "Evidence | None" = None
    """If it is open, what is known within bounds."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.HOLDS if self.core is not None else Verdict.FAILS if self.example else Verdict.OPEN

    @property
    def basis(self) -> Basis | None:
        return Basis.MACHINE_CHECKED if self.core is not None else _weakest(self.example) if self.example else None

    def to_json(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            **self.implication.to_json(),
            "verdict": self.verdict,
            "basis": self.basis,
            "core": [premise.to_json() for premise in self.core or ()],
            "certificates": list(map(certificate, self.example)),
            "within_bounds": self.evidence.to_json() if self.evidence else None,
        }

    def __str__(self) -> str:
        blocks = (textwrap.indent(block, "  ") for block in self._account())
        return "\n\n".join([paragraph(f"That {self.implication}: {self.verdict}"), *blocks])

    def _account(self) -> Iterator[str]:
        if self.core is not None:
            spare = ", ".join(str(premise) for premise in self.implication.premises if premise not in self.core)
            unused = f" It does not need {spare}." if spare else ""
            yield paragraph(f"z3 proves it for every operator and for networks of every size.{unused}")
        elif self.example:
            rows = [[result.axiom.id, result.verdict, brief(result)] for result in self.example]
            yield f"{self.example[0].operator} is a counterexample:\n{textwrap.indent(table(rows), '  ')}"
            yield from ["A written proof is model-written and not machine-checked."] * (self.basis is Basis.WRITTEN)
            yield str(self.example[-1])
        else:
            yield paragraph("z3 found no proof for every size, and no catalog operator is a proved counterexample.")
            left_out = [str(p) for p in self.implication.premises if not p.holds or p != provable(p.axiom)]
            if self.evidence and left_out:
                yield paragraph(f"What follows leaves out {', '.join(left_out)}, which may be met beyond any bounds.")
            yield str(self.evidence or "An existential axiom cannot be tested within bounds.")


def entails(axioms: Axioms, then: Axiom | str, *, failing: Axioms = (), **bounds: Unpack[Bounds]) -> Entailment:
    """Whether every operator that satisfies the axioms, and fails those in `failing`, also satisfies `then`.

    The bounds apply only to the evidence that is gathered if the answer is open.

    Examples
    --------
    >>> import tdaxioms as td
    >>> print(td.entails("subset-support", "unanimity").verdict)
    holds
    """
    from tdaxioms.theorems.bounded.consequences import bounded_implication
    from tdaxioms.theorems.replaying import core_of

    scope, budget = _scope_and_budget(bounds)
    if scope.where:
        raise InputError("An implication is about all networks, so it takes no restrictions.")
    satisfied, conclusion = distinct_axioms(axioms), get_axiom(then)
    premises = (*map(Statement, satisfied), *(Statement(axiom, holds=False) for axiom in distinct_axioms(failing)))
    question = Implication(premises, Statement(conclusion))
    wanted = [*premises, question.conclusion.opposite]
    is_stored = all(map(_is_built_in, wanted))  # Then an example is looked up, and otherwise searched for.
    example = _example(wanted) if is_stored else ()
    if not example and (core := core_of(question)) is not None:
        return Entailment(question, core)
    if example := example if is_stored else _example(wanted):
        return Entailment(question, example=example)
    if isinstance(conclusion, ExistentialAxiom):
        return Entailment(question)
    return Entailment(question, evidence=bounded_implication(universal(satisfied), conclusion, scope, budget))


def forces(axioms: Axioms, operator: Operator | str, **bounds: Unpack[Bounds]) -> "Evidence":
    """Whether, within bounds, the axioms leave no rankings but the operator's."""
    from tdaxioms.theorems.bounded import consequences

    return consequences.forces(distinct_axioms(axioms), get_operator(operator), *_scope_and_budget(bounds))


def impossible(
    axioms: Axioms,
    *,
    export: str | os.PathLike[str] | None = None,
    progress: Callable[[float], None] | None = None,
    **bounds: Unpack[Bounds],
) -> "Impossibility":
    """Whether no operator satisfies all the axioms: `impossible`, `possible` by a catalog operator, or `open`.

    `export` names a file, .smt2 or .cnf, for the encoding.
    """
    from tdaxioms.theorems.bounded import impossibility

    chosen, (scope, _) = distinct_axioms(axioms), _scope_and_budget(bounds)
    example = _example(list(map(Statement, chosen))) if chosen else ()
    if example and export is None:
        return impossibility.Impossibility(chosen, scope, satisfied_by=_named(example))
    answer = impossibility.impossible(chosen, export=export, progress=progress, **bounds)
    return replace(answer, satisfied_by=_named(example)) if example else answer


def _named(example: Sequence[Result]) -> str:
    caveat = " (in part by a model-written proof, which is not machine-checked)"
    return example[0].operator.id + caveat * (_weakest(example) is Basis.WRITTEN)


def _scope_and_budget(bounds: Bounds) -> tuple[Scope, float]:
    for name in bounds.keys() - Bounds.__annotations__.keys():
        raise unknown_name("option", name, Bounds.__annotations__)
    check_budget(bounds.get("budget"))
    return scope_for(cast("Options", bounds)), bounds.get("budget") or _SECONDS


def _is_built_in(statement: Statement) -> bool:
    return AXIOMS.get(statement.axiom.id) is statement.axiom


def _example(statements: Sequence[Statement]) -> tuple[Result, ...]:
    """The results of a catalog operator of which each statement is shown, on the strongest basis that any has."""
    cells = {(cell["operator"], cell["axiom"]): cell for cell in store.load()}
    built_in = list(filter(_is_built_in, statements))
    rows = [row for row in store.ROWS if all(cells[row, s.axiom.id]["verdict"] == s.verdict for s in built_in)]
    if len(built_in) < len(statements):  # The rest must be searched for.
        rows = [row for row in rows if not is_slow(get_operator(row))]
    rows.sort(key=lambda row: any(cells[row, s.axiom.id]["basis"] == Basis.WRITTEN for s in built_in))

    def result(row: str, statement: Statement) -> Result:
        if statement in built_in:
            return store.cell_result(cells[row, statement.axiom.id])
        if statement == provable(statement.axiom):
            return Result(operator := get_operator(row), statement.axiom, proof=proofs(operator, [statement.axiom])[0])
        return check(row, statement.axiom, strategy="exhaustive", limit=_NETWORKS_FOR_USERS_AXIOMS)

    for row in rows:
        results = tuple(result(row, statement) for statement in statements)
        if [result.verdict for result in results] == [statement.verdict for statement in statements]:
            return results
    return ()


def _weakest(results: Sequence[Result]) -> Basis:
    return max((result.basis for result in results if result.basis), key=lambda basis: basis.weakness)
