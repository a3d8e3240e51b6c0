"""Proving one stated implication, with as much effort as a person would wait for."""

from functools import lru_cache

from tdaxioms.theorems.first_order.entailment import entails
from tdaxioms.theorems.statement import Implication, Statement

_EFFORTS = (1, 20)


@lru_cache(maxsize=1024)
def core_of(implication: Implication) -> tuple[Statement, ...] | None:
    """The premises that z3's proof needs, or None if it finds none."""
    cores = (entails(implication.premises, implication.conclusion, effort=effort) for effort in _EFFORTS)
    return next((core for core in cores if core is not None), None)
