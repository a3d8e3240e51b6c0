"""Every network up to renaming, in batches, by shape or by size. A size divides into independent parts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch, Indices
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.restrictions import allowed
from tdaxioms.search.counting import count_of_shape
from tdaxioms.search.orderly import Matrices, least_matrices
from tdaxioms.search.shapes import Values, shapes_of_size
from tdaxioms.verdicts.scope import Scope

BATCH_SIZE = 4096
_STARTS_PER_PART = 8  # at least, so that their very unequal yields even out
_STARTS_AT_ONCE = 2**16


class Cell(NamedTuple):
    """The networks of one shape and number of claims or, with `starts`, those whose first rows are among them."""

    sources: int
    values: Values
    claims: int
    starts: Matrices | None = None


@dataclass(frozen=True, eq=False)
class _Shape:
    """`values` counts the facts of each object that has any. Fact f is number `value_of[f]` of `object_of[f]`."""

    objects: int
    values: NDArray[np.int32]
    object_of: Indices
    value_of: NDArray[np.int8]

    @staticmethod
    @lru_cache(maxsize=2**16)
    def of(values: Values) -> "_Shape":
        with_facts = np.array([count for count in values if count], np.int32)
        value_of = np.array([value for count in values for value in range(count)], np.int8)
        return _Shape(len(values), with_facts, np.arange(len(values)).repeat(values), value_of)


_Piece: TypeAlias = tuple[_Shape, Matrices]


def of_shape(
    sources: int, values: Sequence[int], claims: int | None = None, at_once: int = BATCH_SIZE
) -> Iterator[Batch]:
    """The networks with this many sources, this many facts for each object and, if given, claims."""
    objects = tuple(sorted(values, reverse=True))
    counts = range(1, sources * (len(objects) - objects.count(0)) + 1) if claims is None else [claims]
    for count in counts:
        yield from of_cells([Cell(sources, objects, count)], Scope(), at_once)


def of_size(size: int, scope: Scope, at_once: int = BATCH_SIZE) -> Iterator[Batch]:
    """The networks in scope with exactly `size` nodes and claims."""
    for part in parts_of_size(size, scope, at_once):
        yield from of_cells(part, scope, at_once)


def of_cells(cells: Iterable[Cell], scope: Scope, at_once: int) -> Iterator[Batch]:
    """The cells' networks that meet the restrictions, in batches of at most four times `at_once`."""
    for pieces in _gathered(cells, 2 * at_once):
        batch = _batch(pieces)
        if len(batch := batch.filter(allowed(scope.where_beyond_shape, batch))):
            yield batch


def parts_of_size(size: int, scope: Scope, at_once: int, tick: Tick = lambda: None) -> Iterator[list[Cell]]:
    """The networks of a size, in parts of about `at_once` networks of like shapes. None is listed to do so.

    Checkpoints number these parts, so a change to them needs a migration.
    """
    for _, shapes in groupby(shapes_of_size(size, scope, tick), key=lambda shape: _padded(shape[0])):
        waiting: defaultdict[int, list[Cell]] = defaultdict(list)
        counts: defaultdict[int, int] = defaultdict(int)
        for shape in shapes:
            cell, count, width = Cell(*shape), count_of_shape(*shape), _padded(sum(shape[1]))
            if count > at_once and cell.sources > 1:
                yield from ([part] for part in _divided(cell, round(count / at_once), tick))
                continue
            waiting[width].append(cell)
            counts[width] += count
            if counts[width] >= at_once:
                del counts[width]
                yield waiting.pop(width)
        yield from (waiting[width] for width in sorted(waiting))


def _divided(cell: Cell, parts: int, tick: Tick) -> Iterator[Cell]:
    """Deal out the ways for the first rows to start, taking as few rows as give enough of them."""

    def starts(rows: int) -> Iterator[Matrices]:
        for found in least_matrices(
            cell.sources, _Shape.of(cell.values).values, cell.claims, _STARTS_AT_ONCE, rows=rows
        ):
            tick()
            yield found

    rows = 1
    while (count := sum(map(len, starts(rows)))) < parts * _STARTS_PER_PART and rows + 1 < cell.sources:
        rows += 1
    for found in starts(rows):
        hands = min(ceil(parts * len(found) / count), len(found))
        yield from (cell._replace(starts=found[hand::hands].copy()) for hand in range(hands))


def _gathered(cells: Iterable[Cell], at_once: int) -> Iterator[list[_Piece]]:
    pieces, count = list[_Piece](), 0
    for cell in cells:
        shape = _Shape.of(cell.values)
        for matrices in least_matrices(cell.sources, shape.values, cell.claims, at_once, cell.starts):
            pieces.append((shape, matrices.copy()))
            count += len(matrices)
            if count >= at_once:
                yield pieces
                pieces, count = [], 0
    if pieces:
        yield pieces


def _padded(width: int) -> int:
    """Coarse classes of width: few enough to fill batches, and fine enough to waste little."""
    return max(4, width + -width % (2 if width <= 12 else 4))


def _batch(pieces: Sequence[_Piece]) -> Batch:
    counts = [len(matrices) for _, matrices in pieces]
    sizes = np.array([(matrices.shape[1], len(shape.object_of), shape.objects) for shape, matrices in pieces])
    sources, facts, _ = sizes.max(axis=0)
    claims = np.zeros((sources, facts, sum(counts)), bool)
    object_of = np.zeros((len(pieces), facts), np.int8)
    for place, ((shape, matrices), end) in enumerate(zip(pieces, accumulate(counts), strict=True)):
        count, rows, _ = matrices.shape
        chosen = matrices.transpose(1, 2, 0).take(shape.object_of, 1)
        claims[:rows, : len(shape.object_of), end - count : end] = chosen == shape.value_of[:, None]
        object_of[place, : len(shape.object_of)] = shape.object_of
    return Batch(
        claims,
        object_of.T.repeat(counts, axis=1),
        *((np.arange(nodes.max())[:, None] < nodes).repeat(counts, axis=1) for nodes in sizes.T),
    )
