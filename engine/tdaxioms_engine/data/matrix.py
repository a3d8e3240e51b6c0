"""Matrices, with a row for each source and a column for each object. Without labels, both count from 0."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.data.columns import column_of, is_plain
from tdaxioms_engine.data.delimited import Delimited
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.rows import Rows
from tdaxioms_engine.data.tables import blaming, file_name, is_frame, is_path, open_content, table_of
from tdaxioms_engine.errors import InputError
from tdaxioms_engine.export import NUMBER


def matrix_rows(data: Any, options: ReadOptions) -> tuple[Rows, Rows | None]:
    """The claims and, if the matrix is supervised, the truths."""
    data = data.collect() if isinstance(data, pl.LazyFrame) else data
    name = file_name(data) if is_path(data) else "the matrix"
    with blaming(name):
        cells, numbers = _cells(data, options)
        if len(numbers) <= options.supervised or not len(cells):
            raise InputError("It has no rows of claims.")
    width = len(cells) // len(numbers)

    objects = column_of(list(data.columns)) if is_frame(data) else pl.Series(np.arange(width, dtype=np.int32))
    sources = pl.Series(np.arange(len(numbers), dtype=np.int32) - options.supervised)
    sources = (
        column_of(list(data.index))
        if hasattr(data, "iloc") and data.index.is_unique and list(data.index) != list(range(len(data)))
        else sources
    )

    def rows_of(first: int, count: int) -> Rows:
        columns = {
            "source": [sources.gather(np.arange(first, first + count, dtype=np.uint32).repeat(width)).alias("source")],
            "object": [objects.gather(np.tile(np.arange(width, dtype=np.uint32), count)).alias("object")],
            "value": [cells.slice(first * width, count * width)],
        }
        return Rows(columns, lambda row: (name, numbers[first + row // width]))

    return rows_of(options.supervised, len(numbers) - options.supervised), rows_of(0, 1) if options.supervised else None


def _cells(data: Any, options: ReadOptions) -> tuple[pl.Series, Sequence[int]]:
    """Row after row, and each row's number."""
    if is_frame(data) and len(set(data.dtypes)) == 1 and all(map(is_plain, set(data.dtypes))):
        data = data.to_numpy()
    if isinstance(data, np.ndarray) and data.ndim == 2 and data.dtype.kind in "biuf":
        cells = pl.Series(np.asarray(data).ravel()).scatter(np.flatnonzero(np.ma.getmaskarray(data)), None)
        return cells, range(1, len(data) + 1)
    if is_path(data):
        numbered = _file_rows(data, options)
    elif is_frame(data):
        columns = [column.to_list() for column in table_of(data, {}, options).columns[: data.shape[1]]]
        numbered = dict(enumerate(map(list, zip(*columns, strict=True)), start=1))
    else:
        rows = data.tolist() if isinstance(data, np.ndarray) else list(data) if isinstance(data, Iterable) else [data]
        if not all(isinstance(row, list | tuple | np.ndarray) for row in rows):
            raise InputError("A matrix is one file, a frame, a two-dimensional array, or a list of rows.")
        numbered = dict(enumerate(map(list, rows), start=1))
    width = max(map(len, numbered.values()), default=0)
    for number, row in numbered.items():
        if len(row) < width:
            raise InputError(
                f"Row {number} has {len(row)} of the {width} cells that the longest has. A matrix has no title, and "
                "an empty cell for each value that a source does not give."
            )
    return column_of([cell for row in numbered.values() for cell in row]), list(numbered)


def _file_rows(path: Any, options: ReadOptions) -> dict[int, list[Any]]:
    file = Delimited(open_content(path, options)[0], options)
    lines = enumerate(file.rows(file.without_header()), start=1)
    rows = {number: row for number, row in lines if len(row) > 1 or "".join(row).strip()}
    # Spreadsheets pad the foot and the right edge with empty cells. Elsewhere, an empty row is a silent source.
    while rows and not "".join(rows[next(reversed(rows))]).strip():
        rows.popitem()
    while rows and all(row and not row[-1].strip() for row in rows.values()):
        for row in rows.values():
            row.pop()
    if options.header is not False and len(rows) > 1:
        _refuse_heading(*rows.values())
    return rows


def _refuse_heading(first: list[str], *rest: list[str]) -> None:
    def is_numeric(rows: Iterable[list[str]]) -> set[bool]:
        cells = {cell.strip() for row in rows for cell in row} - {"", "NaN", "nan"}
        return {re.match(NUMBER, cell) is not None for cell in cells}

    if _is_labelled(first, rest):
        raise InputError(
            "Its first row and first column look like names, which a matrix does not have. For a row per object and a "
            "column per source, pass --ratings in place of --matrix. If they are data, pass --no-header."
        )
    if is_numeric([first]) == {False} and is_numeric(rest[-1:]) == {True}:
        raise InputError(
            "Its first row is words above numbers, so it looks like a title or a header, which a matrix does not "
            "have. Remove it or, if it is data, pass --no-header."
        )


def _is_labelled(first: list[str], rest: Sequence[list[str]]) -> bool:
    """Whether no cell along the top or the left occurs twice, though the others repeat."""
    edge = [*first[1:], *(row[0] for row in rest)]
    if min(len(first) - 1, len(rest)) < 2 or len(set(edge)) < len(edge) or "" in edge:
        return False
    inner = [cell for row in rest for cell in row[1:] if cell]
    return len(set(inner)) < len(inner) and set(edge).isdisjoint(inner)
