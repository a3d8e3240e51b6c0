"""Whether what is known of an operator settles another axiom, for networks of every size."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from tdaxioms.errors import InputError
from tdaxioms.theorems.first_order.refutation import refute
from tdaxioms.theorems.statement import Statement

__all__ = ["Statement", "entails"]


def entails(premises: Sequence[Statement], conclusion: Statement, *, effort: int = 1) -> tuple[Statement, ...] | None:
    """Premises from which the conclusion follows for every operator, or None if no proof was found.

    They keep their order, and no proof is found without any one of them. `effort` scales z3's resource limit.
    """
    if effort < 1:
        raise InputError(f"The effort must be at least 1, not {effort}.")
    distinct = tuple(dict.fromkeys(premises))
    # Many premises can crowd out the one that matters, so each is also tried alone.
    needed = _first_proof([distinct, *combinations(distinct, 1)], conclusion, effort)
    while needed and (fewer := _first_proof(combinations(needed, len(needed) - 1), conclusion, effort)) is not None:
        needed = fewer
    return needed


def _first_proof(
    choices: Iterable[tuple[Statement, ...]], conclusion: Statement, effort: int
) -> tuple[Statement, ...] | None:
    """The premises that are used, of the first choice that gives a proof."""
    for premises in choices:
        core = (conclusion,) if conclusion in premises else refute((conclusion.opposite, *premises), effort)
        if core is not None:
            return tuple(premise for premise in premises if premise in core)
    return None
