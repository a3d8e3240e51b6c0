"""The shapes that a scope allows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from tdaxioms.logic.exact_reading import Tick
from tdaxioms.restrictions import Restriction
from tdaxioms.verdicts.scope import MAX_NODES, Scope

SMALLEST_SIZE = 4
Values: TypeAlias = tuple[int, ...]
"""Each object's number of facts, from most to fewest."""


def shapes_of_size(size: int, scope: Scope, tick: Tick) -> Iterator[tuple[int, Values, int]]:
    """The number of sources, the objects, and the number of claims."""
    limits = scope.max_objects or MAX_NODES, _fewest_values(scope), scope.most_values or MAX_NODES
    for sources in range(1, min(scope.max_sources or MAX_NODES, size - 3) + 1):
        for claims in range(size - sources - 2, 0, -1):
            tick()
            for values in _objects(size - sources - claims, *limits):
                if is_possible(sources, values, claims, scope.where):
                    yield sources, values, claims


def objects_within(scope: Scope) -> Iterator[Values]:
    """Every choice of objects, largest first, for a scope that bounds them and their facts."""
    assert scope.max_objects
    assert scope.most_values
    for objects in range(scope.max_objects, 0, -1):
        yield from combinations_with_replacement(range(scope.most_values, _fewest_values(scope) - 1, -1), objects)


def _fewest_values(scope: Scope) -> int:
    needs_facts = Restriction.CONNECTED in scope.where or Restriction.COMPLETE in scope.where
    return 2 if Restriction.BINARY in scope.where else int(needs_facts)


@lru_cache(maxsize=2**14)
def _objects(nodes: int, objects: int, fewest: int, most: int) -> list[Values]:
    """The ways for up to `objects` objects, with `fewest` to `most` facts each, to make `nodes` nodes."""
    if nodes == 0:
        return [()]
    return [
        (facts, *rest)
        for facts in range(min(most, nodes - 1), fewest - 1, -1)
        if nodes <= objects * (facts + 1)
        for rest in _objects(nodes - facts - 1, min(objects, nodes - facts) - 1, fewest, facts)
    ]


def is_possible(sources: int, values: Values, claims: int, where: Sequence[Restriction]) -> bool:
    if claims > sources * (len(values) - values.count(0)):
        return False
    if Restriction.BINARY in where and set(values) != {2}:
        return False
    fewest_claims = {
        Restriction.CONNECTED: sources + len(values) - 1,
        Restriction.COMPLETE: sources * len(values),
        Restriction.NO_SILENT_SOURCES: sources,
        Restriction.NO_UNCLAIMED_FACTS: sum(values),
    }
    return all(claims >= fewest_claims.get(restriction, 0) for restriction in where)
