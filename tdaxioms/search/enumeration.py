"""Every network up to renaming, in batches, by shape or by size."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch, Indices
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.restrictions import Restriction, allowed
from tdaxioms.search.orderly import least_matrices
from tdaxioms.verdicts.scope import MAX_NODES, Scope

SMALLEST_SIZE = 4
BATCH_SIZE = 4096


@dataclass(frozen=True, eq=False)
class _Shape:
    """`values` counts the facts of each object that has any. Fact f is number `value_of[f]` of `object_of[f]`."""

    objects: int
    values: NDArray[np.int32]
    object_of: Indices
    value_of: NDArray[np.int8]

    @staticmethod
    @lru_cache(maxsize=2**16)
    def of(values: tuple[int, ...]) -> "_Shape":
        with_facts = np.array([count for count in values if count], np.int32)
        value_of = np.array([value for count in values for value in range(count)], np.int8)
        return _Shape(len(values), with_facts, np.arange(len(values)).repeat(values), value_of)


_Piece: TypeAlias = tuple[_Shape, NDArray[np.int8]]


def of_shape(
    sources: int, values: Sequence[int], claims: int | None = None, at_once: int = BATCH_SIZE
) -> Iterator[Batch]:
    """The networks with this many sources, this many facts for each object and, if given, claims."""
    shape = _Shape.of(tuple(sorted(values, reverse=True)))
    for count in range(1, sources * len(shape.values) + 1) if claims is None else [claims]:
        for matrices in least_matrices(sources, shape.values, count, at_once):
            yield _batch([(shape, matrices)])


def of_size(size: int, scope: Scope, at_once: int = BATCH_SIZE, tick: Tick = lambda: None) -> Iterator[Batch]:
    """The networks in scope with exactly `size` nodes and claims. Like shapes share a batch."""
    for _, shapes in groupby(_shapes(size, scope, tick), key=lambda shape: _padded(shape[0])):
        waiting: defaultdict[int, list[_Piece]] = defaultdict(list)
        counts: defaultdict[int, int] = defaultdict(int)
        for sources, shape, claims in shapes:
            width = _padded(len(shape.object_of))
            for matrices in least_matrices(sources, shape.values, claims, at_once):
                waiting[width].append((shape, matrices.copy()))
                counts[width] += len(matrices)
                if counts[width] >= at_once:
                    del counts[width]
                    yield from _in_scope(_batch(waiting.pop(width)), scope)
                    tick()
        for width in sorted(waiting):
            yield from _in_scope(_batch(waiting[width]), scope)


def _padded(width: int) -> int:
    """Coarse classes of width: few enough to fill batches, and fine enough to waste little."""
    return max(4, width + -width % (2 if width <= 12 else 4))


def _in_scope(batch: Batch, scope: Scope) -> Iterator[Batch]:
    if len(batch := batch.filter(allowed(scope.where, batch))):
        yield batch


def _batch(pieces: Sequence[_Piece]) -> Batch:
    counts = [len(matrices) for _, matrices in pieces]
    sizes = np.array([(matrices.shape[1], len(shape.object_of), shape.objects) for shape, matrices in pieces])
    sources, facts, _ = sizes.max(axis=0)
    claims = np.zeros((sum(counts), sources, facts), bool)
    object_of = np.zeros((len(pieces), facts), np.int8)
    for place, ((shape, matrices), end) in enumerate(zip(pieces, accumulate(counts), strict=True)):
        count, rows, _ = matrices.shape
        claims[end - count : end, :rows, : len(shape.object_of)] = matrices.take(shape.object_of, 2) == shape.value_of
        object_of[place, : len(shape.object_of)] = shape.object_of
    return Batch(
        np.ascontiguousarray(claims.transpose(1, 2, 0)),
        object_of.T.repeat(counts, axis=1),
        *((np.arange(nodes.max())[:, None] < nodes).repeat(counts, axis=1) for nodes in sizes.T),
    )


def _shapes(size: int, scope: Scope, tick: Tick) -> Iterator[tuple[int, _Shape, int]]:
    """The number of sources, the objects, and the number of claims."""
    needs_facts = Restriction.CONNECTED in scope.where or Restriction.COMPLETE in scope.where
    fewest = 2 if Restriction.BINARY in scope.where else int(needs_facts)
    for sources in range(1, min(scope.max_sources or MAX_NODES, size - 3) + 1):
        for claims in range(size - sources - 2, 0, -1):
            nodes = size - sources - claims
            for values in _objects(nodes, scope.max_objects or MAX_NODES, fewest, scope.most_values or MAX_NODES):
                tick()
                if _is_possible(sources, values, claims, scope.where):
                    yield sources, _Shape.of(values), claims


@lru_cache(maxsize=2**14)
def _objects(nodes: int, objects: int, fewest: int, most: int) -> list[tuple[int, ...]]:
    """The ways for up to `objects` objects, with `fewest` to `most` facts each, to make `nodes` nodes."""
    if nodes == 0:
        return [()]
    return [
        (facts, *rest)
        for facts in range(min(most, nodes - 1), fewest - 1, -1)
        if nodes <= objects * (facts + 1)
        for rest in _objects(nodes - facts - 1, min(objects, nodes - facts) - 1, fewest, facts)
    ]


def _is_possible(sources: int, values: tuple[int, ...], claims: int, where: Sequence[Restriction]) -> bool:
    if claims > sources * (len(values) - values.count(0)):
        return False
    fewest_claims = {
        Restriction.CONNECTED: sources + len(values) - 1,
        Restriction.COMPLETE: sources * len(values),
        Restriction.NO_SILENT_SOURCES: sources,
        Restriction.NO_UNCLAIMED_FACTS: sum(values),
    }
    return all(claims >= fewest_claims.get(restriction, 0) for restriction in where)
