"""Files, frames and rows as one thing: columns, with or without names."""

import gzip
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.data.columns import column_of, is_plain, portable
from tdaxioms_engine.data.delimited import Delimited, Dialect, open_bytes
from tdaxioms_engine.data.json_lines import json_columns
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.roles import Role, assign, recognised
from tdaxioms_engine.errors import InputError

STANDARD_INPUT = "-"
_NAMING = " Name columns with --source, --object and --value, or see --no-header, --wide, --ratings and --matrix."


@dataclass(frozen=True, eq=False)
class Table:
    """`first_row` is the number by which a person would find the first row of data."""

    name: str
    columns: Sequence[pl.Series]
    header: Sequence[str] | None
    first_row: int = 1
    is_text: bool = False
    """Whether it comes from a format in which every cell is text."""
    notes: tuple[str, ...] = ()

    def assign(self, roles: Mapping[str, Role]) -> dict[str, list[int]]:
        try:
            return assign(roles, self.header, len(self.columns))
        except InputError as error:
            advice = " Name it with --object." if list(roles) == ["object"] else _NAMING if "source" in roles else ""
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
        return Table("the frame", list(map(portable, frame.get_columns())), frame.columns)
    if is_frame(data):
        levels = [(name, data.index.get_level_values(name)) for name in data.index.names if name and name not in data]
        named = [*data.items(), *levels]
        return Table("the frame", [_of_pandas(cells) for _, cells in named], [str(name) for name, _ in named])
    if type(data) is np.ndarray and data.ndim == 2 and len(data) and is_plain(data.dtype):
        return Table("the rows", [pl.Series(column.copy()) for column in data.T], None)
    return _rows_table(data, roles)


def _of_pandas(cells: Any) -> pl.Series:
    if is_plain(cells.dtype):
        return pl.Series(cells.to_numpy(copy=True), nan_to_null=True)
    return column_of(cells.astype(object).where(cells.notna(), None).tolist())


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
        return Table(name, list(map(portable, frame.get_columns())), frame.columns)
    if (
        start.removeprefix(b"\xef\xbb\xbf")
        .lstrip()
        .startswith((b'{"', b"{ ", b"{\n", b"{\r", b"[{", b"[ {", b"[\n", b"[\r"))
    ):
        columns = json_columns(content)
        return Table(name, list(columns.values()), list(columns), is_text=True)
    file = Delimited(content, options)
    dialect = file.without_header() if options.header is False else _with_header(file, roles, options)
    labels: list[int] = []
    with suppress(InputError):  # The caller may go on to try other roles.
        labels = [place for places in assign(roles, dialect.header, dialect.width).values() for place in places]
    notes = (f"Rows skipped above the header of {name}: {dialect.titles}.",) if dialect.titles else ()
    return Table(name, file.columns(dialect, labels), dialect.header, dialect.start + 1, True, notes)


def _with_header(file: Delimited, roles: Mapping[str, Role], options: ReadOptions) -> Dialect:
    """One known word may well be data, so it takes two for rows above them to be titles."""
    by_name = {name: role for name, role in roles.items() if not role.is_by_number}
    dialect = file.with_header(lambda row: recognised(by_name, row), may_have_titles=len(by_name) > 1)
    if not by_name and options.header is None and recognised(roles, dialect.header or ()) < 2:
        raise InputError("Is its first row names or data? Say so with --header or --no-header.")
    return dialect


def _rows_table(data: Any, roles: Mapping[str, Role]) -> Table:
    if not isinstance(data, Iterable):
        raise InputError(f"Expected a path, a frame, or rows such as (source, object, value), not {data!r}.")
    rows = list(data)
    if not rows:
        raise InputError("There are no rows.")
    kinds = set(map(type, rows))
    if all(issubclass(kind, Mapping) for kind in kinds):
        keys = list(dict.fromkeys(key for row in rows for key in row))
        return Table("the rows", [column_of([row.get(key) for row in rows]) for key in keys], list(map(str, keys)))
    are_rows = all(hasattr(kind, "__len__") and not issubclass(kind, str | bytes | Set | Mapping) for kind in kinds)
    if not are_rows or len(set(map(len, rows))) > 1:
        odd = next((row for row in rows if not isinstance(row, tuple | list) or len(row) != len(rows[0])), rows[0])
        raise InputError(f"Rows must be tuples of one length, such as (source, object, value), but one is {odd!r}.")
    columns = [column_of([row[place] for row in rows]) for place in range(len(rows[0]))]
    # Named tuples and record arrays go by their fields, if those mean anything.
    fields = list(getattr(rows[0], "_fields", None) or getattr(getattr(rows[0], "dtype", None), "names", None) or ())
    if fields[:1] == ["Index"] or recognised(roles, fields) > 1:
        return Table("the rows", columns, fields)
    is_header = len(roles) > 1 and recognised(roles, [str(cell) for cell in rows[0]]) == len(roles)
    notes = (f"The first row, {tuple(rows[0])!r}, was read as data. If it is a header, leave it out.",) * is_header
    return Table("the rows", columns, None, notes=notes)
