"""Wide records, merged."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.columns import column_of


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
