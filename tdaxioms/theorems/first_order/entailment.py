"""Whether what is known of an operator settles another axiom, for networks of every size."""

from collections.abc import Sequence

from tdaxioms.errors import InputError
from tdaxioms.theorems.first_order.refutation import refute
from tdaxioms.theorems.first_order.statements import Statement

__all__ = ["Statement", "entails"]


def entails(premises: Sequence[Statement], conclusion: Statement, *, effort: int = 1) -> tuple[Statement, ...] | None:
    """Premises from which the conclusion follows for every operator, or None if no proof was found.

    They keep their order, and no proof is found without any one of them. `effort` scales z3's resource limit.
    """
    if effort < 1:
        raise InputError(f"The effort must be at least 1, not {effort}.")
    needed = _used(tuple(dict.fromkeys(premises)), conclusion, effort)
    while needed:
        trials = (_used(needed[:place] + needed[place + 1 :], conclusion, effort) for place in range(len(needed)))
        if (fewer := next((used for used in trials if used is not None), None)) is None:
            break
        needed = fewer
    return needed


def _used(premises: tuple[Statement, ...], conclusion: Statement, effort: int) -> tuple[Statement, ...] | None:
    if conclusion in premises:
        return (conclusion,)
    core = refute((conclusion.opposite, *premises), effort)
    return None if core is None else tuple(premise for premise in premises if premise in core)
