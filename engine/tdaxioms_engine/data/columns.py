"""Columns of labels, which keep their types."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

Codes: TypeAlias = NDArray[np.int32]
Positions: TypeAlias = NDArray[np.integer]
_NUMPY_SCALARS = (np.number, np.bool_, np.str_, np.bytes_)
_NATIVE: dict[type, Any] = {str: pl.String, bool: pl.Boolean, int: pl.Int64, float: pl.Float64}


def column_of(labels: Sequence[Any], name: str = "") -> pl.Series:
    """A column in which every label keeps its type. polars would make 1 and True, or 2^53 + 1 and 0.5, alike."""
    types = set(map(type, labels))
    if any(issubclass(kind, _NUMPY_SCALARS) for kind in types):
        labels = list(map(_unwrapped, labels))
        types = set(map(type, labels))
    types.discard(type(None))
    native = _NATIVE.get(types.pop(), pl.Object) if len(types) == 1 else pl.Object if types else pl.String
    if native == pl.Int64 and max(abs(label) for label in labels if label is not None) >= 2**63:
        native = pl.Object
    if native != pl.Object:
        with suppress(UnicodeError):
            return pl.Series(name, labels, native)
    # polars converts labels, such as the members of an Enum, according to the first. A bare object stops that.
    return pl.Series(name, [object(), *labels], pl.Object).slice(1)


def is_plain(dtype: object) -> bool:
    """Whether polars holds an array of this type just as it would the same labels from a list."""
    return isinstance(dtype, np.dtype) and dtype.name in ("int64", "float64", "bool")


def _unwrapped(label: Any) -> Any:
    return label.item() if isinstance(label, _NUMPY_SCALARS) and not isinstance(label, np.timedelta64) else label


def portable(column: pl.Series) -> pl.Series:
    """The column in a type whose labels reach Python as they are shown, and stay apart there."""
    if column.dtype == pl.Float32:
        return column.cast(pl.String).cast(pl.Float64)
    if getattr(column.dtype, "time_unit", None) == "ns" and (column.to_physical() % 1000 != 0).any():
        return column.dt.to_string()
    return column


def stacked(columns: Sequence[pl.Series]) -> pl.Series:
    """The columns one after another, with their labels' types kept."""
    columns = [column.cast(pl.String) if is_text(column) else column for column in columns]
    if len({column.dtype for column in columns}) == 1:
        return pl.concat(columns)
    return column_of([label for column in columns for label in column.to_list()])


def is_text(column: pl.Series) -> bool:
    return column.dtype == pl.String or isinstance(column.dtype, pl.Categorical | pl.Enum)


def as_strings(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Object:
        return pl.Series(column.name, [str(cell) for cell in column.to_list()], pl.String)
    return column.cast(pl.String)


def as_numbers(column: pl.Series) -> NDArray[np.float64]:
    """NaN for a cell that is no number."""
    if not column.dtype.is_numeric():
        column = as_strings(column).str.strip_chars()
    return column.cast(pl.Float64, strict=False).fill_null(np.nan).to_numpy()


def labels_at(column: pl.Series, rows: Positions) -> pl.Series:
    labels = column.gather(rows)
    return labels.cast(pl.String) if is_text(labels) else labels


def places_by_text(*columns: pl.Series) -> Positions:
    """The place of each row, in the order of its labels as text."""
    named = pl.DataFrame({str(place): as_strings(column) for place, column in enumerate(columns)})
    return named.select(pl.struct(pl.all()).rank("ordinal") - 1).to_series().to_numpy()


def as_python(frame: pl.DataFrame) -> list[Any]:
    """Each row's label or, if there are several columns, the tuple of them."""
    columns = [column.to_list() for column in frame.get_columns()]
    return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))
