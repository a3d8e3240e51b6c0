"""Recognising, from its formula, an axiom that says that names do not matter."""

from collections.abc import Iterable

from tdaxioms.batch import RANKED_KINDS
from tdaxioms.logic.axiom import Axiom, FormulaAxiom
from tdaxioms.logic.changes import Swap
from tdaxioms.logic.formulas import Clause, Compared, Iff
from tdaxioms.network import NODE_KINDS
from tdaxioms.ranking import Comparison
from tdaxioms_engine.arithmetic import Kind


def swapped_kinds(axiom: Axiom) -> tuple[Kind, ...]:
    """The kinds of node whose names cannot affect either ranking, if that is just what the axiom says."""
    if not isinstance(axiom, FormulaAxiom) or not isinstance(axiom.change, Swap):
        return ()
    return axiom.change.kinds if tuple(map(_kept_ranking, axiom.clauses)) == RANKED_KINDS else ()


def symmetries_among(axioms: Iterable[Axiom]) -> list[Axiom]:
    """As few of the axioms as together allow every renaming, or none if they do not."""
    chosen, kinds = [], set[Kind]()
    for axiom in sorted(axioms, key=lambda axiom: -len(swapped_kinds(axiom))):
        if not kinds.issuperset(swapped_kinds(axiom)):
            chosen.append(axiom)
            kinds.update(swapped_kinds(axiom))
    return chosen if kinds == set(NODE_KINDS) else []


def _kept_ranking(clause: Clause) -> Kind | None:
    match clause.formula:
        case Iff((Compared(None, before, allowed), Compared(Swap(), after, same))):
            is_strict = allowed == same == {Comparison.LESS}
            return before[0].kind if is_strict and before == after == clause.variables else None
    return None
