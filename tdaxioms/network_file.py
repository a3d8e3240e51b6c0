"""The JSON form of a network."""

import json
import os
from typing import Any

from tdaxioms.errors import InputError, NetworkError, unknown_name
from tdaxioms.files import read_json, write_whole
from tdaxioms.labels import label_text
from tdaxioms.network import Network

_FIELDS = {
    "sources": (list, 'a list of names, such as ["s", "t"]'),
    "facts": (dict, 'a mapping from each fact to its object, such as {"c": "o1"}'),
    "claims": (list, 'a list of source-fact pairs, such as [["s", "c"]]'),
    "objects": (list, 'a list of names, such as ["o1"]'),
}


def read_network(path: str | os.PathLike[str]) -> Network:
    """The network in a JSON file."""
    document = read_json(path)
    try:
        return network_from_json(document)
    except InputError as error:
        raise NetworkError(f"{path}: {error}") from error


def write_network(network: Network, path: str | os.PathLike[str]) -> None:
    """Write a network file, whole or not at all."""
    write_whole(path, json.dumps(network_to_json(network)) + "\n")


def network_to_json(network: Network) -> dict[str, Any]:
    """The content of a network file. Labels become text."""
    named = network.renamed({node: label_text(node) for node in network})
    return {
        "sources": list(named.sources),
        "facts": named.fact_objects,
        "claims": [list(claim) for claim in named.claims],
        "objects": list(named.objects),
    }


def network_from_json(document: object) -> Network:
    """The network that the content of a network file describes."""
    if not isinstance(document, dict):
        raise NetworkError('A network is a JSON object with "sources", "facts" and "claims".')
    fields: dict[str, Any] = {}
    for key, value in document.items():
        field = key.strip().lower()
        if field not in _FIELDS:
            raise unknown_name("field", key, _FIELDS)
        if fields.setdefault(field, value) != value:
            raise NetworkError(f'"{field}" is given twice.')
    fields.setdefault("objects", [])
    for field, (container, form) in _FIELDS.items():
        if not isinstance(fields.get(field), container):
            raise NetworkError(f'A network needs "{field}": {form}.')
    for claim in fields["claims"]:
        if not isinstance(claim, list) or len(claim) != 2:
            raise NetworkError(f"The claim {json.dumps(claim)} is not a pair of a source and a fact.")
    return Network(
        [_name(source, "a source") for source in fields["sources"]],
        {fact: _name(about, f"the one object of fact {fact!r}") for fact, about in fields["facts"].items()},
        [(_name(source, "a source"), _name(fact, "a fact")) for source, fact in fields["claims"]],
        [_name(about, "an object") for about in fields["objects"]],
    )


def _name(value: object, role: str) -> str:
    """Whole numbers count as text, since JSON forces the keys of "facts" to be text."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise NetworkError(f"{json.dumps(value)} cannot name {role}. A name is text or a whole number.")
    return str(value)
