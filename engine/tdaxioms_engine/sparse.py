"""Plain floats on one large dataset, in time and memory linear in its claims."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from tdaxioms_engine.arithmetic import Arithmetic, Kind, Relation
from tdaxioms_engine.incidence import Incidence

Floats = NDArray[np.float64]


class SparseFloats(Arithmetic[Floats]):
    """The results are rounded, so they never decide a verdict. They may overflow: see `WideFloats`."""

    def __init__(self, incidence: Incidence) -> None:
        self._incidence = incidence

    def constant(self, value: Fraction, kind: Kind) -> Floats:
        return np.full(self._incidence.count(kind), float(value))

    def sum_along(self, relation: Relation, x: Floats) -> Floats:
        if relation is Relation.RIVALS_OF_FACT:
            return self._sum_over_rivals(x)
        return np.asarray(self._incidence.matrix(relation) @ x)

    def sum_implied(self, x: Floats) -> Floats:
        return np.asarray(self._incidence.implications @ x)

    def total(self, x: Floats, kind: Kind) -> Floats:
        return np.asarray(x.sum(keepdims=True))

    def maximum(self, x: Floats, kind: Kind) -> Floats:
        return np.asarray(x.max(keepdims=True))

    def scale_to_max(self, x: Floats, kind: Kind) -> Floats:
        return np.asarray(x / (max(x.max(), -x.min()) or 1))

    def add(self, x: Floats, y: Floats) -> Floats:
        return x + y

    def negate(self, x: Floats) -> Floats:
        return -x

    def multiply(self, x: Floats, y: Floats) -> Floats:
        return x * y

    def divide(self, x: Floats, y: Floats) -> Floats:
        return np.divide(x, y, out=np.zeros(max(len(x), len(y))), where=y != 0)

    def power(self, x: Floats, exponent: Fraction) -> Floats:
        with np.errstate(invalid="ignore"):  # `where` may yet discard the undefined entries.
            return x ** float(exponent)

    def log(self, x: Floats) -> Floats:
        return np.log(x, out=np.full_like(x, np.nan), where=x > 0)

    def exp(self, x: Floats) -> Floats:
        return np.exp(x)

    def less(self, x: Floats, y: Floats) -> Floats:
        return np.heaviside(y - x, 0)

    def where(self, condition: Floats, x: Floats, y: Floats) -> Floats:
        return np.where(condition != 0, x, y)

    def _sum_over_rivals(self, x: Floats) -> Floats:
        """The object's total less the fact's own value, but for the largest, which might swamp its rivals."""
        leads = self._incidence.leading_facts(np.abs(x))
        rest, lead = (self._incidence.objects @ np.where(leads == flag, x, 0) for flag in (False, True))
        object_of = self._incidence.object_of
        return np.asarray(np.where(leads, rest[object_of], rest[object_of] - x + lead[object_of]))
