"""Noticing labels that were probably meant to be one. They stay apart unless the user asks."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.columns import is_text

_LOOKED_AT = 10_000  # labels of each kind, which keeps this quick on any data
_FOR_NOTHING = ["n/a", "#n/a", "na", "null", "\\n", "-", "--", "?", "not available"]


def spelling_notes(claims: Claims) -> list[str]:
    first, *rest = claims.object_labels.head(_LOOKED_AT).get_columns()
    facts = [pl.Series(np.asarray(claims.object_of[:_LOOKED_AT]))]
    kinds = [
        ("sources", claims.source_labels, [], "--tidy-labels"),
        ("objects", first, [column for column in rest if is_text(column)], "--tidy-labels"),
        ("values", claims.value_labels, facts, "--trim and --fold-case"),
    ]
    notes = []
    values = claims.value_labels.head(_LOOKED_AT)
    if is_text(values) and values.cast(pl.String).str.contains(r"\n.*\t.*\t").any():
        notes.append("A quoted value holds what look like whole rows. If quotes are plain text, pass --no-quotes.")
    if is_text(values):
        text = values.cast(pl.String).unique(maintain_order=True)
        if blanks := text.filter(text.str.strip_chars().str.to_lowercase().is_in(_FOR_NOTHING)).to_list():
            listed = ", ".join(map(repr, blanks))
            notes.append(
                f"These count as values, and may win: {listed}. If they mean no value, name them with --missing."
            )
    for kind, labels, context, options in kinds:
        if is_text(labels) and (pair := _near_pair(labels.head(_LOOKED_AT).cast(pl.String), context)):
            notes.append(_nearly_alike(f"{kind} {pair[0]!r} and {pair[1]!r}", options))
    return notes


def truth_spelling_notes(claims: Claims, truths: Mapping[Any, Any]) -> list[str]:
    if not is_text(claims.value_labels):
        return []
    values = claims.value_labels.head(_LOOKED_AT).cast(pl.String)
    known = (truths.get(claims.objects[about]) for about in claims.object_of[:_LOOKED_AT].tolist())
    true_values = pl.Series([truth if isinstance(truth, str) else None for truth in known], dtype=pl.String)
    near = ((values != true_values) & (_plain(values) == _plain(true_values))).arg_true()
    return [
        _nearly_alike(
            f"truth {true_values[fact]!r} and the value {values[fact]!r}", "--trim, --fold-case and --map-value"
        )
        for fact in near.head(1)
    ]


def _nearly_alike(labels: str, options: str) -> str:
    return f"The {labels} are spelled nearly alike, and count as different. See {options}."


def _plain(labels: pl.Series) -> pl.Series:
    """Without differences of case, spacing, a final stop or Unicode form."""
    return labels.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars(" .")


def _near_pair(labels: pl.Series, context: list[pl.Series]) -> list[str]:
    """Two labels with the same plain form, where `context` agrees."""
    keys = pl.DataFrame([column.alias(str(place)) for place, column in enumerate([_plain(labels), *context])])
    if keys.n_unique() == len(keys):
        return []
    pairs = (
        keys.with_columns(label=labels)
        .group_by(keys.columns, maintain_order=True)
        .agg(pl.col("label").unique(maintain_order=True))
    )
    return [label for pair in pairs["label"].filter(pairs["label"].list.len() > 1).head(1) for label in pair]
