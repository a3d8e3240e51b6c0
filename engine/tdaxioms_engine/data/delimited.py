"""CSV and its relatives, with every cell read as text."""

import codecs
import csv
import io
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import polars as pl

from tdaxioms_engine.data.options import ReadOptions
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
    titles: int = 0


class _StrayQuoteError(Exception):
    pass


class Delimited:
    """A file of UTF-8, by its path or its content."""

    def __init__(self, content: Path | bytes, options: ReadOptions) -> None:
        self._content = content
        self._separators = options.separator or _SEPARATORS
        self._has_quotes = options.quotes
        self._reader = partial(csv.reader, quoting=csv.QUOTE_MINIMAL if options.quotes else csv.QUOTE_NONE)
        with self._text() as text:
            self._head = text.read(_HEAD_CHARACTERS) + text.readline()

    def with_header(self, score: Callable[[Sequence[str]], int], *, may_have_titles: bool) -> Dialect:
        """The header is the first row that has most of the names looked for. Rows above it are titles."""
        candidates = []
        for separator in self._separators:
            filled = [(place, row) for place, row in enumerate(self._head_rows(separator)) if any(map(str.strip, row))]
            for titles, (place, row) in enumerate(filled if may_have_titles else filled[:1]):
                candidates.append((-score(row), place, -len(row), separator, row, titles))
        if not candidates:
            raise InputError("The file is empty.")
        _, place, _, separator, row, titles = min(candidates)
        return Dialect(separator, [title.strip() for title in row], place + 1, len(row), _is_spaced([row]), titles)

    def without_header(self) -> Dialect:
        """The separator is the one that splits most rows into the same number of cells."""
        fits = {}
        for separator in self._separators:
            widths = Counter(len(row) for row in self._head_rows(separator) if len(row) > 1)
            fits[separator] = widths.most_common(1)[0] if widths else (1, 0)
        most = max(rows for _, rows in fits.values())
        separator, *others = (separator for separator, (_, rows) in fits.items() if rows == most)
        if most and others and separator != "\t":
            raise InputError(
                f"Either {separator!r} or {others[0]!r} could separate its cells. Say which with --separator."
            )
        rows = [row for row in self._head_rows(separator) if len(row) > 1]
        return Dialect(separator, None, 0, fits[separator][0], _is_spaced(rows))

    def rows(self, dialect: Dialect) -> Iterator[list[str]]:
        with self._text() as text:
            reader = self._reader(text, delimiter=dialect.separator, skipinitialspace=dialect.is_spaced, strict=True)
            number = 0
            try:
                for number, row in enumerate(reader, start=1):
                    if number > dialect.start:
                        yield row
            except csv.Error as error:
                fault = (
                    "has a quote that is never closed, or text after one. If quotes are plain text, pass --no-quotes"
                )
                raise InputError(
                    f"Row {number + 1} {'has an oversized cell' if 'limit' in str(error) else fault}."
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
            except (pl.exceptions.PolarsError, _StrayQuoteError):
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
        schema = {str(place): pl.String for place in range(dialect.width)}
        coded: Any = {str(place): _categories() for place in labels}
        quote = '"' if self._has_quotes else None
        # Every column is read, since polars overlooks extra cells and stray quotes when asked for only some.
        scan = partial(pl.scan_csv, has_header=False, separator=dialect.separator, quote_char=quote, schema=schema)
        frames = [scan(block).cast(coded).collect(engine="streaming") for block in self._blocks(dialect)]
        return (pl.concat(frames) if frames else pl.DataFrame(schema=schema)).get_columns()

    def _blocks(self, dialect: Dialect) -> Iterator[bytes]:
        """Whole rows of data. Given the whole file, polars would hold all its text in memory at once."""
        above = self._reader(io.StringIO(self._head, newline=""), delimiter=dialect.separator)
        deque(islice(above, dialect.start), maxlen=0)
        with open_bytes(self._content) as stream:
            deque(islice(stream, above.line_num), maxlen=0)
            while True:
                start = stream.tell()
                stream.seek(start + _BLOCK_BYTES)
                length = _BLOCK_BYTES + len(stream.readline())
                stream.seek(start)
                if not (block := stream.read(length)):
                    return
                if self._has_quotes and b'"' in block:
                    pieces, quotes = [block], block.count(b'"')
                    while quotes % 2 and (line := stream.readline()):
                        pieces.append(line)
                        quotes += line.count(b'"')
                    _refuse_stray_quotes(block := b"".join(pieces), dialect.separator)
                yield block

    def _head_rows(self, separator: str) -> Iterator[list[str]]:
        try:
            yield from islice(self._reader(io.StringIO(self._head, newline=""), delimiter=separator), _HEAD_ROWS)
        except csv.Error:  # With the wrong separator, a long line is one oversized cell.
            return

    def _text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(open_bytes(self._content), encoding="utf-8-sig", newline="")


def _categories() -> pl.Categorical:
    """A type with numbers of its own. The default one shares them with the whole program, and never frees them."""
    return pl.Categorical(pl.Categories.random())


def _refuse_stray_quotes(block: bytes, separator: str) -> None:
    """Quotes must take turns to open a cell and to close one. polars would drop or misread any others."""
    text = np.frombuffer(b"\n" + block.removeprefix(codecs.BOM_UTF8) + b"\n", np.uint8)
    is_edge = np.isin(np.arange(256), list(f'{separator}"\r\n'.encode()))
    quotes = np.flatnonzero(text == ord('"'))
    if len(quotes) % 2 or not (is_edge[text[quotes[::2] - 1]].all() and is_edge[text[quotes[1::2] + 1]].all()):
        raise _StrayQuoteError


def open_bytes(content: Path | bytes) -> BinaryIO:
    return io.BytesIO(content) if isinstance(content, bytes) else content.open("rb")


def _is_spaced(rows: Sequence[Sequence[str]]) -> bool:
    later = [cell for row in rows for cell in row[1:] if cell]
    return bool(later) and all(cell.startswith(" ") for cell in later)
