"""Files, frames and rows as one thing: columns, with or without names."""

import gzip
import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from tdaxioms_engine.data.columns import column_of
from tdaxioms_engine.data.delimited import Delimited, open_bytes
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.roles import Role, assign, recognised
from tdaxioms_engine.errors import InputError

STANDARD_INPUT = "-"
_KEYS_FROM_LINES = 1000


@dataclass(frozen=True, eq=False)
class Table:
    """`first_row` is the number by which a person would find the first row of data."""

    name: str
    columns: Sequence[pl.Series]
    header: Sequence[str] | None
    first_row: int = 1
    is_text: bool = False
    """Whether it comes from a format in which every cell is text."""

    def assign(self, roles: Mapping[str, Role]) -> dict[str, list[int]]:
        try:
            return assign(roles, self.header, len(self.columns))
        except InputError as error:
            options = "--source, --object and --value" if "source" in roles else ""
            advice = f" Name columns with {options}, or see --no-header, --wide and --matrix." if options else ""
            raise InputError(f"{self.name}: {error}{advice if self.header else ''}") from None


def is_path(data: object) -> bool:
    return isinstance(data, str | os.PathLike)


def is_frame(data: object) -> bool:
    return isinstance(data, pl.DataFrame | pl.LazyFrame) or (hasattr(data, "iloc") and hasattr(data, "columns"))


def file_name(path: Any) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def table_of(data: Any, roles: Mapping[str, Role], options: ReadOptions) -> Table:
    """`roles` help to find a file's header."""
    if is_path(data):
        with blaming(file_name(data)):
            return _file_table(data, roles, options)
    if isinstance(data, pl.DataFrame | pl.LazyFrame):
        frame = data.collect() if isinstance(data, pl.LazyFrame) else data
        return Table("the frame", frame.get_columns(), frame.columns)
    if is_frame(data):
        data = data.reset_index() if any(data.index.names) and not set(data.index.names) & set(data.columns) else data
        columns = [column_of(cells.astype(object).where(cells.notna(), None).tolist()) for _, cells in data.items()]
        return Table("the frame", columns, list(map(str, data.columns)))
    return _rows_table(data)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn whatever goes wrong in reading a file into a message that names it."""
    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{name} is not text in the expected encoding. Save it as UTF-8, or name its encoding, as in "
            "--encoding cp1252 or --encoding utf-16."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}.") from error
    except (InputError, EOFError, zlib.error, pl.exceptions.PolarsError) as error:
        raise InputError(f"{name}: {str(error).splitlines()[0]}") from error


def open_content(path: Any, options: ReadOptions) -> tuple[Path | bytes, bytes]:
    """A file as UTF-8 or Parquet, and its first bytes. It is left on disk unless it must be converted."""
    content: Path | bytes = sys.stdin.buffer.read() if path == STANDARD_INPUT else Path(path)
    if isinstance(content, Path) and not content.is_file():  # A pipe can be read only once.
        content = content.read_bytes()
    if _start(content).startswith(b"\x1f\x8b"):
        content = gzip.decompress(_whole(content))
    if _start(content).startswith(b"PK\x03\x04"):
        raise InputError("It is a workbook or a zip archive. Save the table as CSV.")
    if not options.is_utf_8 and not _start(content).startswith(b"PAR1"):
        content = _whole(content).decode(options.encoding).encode()
    return content, _start(content)


def _start(content: Path | bytes) -> bytes:
    with open_bytes(content) as stream:
        return bytes(stream.read(64))


def _whole(content: Path | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def _file_table(path: Any, roles: Mapping[str, Role], options: ReadOptions) -> Table:
    name, (content, start) = file_name(path), open_content(path, options)
    if start.startswith(b"PAR1"):
        frame = pl.read_parquet(content, glob=False)
        return Table(name, frame.get_columns(), frame.columns)
    if start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b'{"', b"{ ", b"{\n", b"{\r", b"[{", b"[\n", b"[\r")):
        return _json_lines(name, _whole(content).removeprefix(b"\xef\xbb\xbf") if start[0] == 0xEF else content)
    file = Delimited(content, options.separator)
    has_header = options.header is not False
    dialect = file.with_header(lambda row: recognised(roles, row)) if has_header else file.without_header()
    labels: list[int] = []
    with suppress(InputError):  # The caller may go on to try other roles.
        labels = [place for places in assign(roles, dialect.header, dialect.width).values() for place in places]
    return Table(name, file.columns(dialect, labels), dialect.header, dialect.start + 1, is_text=True)


def _json_lines(name: str, content: Path | bytes) -> Table:
    with open_bytes(content) as stream:
        keys = {key: pl.String for record in islice(_records(stream), _KEYS_FROM_LINES) for key in record}
    try:
        # As text, so that a column of mixed types loses nothing.
        frame = pl.read_ndjson(_whole(content), schema=keys)
    except pl.exceptions.PolarsError:
        with open_bytes(content) as stream:
            all(True for _ in _records(stream))  # It raises an error that names the line.
        raise
    return Table(name, frame.get_columns(), frame.columns, is_text=True)


def _records(lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(lines, start=1):
        try:
            record = json.loads(line.decode()) if line.strip() else {}
        except (json.JSONDecodeError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(f"Line {number} is not a JSON object. JSON Lines has one whole object on each line.")
        yield record


def _rows_table(data: Any) -> Table:
    if not isinstance(data, Iterable):
        raise InputError(f"Expected a path, a frame, or rows such as (source, object, value), not {data!r}.")
    rows = list(data)
    if not rows:
        raise InputError("There are no rows.")
    if all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(key for row in rows for key in row))
        return Table("the rows", [column_of([row.get(key) for row in rows]) for key in keys], list(map(str, keys)))
    is_row = not any(
        issubclass(kind, str | bytes | set) or not hasattr(kind, "__len__") for kind in set(map(type, rows))
    )
    if not is_row or len(set(map(len, rows))) > 1:
        odd = next((row for row in rows if not isinstance(row, tuple | list) or len(row) != len(rows[0])), rows[0])
        raise InputError(f"Rows must be tuples of one length, such as (source, object, value), but one is {odd!r}.")
    return Table("the rows", [column_of([row[place] for row in rows]) for place in range(len(rows[0]))], None)
