"""Every network up to renaming, in batches, by shape or by size."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch
from tdaxioms.logic.axiom import Tick
from tdaxioms.restrictions import Restriction, allowed
from tdaxioms.search.orderly import least_matrices
from tdaxioms.verdicts.scope import MAX_NODES, Scope

SMALLEST_SIZE = 4
BATCH_SIZE = 4096


def of_shape(
    sources: int, values: Sequence[int], claims: int | None = None, at_once: int = BATCH_SIZE
) -> Iterator[Batch]:
    """The networks with this many sources, this many facts for each object and, if given, claims."""
    values = sorted(values, reverse=True)
    with_facts = [count for count in values if count]
    for count in range(1, sources * len(with_facts) + 1) if claims is None else [claims]:
        for matrices in least_matrices(sources, with_facts, count, at_once):
            yield _batch(matrices, values)


def of_size(size: int, scope: Scope, at_once: int = BATCH_SIZE, tick: Tick = lambda: None) -> Iterator[Batch]:
    """The networks in scope with exactly `size` nodes and claims. Like shapes share a batch."""
    for _, shapes in groupby(_shapes(size, scope, tick), key=lambda shape: _padded(shape[0])):
        waiting: defaultdict[int, list[Batch]] = defaultdict(list)
        counts: defaultdict[int, int] = defaultdict(int)
        for sources, values, claims in shapes:
            width = _padded(sum(values))
            for batch in of_shape(sources, values, claims, at_once):
                waiting[width].append(batch)
                counts[width] += len(batch)
                if counts[width] >= at_once:
                    del counts[width]
                    yield from _in_scope(waiting.pop(width), scope)
                    tick()
        for width in sorted(waiting):
            yield from _in_scope(waiting[width], scope)


def _padded(width: int) -> int:
    """Coarse classes of width: few enough to fill batches, and fine enough to waste little."""
    return max(4, width + -width % (2 if width <= 8 else 4))


def _in_scope(pieces: list[Batch], scope: Scope) -> Iterator[Batch]:
    batch = Batch.concatenate(pieces)
    if len(batch := batch.filter(allowed(scope.where, batch))):
        yield batch


def _batch(matrices: NDArray[np.int8], values: Sequence[int]) -> Batch:
    sources, _, count = matrices.shape
    object_of = [about for about, facts in enumerate(values) for _ in range(facts)]
    value_of = np.array([value for facts in values for value in range(facts)], np.int8)
    return Batch(
        matrices.take(object_of, axis=1) == value_of[:, None],
        np.array(object_of, np.int8)[:, None].repeat(count, axis=1),
        *(np.ones((nodes, count), bool) for nodes in (sources, len(object_of), len(values))),
    )


def _shapes(size: int, scope: Scope, tick: Tick) -> Iterator[tuple[int, tuple[int, ...], int]]:
    """Sources, facts by object, and claims."""
    needs_facts = Restriction.CONNECTED in scope.where or Restriction.COMPLETE in scope.where
    fewest = 2 if Restriction.BINARY in scope.where else int(needs_facts)
    for sources in range(1, min(scope.max_sources or MAX_NODES, size - 3) + 1):
        for claims in range(size - sources - 2, 0, -1):
            nodes = size - sources - claims
            for values in _objects(nodes, scope.max_objects or MAX_NODES, fewest, scope.most_values or MAX_NODES):
                tick()
                if _is_possible(sources, values, claims, scope.where):
                    yield sources, values, claims


def _objects(nodes: int, objects: int, fewest: int, most: int) -> Iterator[tuple[int, ...]]:
    """The ways for up to `objects` objects, with `fewest` to `most` facts each, to make `nodes` nodes."""
    if nodes == 0:
        yield ()
    for facts in range(min(most, nodes - 1), fewest - 1, -1):
        if nodes <= objects * (facts + 1):
            yield from ((facts, *rest) for rest in _objects(nodes - facts - 1, objects - 1, fewest, facts))


def _is_possible(sources: int, values: tuple[int, ...], claims: int, where: Sequence[Restriction]) -> bool:
    fewest_claims = {
        Restriction.CONNECTED: sources + len(values) - 1,
        Restriction.COMPLETE: sources * len(values),
        Restriction.NO_SILENT_SOURCES: sources,
        Restriction.NO_UNCLAIMED_FACTS: sum(values),
    }
    most_claims = sources * (len(values) - values.count(0))
    return max((fewest_claims.get(restriction, 0) for restriction in where), default=0) <= claims <= most_claims
