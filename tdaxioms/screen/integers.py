"""Exact arithmetic in machine integers, for rules that only add, weight and rescale.

A ranking does not change under a positive factor, so rescaling is recorded and never carried out. That
leaves whole numbers, which decide every comparison, ties included.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import BatchOrder, Flags, Indices
from tdaxioms.screen.kernels import UnsupportedError, sum_where
from tdaxioms.screen.on_batch import OnBatch
from tdaxioms_engine.arithmetic import Kind, Relation

_LIMB_BITS = 32
_MAX_LIMBS = 64
_CEILING = 2**62
_MAX_FACTOR = _CEILING >> (_LIMB_BITS + 1)


@dataclass(frozen=True, eq=False)
class Scaled:
    """The numbers `unit` · `factor` · Σ limbs[i] · 2^(32 i).

    `factor` names an unknown positive number per network; None is 1. No limb exceeds `bound` in size.
    """

    limbs: NDArray[np.int64]  # limb, node, network
    bound: int
    unit: Fraction = Fraction(1)
    factor: object = None


class Integers(OnBatch[Scaled]):
    def constant(self, value: Fraction, kind: Kind) -> Scaled:
        sign = (value > 0) - (value < 0)
        return Scaled(np.full((1, *self._batch.shape(kind)), sign, np.int64), abs(sign), abs(value) or Fraction(1))

    def sum_along(self, relation: Relation, x: Scaled) -> Scaled:
        return _sum(self._edges(relation), x, self.degree(relation))

    def total(self, x: Scaled, kind: Kind) -> Scaled:
        return _sum(self._batch.present(kind)[None], x, self._batch.width(kind))

    def maximum(self, x: Scaled, kind: Kind) -> Scaled:
        present = self._batch.present(kind)
        if len(x.limbs) == 1:
            return replace(x, limbs=np.where(present, x.limbs, -_CEILING).max(axis=1, keepdims=True))
        top = np.where(present, _signs(x), -1).max(axis=0, keepdims=True)
        return Scaled(top[None], 1, factor=object())

    def scale_to_max(self, x: Scaled, kind: Kind) -> Scaled:
        return Scaled(x.limbs, x.bound, factor=object())

    def add(self, x: Scaled, y: Scaled) -> Scaled:
        x, y = _on_one_scale(x, y)
        return replace(x, limbs=x.limbs + y.limbs, bound=x.bound + y.bound)

    def negate(self, x: Scaled) -> Scaled:
        return replace(x, limbs=-x.limbs)

    def multiply(self, x: Scaled, y: Scaled) -> Scaled:
        if (len(x.limbs), x.bound) < (len(y.limbs), y.bound):
            x, y = y, x
        product = _times(x, _small(y))
        return replace(product, unit=x.unit * y.unit, factor=_combined(x.factor, y.factor))

    def divide(self, x: Scaled, y: Scaled) -> Scaled:
        if y.limbs.shape[1] == 1 and (y.factor is not None or x.factor is not None or y.bound > 64):
            return replace(_times(x, _signs(y)), factor=object())
        divisors = _small(y)
        common = math.lcm(*(value for value in np.unique(divisors).tolist() if value))
        if common > _MAX_FACTOR:
            raise UnsupportedError
        quotient = _times(x, np.where(divisors == 0, 0, common // np.where(divisors == 0, 1, divisors)))
        factor = x.factor if y.factor is None else object()
        return replace(quotient, unit=x.unit / y.unit / common, factor=factor)

    def power(self, x: Scaled, exponent: Fraction) -> Scaled:
        if exponent.denominator > 1 or exponent > 64:
            raise UnsupportedError
        return x if exponent == 1 else self.multiply(self.power(x, exponent - 1), x)

    def log(self, x: Scaled) -> Scaled:
        raise UnsupportedError

    def exp(self, x: Scaled) -> Scaled:
        raise UnsupportedError

    def less(self, x: Scaled, y: Scaled) -> Scaled:
        return Scaled((_signs(self.add(x, self.negate(y))) < 0).astype(np.int64)[None], 1)

    def where(self, condition: Scaled, x: Scaled, y: Scaled) -> Scaled:
        x, y = _on_one_scale(x, y)
        return replace(x, limbs=np.where(_signs(condition) != 0, x.limbs, y.limbs), bound=max(x.bound, y.bound))


def order(x: Scaled) -> BatchOrder:
    lowest, *higher = map(BatchOrder.of_levels, _carried(x.limbs))
    for limb in higher:
        lowest = BatchOrder(limb.below | (limb.tied & lowest.below), limb.tied & lowest.tied)
    return lowest


def all_tied(rounds: Sequence[Scaled]) -> Flags:
    """For each two nodes, whether they are equal in every one of `rounds`."""
    _, width, count = rounds[0].limbs.shape
    tied = np.ones((width, width, count), bool)
    for x in rounds:
        for limb in _carried(x.limbs):
            tied &= limb[:, None] == limb
    return tied


def sequences(rounds: Sequence[Scaled], columns: Indices) -> NDArray[np.int64]:
    """Some networks' limbs, by limb, round, node and network. They are small enough to add up over the nodes."""
    most = max(len(x.limbs) for x in rounds)
    limbs = np.zeros((most + 1, len(rounds), rounds[0].limbs.shape[1], len(columns)), np.int64)
    for place, x in enumerate(rounds):
        limbs[: len(x.limbs), place] = x.limbs.take(columns, axis=-1)
    return _carried(limbs)


