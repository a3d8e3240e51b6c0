"""Value numbering for a batch: which nodes a rule must score alike, whatever the numbers are.

Each node's value is a whole multiple of the unknown value of its class. That explains the ties of colour
refinement, and also those that come from zeros, from means of equal values, and from shares that add up.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, wraps
from math import gcd
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch, Flags
from tdaxioms.compiling import compiled, subroutine
from tdaxioms.screen.on_batch import OnBatch
from tdaxioms_engine.arithmetic import Kind, Relation

Numbers = NDArray[np.int32]
_ONE = 0  # The class whose value is known to be 1. Zeros belong to it.
_LARGEST = 2**12  # So that products, and sums of up to 64 of them, fit in 32 bits.
_REMEMBERED = 128  # Operations, which is a few rounds of most rules.
_Operation = TypeVar("_Operation", bound=Callable[..., "Numbered"])


@dataclass(frozen=True, eq=False)
class Numbered:
    """By node and network. Classes other than `_ONE` mean nothing outside their own vector."""

    classes: Numbers
    multiples: Numbers

    @property
    def is_known(self) -> Flags:
        return np.asarray(self.classes == _ONE)

    @property
    def is_zero(self) -> Flags:
        return np.asarray(self.multiples == 0)

    @cached_property
    def _checksum(self) -> int:
        return hash((int(self.classes.sum(dtype=np.int32)), int(self.multiples.sum(dtype=np.int32))))

    def __hash__(self) -> int:
        return self._checksum

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Numbered)
            and np.array_equal(self.classes, other.classes)
            and np.array_equal(self.multiples, other.multiples)
        )


def _remembered(operation: _Operation) -> _Operation:
    """Classes stop splitting within a few rounds, and from then on each round repeats the operations of the last."""

    @wraps(operation)
    def recall(self: "Numbering", *operands: Any) -> Numbered:
        key = operation, *operands
        if (result := self.results.get(key)) is None:
            if len(self.results) >= _REMEMBERED:
                self.results.clear()
            result = self.results[key] = operation(self, *operands)
        return result

    return cast(_Operation, recall)


class Numbering(OnBatch[Numbered]):
    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self.results: dict[Hashable, Numbered] = {}

    @_remembered
    def constant(self, value: Fraction, kind: Kind) -> Numbered:
        shape = self._batch.shape(kind)
        is_known = value.denominator == 1 and abs(value) <= _LARGEST
        return Numbered(np.full(shape, not is_known, np.int32), np.full(shape, int(value) if is_known else 1, np.int32))

    @_remembered
    def sum_along(self, relation: Relation, x: Numbered) -> Numbered:
        return _sum(self._edges(relation), x)

    @_remembered
    def total(self, x: Numbered, kind: Kind) -> Numbered:
        return _sum(self._batch.present(kind)[None], x)

    @_remembered
    def maximum(self, x: Numbered, kind: Kind) -> Numbered:
        present = self._batch.present(kind)
        is_known = np.asarray((x.is_known | ~present).all(axis=0, keepdims=True))
        largest = np.where(present, x.multiples, -_LARGEST).max(axis=0, keepdims=True)
        return _classify([], 1, is_known, largest)

    @_remembered
    def scale_to_max(self, x: Numbered, kind: Kind) -> Numbered:
        return _classify([x.classes], x.multiples, x.is_zero, 0)

    @_remembered
    def add(self, x: Numbered, y: Numbered) -> Numbered:
        common = np.maximum(np.gcd(x.multiples, y.multiples), 1)
        key = [x.classes, y.classes, x.multiples // common, y.multiples // common]
        return _classify(key, common, x.is_known & y.is_known, x.multiples + y.multiples)

    @_remembered
    def negate(self, x: Numbered) -> Numbered:
        return Numbered(x.classes, -x.multiples)

    @_remembered
    def multiply(self, x: Numbered, y: Numbered) -> Numbered:
        product = x.multiples * y.multiples
        return _classify([x.classes, y.classes], product, (x.is_known & y.is_known) | (product == 0), product)

    @_remembered
    def divide(self, x: Numbered, y: Numbered) -> Numbered:
        # 1 / (m v) is (840 / m) times 1 / (840 v), and 840 is a multiple of every number up to 8.
        divisors = np.where(y.is_zero, 1, y.multiples)
        divides = 840 % divisors == 0
        multiples = x.multiples * np.where(divides, 840 // divisors, 1)
        return _classify([x.classes, y.classes, np.where(divides, 0, divisors)], multiples, x.is_zero | y.is_zero, 0)

    @_remembered
    def power(self, x: Numbered, exponent: Fraction) -> Numbered:
        if exponent == 2:
            return self.multiply(x, x)
        return _classify([x.classes, x.multiples], 1, x.is_zero | _is_one(x), x.multiples)

    @_remembered
    def log(self, x: Numbered) -> Numbered:
        return _classify([x.classes, x.multiples], 1, _is_one(x), 0)

    @_remembered
    def exp(self, x: Numbered) -> Numbered:
        return _classify([x.classes, x.multiples], 1, x.is_zero, 1)

    @_remembered
    def less(self, x: Numbered, y: Numbered) -> Numbered:
        key = [x.classes, x.multiples, y.classes, y.multiples]
        return _classify(key, 1, x.is_known & y.is_known, (x.multiples < y.multiples).astype(np.int32))

    @_remembered
    def where(self, condition: Numbered, x: Numbered, y: Numbered) -> Numbered:
        is_x, is_y = condition.is_known & ~condition.is_zero, condition.is_zero
        key = [condition.classes, condition.multiples * ~is_x, x.classes * ~is_y, y.classes * ~is_x]
        key += [is_x.astype(np.int32), x.multiples * ~condition.is_known, y.multiples * ~condition.is_known]
        multiples = np.where(is_x, x.multiples, np.where(is_y, y.multiples, 1))
        return _classify(key, multiples, (is_x & x.is_known) | (is_y & y.is_known), multiples)


def alike(x: Numbered) -> Flags:
    """For each two nodes, whether their values are surely equal."""
    return np.asarray((x.classes[:, None] == x.classes) & (x.multiples[:, None] == x.multiples))


def _is_one(x: Numbered) -> Flags:
    return np.asarray(x.is_known & (x.multiples == 1))


def _classify(key: list[Numbers], multiples: Numbers | int, is_known: Flags, known: Numbers | int) -> Numbered:
    """Values that are `known` where `is_known`, and elsewhere `multiples` of a number that `key` decides."""
    *columns, multiples = np.broadcast_arrays(is_known, *key, np.where(is_known, known, multiples))
    return Numbered(*_renumber(np.array(columns, np.int32), np.array(multiples, np.int32)))


def _sum(related: Flags, x: Numbered) -> Numbered:
    return Numbered(*_renumber(*_collect(np.ascontiguousarray(related), x.classes, x.multiples)))


@compiled
def _collect(related: Flags, classes: Numbers, multiples: Numbers) -> tuple[Numbers, Numbers]:
    """Each sum as a multiple of a combination of classes with no common divisor, in `_renumber`'s form."""
    nodes, terms, count = related.shape
    key, factors = np.zeros((terms + 2, nodes, count), np.int32), np.zeros((nodes, count), np.int32)
    for x in range(nodes):
        for n in range(count):
            for y in range(terms):
                if related[x, y, n]:
                    key[1 + classes[y, n], x, n] += multiples[y, n]
            common = 0
            for place in range(2, terms + 2):
                if key[place, x, n] and common != 1:
                    common = gcd(common, key[place, x, n])
            if common == 0:
                key[0, x, n], factors[x, n] = 1, key[1, x, n]
                continue
            factors[x, n] = common = gcd(common, key[1, x, n])
            if common > 1:
                for place in range(1, terms + 2):
                    key[place, x, n] //= common
    return key, factors


