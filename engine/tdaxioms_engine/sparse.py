"""Plain floats on one large dataset, in time and memory linear in its claims."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from tdaxioms_engine.arithmetic import Arithmetic, Kind, Relation

Floats = NDArray[np.float64]


class SparseFloats(Arithmetic[Floats]):
    """Claim i is that source `sources[i]` claims fact `facts[i]`; fact f is about `object_of[f]`.

    Nodes are numbered from 0. The results are rounded, so they never decide a verdict.
    """

    def __init__(self, sources: ArrayLike, facts: ArrayLike, object_of: ArrayLike, source_count: int) -> None:
        self._object_of = np.asarray(object_of)
        self._sizes = {Kind.SOURCE: source_count, Kind.FACT: len(self._object_of), Kind.NETWORK: 1}
        self._claims = csr_array(
            (np.ones(np.size(sources)), (sources, facts)), shape=(source_count, len(self._object_of))
        )
        self._claims.data[:] = 1  # A repeated claim is one claim.

    def constant(self, value: Fraction, kind: Kind) -> Floats:
        return np.full(self._sizes[kind], float(value))

    def sum_along(self, relation: Relation, x: Floats) -> Floats:
        if relation is Relation.RIVALS_OF_FACT:
            return np.asarray(np.bincount(self._object_of, x)[self._object_of] - x)
        return np.asarray((self._claims if relation is Relation.FACTS_OF_SOURCE else self._claims.T) @ x)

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
