"""Changes to labels that the user has asked for. Claims and truths get the same ones."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_FLOOR, Decimal, DecimalException, localcontext
from functools import partial, reduce
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.columns import column_of
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.rows import Rows
from tdaxioms_engine.errors import InputError

_MAX_EXPONENT = 400


def cleaned(
    rows: Rows, options: ReadOptions, value_roles: Sequence[str] = ("value",), *, like: Claims | None = None
) -> Rows:
    """Tidied objects are spelled as in `like`, if it has them."""
    columns = dict(rows.columns)
    if steps := _value_steps(options):
        for role in value_roles:
            columns[role] = [_mapped(rows, columns[role][0], steps, options.missing)]
    if options.map_object:
        columns["object"] = [_mapped(rows, columns["object"][0], [options.map_object], ()), *columns["object"][1:]]
    for role in columns.keys() & {"source", "object"} if options.tidy_labels else ():
        given = like.object_labels.get_columns() if like and role == "object" else []
        tidied = partial(_tidied, _commonest_spellings(columns[role]) | _commonest_spellings(given))
        columns[role] = [_mapped(rows, column, [tidied], ()) for column in columns[role]]
    return Rows(columns, rows.locate, rows.notes, is_cleaned=bool(steps))


def label_key(options: ReadOptions, text: str) -> str:
    """It is the same for two spellings of a source or an object just when cleaning merges them."""
    return str(_folded(_trimmed(text))) if options.tidy_labels else text


def value_key(options: ReadOptions, text: str) -> str:
    """Likewise for a value."""
    return str(reduce(lambda value, step: step(value), _value_steps(options), text))


def _value_steps(options: ReadOptions) -> list[Callable[[Any], Any]]:
    steps = [options.map_value] if options.map_value else []
    if options.trim:
        steps.append(_trimmed)
    if options.fold_case:
        steps.append(_folded)
    if options.bin is not None:
        width = _decimal(options.bin)
        if width is None or width <= 0:
            raise InputError(f"The width of a bin must be a positive number, not {options.bin!r}.")
        steps.append(lambda value: _binned(value, width))
    return steps


def _mapped(rows: Rows, column: pl.Series, steps: Sequence[Callable[[Any], Any]], missing: Sequence[str]) -> pl.Series:
    """Each step runs once for each distinct label."""
    coded, results = Coded.of(column, missing), []
    if column.dtype == pl.Object:  # A step may tell 1 from True.
        coded = coded.paired(Coded.of(column_of([type(label) for label in column.to_list()])))
    for row, label in zip(coded.first, column.gather(coded.first).to_list(), strict=True):
        result = label
        try:
            for step in steps:
                result = None if result is None else step(result)
        except Exception as error:
            raise InputError(f"{rows.place(row)}: cleaning {label!r} raised {type(error).__name__}: {error}") from error
        results.append(result)
    return column_of([*results, None], column.name).gather(np.where(coded.codes < 0, len(results), coded.codes))


def _trimmed(label: Any) -> Any:
    return " ".join(label.split()) if isinstance(label, str) else label


def _folded(label: Any) -> Any:
    return unicodedata.normalize("NFC", label).casefold() if isinstance(label, str) else label


def _commonest_spellings(columns: Sequence[pl.Series]) -> dict[str, str]:
    """By folded form. Of equally common ones it is the first in code order, so the order of rows has no say."""
    counts = Counter[str]()
    for column in columns:
        coded = Coded.of(column)
        rows = np.bincount(coded.codes + 1)[1:].tolist()
        for label, count in zip(column.gather(coded.first).to_list(), rows, strict=True):
            for text in _texts(label):
                counts[_trimmed(text)] += count
    return {_folded(text): text for text in sorted(sorted(counts, reverse=True), key=counts.__getitem__)}


def _texts(label: Any) -> Iterator[str]:
    if isinstance(label, str):
        yield label
    elif type(label) is tuple:
        for part in label:
            yield from _texts(part)


def _tidied(spellings: dict[str, str], label: Any) -> Any:
    if type(label) is tuple:
        return tuple(_tidied(spellings, part) for part in label)
    return spellings.get(_folded(_trimmed(label)), "") if isinstance(label, str) else label


def _decimal(value: object) -> Decimal | None:
    try:
        number = Decimal(str(value)) if isinstance(value, str | Real | Decimal) and "_" not in str(value) else None
    except DecimalException:
        return None
    return number if number is not None and number.is_finite() and abs(number.adjusted()) <= _MAX_EXPONENT else None


def _binned(value: Any, width: Decimal) -> Any:
    """In decimal arithmetic, so that 0.15 is half way between 0.1 and 0.2. Halves go up. Text stays text."""
    if (number := _decimal(value)) is None:
        return value
    with localcontext(prec=3 * _MAX_EXPONENT):
        nearest = ((number / width + Decimal("0.5")).to_integral_value(ROUND_FLOOR) * width + 0).normalize()
    if isinstance(value, str):
        return f"{nearest:f}"
    return int(nearest) if isinstance(value, int) and nearest == int(nearest) else float(nearest)
