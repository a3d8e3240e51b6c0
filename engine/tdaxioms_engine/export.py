"""Writing files, whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tdaxioms_engine.errors import InputError

if TYPE_CHECKING:
    import polars as pl

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": ","}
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


def write_table(frame: "pl.DataFrame", path: str | os.PathLike[str]) -> None:
    """Write a polars frame as CSV, TSV or Parquet, by the name's ending.

    In CSV and TSV, text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    import polars as pl

    check_table_path(path)
    columns = [
        pl.Series(c.name, [None if x is None else str(x) for x in c.to_list()], pl.String)
        if c.dtype == pl.Object
        else c
        for c in frame.get_columns()
    ]
    suffix = Path(path).suffix.lower()
    with replacing(path) as draft:
        if suffix == ".parquet":
            pl.DataFrame(columns).write_parquet(draft)
            return
        titles = _guarded(pl.Series(frame.columns))
        guarded = [
            (_guarded(c) if c.dtype == pl.String else c).alias(title) for c, title in zip(columns, titles, strict=True)
        ]
        pl.DataFrame(guarded).write_csv(draft, separator=_SEPARATORS[suffix])


def _guarded(text: "pl.Series") -> "pl.Series":
    suspects = text.str.contains(r"^(\s*[=+@-]|[\t\r])").arg_true()
    formulas = suspects.filter(~text.gather(suspects).str.contains(NUMBER))
    return text.clone().scatter(formulas, "'" + text.gather(formulas)) if len(formulas) else text
