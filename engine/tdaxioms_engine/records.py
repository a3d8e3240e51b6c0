"""Wide records, merged."""

from functools import reduce

import numpy as np
import polars as pl

from tdaxioms_engine.answers import Answers
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.columns import column_of


def records(claims: Claims, answers: Answers) -> pl.DataFrame:
    """An object of wide records is an id, in one or more columns, and then an attribute."""
    *id_columns, attribute_column = claims.object_labels.get_columns()
    objects = claims.object_of[answers.rows.facts]
    ids = reduce(Coded.paired, (Coded.of(column.gather(objects)) for column in id_columns))
    attributes = Coded.of(attribute_column)
    names, places = attribute_column.gather(attributes.first).to_list(), attributes.codes[objects]
    values, is_tied = np.fromiter(answers.values(claims), object), np.bincount(objects)[objects] > 1

    cells = np.full((len(names), len(ids)), None, object)
    cells[places[~is_tied], ids.codes[~is_tied]] = values[~is_tied]
    tied: dict[int, dict[str, list[str]]] = {}
    for record, place, value in zip(*(each[is_tied].tolist() for each in (ids.codes, places, values)), strict=True):
        tied.setdefault(record, {}).setdefault(names[place], []).append(str(value))
    ties: list[str | None] = [None] * len(ids)
    for record, by_name in tied.items():
        ties[record] = "; ".join(f"{name}: {' | '.join(sorted(texts))}" for name, texts in by_name.items())

    columns = {column.name: column.gather(objects[ids.first]).to_list() for column in id_columns}
    columns |= dict(zip(names, cells.tolist(), strict=True))
    last = "ties"
    while last in columns:
        last += "_"
    return pl.DataFrame([column_of(labels, title) for title, labels in (columns | {last: ties}).items()])
