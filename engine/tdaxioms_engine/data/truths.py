"""Known true values, under the labels that the claims use."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, DecimalException
from itertools import groupby
from typing import Any

import numpy as np

from tdaxioms_engine.data.claims import Claims, Several
from tdaxioms_engine.data.cleaning import cleaned
from tdaxioms_engine.data.columns import is_text
from tdaxioms_engine.data.numbering import numbered
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.roles import Role, truth_roles
from tdaxioms_engine.data.rows import Rows, long_rows, wide_rows
from tdaxioms_engine.data.spellings import truth_spelling_notes
from tdaxioms_engine.data.tables import table_of
from tdaxioms_engine.errors import InputError


def truth_rows(given: Any, options: ReadOptions) -> Rows:
    """From a mapping, pairs, a frame or a file. For wide records, a table may be wide too."""
    if isinstance(given, Mapping) or (hasattr(given, "iloc") and not hasattr(given, "columns")):
        given = list(given.items())
    roles = truth_roles(options, as_claims=True)
    table = table_of(given, roles, options)
    attempts = [(long_rows, roles)]
    if options.layout == "wide":
        attempts.append((wide_rows, {"object": Role(roles["object"].named, roles["object"].usual)}))
    for read, tried in attempts:
        with suppress(InputError):
            rows = read(table, tried)
            if options.layout != "wide" or len(rows.columns["object"]) > 1 or table.header is None:
                return rows
    return long_rows(table, truth_roles(options, as_claims=False))


def with_truths(claims: Claims, rows: Rows, options: ReadOptions) -> Claims:
    """Those that algorithms may learn from are left out, as they would flatter every measure."""
    truths, notes = _matched(claims, rows, options, "Truths")
    if seen := truths.keys() & (claims.known or {}).keys():
        truths = {about: truth for about, truth in truths.items() if about not in seen}
        notes.append(f"Truths left out of accuracy, as they are known beforehand: {len(seen):,}.")
    return replace(claims, truths=truths, notes=(*claims.notes, *notes))


def with_known(claims: Claims, rows: Rows, options: ReadOptions) -> Claims:
    known, notes = _matched(claims, rows, options, "Known truths")
    is_judged, is_true = claims.facts_among(known)
    if unclaimed := len(np.unique(claims.object_of[is_judged])) - len(np.unique(claims.object_of[is_true])):
        notes.append(
            f"Known truths that no source claims, which makes all the claims about their objects false: {unclaimed:,}."
        )
    return replace(claims, known=known, notes=(*claims.notes, *notes))


def _matched(claims: Claims, rows: Rows, options: ReadOptions, title: str) -> tuple[dict[Any, Any], list[str]]:
    """Labels match if they are equal or, failing that, if they are spelled alike, as 7 and "7" are."""
    read = numbered(cleaned(rows, options, like=claims), options)
    objects, values = (list(labels) for labels in zip(*read.facts, strict=True))
    if read.object_labels.dtypes != claims.object_labels.dtypes:
        objects = _respelled(objects, claims.objects)
    if not (is_text(read.value_labels) and is_text(claims.value_labels)):
        values = _respelled(values, claims.value_labels.to_list())
    strangers = len(set(objects).difference(claims.objects))
    if strangers == len(objects):
        raise InputError(
            f"{rows.locate(0)[0]}: none of its objects is among those of the claims. "
            f"One of its own is {objects[0]!r}, and one of theirs {claims.objects[0]!r}."
        )
    counted = {
        "with no value or no object": read.intake.missing + read.intake.unlabelled,
        "with several values" if read.has_several else "in conflict": read.intake.conflicts,
        "about objects that the claims do not have": strangers,
    }
    notes = [f"{title} {why}: {count:,}." for why, count in counted.items() if count]
    truths = dict(zip(objects, values, strict=True))
    if read.has_several:
        for about, facts in groupby(zip(objects, values, strict=True), key=lambda fact: fact[0]):
            if len(several := Several(value for _, value in facts)) > 1:
                truths[about] = several
    return truths, [*notes, *truth_spelling_notes(claims, truths)]


def _respelled(labels: list[Any], known: list[Any]) -> list[Any]:
    """Each label as the claims have it: equal, or spelled alike, or the only one of another type with its value."""
    exact, by_text = set(known), {as_text(label): label for label in known}
    by_value: dict[Any, set[Any]] = {}
    for label in exact:
        by_value.setdefault(_meaning(label), set()).add(label)

    def respelled(label: Any) -> Any:
        if label in exact or as_text(label) in by_text:
            return label if label in exact else by_text[as_text(label)]
        alike = [other for other in by_value.get(_meaning(label), ()) if not (type(other) is type(label) is str)]
        return alike[0] if len(alike) == 1 else label

    return list(map(respelled, labels))


def _meaning(label: Any) -> Any:
    if isinstance(label, tuple):
        return tuple(map(_meaning, label))
    text = str(label).lower().removesuffix(" 00:00:00")
    with suppress(DecimalException):
        return number if (number := Decimal(text)).is_finite() else text
    return text


def as_text(label: Any) -> Any:
    return tuple(map(as_text, label)) if isinstance(label, tuple) else str(label)
