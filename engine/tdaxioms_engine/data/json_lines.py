"""JSON Lines, or one JSON list of records, with every cell read as text. Numbers stay as spelled, as in CSV."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from tdaxioms_engine.data.delimited import MAX_COLUMNS, open_bytes
from tdaxioms_engine.errors import InputError

_BLOCK_CHARACTERS = 2**18
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


def json_columns(content: Path | bytes) -> dict[str, pl.Series]:
    """By key. A blank line keeps its row."""
    columns: dict[str, pl.Series] = {}
    count = 0
    for records in _blocks(content):
        keys = dict.fromkeys(chain(columns, chain.from_iterable(records)))
        if len(keys) > MAX_COLUMNS:
            raise InputError(f"It has over {MAX_COLUMNS:,} different keys.")
        for key in keys:
            if key not in columns:
                columns[key] = pl.Series(dtype=pl.String).extend_constant(None, count)
            columns[key].append(_as_text([record.get(key) for record in records]))
        count += len(records)
    return columns


def _blocks(content: Path | bytes) -> Iterator[list[dict[str, Any]]]:
    with io.TextIOWrapper(open_bytes(content), encoding="utf-8-sig") as text:
        is_list, first = text.read(64).lstrip().startswith("["), 1
        text.seek(0)
        if is_list:
            yield _listed(text.read())
        while lines := text.readlines(_BLOCK_CHARACTERS):
            yield _records(lines, first)
            first += len(lines)


def _listed(text: str) -> list[dict[str, Any]]:
    try:
        records = _DECODER.decode(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"It is not valid JSON. {error}.") from error
    if not set(map(type, records)) <= {dict}:
        raise InputError("Each item of its list must be a JSON object.")
    return list(records)


def _records(lines: list[str], first: int) -> list[dict[str, Any]]:
    """Many lines are decoded as one list, which is several times faster. If that fails, they are halved."""
    with suppress(InputError):
        records = _listed(f"[{','.join('{}' if line.isspace() else line for line in lines)}]")
        if len(records) == len(lines):
            return records
    if not (half := len(lines) // 2):
        raise InputError(f"Line {first} is not a JSON object. JSON Lines has one whole object on each line.")
    return _records(lines[:half], first) + _records(lines[half:], first + half)


def _as_text(cells: list[Any]) -> pl.Series:
    if not set(map(type, cells)) <= {str, type(None)}:
        cells = [cell if cell is None or type(cell) is str else json.dumps(cell, ensure_ascii=False) for cell in cells]
    return pl.Series(cells, dtype=pl.String)
