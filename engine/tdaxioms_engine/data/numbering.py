"""From rows to claims: dropping what is missing, merging repeats and settling conflicts."""

from functools import partial, reduce

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.data.claims import Claims, Intake
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.columns import Codes, as_numbers, labels_at
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.rows import Rows
from tdaxioms_engine.errors import InputError
from tdaxioms_engine.threads import side_by_side


def numbered(rows: Rows, options: ReadOptions) -> Claims:
    """Rows without sources, as truths are, count as the claims of one."""
    [value_column], [source_column] = (
        rows.columns["value"],
        rows.columns.get("source") or [pl.zeros(len(rows), eager=True)],
    )
    tasks = [partial(Coded.of, column) for column in (source_column, *rows.columns["object"])]
    values, sources, *parts = side_by_side(
        [partial(Coded.of, value_column, () if rows.is_cleaned else options.missing), *tasks], len(rows)
    )
    objects = reduce(Coded.paired, parts)
    has_value, is_labelled = values.codes >= 0, (sources.codes >= 0) & (objects.codes >= 0)
    has_source = "source" in rows.columns
    unlabelled = int(
        np.count_nonzero((has_value | (objects.codes >= 0) | (has_source & (sources.codes >= 0))) & ~is_labelled)
    )
    if not is_labelled.all():
        sources, objects = (Coded.of_numbers(np.where(is_labelled, coded.codes, -1)) for coded in (sources, objects))
    given = np.arange(len(rows), dtype=np.int32)[is_labelled & has_value]
    weights = _weights(rows, given)
    kept, repeated, conflicts = given, 0, 0
    if options.on_conflict == "keep":
        kept, repeated, _ = _one_each(rows, *_grouped(given, objects.paired(values), sources), values, weights, "error")
        kept = np.sort(kept)
        _, is_new = _grouped(kept, objects, sources)
        conflicts = int(np.count_nonzero(is_new[:-1] & ~is_new[1:]))
    elif _may_repeat(given, objects, sources):
        by_source = _grouped(given, objects, sources)
        kept, repeated, conflicts = _one_each(rows, *by_source, values, weights, options.on_conflict)
    if not len(kept):
        cause = (
            "every row lacks a value, a source or an object"
            if len(rows) and not conflicts
            else "every row is in conflict"
            if conflicts
            else "it has no rows of data"
        )
        raise InputError(f"{rows.locate(0)[0]}: there is nothing to read, as {cause}.")

    kept, is_new = _grouped(kept, objects, values)
    first = kept[is_new]  # Equal labels may still differ, as 1 and True do, so each fact takes its own.
    return Claims(
        labels_at(source_column, sources.first).alias("source"),
        pl.DataFrame([labels_at(column, objects.first) for column in rows.columns["object"]]),
        value_column.gather(first).alias("value"),
        objects.codes[first],
        sources.codes[kept],
        np.cumsum(is_new, dtype=np.int32) - 1,
        None if weights is None else weights[kept],
        is_wide=options.layout == "wide",
        has_several=options.on_conflict == "keep" and conflicts > 0,
        intake=Intake(int(np.count_nonzero(is_labelled)) - len(given), unlabelled, repeated, conflicts),
        tidying=options.tidying,
        notes=tuple(rows.notes),
    )


def _pair_keys(rows: Codes, major: Coded, minor: Coded) -> NDArray[np.uint64]:
    """If `rows` are all there are, they must be in order."""
    chosen = slice(None) if len(rows) == len(major.codes) else rows
    keys = major.codes[chosen].astype(np.uint64)
    keys *= len(minor)
    keys += minor.codes[chosen].view(np.uint32)
    return keys


def _may_repeat(rows: Codes, objects: Coded, sources: Coded) -> bool:
    """Whether a source may have two rows for an object. Where most speak on most, ticking off beats sorting."""
    if len(objects) * len(sources) > 16 * len(rows):
        return True
    is_filled = np.zeros(len(objects) * len(sources), bool)
    is_filled[_pair_keys(rows, objects, sources).view(np.int64)] = True
    return bool(np.count_nonzero(is_filled) < len(rows))


def _grouped(rows: Codes, major: Coded, minor: Coded) -> tuple[Codes, NDArray[np.bool_]]:
    """The rows sorted by two numberings and then by position, and which of them start a new pair."""
    keys = _pair_keys(rows, major, minor)
    row_bits = len(major.codes).bit_length()
    if (len(major) * len(minor)).bit_length() + row_bits <= 64:
        # Sorting the keys with the rows in their low bits is several times faster than an indirect sort.
        keys <<= row_bits
        keys |= rows.view(np.uint32)
        keys.sort()
        rows = keys.astype(np.int32)
        rows &= (1 << row_bits) - 1
        keys >>= row_bits
    else:
        frame = pl.DataFrame({"key": keys, "row": rows}).sort("key", "row")
        rows, keys = frame["row"].to_numpy(), frame["key"].to_numpy()
    is_new = np.ones(len(rows), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
    return rows, is_new


def _weights(rows: Rows, given: Codes) -> NDArray[np.float64] | None:
    if "weight" not in rows.columns:
        return None
    weights = as_numbers(*rows.columns["weight"])
    for row in given[~((weights[given] >= 0) & np.isfinite(weights[given]))][:1]:
        raise InputError(f"{rows.place(row)}: the weight {rows.labels('weight', row)!r} is not a number from 0 up.")
    return weights


def _one_each(
    rows: Rows,
    given: Codes,
    is_new: NDArray[np.bool_],
    values: Coded,
    weights: NDArray[np.float64] | None,
    policy: str,
) -> tuple[Codes, int, int]:
    """One row for each source and object, of rows grouped so, with the counts of repeats and of conflicts."""
    if is_new.all():
        return np.sort(given), 0, 0
    starts = np.flatnonzero(is_new)
    lengths = np.diff(starts, append=len(given))
    first = given[starts].repeat(lengths)
    differs = values.codes[given] != values.codes[first]
    if weights is not None:
        differs |= weights[given] != weights[first]
    has_conflict = np.logical_or.reduceat(differs, starts)
    conflicts = int(np.count_nonzero(has_conflict))
    if conflicts and policy == "error":
        place = np.flatnonzero(differs)[given[differs].argmin()]
        raise InputError(_conflict(rows, first[place], given[place], conflicts))
    kept = given[starts + lengths - 1] if policy == "last" else given[starts]
    return kept[~has_conflict] if policy == "drop" else kept, int(np.count_nonzero(~differs)) - len(starts), conflicts


def _conflict(rows: Rows, one: int, another: int, count: int) -> str:
    role = "value" if rows.labels("value", one) != rows.labels("value", another) else "weight"
    both = f"{'' if role == 'value' else 'the weights '}{rows.labels(role, one)!r} and {rows.labels(role, another)!r}"
    about = f"object {rows.labels('object', one)!r}"
    if "source" in rows.columns:
        fault = f"source {rows.labels('source', one)!r} claims both {both} for {about}"
        rule = "A source may claim one value per object."
    else:
        fault, rule = f"both {both} are given as true for {about}", "An object has one true value."
    others = f" There are {count:,} such cases." if count > 1 else ""
    advice = "Remove a row, or pass --on-conflict first|last|drop."
    advice += " If several values may be true, pass --on-conflict keep." if role == "value" else ""
    return f"{rows.place(one, another)}: {fault}.\n{rule}{others} {advice}"