@compiled
def _renumber(key: Numbers, multiples: Numbers) -> tuple[Numbers, Numbers]:
    """Give nodes with one key one class, and keep the multiples small. `key[0]` marks the known values."""
    length, nodes, count = key.shape
    classes = np.zeros((nodes, count), np.int32)
    differs = np.empty(count, np.int32)
    for x in range(nodes):
        classes[x] = x + 1
        for y in range(x - 1, -1, -1):
            differs[:] = 0
            for place in range(length):
                mine, theirs = key[place, x], key[place, y]
                for n in range(count):
                    differs[n] |= mine[n] ^ theirs[n]
            for n in range(count):
                classes[x, n] = classes[x, n] if differs[n] else y + 1
    common = np.empty(nodes + 1, np.int32)
    for n in range(count):
        common[:] = 0
        largest = 0
        for x in range(nodes):
            if key[0, x, n]:
                classes[x, n] = _ONE
            elif common[classes[x, n]] != 1:
                size = abs(multiples[x, n])
                common[classes[x, n]] = gcd(common[classes[x, n]], size) if common[classes[x, n]] else size
        for x in range(nodes):
            if common[classes[x, n]] > 1:
                multiples[x, n] //= common[classes[x, n]]
            largest = max(largest, abs(multiples[x, n]))
        if largest > _LARGEST:
            _forget_ratios(classes[:, n], multiples[:, n])
    return classes, multiples


@subroutine
def _forget_ratios(classes: Numbers, multiples: Numbers) -> None:
    """Give each distinct value but zero a class of its own."""
    for x in range(len(classes) - 1, -1, -1):
        first = 0
        while classes[first] != classes[x] or multiples[first] != multiples[x]:
            first += 1
        if multiples[x]:
            classes[x], multiples[x] = first + 1, 1
