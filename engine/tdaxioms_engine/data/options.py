"""How to read a dataset."""

import codecs
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from tdaxioms_engine.errors import InputError, unknown_name

ColumnName: TypeAlias = str | int
CHOICES = {"layout": ("long", "wide", "ratings", "matrix"), "on_conflict": ("error", "first", "last", "drop", "keep")}
_TIDYING = ("missing", "trim", "fold_case", "tidy_labels", "bin", "on_conflict")
_LACKING = {
    "wide": ["value"],
    "ratings": ["source", "value", "weight"],
    "matrix": ["source", "object", "value", "weight"],
}


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of `read_claims`. A column is given by its name, or by its number from 1."""

    layout: str = "long"
    """"long": a claim a row. "wide": a record a row, and each cell a claim. "ratings": an object a row, and a
    named column for each source. "matrix": sources by objects, with no names."""
    supervised: bool = False
    """The data is a matrix whose first row holds the true values."""
    source: ColumnName | None = None
    object: ColumnName | Sequence[ColumnName] | None = None
    """One column, or several that together name the object."""
    value: ColumnName | None = None
    weight: ColumnName | None = None
    header: bool | None = None
    """Whether a file has a row of column names. It must be said if every column is given by number."""
    quotes: bool = True
    """False if a quotation mark in a file is an ordinary character."""
    separator: str | None = None
    """By default a comma, tab, semicolon or bar, whichever fits."""
    encoding: str = "utf-8"
    missing: Sequence[str] = ("NaN", "nan")
    """Text that means no value. Blank cells, None and float NaN always do."""
    trim: bool = False
    """Strip white space from values, and make each inner run of it one space."""
    fold_case: bool = False
    """Put values in lower case and in one Unicode form (NFC)."""
    tidy_labels: bool = False
    """Merge sources, and objects, that differ only in case or spacing, under their commonest spelling."""
    bin: float | str | None = None
    """Round values that are numbers to the nearest multiple of this."""
    map_value: Callable[[Any], Any] | None = None
    """Applied to each value first. It returns None for a value that is to count as missing."""
    map_object: Callable[[Any], Any] | None = None
    on_conflict: str = "error"
    """What to keep when a source gives two values for one object: "first" or "last"; with "drop", neither.

    With "keep", both stand, and an object may have several truths. That is for the methods that allow it.
    """

    @classmethod
    def of(cls, options: dict[str, Any]) -> "ReadOptions":
        names = [field.name for field in fields(cls)]
        for name in options.keys() - names:
            raise unknown_name("option", name, names)
        given = {name: value for name, value in options.items() if value is not None}
        if given.get("supervised") and given.setdefault("layout", "matrix") != "matrix":
            raise InputError("Only a matrix can have a first row of truths. Give the truths in a file of their own.")
        if isinstance(given.get("missing"), str):
            given["missing"] = [given["missing"]]
        if given.get("separator") in ("\\t", "tab"):
            given["separator"] = "\t"
        return cls(**given)

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise unknown_name(name, getattr(self, name), choices)
        for name in _LACKING.get(self.layout, ()):
            if getattr(self, name) is not None:
                raise InputError(f"The {self.layout} layout has no {name} column to name.")
        if self.separator is not None and (len(self.separator.encode()) != 1 or self.separator in '"\r\n'):
            raise InputError(f"The separator must be one ASCII character, not {self.separator!r}.")
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(f"Unknown encoding {self.encoding!r}. Common ones are utf-16 and cp1252.") from None

    @property
    def tidying(self) -> "ReadOptions":
        """The options that suit any file, and do no harm if applied twice, as a user's own functions might."""
        return ReadOptions(**{name: getattr(self, name) for name in _TIDYING})

    @property
    def is_utf_8(self) -> bool:
        return codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig")

    @property
    def object_columns(self) -> list[ColumnName]:
        return [self.object] if isinstance(self.object, str | int) else list(self.object or ())
