"""Columns of labels, and their numbering."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.errors import InputError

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


def categories() -> pl.Categorical:
    """A type with numbers of its own. The default one shares them with the whole program, and never frees them."""
    return pl.Categorical(pl.Categories.random())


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


@dataclass(frozen=True, eq=False)
class Coded:
    """A number for each row, counting up in order of first appearance, or -1 for no label.

    `first[k]` is the first row with number k.
    """

    codes: Codes
    first: Positions

    def __len__(self) -> int:
        return len(self.first)

    @classmethod
    def of_numbers(cls, numbers: Positions) -> "Coded":
        """From any whole numbers of which -1 alone is negative."""
        top = int(numbers.max(initial=-1))
        if top > 4 * len(numbers):
            distinct, inverse = np.unique(numbers, return_inverse=True)
            return cls.of_numbers(inverse - int(distinct[0] < 0))
        # The extra last entry takes the rows with no label. Of repeated assignments, the last one stands.
        first = np.full(top + 2, -1, np.int32)
        first[numbers[::-1]] = np.arange(len(numbers) - 1, -1, -1, dtype=np.int32)
        first = np.sort(first[:-1][first[:-1] >= 0])
        renumbering = np.full(top + 2, -1, np.int32)
        renumbering[numbers[first]] = np.arange(len(first), dtype=np.int32)
        return cls(renumbering[numbers], first)

    @classmethod
    def of(cls, column: pl.Series, missing: Sequence[str] = ()) -> "Coded":
        """Nulls, NaN, blank text and the words in `missing` are no label."""
        coded = cls.of_numbers(_numbers(column))
        labels = column.gather(coded.first)
        if is_text(labels):
            text = labels.cast(pl.String).str.strip_chars()
            is_missing = text.is_in(["", *missing]).to_numpy()
        elif labels.dtype.is_float():
            is_missing = labels.is_nan().to_numpy()
        elif labels.dtype == pl.Object:
            is_missing = np.array([_is_missing(label, missing) for label in labels.to_list()], bool)
        else:
            return coded
        return cls.of_numbers(np.where(is_missing[coded.codes], -1, coded.codes)) if is_missing.any() else coded

    def paired(self, other: "Coded") -> "Coded":
        """The numbering of pairs of labels."""
        pairs = self.codes.astype(np.int64) * len(other) + other.codes
        return Coded.of_numbers(np.where((self.codes < 0) | (other.codes < 0), -1, pairs))


def _numbers(column: pl.Series) -> Positions:
    if column.dtype == pl.Object:
        seen: dict[Any, int] = {None: -1}
        try:
            return np.array([seen.setdefault(label, len(seen) - 1) for label in column.to_list()], np.int32)
        except TypeError as error:
            raise InputError(f"Labels must be hashable, and one is not: {error}.") from error
    if column.dtype.is_nested():
        raise InputError(f"Column {column.name!r} holds {column.dtype}. Make it text, or tuples in Python.")
    if not isinstance(column.dtype, pl.Categorical | pl.Enum):
        column = column.cast(pl.String) if column.dtype == pl.Null else column.rechunk()
        numbers = _first_rows(column)
        numbers[column.is_null().arg_true().to_numpy()] = -1
        return numbers
    if column.has_nulls():
        return column.to_physical().cast(pl.Int32).fill_null(-1).to_numpy()
    chunks = column.to_physical().get_chunks()
    return np.concatenate([chunk.to_numpy() for chunk in chunks], dtype=np.int32, casting="unsafe")


def _first_rows(column: pl.Series, seed: int = 0) -> Codes:
    """For each row, the first with the same label. With many labels, polars's own ways take three times as long."""
    bits = max(len(column).bit_length() - 1, 1)
    slots = (column.hash(seed).to_numpy() >> (64 - bits)).view(np.int64)
    table = np.empty(1 << bits, np.int32)
    table[slots[::-1]] = np.arange(len(column) - 1, -1, -1, dtype=np.int32)  # The last assignment stands.
    firsts: Codes = table[slots]
    del slots, table
    # A label that another beat to its slot tries again, among the few like it.
    if len(beaten := column.ne_missing(column.gather(firsts.view(np.uint32))).arg_true().to_numpy()):
        firsts[beaten] = beaten[_first_rows(column.gather(beaten), seed + 1)]
    return firsts


def _is_missing(label: object, missing: Sequence[str]) -> bool:
    if isinstance(label, str):
        return label.strip() in ("", *missing)
    try:
        return bool(label != label)  # As NaN and NaT are.
    except TypeError:  # As pandas's NA is.
        return True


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
