"""The one way in for datasets."""

from dataclasses import replace
from typing import Any

import numpy as np

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.cleaning import cleaned
from tdaxioms_engine.data.implications import implications_for
from tdaxioms_engine.data.matrix import matrix_rows
from tdaxioms_engine.data.numbering import numbered
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.roles import claim_roles
from tdaxioms_engine.data.rows import Rows, concatenated, long_rows, ratings_rows, wide_rows
from tdaxioms_engine.data.similarity import with_similarity
from tdaxioms_engine.data.spellings import spelling_notes
from tdaxioms_engine.data.tables import is_frame, is_path, table_of
from tdaxioms_engine.data.truths import truth_rows, with_known, with_truths
from tdaxioms_engine.errors import InputError


def read_claims(
    data: Any,
    *,
    truths: Any = None,
    known: Any = None,
    implications: Any = None,
    similarity: str | None = None,
    **options: Any,
) -> Claims:
    """Read a dataset. `ReadOptions` lists the options.

    Parameters
    ----------
    data
        A path or a list of paths (CSV, TSV, JSON, JSON Lines or Parquet; "-" is standard input), a pandas or
        polars frame, or any iterable of `(source, object, value)`, perhaps with a weight as a fourth.
        With `layout="matrix"`, a path, an array or a list of rows.
    truths
        True values to measure results against: a mapping from objects, `(object, value)` pairs, a frame or a path.
    known
        True values that algorithms may learn from, in the same forms.
    implications
        How far one value implies a rival, from -1 to 1: a function of `(object, value, rival)`, or rows,
        a frame or a path with the columns object, value, implies and strength.
    similarity
        Ready-made implications: "distance" or "ratio" for numbers, "text" or "words", or "auto".

    Raises
    ------
    InputError
        With the file, the row and the cause.
    """
    if isinstance(data, np.ndarray) and options.get("layout") is None and not options.get("supervised"):
        raise InputError('An array may hold rows of claims or be a matrix. Say which, with layout="long" or "matrix".')
    settings = ReadOptions.of(options)
    parts = (
        list(data)
        if isinstance(data, list | tuple) and data and all(is_path(x) or is_frame(x) for x in data)
        else [data]
    )
    first_row: Rows | None = None
    if settings.layout == "matrix":
        if len(parts) > 1:
            raise InputError("A matrix is one file.")
        rows, first_row = matrix_rows(parts[0], settings)
    else:
        rows = _rows(parts, settings)
    claims = numbered(cleaned(rows, settings), settings)
    claims = replace(claims, notes=(*claims.notes, *spelling_notes(claims)))
    if known is not None:
        claims = with_known(claims, truth_rows(known, settings), settings)
    if truths is not None and first_row is not None:
        raise InputError("The truths are given twice: in the matrix's first row, and apart.")
    if (true := first_row if truths is None else truth_rows(truths, settings)) is not None:
        claims = with_truths(claims, true, settings)
    if implications is not None and similarity is not None:
        raise InputError("Give either implications or a ready-made similarity, and not both.")
    if similarity is not None:
        claims = with_similarity(claims, similarity)
    if implications is not None:
        claims = replace(claims, implications=implications_for(claims, implications, replace(settings, header=None)))
    return claims


def _rows(parts: list[Any], options: ReadOptions) -> Rows:
    roles = claim_roles(options)
    tables = [table_of(part, roles, options) for part in parts]
    if (
        options.layout != "ratings"
        and not is_path(parts[0])
        and tables[0].header is None
        and len(tables[0].columns) == 4
        and options == replace(options, source=None, object=None, value=None, weight=None)
    ):
        roles = claim_roles(replace(options, weight=4))
    read = {"long": long_rows, "wide": wide_rows, "ratings": ratings_rows}[options.layout]
    return concatenated([read(table, roles) for table in tables], as_text=any(table.is_text for table in tables))
