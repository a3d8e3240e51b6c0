"""Intervals of high precision and unbounded range, for networks on which float intervals grew too wide.

They cost a fiftieth of what certified forms do. An undefined value is NaN, as in `intervals`.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from flint import arb, fmpq
from numpy.typing import NDArray

from tdaxioms.batch import BatchOrder, Flags
from tdaxioms.exact.enclosures import raised
from tdaxioms.screen.on_batch import OnArrays
from tdaxioms_engine.arithmetic import Kind, Relation

Array: TypeAlias = NDArray[np.object_]
_ZERO, _ONE = arb(0), arb(1)


class Balls(OnArrays):
    """It works at flint's current precision."""

    def constant(self, value: Fraction, kind: Kind) -> Array:
        return np.full(self._batch.shape(kind), arb(fmpq(value.numerator, value.denominator)), object)

    def sum_along(self, relation: Relation, x: Array) -> Array:
        return _sum(self._edges(relation), x)

    def total(self, x: Array, kind: Kind) -> Array:
        return _sum(self._batch.present(kind)[None], x)

    def maximum(self, x: Array, kind: Kind) -> Array:
        present = self._batch.present(kind)
        first = x[present.argmax(axis=0), np.arange(len(self._batch))]
        return np.asarray(np.frompyfunc(arb.max, 2, 1).reduce(np.where(present, x, first), keepdims=True))

    def divide(self, x: Array, y: Array) -> Array:
        by_zero, quotients = each(arb.is_zero, y).astype(bool), np.empty(np.broadcast_shapes(x.shape, y.shape), object)
        np.divide(x, y, out=quotients, where=~by_zero)
        return np.asarray(np.multiply(x, y, out=quotients, where=by_zero))

    def power(self, x: Array, exponent: Fraction) -> Array:
        if exponent == 2:
            return self.multiply(x, x)
        return each(lambda ball: ball if ball.is_zero() else raised(ball, exponent), x)

    def log(self, x: Array) -> Array:
        return each(arb.log, x)

    def exp(self, x: Array) -> Array:
        return each(arb.exp, x)

    def less(self, x: Array, y: Array) -> Array:
        return each(lambda a, b: _ONE if a < b else _ZERO if a >= b else _either(a - b, _ZERO, _ONE), x, y)

    def where(self, condition: Array, x: Array, y: Array) -> Array:
        return each(lambda c, a, b: b if c.is_zero() else a if c > 0 or c < 0 else _either(c, a, b), condition, x, y)


def order(x: Array, alike: Flags) -> BatchOrder:
    """The comparisons that the intervals prove, given nodes that are known to score `alike`."""
    is_defined = each(arb.is_finite, x).astype(bool)
    both = is_defined[:, None] & is_defined
    # For intervals, `<` and `==` are true only if they are certain.
    return BatchOrder((x[:, None] < x) & both, ((x[:, None] == x) | alike) & both)


def _either(cause: arb, this: arb, that: arb) -> arb:
    return this.union(that) if cause.is_finite() else arb.nan()


def each(function: Callable[..., Any], *arrays: Array) -> Array:
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays))


def _sum(related: Flags, x: Array) -> Array:
    return np.asarray(np.add.reduce(np.broadcast_to(x, related.shape), axis=1, where=related, initial=_ZERO))
