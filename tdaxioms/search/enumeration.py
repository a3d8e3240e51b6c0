"""Every network up to renaming, in batches, by shape or by size. A size divides into independent parts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple, TypeAlias

import numpy as np

from tdaxioms.batch import Batch, Flags, Indices
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.restrictions import allowed
from tdaxioms.search.counting import count_of_shape
from tdaxioms.search.orderly import Matrices, least_matrices
from tdaxioms.search.shapes import Values, shapes_of_size
from tdaxioms.verdicts.scope import Scope

BATCH_SIZE = 4096
_STARTS_PER_PART = 8  # at least, so that their very unequal yields even out
_STARTS_AT_ONCE = 2**16
_LARGEST_KEPT = 23  # All cells up to this size take some 20 MB.


class Cell(NamedTuple):
    """The networks of one shape and number of claims or, with `starts`, those whose first rows are among them."""

    sources: int
    values: Values
    claims: int
    starts: Matrices | None = None


# Each object's number of facts, and the claims by source, fact and network.
_Piece: TypeAlias = tuple[Values, Flags]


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
            cell = Cell(*shape)
            count, width = _count(cell.sources, _with_facts(cell.values), cell.claims), _padded(sum(cell.values))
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
        for found in least_matrices(cell.sources, _with_facts(cell.values), cell.claims, _STARTS_AT_ONCE, rows=rows):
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
        for claims in _claims_of(cell, at_once):
            pieces.append((cell.values, claims))
            count += claims.shape[-1]
            if count >= at_once:
                yield pieces
                pieces, count = [], 0
    if pieces:
        yield pieces


def _with_facts(values: Values) -> Values:
    """Objects without facts change no claim, so a cell's claims come again at every larger size."""
    return values[: len(values) - values.count(0)]


_count = lru_cache(maxsize=2**16)(count_of_shape)


def _claims_of(cell: Cell, at_once: int) -> Iterable[Flags]:
    values = _with_facts(cell.values)
    if cell.starts is None and cell.sources + len(values) + sum(values) + cell.claims <= _LARGEST_KEPT:
        return _kept_claims(cell.sources, values, cell.claims, at_once)
    return _claims(cell.sources, values, cell.claims, at_once, cell.starts)


@cache
def _kept_claims(sources: int, values: Values, claims: int, at_once: int) -> list[Flags]:
    return list(_claims(sources, values, claims, at_once))


def _claims(sources: int, values: Values, claims: int, at_once: int, starts: Matrices | None = None) -> Iterator[Flags]:
    value_of = np.array([[value] for count in values for value in range(count)], np.int8)
    for matrices in least_matrices(sources, values, claims, at_once, starts):
        yield matrices.transpose(1, 2, 0).repeat(values, 1) == value_of


def _padded(width: int) -> int:
    """Coarse classes of width: few enough to fill batches, and fine enough to waste little."""
    return max(4, width + -width % (2 if width <= 12 else 4))


def _batch(pieces: Sequence[_Piece]) -> Batch:
    counts = [piece.shape[-1] for _, piece in pieces]
    sizes = np.array([(*piece.shape[:2], len(values)) for values, piece in pieces])
    sources, facts, _ = sizes.max(axis=0)
    claims = np.zeros((sources, facts, sum(counts)), bool)
    object_of = np.zeros((len(pieces), facts), np.int8)
    for place, ((values, piece), end) in enumerate(zip(pieces, accumulate(counts), strict=True)):
        rows, columns, count = piece.shape
        claims[:rows, :columns, end - count : end] = piece
        object_of[place, :columns] = _object_of(_with_facts(values))
    return Batch(
        claims,
        object_of.T.repeat(counts, axis=1),
        *((np.arange(nodes.max())[:, None] < nodes).repeat(counts, axis=1) for nodes in sizes.T),
    )


@lru_cache(maxsize=2**16)
def _object_of(values: Values) -> Indices:
    return np.arange(len(values)).repeat(values)
