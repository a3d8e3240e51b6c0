"""Plain floats on a batch. They bound no error, so they guide a search and prove nothing."""

from fractions import Fraction

import numpy as np

from tdaxioms.screen.intervals import Floats, as_float
from tdaxioms.screen.kernels import sum_where
from tdaxioms.screen.on_batch import OnArrays
from tdaxioms_engine.arithmetic import Kind, Relation


class BatchFloats(OnArrays):
    """To be used under `np.errstate(all="ignore")`. A number out of range ends as infinity or NaN."""

    def constant(self, value: Fraction, kind: Kind) -> Floats:
        return np.full(self._batch.shape(kind), as_float(value))

    def sum_along(self, relation: Relation, x: Floats) -> Floats:
        return sum_where(self._edges(relation), x)

    def total(self, x: Floats, kind: Kind) -> Floats:
        return sum_where(self._batch.present(kind)[None], x)

    def maximum(self, x: Floats, kind: Kind) -> Floats:
        return np.asarray(np.where(self._batch.present(kind), x, -np.inf).max(axis=0, keepdims=True))

    def divide(self, x: Floats, y: Floats) -> Floats:
        nan_if_infinite = 0 * y
        return x / np.where(y == 0, np.inf, y + nan_if_infinite)

    def power(self, x: Floats, exponent: Fraction) -> Floats:
        return x ** as_float(exponent)

    def log(self, x: Floats) -> Floats:
        return np.log(x)

    def exp(self, x: Floats) -> Floats:
        return np.exp(x)

    def less(self, x: Floats, y: Floats) -> Floats:
        return np.heaviside(y - x, 0)

    def where(self, condition: Floats, x: Floats, y: Floats) -> Floats:
        return np.where(condition != 0, x, y) + 0 * condition
