"""Proving one stated implication, with as much effort as a person would wait for."""

from functools import lru_cache

from tdaxioms.theorems.first_order.entailment import entails
from tdaxioms.theorems.statement import Implication, Statement

_EFFORTS = (1, 20)


@lru_cache(maxsize=1024)
def core_of(implication: Implication) -> tuple[Statement, ...] | None:
    """The premises that z3's proof needs, or None if it finds none. They may just contradict each other."""
    for effort in _EFFORTS:
        if (core := entails(implication.premises, implication.conclusion, effort=effort)) is not None:
            return core
    for premise in implication.premises:
        others = [other for other in implication.premises if other != premise]
        if (core := entails(others, premise.opposite)) is not None:
            return (*core, premise)
    return None
