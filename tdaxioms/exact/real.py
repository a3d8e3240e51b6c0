"""A certified number with Python's operators, for running plain functions exactly."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn

from tdaxioms.exact import operations
from tdaxioms.exact.forms import Form
from tdaxioms.exact.operations import certain_sign
from tdaxioms_engine.vector import intended_fraction


class InexactError(BaseException):
    """Rounding would get in. It is no Exception, so that a user's `except Exception` lets it pass."""


def _comparison(test: Callable[[int, int], bool]) -> Callable[[Real, object], bool]:
    def compare(self: Real, other: object) -> bool:
        if isinstance(other, float) and math.isinf(other):
            return test(0, 1 if other > 0 else -1)
        return test(certain_sign(self.form - Real.of(other).form), 0)

    return compare


@dataclass(frozen=True, eq=False)
class Real:
    """It never becomes a float, and raises InexactError on meeting one, so no rounding can get in unseen."""

    form: Form
    __array_ufunc__ = None

    @classmethod
    def of(cls, number: object) -> Real:
        if isinstance(number, Real):
            return number
        if not isinstance(number, numbers.Rational):
            raise InexactError(f"the number {number!r}, which may have been rounded")
        return cls(operations.rational(intended_fraction(number)))

    def log(self) -> Real:
        return Real(operations.log(self.form))

    def exp(self) -> Real:
        return Real(operations.exp(self.form))

    def __add__(self, other: object) -> Real:
        return Real(self.form + Real.of(other).form)

    def __mul__(self, other: object) -> Real:
        return Real(operations.multiply(self.form, Real.of(other).form))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Real:
        return Real(-self.form)

    def __abs__(self) -> Real:
        return -self if self < 0 else self

    def __sub__(self, other: object) -> Real:
        return self + -Real.of(other)

    def __rsub__(self, other: object) -> Real:
        return -self + other

    def __truediv__(self, other: object) -> Real:
        if not Real.of(other):
            raise ZeroDivisionError("division by zero")
        return self * Real(operations.reciprocal(Real.of(other).form))

    def __rtruediv__(self, other: object) -> Real:
        return Real.of(other) / self

    def __pow__(self, other: object) -> Real:
        value = Real.of(other).form.rational
        if value is None:
            return (self.log() * other).exp()
        raised = Real(operations.power(self.form, abs(Fraction(int(value.p), int(value.q))))) if value else Real.of(1)
        return raised if value >= 0 else 1 / raised

    def __rpow__(self, other: object) -> Real:
        return self.exp() if other is math.e else Real.of(other) ** self

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Real | numbers.Number) and not self - other

    def __float__(self, *_: object) -> NoReturn:
        raise InexactError("a function that has no exact counterpart here")

    __round__ = __format__ = __float__

    def __bool__(self) -> bool:
        return certain_sign(self.form) != 0

    def __hash__(self) -> Any:
        """Only for fractions: equal irrational numbers may have different forms."""
        if (value := self.form.rational) is None:
            raise InexactError("an irrational number in a set, or as a key")
        return hash(value)
