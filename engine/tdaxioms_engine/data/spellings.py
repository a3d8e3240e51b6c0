"""Noticing labels that were probably meant to be one. They stay apart unless the user asks."""

import numpy as np
import polars as pl

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.columns import is_text

_LOOKED_AT = 10_000  # labels of each kind, which keeps this quick on any data


def spelling_notes(claims: Claims) -> list[str]:
    first, *rest = claims.object_labels.head(_LOOKED_AT).get_columns()
    facts = [pl.Series(np.asarray(claims.object_of[:_LOOKED_AT]))]
    kinds = [
        ("sources", claims.source_labels, [], "--tidy-labels"),
        ("objects", first, [column for column in rest if is_text(column)], "--tidy-labels"),
        ("values", claims.value_labels, facts, "--trim and --fold-case"),
    ]
    values = claims.value_labels.head(_LOOKED_AT)
    rows_within = is_text(values) and values.cast(pl.String).str.contains(r"\n.*\t.*\t").any()
    return [
        "A quoted value holds what look like whole rows. If quotes are plain text, pass --no-quotes."
    ] * rows_within + [
        f"The {kind} {pair[0]!r} and {pair[1]!r} are spelled nearly alike, and count as different. See {options}."
        for kind, labels, context, options in kinds
        if is_text(labels) and (pair := _near_pair(labels.head(_LOOKED_AT).cast(pl.String), context))
    ]


def _near_pair(labels: pl.Series, context: list[pl.Series]) -> list[str]:
    """Two labels that differ only in case, spacing, a final stop or Unicode form, where `context` agrees."""
    plain = labels.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars(" .")
    keys = pl.DataFrame([column.alias(str(place)) for place, column in enumerate([plain, *context])])
    if keys.n_unique() == len(keys):
        return []
    pairs = (
        keys.with_columns(label=labels)
        .group_by(keys.columns, maintain_order=True)
        .agg(pl.col("label").unique(maintain_order=True))
    )
    return [label for pair in pairs["label"].filter(pairs["label"].list.len() > 1).head(1) for label in pair]
