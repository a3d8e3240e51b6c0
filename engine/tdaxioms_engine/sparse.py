"""Plain floats on one large dataset, in time and memory linear in its claims."""

from fractions import Fraction
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tdaxioms_engine.arithmetic import Kind, Relation
from tdaxioms_engine.incidence import Floats, Incidence, product
from tdaxioms_engine.on_data import TIE, OnData
from tdaxioms_engine.summation import sliced_sum
from tdaxioms_engine.wide import Wide, WideFloats


class SparseFloats(OnData[Floats]):
    """The results are rounded, so they never decide a verdict. They may overflow: see `WideFloats`."""

    def __init__(self, incidence: Incidence) -> None:
        super().__init__(incidence)
        self._wide = WideFloats(incidence)  # It sums each row on its own scale, which is slower.

    def of_floats(self, values: Floats) -> Floats:
        return values

    def floats(self, x: Floats) -> Floats:
        return x

    def ascending(self, x: Floats) -> NDArray[np.intp]:
        return np.argsort(x)

    def constant(self, value: Fraction, kind: Kind) -> Floats:
        if value and not float(value):
            raise FloatingPointError("underflow in a constant")
        return np.full(self.incidence.count(kind), float(value))

    def sum_over_claims(self, relation: Relation, x: Floats) -> Floats:
        matrix, most_terms = self.incidence.matrix(relation), self.incidence.most_claims[relation.to]
        total = None if self.incidence.is_weighted else sliced_sum(partial(product, matrix), x, most_terms, matrix.nnz)
        return self._wide.sum_over_claims(relation, Wide.of(x)).narrowed() if total is None else total

    def sum_over_rivals(self, x: Floats) -> Floats:
        objects, object_of = self.incidence.objects, self.incidence.object_of
        total = sliced_sum(lambda part: product(objects, part)[object_of] - part, x, self.incidence.most_choices)
        return self._wide.sum_over_rivals(Wide.of(x)).narrowed() if total is None else total

    def sum_over_object(self, x: Floats) -> Floats:
        total = sliced_sum(partial(product, self.incidence.objects), x, self.incidence.most_choices)
        return self._wide.sum_over_object(Wide.of(x)).narrowed() if total is None else total[self.incidence.object_of]

    def sum_implied(self, x: Floats) -> Floats:
        return (
            np.zeros_like(x) if self.incidence.implications is None else self._wide.sum_implied(Wide.of(x)).narrowed()
        )

    def total(self, x: Floats, kind: Kind) -> Floats:
        total = sliced_sum(lambda part: part.sum(keepdims=True), x, len(x))
        return self._wide.total(Wide.of(x), kind).narrowed() if total is None else total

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
        if y.all():  # A mask makes it several times slower.
            return x / y
        return np.divide(x, y, out=np.zeros(np.broadcast_shapes(x.shape, y.shape)), where=y != 0)

    def power(self, x: Floats, exponent: Fraction) -> Floats:
        with np.errstate(invalid="ignore"):  # `where` may yet discard the undefined entries.
            return x ** float(exponent)

    def log(self, x: Floats) -> Floats:
        return np.log(x, out=np.full_like(x, np.nan), where=x > 0)

    def exp(self, x: Floats) -> Floats:
        return np.exp(x)

    def less(self, x: Floats, y: Floats) -> Floats:
        with np.errstate(under="ignore"):
            return np.ceil(np.clip(y - x - TIE * np.abs(y), 0, 1))  # As np.heaviside, which is slow, it keeps NaN.

    def where(self, condition: Floats, x: Floats, y: Floats) -> Floats:
        return np.where(condition != 0, x, y)
