"""One network of each renaming class, for a given shape and number of claims.

A network is a matrix with a row per source and a column per object. A cell holds the number of the fact
claimed or, for no claim, the object's number of facts. Each class is represented by its least matrix,
read row by row. The first rows of a least matrix are least too, so a depth-first search over cells can
drop a branch as soon as a finished row fails the test, and never stores what it has seen.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tdaxioms.compiling import compiled, subroutine

Table = NDArray[np.int32]
Matrices = NDArray[np.int8]  # network, source, object


def least_matrices(
    sources: int,
    values: Sequence[int],
    claims: int,
    at_once: int,
    starts: Matrices | None = None,
    rows: int | None = None,
) -> Iterator[Matrices]:
    """Objects with equally many facts must be adjacent.

    With `rows`, it gives the ways in which the first rows can start, some of which lead nowhere. Given some
    of those as `starts`, it gives just the matrices that continue them.
    """
    starts = np.empty((1, 0, len(values)), np.int8) if starts is None else starts
    # The search's own state, a row per source, and its position. It resumes from them after each yield.
    state = np.zeros((5, sources + 1, len(values)), np.int32)
    state[0] = -1
    # numba is slow to compile the making of arrays.
    scratch = np.empty((6, sources + 1, max(len(values), sources)), np.int32)
    labels = np.empty((len(values), max(values) + 1), np.int32)
    losers = np.zeros((sources, sources), np.int32)
    facts, start, position = np.array(values, np.int32), 0, -1
    while start < len(starts):
        found = np.empty((at_once, rows or sources, len(values)), np.int8)
        count, start, position = _search(facts, claims, starts, state, start, position, found, scratch, labels, losers)
        if count:
            yield found[:count]


@compiled
def _search(
    values: Table,
    claims: int,
    starts: Matrices,
    state: Table,
    start: int,
    position: int,
    found: Matrices,
    scratch: Table,
    labels: Table,
    losers: Table,
) -> tuple[int, int, int]:
    """Fill `found`. Returns how many matrices it holds, and the start and position to resume at."""
    room, wanted_rows, columns = found.shape
    rows, given_rows = state.shape[1] - 1, starts.shape[1]
    cells = state[0]
    seen = state[1]  # how many of the column's facts the rows above claim
    block = state[2]  # the first column that the rows above do not tell from this one
    is_copy = state[3]  # whether the row so far equals the one above
    made = state[4]  # claims in earlier cells
    if position < 0:
        position = 0
        for column in range(1, columns):
            block[0, column] = block[0, column - 1] if values[column] == values[column - 1] else column
    count = 0
    row, column = position // columns, position % columns
    while start < len(starts):
        if row < 0:
            start, row, column = start + 1, 0, 0
            continue
        none = values[column]
        follows = block[row, column] < column
        symbol = cells[row, column] + 1
        if row < given_rows:
            symbol = starts[start, row, column] if symbol == 0 else none + 1
        elif symbol == 0:
            symbol = max(
                cells[row, column - 1] if follows else 0, cells[row - 1, column] if is_copy[row, column] else 0
            )
        if symbol < none and (symbol > seen[row, column] or made[row, column] == claims):
            symbol = none
        so_far = made[row, column] + (symbol < none)
        if symbol > none or claims - so_far > (rows - row) * columns - column - 1:
            cells[row, column] = -1
            row, column = (row, column - 1) if column else (row - 1, columns - 1)
            continue
        cells[row, column] = symbol
        seen[row + 1, column] = seen[row, column] + (symbol == seen[row, column] and symbol < none)
        stays_with_last = follows and symbol == cells[row, column - 1]
        block[row + 1, column] = block[row + 1, column - 1] if stays_with_last else column
        if column + 1 < columns:
            is_copy[row, column + 1] = is_copy[row, column] and symbol == cells[row - 1, column]
            made[row, column + 1] = so_far
            column += 1
            continue
        for depth in range(row):
            losers[row, depth] = False
        is_silent = so_far == made[row, 0]
        if row >= given_rows and (
            so_far < claims if is_silent else not _is_least(state, values, row + 1, scratch, labels, losers)
        ):
            continue
        if row + 1 < wanted_rows:
            row, column = row + 1, 0
            is_copy[row, 0], made[row, 0] = 1, so_far
            continue
        for source in range(wanted_rows):
            for about in range(columns):
                found[count, source, about] = cells[source, about]
        count += 1
        if count == room:
            return count, start, row * columns + column
    return count, start, -1


@subroutine
def _is_least(state: Table, values: Table, rows: int, scratch: Table, labels: Table, losers: Table) -> bool:
    """Whether no order of the first `rows` rows gives a lesser matrix.

    An order of rows decides the rest: number each column's facts as they appear, and sort the columns.
    So try orders depth first, following only those that have reproduced the matrix so far. The rows' own
    order does, and comes first.

    `losers[row, depth]` notes that the row gives a greater matrix if it comes straight after the first `depth`.
    That stays true while the search changes only later rows.
    """
    cells, seen, block = state[0], state[1], state[2]
    columns, base = len(values), labels.shape[1]
    blocks, numbered = scratch[0], scratch[1]  # by depth and column, under the order being tried
    chosen, is_taken, keys, ordered = scratch[2, 0], scratch[3, 0], scratch[4, 0], scratch[5, 0]
    for column in range(columns):
        for value in range(values[column]):
            labels[column, value] = value if value < seen[rows, column] else -1
        labels[column, values[column]] = values[column]
        for depth in range(rows + 1):
            blocks[depth, column], numbered[depth, column] = block[depth, column], seen[depth, column]
    for row in range(rows):
        chosen[row], is_taken[row] = row, 1
    depth = in_place = rows  # The order being tried leaves the first `in_place` rows where they are.
    while True:
        if row < rows and depth < rows:
            is_ruled_out = is_taken[row] or (depth == in_place and losers[row, depth])
            if is_ruled_out or (row and not is_taken[row - 1] and _repeats_row_above(cells, row)):
                row += 1
                continue
            for column in range(columns):
                label = labels[column, cells[row, column]]
                keys[column] = blocks[depth, column] * base + (label if label >= 0 else numbered[depth, column])
                place = column
                while place and ordered[place - 1] > keys[column]:
                    ordered[place] = ordered[place - 1]
                    place -= 1
                ordered[place] = keys[column]
            difference = 0
            for column in range(columns):
                difference = ordered[column] - block[depth, column] * base - cells[depth, column]
                if difference:
                    break
            if difference < 0:
                return False
            if difference > 0:
                if depth == in_place:
                    losers[row, depth] = True
                row += 1
                continue
            for column in range(columns):
                place = blocks[depth, column]
                while ordered[place] != keys[column]:
                    place += 1
                blocks[depth + 1, column] = place
                is_new = labels[column, cells[row, column]] < 0
                if is_new:
                    labels[column, cells[row, column]] = numbered[depth, column]
                numbered[depth + 1, column] = numbered[depth, column] + is_new
            chosen[depth], is_taken[row] = row, 1
            depth, row = depth + 1, 0
            continue
        if depth == 0:
            return True
        # A whole order that reproduces the matrix is a symmetry. Its branch mirrors one already searched,
        # so go back to where it left the rows' own order.
        target = min(in_place, depth - 1) if depth == rows else depth - 1
        in_place = min(in_place, target)
        while depth > target:
            depth -= 1
            row = chosen[depth]
            is_taken[row] = 0
            for column in range(columns):
                if numbered[depth + 1, column] > numbered[depth, column]:
                    labels[column, cells[row, column]] = -1
        row += 1


@subroutine
def _repeats_row_above(cells: Table, row: int) -> bool:
    column = 0
    while column < cells.shape[1] and cells[row, column] == cells[row - 1, column]:
        column += 1
    return bool(column == cells.shape[1])
