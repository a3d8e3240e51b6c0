"""Writing files, whole or not at all."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tdaxioms_engine.errors import InputError

if TYPE_CHECKING:
    import polars as pl

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": ","}
FORMULA = r"^(\s*[=+@-]|[\t\r])"
NUMBER = r"^[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?$"


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only if all goes well."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not a regular file.")
        draft.touch(target.stat().st_mode if target.exists() else 0o666)
        yield draft
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if draft.exists():
            draft.unlink()


def check_table_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() not in (*_SEPARATORS, ".parquet"):
        raise InputError(f"Cannot tell what to write to {path}. Name it .csv, .tsv or .parquet.")
    if not Path(path).resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}: its folder does not exist.")


def write_table(frame: "pl.DataFrame", path: str | os.PathLike[str]) -> None:
    """Write a polars frame as CSV, TSV or Parquet, by the name's ending.

    In CSV and TSV, text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    import polars as pl

    check_table_path(path)
    if not isinstance(frame, pl.DataFrame):
        raise InputError(f"write_table takes a polars frame, not a {type(frame).__name__} of another library.")
    suffix = Path(path).suffix.lower()
    with replacing(path) as draft:
        if suffix == ".parquet":
            with_text_for(frame, lambda dtype: dtype.is_object()).write_parquet(draft)
            return
        plain = with_text_for(frame, lambda dtype: not (dtype.is_numeric() or dtype in (pl.Boolean, pl.Date)))
        columns = [_guarded(column) if column.dtype == pl.String else column for column in plain.get_columns()]
        titled = dict(zip(_guarded(pl.Series(frame.columns)), columns, strict=True))
        pl.DataFrame(titled).write_csv(draft, separator=separator_for(path))


def separator_for(path: str | os.PathLike[str]) -> str:
    return _SEPARATORS.get(Path(path).suffix.lower(), ",")


def with_text_for(frame: "pl.DataFrame", is_chosen: Callable[["pl.DataType"], bool]) -> "pl.DataFrame":
    """The frame with the columns of some types as text."""
    import polars as pl

    def text(column: pl.Series) -> pl.Series:
        return pl.Series(column.name, [None if cell is None else str(cell) for cell in column.to_list()], pl.String)

    return pl.DataFrame([text(c) if c.dtype != pl.String and is_chosen(c.dtype) else c for c in frame.get_columns()])


def unguarded(cell: str) -> str:
    """The text that `write_table` wrote as this."""
    return cell[1:] if cell.startswith("'") and re.match(FORMULA, cell[1:]) else cell


def _guarded(text: "pl.Series") -> "pl.Series":
    suspects = text.str.contains(FORMULA).arg_true()
    formulas = suspects.filter(~text.gather(suspects).str.contains(NUMBER))
    return text.clone().scatter(formulas, "'" + text.gather(formulas)) if len(formulas) else text
