"""Results as JSON. docs/formats.md describes the fields."""

import os
from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias, runtime_checkable

from tdaxioms.errors import InputError
from tdaxioms.files import json_lines, write_whole
from tdaxioms.labels import label_text
from tdaxioms.logic.axiom import Witness
from tdaxioms.network_file import network_from_json, network_to_json
from tdaxioms.ranking import Ranking
from tdaxioms.verdicts.result import Result
from tdaxioms.verdicts.scope import refuse_oversized

FORMAT_VERSION = 1
Certificate: TypeAlias = dict[str, Any]


class CertificateError(InputError):
    """A certificate does not replay."""


@runtime_checkable
class AboutAxioms(Protocol):
    """The answer to `entails` or `impossible`."""

    @property
    def verdict(self) -> str: ...

    def to_json(self) -> Certificate: ...


Answer: TypeAlias = Result | AboutAxioms | Certificate


def certificate(answer: Answer) -> Certificate:
    """What `check`, `entails` or `impossible` answered, as a JSON object."""
    if isinstance(answer, Result):
        return _of_result(answer)
    if isinstance(answer, dict) and "verdict" in answer:
        return answer
    if not isinstance(answer, AboutAxioms):
        raise InputError(f"Expected an answer of check, entails or impossible, not a {type(answer).__name__}.")
    return answer.to_json()


def _of_result(result: Result) -> Certificate:
    effort, scope = result.effort, result.scope
    search = scope and {
        **scope.bounds,
        "where": list(scope.where),
        "exhausted_size": effort.exhausted_size,
        "assumes_symmetry": not result.operator.is_symmetric,
        "sampled": effort.sampled,
        "climbed": effort.climbed,
        "applicable": effort.applicable,
        **({"exhausted_bounds": result.swept.bounds} if result.swept else {}),
    }
    remarks: dict[str, object] = {"proof": result.proof and result.proof.to_json()}
    remarks |= {"reason": result.operator.obstacle}
    remarks |= {"note": result.note, "stalled": effort.stalled, "out_of_keys": effort.out_of_keys}
    return {
        "format_version": FORMAT_VERSION,
        "operator": result.operator.id,
        "parameters": result.operator.settings.to_json(),
        "axiom": result.axiom.id,
        "verdict": result.verdict,
        "basis": result.basis,
        **witness_to_json(result.witness),
        "rankings": [ranking_to_json(result.operator.rank(network)) for network in result.networks],
        "smallest": result.smallest,
        "examined": effort.examined,
        "undecided": effort.undecided,
        "search": search,
        "used_floats": effort.used_floats,
        "seen_in_floats": witness_to_json(result.seen_in_floats)
        if result.seen_in_floats and not result.witness
        else None,
        "interrupted": effort.interrupted,
    } | {name: remark for name, remark in remarks.items() if remark}


def write_certificates(answers: Answer | Iterable[Answer], path: str | os.PathLike[str]) -> None:
    """Write the file that `tdaxioms verify` replays, whole or not at all."""
    several = [answers] if isinstance(answers, dict) or not isinstance(answers, Iterable) else answers
    write_whole(path, json_lines(list(map(certificate, several))))


def ranking_to_json(ranking: Ranking) -> dict[str, Any]:
    return {
        "sources": [list(map(label_text, tier)) for tier in ranking.sources],
        "facts": [list(map(label_text, tier)) for tier in ranking.facts],
        "undecided": sorted(sorted(map(label_text, pair)) for pair in ranking.undecided),
    }


def witness_to_json(witness: Witness | None) -> dict[str, Any]:
    witness = witness or Witness((), ())
    return {
        "networks": [network_to_json(network) for network in witness.networks],
        "bindings": [{name: label_text(node) for name, node in binding.items()} for binding in witness.bindings],
        "renaming": {label_text(old): label_text(new) for old, new in witness.renaming.items()},
    }


def check_version(entry: Certificate) -> None:
    version = entry.get("format_version")
    if type(version) is not int or version != FORMAT_VERSION:
        raise CertificateError(f"its format_version is {version!r}, and this release reads {FORMAT_VERSION}.")


def field_of(entry: dict[str, Any], name: str, expected: type, of: type = object) -> Any:
    value = entry.get(name)
    members: Iterable[Any] = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not isinstance(value, expected) or not all(type(m) is int if of is int else isinstance(m, of) for m in members):
        raise CertificateError(f"its field {name!r} is missing or malformed.")
    return value


def witness_from_json(entry: Certificate) -> Witness | None:
    networks = tuple(map(network_from_json, field_of(entry, "networks", list)))
    for network in networks:
        refuse_oversized(network)
    bindings = tuple(
        field_of({"bindings": names}, "bindings", dict, of=str) for names in field_of(entry, "bindings", list)
    )
    return Witness(networks, bindings, field_of(entry, "renaming", dict, of=str)) if networks or bindings else None
