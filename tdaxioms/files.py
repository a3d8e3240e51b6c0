"""Reading and writing JSON files. They are data, and never run code."""

import json
import os
from pathlib import Path
from typing import Any

from tdaxioms.errors import InputError
from tdaxioms_engine.export import replacing

MAX_BYTES = 50_000_000


def read_json(path: str | os.PathLike[str], max_bytes: int = MAX_BYTES) -> Any:
    try:
        with open(path, "rb") as file:
            content = file.read(max_bytes + 1)
        if len(content) > max_bytes:
            raise InputError(f"the file is over the limit of {max_bytes // 10**6} MB")
        return json.loads(content, object_pairs_hook=_without_repeated_keys)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: the file is not Unicode text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}.") from error


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Write `text`, or leave the file as it was."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def json_lines(entries: list[Any]) -> str:
    """A JSON list with one entry a line, which keeps diffs readable."""
    return "[\n" + ",\n".join(json.dumps(entry) for entry in entries) + "\n]\n"


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last value of a repeated key and drop the first in silence."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping and mapping[key] != value:
            raise InputError(f"{key!r} is given twice, as {mapping[key]!r} and as {value!r}")
        mapping[key] = value
    return mapping
