"""Arithmetic on where a number lies among -1, 0 and 1.

The zones, numbered from -3 to 3, are those three points and the four open intervals around them. A set of zones
holds every value that a term takes where it is defined, so an undefined result adds none.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import inf
from typing import TypeAlias

Zones: TypeAlias = frozenset[int]

_BOUNDS = {-3: (-inf, -1), -2: (-1, -1), -1: (-1, 0), 0: (0, 0), 1: (0, 1), 2: (1, 1), 3: (1, inf)}
ZERO, ONE = frozenset({0}), frozenset({2})
POSITIVE, NEGATIVE = frozenset({1, 2, 3}), frozenset({-1, -2, -3})
NOT_NEGATIVE = POSITIVE | ZERO
ZERO_TO_ONE = frozenset({0, 1, 2})


def sign(x: Fraction | float) -> int:
    return (x > 0) - (x < 0)


def signs(x: Zones) -> frozenset[int]:
    return frozenset(map(sign, x))


def of(value: Fraction | float) -> Zones:
    return frozenset({sign(value) * (2 + sign(value * value - 1))})


def is_point(x: Zones) -> bool:
    return len(x) == 1 and min(x) % 2 == 0


def negate(x: Zones) -> Zones:
    return frozenset(-zone for zone in x)


def reciprocal(x: Zones) -> Zones:
    return frozenset(sign(zone) * (4 - abs(zone)) for zone in x)


def power(x: Zones, exponent: Fraction | int) -> Zones:
    if exponent.denominator > 1:
        return x & NOT_NEGATIVE
    return x if exponent % 2 else frozenset(map(abs, x))


def log(x: Zones) -> Zones:
    images = {1: NEGATIVE, 2: ZERO, 3: POSITIVE}
    return frozenset(image for zone in x for image in images.get(zone, ()))


def exp(x: Zones) -> Zones:
    return frozenset(2 + sign(zone) for zone in x)


def scale_to_max(x: Zones) -> Zones:
    return frozenset(sign(zone) * size for zone in x for size in (1, 2))


def with_limits(x: Zones) -> Zones:
    """The zones in which a sequence from these can have its limit."""
    return x | {zone + step for zone in x if zone % 2 for step in (-1, 1) if zone + step in _BOUNDS}


def _for_sets(operation: Callable[[int, int], Zones]) -> Callable[[Zones, Zones], Zones]:
    return cache(lambda x, y: frozenset(zone for a in x for b in y for zone in operation(a, b)))


@_for_sets
def add(a: int, b: int) -> Zones:
    low, high = (_BOUNDS[a][end] + _BOUNDS[b][end] for end in (0, 1))
    if low == high:
        return of(low)
    return frozenset(zone for zone, (start, end) in _BOUNDS.items() if start < high and low < end)


@_for_sets
def multiply(a: int, b: int) -> Zones:
    sizes = {abs(a), abs(b)} - {2} or {2}
    return frozenset(sign(a * b) * size for size in range(min(sizes), max(sizes) + 1))


@_for_sets
def rise(a: int, b: int) -> frozenset[int]:
    """The signs that the second number less the first can have."""
    return frozenset({-1, 0, 1} if a == b and a % 2 else {sign(b - a)})


def less(x: Zones, y: Zones) -> Zones:
    return frozenset(2 if direction > 0 else 0 for direction in rise(x, y))


def where(condition: Zones, x: Zones, y: Zones) -> Zones:
    return frozenset(zone for flag in condition for zone in (x if flag else y))


@cache
def sum_of_some(x: Zones) -> Zones:
    """A sum of one or more such numbers."""
    wider = x | add(x, x)
    return x if wider == x else sum_of_some(wider)


def sum_of_any(x: Zones) -> Zones:
    return ZERO | sum_of_some(x)
