"""Floats of almost unlimited range on one large dataset, for rules whose scores overflow or underflow."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tdaxioms_engine.arithmetic import Arithmetic, Kind, Relation
from tdaxioms_engine.incidence import Incidence, row_maxima
from tdaxioms_engine.sparse import Floats

_LOG_2 = float(np.log(2))
_FAR = 1e300  # Exponents stop here, so that sums of them stay finite.
_OF_ZERO = -4 * _FAR


@dataclass(frozen=True, eq=False)
class Wide:
    """`mantissa` · 2^`exponent`. The exponent is whole but held as a float, and the mantissa is 0 or ±[0.5, 1)."""

    mantissa: Floats
    exponent: Floats

    @classmethod
    def of(cls, value: Floats, exponent: Floats | float = 0.0) -> "Wide":
        mantissa, shift = np.frexp(value)
        return cls(mantissa, np.where(mantissa == 0, _OF_ZERO, np.clip(exponent + shift, -_FAR, _FAR)))

    def floats(self, over: Floats | float = 0.0) -> Floats:
        """The values divided by 2^`over`, as near as floats come. They underflow to 0, and stay finite."""
        return np.ldexp(self.mantissa, np.clip(self.exponent - over, -1100, 1023).astype(np.int32))

    def __getitem__(self, index: object) -> "Wide":
        return Wide(self.mantissa[index], self.exponent[index])  # type: ignore[call-overload]


class WideFloats(Arithmetic[Wide]):
    def __init__(self, incidence: Incidence) -> None:
        self._incidence = incidence

    def constant(self, value: Fraction, kind: Kind) -> Wide:
        return Wide.of(np.full(self._incidence.count(kind), float(value)))

    def sum_along(self, relation: Relation, x: Wide) -> Wide:
        if relation is not Relation.RIVALS_OF_FACT:
            return _product(self._incidence.matrix(relation), x)
        leads, object_of = self._incidence.leading_facts(x.exponent), self._incidence.object_of
        rest, lead = (
            _product(self._incidence.objects, Wide.of(x.mantissa * (leads == flag), x.exponent))[object_of]
            for flag in (False, True)
        )
        return _choose(leads, rest, self.add(self.add(rest, self.negate(x)), lead))

    def sum_implied(self, x: Wide) -> Wide:
        return _product(self._incidence.implications, x)

    def total(self, x: Wide, kind: Kind) -> Wide:
        top = x.exponent.max()
        return Wide.of(x.floats(top).sum(keepdims=True), top)

    def maximum(self, x: Wide, kind: Kind) -> Wide:
        sign = np.sign(x.mantissa)
        candidates = x[sign == sign.max()]
        exponent = candidates.exponent.max() if sign.max() > 0 else candidates.exponent.min()
        return Wide.of(candidates.mantissa[candidates.exponent == exponent].max(keepdims=True), exponent)

    def scale_to_max(self, x: Wide, kind: Kind) -> Wide:
        return self.divide(x, self.maximum(Wide(np.abs(x.mantissa), x.exponent), kind))

    def add(self, x: Wide, y: Wide) -> Wide:
        top = np.maximum(x.exponent, y.exponent)
        return Wide.of(x.floats(top) + y.floats(top), top)

    def negate(self, x: Wide) -> Wide:
        return Wide(-x.mantissa, x.exponent)

    def multiply(self, x: Wide, y: Wide) -> Wide:
        return Wide.of(x.mantissa * y.mantissa, x.exponent + y.exponent)

    def divide(self, x: Wide, y: Wide) -> Wide:
        return Wide.of(x.mantissa / np.where(y.mantissa == 0, np.inf, y.mantissa), x.exponent - y.exponent)

    def power(self, x: Wide, exponent: Fraction) -> Wide:
        sign = (
            np.sign(x.mantissa) ** exponent.numerator
            if exponent.denominator == 1
            else np.where(x.mantissa < 0, np.nan, x.mantissa > 0)
        )
        fraction, whole = np.modf(x.exponent * float(exponent))
        raised = _power_of_two(fraction + float(exponent) * np.log2(np.abs(x.mantissa) + (x.mantissa == 0)))
        return Wide.of(sign * raised.mantissa, whole + raised.exponent)

    def log(self, x: Wide) -> Wide:
        # Near 1, the mantissa's and the exponent's logarithms would cancel.
        taken_out = np.where(np.abs(x.exponent) > 1000, x.exponent, 0)
        rest = x.floats(taken_out)
        return Wide.of(np.log(rest, out=np.full_like(rest, np.nan), where=rest > 0) + taken_out * _LOG_2)

    def exp(self, x: Wide) -> Wide:
        return _power_of_two(np.clip(x.floats(), -_FAR, _FAR) / _LOG_2)

    def less(self, x: Wide, y: Wide) -> Wide:
        return Wide.of(np.heaviside(self.add(y, self.negate(x)).mantissa, 0))

    def where(self, condition: Wide, x: Wide, y: Wide) -> Wide:
        return _choose(condition.mantissa != 0, x, y)


def _choose(flags: NDArray[np.bool_], x: Wide, y: Wide) -> Wide:
    return Wide(np.where(flags, x.mantissa, y.mantissa), np.where(flags, x.exponent, y.exponent))


def _power_of_two(exponent: Floats) -> Wide:
    fraction, whole = np.modf(exponent)
    return Wide.of(np.exp2(fraction), np.nan_to_num(whole))


def _product(matrix: csr_array, x: Wide) -> Wide:
    """Each row is summed on the scale of its own largest term."""
    terms = x[matrix.indices]
    top = np.maximum(row_maxima(matrix, terms.exponent), _OF_ZERO)
    aligned = matrix.data * terms.floats(np.repeat(top, np.diff(matrix.indptr)))
    return Wide.of(csr_array((aligned, matrix.indices, matrix.indptr), matrix.shape).sum(axis=1), top)
