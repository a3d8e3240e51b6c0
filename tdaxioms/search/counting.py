"""How many networks there are up to renaming, by Burnside's lemma and without listing any.

Up to renaming its facts, an object is a *column*: a grouping of some of the sources. Up to renaming objects
too, a network is a multiset of columns for each number of facts. So its classes number the average, over
the permutations of the sources, of the multisets left as they were. Counts are polynomials, in which the
power is the number of claims.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import factorial, gcd, prod
from typing import TypeAlias

from flint import fmpz_poly

Cycles: TypeAlias = tuple[int, ...]
_ZERO, _ONE = fmpz_poly([]), fmpz_poly([1])


def count_of_shape(sources: int, values: Sequence[int], claims: int | None = None) -> int:
    """The networks with this many sources, this many facts for each object and, if given, claims."""
    # Nodes beyond the number of claims stay idle, and make no new class.
    busy = min(sources, claims or sources)
    groups = sorted((min(facts, busy), min(objects, claims or objects)) for facts, objects in _groups(tuple(values)))
    by_claims = _by_claims(busy, tuple(groups))
    return int(by_claims[claims]) if claims else int(by_claims(1)) - 1


def at_least(sources: int, values: Sequence[int]) -> int:
    """A quick lower bound on `count_of_shape`: no class has more members than there are renamings."""
    renamings = prod(factorial(facts) ** objects * factorial(objects) for facts, objects in _groups(tuple(values)))
    labelled: int = prod(facts + 1 for facts in values) ** sources - 1
    return int(labelled // (factorial(sources) * renamings))


@lru_cache(maxsize=2**16)
def _groups(values: tuple[int, ...]) -> list[tuple[int, int]]:
    return list(Counter(filter(None, values)).items())


@lru_cache(maxsize=2**16)
def _by_claims(sources: int, groups: tuple[tuple[int, int], ...]) -> fmpz_poly:
    total = _ZERO
    for cycles, permutations in _cycle_types(sources):
        total += permutations * prod((_multisets(cycles, facts, objects) for facts, objects in groups), start=_ONE)
    return total // factorial(sources)


@lru_cache(maxsize=2**16)
def _multisets(cycles: Cycles, facts: int, objects: int) -> fmpz_poly:
    """The multisets of columns that a permutation of the sources leaves as they were, by Newton's identity."""
    if objects == 0:
        return _ONE
    terms = (
        _columns(_power(cycles, times), facts).inflate(times) * _multisets(cycles, facts, objects - times)
        for times in range(objects, 0, -1)
    )
    return sum(terms, _ZERO) // objects


@lru_cache(maxsize=2**16)
def _columns(cycles: Cycles, facts: int) -> fmpz_poly:
    """The columns that a permutation of the sources leaves as they were, again by Burnside's lemma."""
    total = _ZERO
    for fact_cycles, permutations in _cycle_types(facts):
        # A cycle of sources is silent, or follows round a cycle of facts whose length divides its own.
        choices = (fmpz_poly([1, sum(n for n in fact_cycles if length % n == 0)]).inflate(length) for length in cycles)
        total += permutations * prod(choices, start=_ONE)
    return total // factorial(facts)


def _power(cycles: Cycles, times: int) -> Cycles:
    return tuple(sorted(length // gcd(length, times) for length in cycles for _ in range(gcd(length, times))))


@lru_cache(maxsize=64)
def _cycle_types(nodes: int) -> list[tuple[Cycles, int]]:
    """The lengths of a permutation's cycles, in rising order, and how many permutations have them."""

    def partitions(rest: int, least: int) -> list[Cycles]:
        return [(n, *more) for n in range(least, rest + 1) for more in partitions(rest - n, n)] if rest else [()]

    return [
        (cycles, factorial(nodes) // (prod(cycles) * prod(map(factorial, Counter(cycles).values()))))
        for cycles in partitions(nodes, 1)
    ]
