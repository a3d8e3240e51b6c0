"""CSV and its relatives, with every cell read as text."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import BinaryIO

import polars as pl

from tdaxioms_engine.data.columns import categories
from tdaxioms_engine.errors import InputError

_SEPARATORS = "\t;,|"
_HEAD_CHARACTERS = 2**20
_HEAD_ROWS = 100
_BLOCK_BYTES = 2**24
MAX_COLUMNS = 10_000


@dataclass(frozen=True)
class Dialect:
    """`start` counts the rows above the first row of data. `is_spaced` means that a space follows each separator."""

    separator: str
    header: list[str] | None
    start: int
    width: int
    is_spaced: bool


class Delimited:
    """A file of UTF-8, by its path or its content."""

    def __init__(self, content: Path | bytes, separator: str | None) -> None:
        self._content = content
        self._separators = separator or _SEPARATORS
        with self._text() as text:
            self._head = text.read(_HEAD_CHARACTERS) + text.readline()

    def with_header(self, score: Callable[[Sequence[str]], int]) -> Dialect:
        """The header is the first row that has most of the names looked for. Rows above it are titles."""
        candidates = [
            (-score(row), place, -len(row), separator, row)
            for separator in self._separators
            for place, row in enumerate(self._head_rows(separator))
            if any(map(str.strip, row))
        ]
        if not candidates:
            raise InputError("The file is empty.")
        _, place, _, separator, row = min(candidates)
        return Dialect(separator, [title.strip() for title in row], place + 1, len(row), _is_spaced([row]))

    def without_header(self) -> Dialect:
        """The separator is the one that splits most rows into the same number of cells."""

        def fit(separator: str) -> tuple[int, int]:
            widths = Counter(len(row) for row in self._head_rows(separator) if len(row) > 1)
            width, rows = widths.most_common(1)[0] if widths else (1, 0)
            return rows, width

        separator = max(self._separators, key=lambda separator: fit(separator)[0])
        rows = [row for row in self._head_rows(separator) if len(row) > 1]
        return Dialect(separator, None, 0, fit(separator)[1], bool(rows) and _is_spaced(rows))

    def rows(self, dialect: Dialect) -> Iterator[list[str]]:
        with self._text() as text:
            reader = csv.reader(text, delimiter=dialect.separator, skipinitialspace=dialect.is_spaced, strict=True)
            number = 0
            try:
                for number, row in enumerate(reader, start=1):
                    if number > dialect.start:
                        yield row
            except csv.Error as error:
                raise InputError(
                    f"Row {number + 1} has a quote that is never closed, or text after one ({error})."
                ) from error

    def columns(self, dialect: Dialect, labels: Collection[int] = ()) -> list[pl.Series]:
        """A column for each of the dialect's, with a null for each empty cell and in each blank row.

        The columns in `labels` may come back as categories, which take far less memory than text.
        """
        if dialect.width > MAX_COLUMNS:
            raise InputError(f"It has {dialect.width:,} columns, and the limit is {MAX_COLUMNS:,}. Is it a --matrix?")
        if not dialect.is_spaced and "\r" not in self._head.replace("\r\n", ""):
            try:
                return self._columns_by_polars(dialect, labels)
            except pl.exceptions.PolarsError:
                pass  # The csv module reads stray quotes and empty extra cells, and can name a faulty row.
        rows = list(self.rows(dialect))
        for number, row in enumerate(rows, start=dialect.start + 1):
            if any(map(str.strip, row[dialect.width :])):
                raise InputError(
                    f"Row {number} has {len(row)} cells where {dialect.width} are expected. "
                    f"A value that contains {dialect.separator!r} must be in quotes."
                )
        cells = zip_longest([None] * dialect.width, *rows)
        return [pl.Series(column[1:], dtype=pl.String) for column in islice(cells, dialect.width)]

    def _columns_by_polars(self, dialect: Dialect, labels: Collection[int]) -> list[pl.Series]:
        schema, coded = (
            {str(place): pl.String for place in range(dialect.width)},
            {str(x): categories() for x in labels},
        )
        # Every column is read, since polars overlooks extra cells and stray quotes when asked for only some.
        scan = partial(pl.scan_csv, has_header=False, separator=dialect.separator, schema=schema)
        frames = [
            scan(block, skip_rows=0 if place else dialect.start).cast(coded).collect(engine="streaming")  # type: ignore[arg-type]
            for place, block in enumerate(self._blocks())
        ]
        return pl.concat(frames).get_columns()

    def _blocks(self) -> Iterator[bytes]:
        """Whole rows. Given the whole file, polars would hold all its text in memory at once."""
        with open_bytes(self._content) as stream:
            while True:
                start = stream.tell()
                stream.seek(start + _BLOCK_BYTES)
                length = _BLOCK_BYTES + len(stream.readline())
                stream.seek(start)
                if not (block := stream.read(length)):
                    return
                pieces, quotes = [block], block.count(b'"') if b'"' in block else 0
                while quotes % 2 and (line := stream.readline()):
                    pieces.append(line)
                    quotes += line.count(b'"')
                yield b"".join(pieces)

    def _head_rows(self, separator: str) -> Iterator[list[str]]:
        try:
            yield from islice(csv.reader(io.StringIO(self._head, newline=""), delimiter=separator), _HEAD_ROWS)
        except csv.Error:  # With the wrong separator, a long line is one oversized cell.
            return

    def _text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(open_bytes(self._content), encoding="utf-8-sig", newline="")


def open_bytes(content: Path | bytes) -> BinaryIO:
    return io.BytesIO(content) if isinstance(content, bytes) else content.open("rb")


def _is_spaced(rows: Sequence[Sequence[str]]) -> bool:
    later = [cell for row in rows for cell in row[1:] if cell]
    return bool(later) and all(cell.startswith(" ") for cell in later)
