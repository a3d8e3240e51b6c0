"""How reports spell a label, and finding the label that a user means."""

import json
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from heapq import nlargest
from typing import Any

from tdaxioms.errors import InputError
from tdaxioms.text import listing

_LABEL_WIDTH = 50
_MOST_COMPARED = 200_000
_NAMES_OFFERED = 3


def key_text(label: Any) -> Any:
    """Text and whole numbers stay as they are. The parts of an object are joined by " | ", if that is unambiguous."""
    if isinstance(label, tuple):
        parts = list(map(str, label))
        return json.dumps(parts, ensure_ascii=False) if any("|" in part for part in parts) else " | ".join(parts)
    return label if type(label) in (str, int) else str(label)


def short(label: Any) -> str:
    text = str(key_text(label)).replace("\n", "\\n")
    return text if len(text) <= _LABEL_WIDTH else f"{text[: _LABEL_WIDTH - 3]}..."


def labels_meant(texts: Sequence[str], labels: Sequence[Any], lacking: str, key: Callable[[str], str]) -> list[Any]:
    """The first parts of an object, such as a record's id, mean all that start so."""
    by_key, meant = {key(str(key_text(label))): label for label in labels}, []
    for text, wanted in zip(texts, map(key, texts), strict=True):
        starting = (label for known, label in by_key.items() if known.startswith(f"{wanted} | "))
        found = [by_key[wanted]] if wanted in by_key else list(starting)
        meant += found or [labels[place_of(text, labels, lacking, key)]]
    return meant


def place_of(wanted: Any, labels: Sequence[Any], lacking: str, key: Callable[[str], str]) -> int:
    """Where the label is, given as itself, as reports spell it, or in a spelling with the same `key`.

    `lacking` begins the error if it is not there.
    """
    if wanted in labels:
        return labels.index(wanted)
    text, texts = str(key_text(wanted)), [str(key_text(label)) for label in labels]
    if text in texts:
        return texts.index(text)
    if key(text) in (keys := list(map(key, texts))):
        return keys.index(key(text))
    if near := _near(text, texts[:_MOST_COMPARED]):
        raise InputError(f"{lacking} {text!r}. Did you mean {listing(map(repr, near), 'or')}?")
    some = listing(map(repr, texts[:_NAMES_OFFERED]))
    raise InputError(f"{lacking} {text!r}. It has {some}{', among others' if len(texts) > _NAMES_OFFERED else ''}.")


def _near(text: str, texts: Sequence[str]) -> list[str]:
    if parts := [other for other in texts if other.startswith(f"{text} | ")]:
        return parts[:_NAMES_OFFERED]
    text, by_folded = text.casefold(), {other.casefold(): other for other in texts}
    # difflib would take seconds on a large dataset, so it sees only the names that share the most triples of letters.
    triples = {text[start : start + 3] for start in range(min(len(text), 50))}
    likely = nlargest(200, by_folded, key=lambda other: sum(triple in other for triple in triples))
    return [by_folded[other] for other in get_close_matches(text, likely, _NAMES_OFFERED, 0.5)]