def distinct(limbs: NDArray[np.int64]) -> tuple[list[tuple[int, ...]], Indices]:
    """From limbs by limb, round and sequence: the different ones in Python's integers, and each one's place there."""
    rows = np.ascontiguousarray(limbs.reshape(-1, limbs.shape[-1]).T)
    _, firsts, places = np.unique(rows.view(f"V{rows[:1].nbytes}").ravel(), return_index=True, return_inverse=True)
    numbers = reduce(lambda high, low: (high << _LIMB_BITS) + low, limbs[::-1, :, firsts].astype(object))
    return list(map(tuple, numbers.T.tolist())), places


def _carried(limbs: NDArray[np.int64]) -> NDArray[np.int64]:
    """The same numbers with every limb but the top in [0, 2^32), so that they compare from the top."""
    if len(limbs) > 1:
        limbs = limbs.copy()
    for low, high in pairwise(limbs):
        high += low >> _LIMB_BITS
        low &= 2**_LIMB_BITS - 1
    return limbs


def _signs(x: Scaled) -> NDArray[np.int64]:
    limbs = _carried(x.limbs)
    return np.where(limbs[-1] != 0, np.sign(limbs[-1]), limbs.any(axis=0))


def _largest(limbs: NDArray[np.int64]) -> int:
    return max(int(limbs.max()), -int(limbs.min()))


def _with_limbs(x: Scaled, count: int) -> Scaled:
    return (
        x if len(x.limbs) == count else replace(x, limbs=np.pad(x.limbs, ((0, count - len(x.limbs)), (0, 0), (0, 0))))
    )


def _with_room(x: Scaled, growth: int) -> Scaled:
    """The same numbers, in limbs that may grow `growth` times without overflow."""
    if x.bound * growth < _CEILING:
        return x
    if growth > _MAX_FACTOR or len(x.limbs) > _MAX_LIMBS:
        raise UnsupportedError
    limbs = _carried(x.limbs)
    x = replace(x, limbs=limbs, bound=_largest(limbs))
    return x if x.bound * growth < _CEILING else _with_room(_with_limbs(x, len(limbs) + 1), growth)


def _sum(related: Flags, x: Scaled, degree: int) -> Scaled:
    x = _with_room(x, degree)
    return Scaled(sum_where(related, x.limbs), x.bound * degree, x.unit, x.factor)


def _small(x: Scaled) -> NDArray[np.int64]:
    if len(x.limbs) > 1:
        raise UnsupportedError
    return np.asarray(x.limbs[0])


def _times(x: Scaled, multipliers: NDArray[np.int64]) -> Scaled:
    growth = _largest(multipliers)
    x = _with_room(x, growth)
    return replace(x, limbs=x.limbs * multipliers, bound=x.bound * growth)


def _combined(first: object, second: object) -> object:
    return first if second is None else second if first is None else object()


def _on_one_scale(x: Scaled, y: Scaled) -> tuple[Scaled, Scaled]:
    """The same numbers with one unit, factor and limb count, and room for their sum."""
    if x.bound == 0:
        x = replace(x, unit=y.unit, factor=y.factor)
    elif y.bound == 0:
        y = replace(y, unit=x.unit, factor=x.factor)
    ratio = x.unit / y.unit
    if x.factor is not y.factor or max(ratio.numerator, ratio.denominator) > _MAX_FACTOR:
        raise UnsupportedError
    unit = x.unit / ratio.numerator
    x = _with_room(_times(x, np.array(ratio.numerator)), 2)
    y = _with_room(_times(y, np.array(ratio.denominator)), 2)
    count = max(len(x.limbs), len(y.limbs))
    return replace(_with_limbs(x, count), unit=unit), replace(_with_limbs(y, count), unit=unit)
