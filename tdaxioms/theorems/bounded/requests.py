"""Reading the arguments that the questions about an unknown operator share."""

from collections.abc import Iterable
from time import monotonic

from tdaxioms.axioms import get_axiom
from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Axiom, UniversalAxiom
from tdaxioms.search.clock import Clock
from tdaxioms.search.plan import check_budget


def distinct_axioms(axioms: Iterable[Axiom | str] | Axiom | str) -> tuple[Axiom, ...]:
    """Certificates name axioms by id, so two that differ may not share one."""
    by_id: dict[str, Axiom] = {}
    for axiom in map(get_axiom, dict.fromkeys([axioms] if isinstance(axioms, Axiom | str) else axioms)):
        if by_id.setdefault(axiom.id, axiom) is not axiom:
            raise InputError(f"Two axioms have the id {axiom.id}. Rename one of them.")
    return tuple(by_id.values())


def universal(axioms: Iterable[Axiom]) -> list[Axiom]:
    """An existential axiom may be met beyond any bounds, so it is never asserted within them."""
    return [axiom for axiom in axioms if isinstance(axiom, UniversalAxiom)]


def clock_for(budget: float | None, default: float) -> Clock:
    check_budget(budget)
    clock = Clock()
    clock.deadline = monotonic() + (budget or default)
    return clock
