"""Float intervals, rounded outward, for any rule. They prove strict comparisons, and zeros.

Overflow and undefined values end as NaN, which compares as undecided.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import BatchOrder, Flags, identity
from tdaxioms.compiling import compiled
from tdaxioms.screen.kernels import sum_where
from tdaxioms.screen.on_batch import OnBatch
from tdaxioms_engine.arithmetic import Kind, Relation

Floats = NDArray[np.float64]

_ROUNDING = 2.0**-51  # Four times the error of one IEEE operation, which also covers the widening itself.
_LIBRARY_ERROR = 2.0**-48  # NumPy's log, exp and power err by up to 4 units in the last place. This allows 16.
_TINIEST = 5e-324
_UNDERFLOW = 1e-290
_EXACT_WHOLE = 2.0**52


@dataclass(frozen=True, eq=False)
class Interval:
    """Bounds by node and network. If `is_whole`, they are small whole numbers, which need no rounding."""

    low: Floats
    high: Floats
    is_whole: bool = False

    @property
    def size(self) -> "Interval":
        """Bounds on the absolute value."""
        low = np.maximum(np.maximum(self.low, -self.high), 0)
        return Interval(low, np.maximum(self.high, -self.low), self.is_whole)

    @cached_property
    def maybe_nonzero(self) -> Flags:
        return np.asarray((self.low != 0) | (self.high != 0))


class Intervals(OnBatch[Interval]):
    """To be used under `np.errstate(all="ignore")`."""

    def constant(self, value: Fraction, kind: Kind) -> Interval:
        point = np.full(self._batch.shape(kind), as_float(value))
        return _rounded(point, point, is_whole=value.denominator == 1)

    def sum_along(self, relation: Relation, x: Interval) -> Interval:
        return _sum(self._edges(relation), x)

    def total(self, x: Interval, kind: Kind) -> Interval:
        return _sum(self._batch.present(kind)[None], x)

    def maximum(self, x: Interval, kind: Kind) -> Interval:
        present = self._batch.present(kind)
        low, high = (np.where(present, end, -np.inf).max(axis=0, keepdims=True) for end in (x.low, x.high))
        return Interval(low, high, x.is_whole)

    def scale_to_max(self, x: Interval, kind: Kind) -> Interval:
        return self.divide(x, self.largest_size(x, kind))

    def largest_size(self, x: Interval, kind: Kind) -> Interval:
        return self.maximum(x.size, kind)

    def add(self, x: Interval, y: Interval) -> Interval:
        return _rounded(x.low + y.low, x.high + y.high, is_whole=x.is_whole and y.is_whole)

    def negate(self, x: Interval) -> Interval:
        return Interval(-x.high, -x.low, x.is_whole)

    def multiply(self, x: Interval, y: Interval) -> Interval:
        if x.is_whole and y.is_whole and _largest(x) * _largest(y) < _EXACT_WHOLE:
            return Interval(*_product(x.low, x.high, y.low, y.high, 0.0, 0.0), True)
        return Interval(*_product(x.low, x.high, y.low, y.high, _ROUNDING, _UNDERFLOW))

    def divide(self, x: Interval, y: Interval) -> Interval:
        return self.multiply(x, Interval(*_reciprocal(y.low, y.high)))

    def power(self, x: Interval, exponent: Fraction) -> Interval:
        if exponent % 2 == 0:
            x = x.size
        if exponent.denominator == 1 and exponent <= 8:
            return x if exponent == 1 else self.multiply(self.power(x, exponent - 1), x)
        low, high = (np.where(x.low >= 0, end ** as_float(exponent), np.nan) for end in (x.low, x.high))
        # Rounding the exponent costs up to |log(result)| roundings more.
        logarithm = np.maximum(*(np.abs(np.log(np.maximum(end, _TINIEST))) for end in (low, high)))
        return _rounded(low, high, _LIBRARY_ERROR + logarithm * _ROUNDING / 2, may_underflow=x.maybe_nonzero)

    def log(self, x: Interval) -> Interval:
        low, high = (np.where(x.low > 0, np.log(end), np.nan) for end in (x.low, x.high))
        return _rounded(low, high, _LIBRARY_ERROR)

    def exp(self, x: Interval) -> Interval:
        return _rounded(np.exp(x.low), np.exp(x.high), _LIBRARY_ERROR, may_underflow=np.array(True))

    def less(self, x: Interval, y: Interval) -> Interval:
        nan_if_undefined = 0 * (x.low + x.high + y.low + y.high)
        return Interval((x.high < y.low) + nan_if_undefined, (x.low < y.high) + nan_if_undefined, True)

    def where(self, condition: Interval, x: Interval, y: Interval) -> Interval:
        surely, maybe = (condition.low > 0) | (condition.high < 0), condition.maybe_nonzero
        nan_if_undefined = 0 * (condition.low + condition.high)
        low = np.where(surely, x.low, np.where(maybe, np.minimum(x.low, y.low), y.low))
        high = np.where(surely, x.high, np.where(maybe, np.maximum(x.high, y.high), y.high))
        return Interval(low + nan_if_undefined, high + nan_if_undefined, x.is_whole and y.is_whole)


def order(x: Interval, alike: Flags) -> BatchOrder:
    """The comparisons that the intervals prove, given nodes that are known to score `alike`."""
    is_defined, is_point = x.low <= x.high, x.low == x.high
    same_point = is_point[:, None] & is_point & (x.low[:, None] == x.low)
    itself = identity(len(x.low))
    return BatchOrder(x.high[:, None] < x.low, same_point | (alike & is_defined[:, None] & is_defined) | itself)


def as_float(value: Fraction) -> float:
    """The nearest float, or NaN where that is not within one rounding."""
    return float(value) if value == 0 or _UNDERFLOW < abs(value) < 1 / _UNDERFLOW else np.nan


def _largest(x: Interval) -> float:
    return float(np.maximum(x.high.max(), -x.low.min()))


def _rounded(
    low: Floats,
    high: Floats,
    error: Floats | float = _ROUNDING,
    *,
    is_whole: bool = False,
    may_underflow: Flags | None = None,
) -> Interval:
    if is_whole and _largest(exact := Interval(low, high, True)) < _EXACT_WHOLE:
        return exact
    trace = 0.0 if may_underflow is None else may_underflow * _UNDERFLOW
    return Interval(*_widened(low, high, error, trace))


def _sum(related: Flags, x: Interval) -> Interval:
    terms = related.shape[1]
    if not (x.is_whole and _largest(x) * terms < _EXACT_WHOLE):
        # Adding n terms errs by under n roundings of the sum of their sizes, so widen each beforehand.
        x = _rounded(x.low, x.high, _ROUNDING * terms)
    return _rounded(sum_where(related, x.low), sum_where(related, x.high), is_whole=x.is_whole)


@compiled
def _widened(low: Any, high: Any, error: Any, trace: Any) -> tuple[Any, Any]:
    """Widen floats, or arrays, by a relative error, which keeps an exact zero exact, and by a trace for underflow."""
    low_slack, high_slack = np.abs(low) * error + trace, np.abs(high) * error + trace
    # An infinite end turns both ends to NaN.
    return low - low_slack + 0 * (low_slack + high_slack), high + high_slack + 0 * (low_slack + high_slack)


@compiled
def _product(
    x_low: Floats, x_high: Floats, y_low: Floats, y_high: Floats, error: float, trace: float
) -> tuple[Floats, Floats]:
    """A factor with one row stands for every node."""
    shape = len(y_low) if len(x_low) == 1 else len(x_low), x_low.shape[1]
    low, high = np.empty(shape), np.empty(shape)
    for node in range(shape[0]):
        x, y = node % len(x_low), node % len(y_low)
        for n in range(shape[1]):
            a, b, c, d = x_low[x, n], x_high[x, n], y_low[y, n], y_high[y, n]
            # Unlike NumPy's, this min and max may drop a NaN.
            nan_if_undefined = 0 * (a * c + a * d + b * c + b * d)
            least, most = min(a * c, a * d, b * c, b * d) + nan_if_undefined, max(a * c, a * d, b * c, b * d)
            may_underflow = ((a != 0) | (b != 0)) & ((c != 0) | (d != 0))
            low[node, n], high[node, n] = _widened(least, most, error, trace if may_underflow else 0.0)
    return low, high


@compiled
def _reciprocal(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """It is 0 for an exact zero, and NaN for an interval that may or may not be zero."""
    lower, higher = np.empty(low.shape), np.empty(low.shape)
    for x in range(low.shape[0]):
        for n in range(low.shape[1]):
            a, b = low[x, n], high[x, n]
            otherwise = 0.0 if (a == 0) & (b == 0) else np.nan
            ends = _widened(1 / b, 1 / a, _ROUNDING, _UNDERFLOW)
            lower[x, n], higher[x, n] = ends if (a > 0) | (b < 0) else (otherwise, otherwise)
    return lower, higher
