"""The most believed values of each object."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.columns import Codes, column_of
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.wide import Wide

TIE = 1e-13
"""Beliefs this close, relative to their size, tie: rounding alone can part equal numbers by as much."""


@dataclass(frozen=True, eq=False)
class Winners:
    """For each winning fact: how many of its object's tie, and its lead over the next, or NaN if there is none."""

    facts: NDArray[np.intp]
    tied: NDArray[np.intp]
    margins: Floats


def find_winners(object_of: Codes, keys: Wide, belief: Floats) -> Winners:
    """An object with no fact here gets -inf throughout, which nothing reads."""
    objects = int(object_of.max(initial=-1)) + 1

    def largest(values: Floats) -> Floats:
        by_object = np.full(objects, -np.inf)
        np.maximum.at(by_object, object_of, values)
        return by_object

    # Each object's keys are brought to the scale of its largest, which may be far outside the range of floats.
    signs = np.sign(keys.mantissa)
    top_sign = largest(signs)
    contends = signs == top_sign[object_of]
    scale = top_sign * largest(np.where(contends, signs * keys.exponent, -np.inf))
    scaled = np.where(contends, keys.floats(scale[object_of]), -np.inf)
    best = largest(scaled)
    wins = scaled >= (best * (1 - TIE * top_sign))[object_of]
    facts = np.flatnonzero(wins)
    tied = np.bincount(object_of[facts], minlength=objects)[object_of[facts]]
    next_best = largest(np.where(wins, -np.inf, belief))[object_of[facts]]
    margins = np.where(tied > 1, 0, np.where(next_best > -np.inf, belief[facts] - next_best, np.nan))
    return Winners(facts, tied, margins)


def records(claims: Claims, winners: Mapping[Any, list[Any]]) -> pl.DataFrame:
    """An object of wide records is an id, in one or more columns, and then an attribute."""
    *id_columns, _ = claims.object_labels.columns
    attributes = list(dict.fromkeys(about[-1] for about in claims.objects))
    merged: dict[tuple[Any, ...], dict[Any, list[Any]]] = {}
    for about, values in winners.items():
        merged.setdefault(about[:-1], {})[about[-1]] = values
    columns = {name: [key[place] for key in merged] for place, name in enumerate(id_columns)}
    for attribute in attributes:
        cells = (record.get(attribute, ()) for record in merged.values())
        columns[attribute] = [values[0] if len(values) == 1 else None for values in cells]
    ties = [
        "; ".join(
            f"{name}: {' | '.join(sorted(map(str, values)))}" for name, values in record.items() if len(values) > 1
        )
        for record in merged.values()
    ]
    name = "ties"
    while name in columns:
        name += "_"
    return pl.DataFrame(
        [column_of(cells, title) for title, cells in (columns | {name: [tie or None for tie in ties]}).items()]
    )
