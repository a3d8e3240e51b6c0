"""Numbers that stand for the labels of a column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.data.columns import Codes, Positions, is_text
from tdaxioms_engine.errors import InputError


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
            return cls.of_numbers(np.where(numbers < 0, -1, _first_rows(pl.Series(numbers))))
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
