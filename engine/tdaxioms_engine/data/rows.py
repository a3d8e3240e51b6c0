"""Every layout as rows of a source, an object and a value."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.data.columns import stacked
from tdaxioms_engine.data.roles import Role
from tdaxioms_engine.data.tables import Table
from tdaxioms_engine.errors import InputError

ATTRIBUTE = "attribute"


@dataclass(frozen=True, eq=False)
class Rows:
    """Columns of one length by role, and how to tell a person where row i came from."""

    columns: Mapping[str, list[pl.Series]]
    locate: Callable[[int], tuple[str, int]]
    notes: list[str] = field(default_factory=list)
    is_cleaned: bool = False
    """Whether the words for a missing value have been dealt with. Cleaning may make a value look like one."""

    def __len__(self) -> int:
        return len(self.columns["value"][0])

    def place(self, *rows: int) -> str:
        """Such as "claims.csv, rows 7 and 31"."""
        names, numbers = zip(*map(self.locate, map(int, rows)), strict=True)
        if len(set(names)) > 1:
            return " and ".join(f"{name}, row {number}" for name, number in zip(names, numbers, strict=True))
        return f"{names[0]}, row{'s' * (len(rows) > 1)} {' and '.join(map(str, numbers))}"

    def labels(self, role: str, row: int) -> Any:
        labels = tuple(column[int(row)] for column in self.columns[role])
        return labels[0] if len(labels) == 1 else labels


def long_rows(table: Table, roles: Mapping[str, Role]) -> Rows:
    places = table.assign(roles)
    columns = {role: _named(table, found, role) for role, found in places.items()}
    used = {place for found in places.values() for place in found}
    ignored = [title for place, title in enumerate(table.header or ()) if title and place not in used]
    notes = [f"Columns not used: {', '.join(ignored)}."] if ignored else []
    notes += table.notes
    return _without_repeated_header(
        table, places, Rows(columns, lambda row: (table.name, table.first_row + row), notes)
    )


def wide_rows(table: Table, roles: Mapping[str, Role]) -> Rows:
    """The object of a cell is its record's id with its column's name."""
    rows, titles = _melted(table, roles, ATTRIBUTE)
    if any(column.name == ATTRIBUTE for column in rows.columns["object"]):
        raise InputError(f"{table.name}: a record's id cannot be in a column named {ATTRIBUTE!r}. Rename it.")
    return replace(rows, columns={**rows.columns, "object": [*rows.columns["object"], titles]})


def ratings_rows(table: Table, roles: Mapping[str, Role]) -> Rows:
    """The source of a cell is its column's name."""
    rows, titles = _melted(table, roles, "source")
    return replace(rows, columns={**rows.columns, "source": [titles]})


def _melted(table: Table, roles: Mapping[str, Role], noun: str) -> tuple[Rows, pl.Series]:
    """A row for each cell of the columns that have no role, and the name of each cell's column."""
    if table.header is None:
        raise InputError(f"{table.name}: this layout needs a header, which names the {noun}s.")
    places = table.assign(roles)
    keys = _without_repeated_header(
        table, places, Rows({role: _named(table, found, None) for role, found in places.items()}, lambda row: ("", row))
    )
    used = {place for found in places.values() for place in found}
    cells = [
        (title, cells)
        for place, (title, cells) in enumerate(zip(table.header, table.columns, strict=True))
        if place not in used
    ]
    cells = [
        (title, column) for title, column in cells if title or (column.cast(pl.String).str.strip_chars() != "").any()
    ]
    titles = [title for title, _ in cells]
    if not titles or "" in titles or len(set(titles)) < len(titles):
        raise InputError(
            f"{table.name}: each {noun} needs a name of its own, but they are {titles}. Name or remove the rest."
        )
    count = len(table.columns[0])
    columns = {role: [pl.concat([column] * len(cells)) for column in found] for role, found in keys.columns.items()}
    columns["value"] = [stacked([column for _, column in cells])]
    rows = Rows(columns, lambda row: (table.name, table.first_row + row % count), [*table.notes, *keys.notes])
    return rows, pl.Series(noun, titles).gather(np.arange(len(titles)).repeat(count))


def concatenated(parts: Sequence[Rows], *, as_text: bool) -> Rows:
    """With `as_text`, typed columns become text, so that a Parquet file's 7 meets a CSV file's "7"."""
    if len(parts) == 1:
        return parts[0]
    if len({len(part.columns["object"]) for part in parts}) > 1:
        raise InputError("The files name their objects by different numbers of columns.")
    columns = {
        role: [
            stacked([column.cast(pl.String) if as_text else column for column in alike]).alias(alike[0].name)
            for alike in zip(*(part.columns[role] for part in parts), strict=True)
        ]
        for role in parts[0].columns
    }
    starts = [0, *accumulate(map(len, parts))]

    def locate(row: int) -> tuple[str, int]:
        part = bisect_right(starts, row) - 1
        return parts[part].locate(row - starts[part])

    return Rows(columns, locate, list(dict.fromkeys(note for part in parts for note in part.notes)))


def _named(table: Table, places: Sequence[int], role: str | None) -> list[pl.Series]:
    """A lone column takes its role's name, and each of several keeps its own."""
    titles = table.header or [f"column {place + 1}" for place in range(len(table.columns))]
    if len({titles[place] for place in places}) < len(places):
        raise InputError(f"{table.name}: the columns of an object need different names.")
    return [table.columns[place].alias(role if role and len(places) == 1 else titles[place]) for place in places]


def _without_repeated_header(table: Table, places: Mapping[str, list[int]], rows: Rows) -> Rows:
    """Files joined end to end repeat their header. Such a row is blanked, which keeps the rows' numbers."""
    if not table.is_text or table.header is None:
        return rows

    def spelled(column: pl.Series, at: pl.Series) -> pl.Series:
        return column.gather(at).cast(pl.String).fill_null("").str.strip_chars("\ufeff ")

    first = pl.lit(table.columns[places["object"][0]])
    suspects = pl.select(pl.any_horizontal(first == title for title in table.header[:10])).to_series().arg_true()
    for column in table.columns:
        suspects = suspects.filter(spelled(column, suspects).is_in(list(table.header)))
    cells = dict(zip(suspects, zip(*(spelled(column, suspects) for column in table.columns), strict=True), strict=True))
    for row, titles in cells.items():
        if titles != tuple(table.header) and sorted(titles) == sorted(table.header):
            raise InputError(
                f"{table.name}, row {table.first_row + row}: a second header, in another order. Give the files apart."
            )
    suspects = pl.Series([row for row, titles in cells.items() if titles == tuple(table.header)], dtype=suspects.dtype)
    if not len(suspects):
        return rows
    columns = {
        role: [column.cast(pl.String).clone().scatter(suspects, None) for column in found]
        for role, found in rows.columns.items()
    }
    return Rows(columns, rows.locate, [*rows.notes, f"Rows skipped as copies of the header: {len(suspects):,}."])
