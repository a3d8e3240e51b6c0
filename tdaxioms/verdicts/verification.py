"""Replaying certificates by exact arithmetic alone: no search, no screen, and no code that they name."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, TypeVar

from tdaxioms.axioms import get_axiom
from tdaxioms.errors import InputError, TdaxiomsError
from tdaxioms.files import read_json
from tdaxioms.logic.axiom import Axiom, UniversalAxiom, Witness
from tdaxioms.naming import bare_name, is_users, split_stage
from tdaxioms.network_file import network_from_json
from tdaxioms.operators import at_stage, get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.ranking import Comparison, Ranking
from tdaxioms.restrictions import all_allowed, restrictions
from tdaxioms.verdicts.certificate import FORMAT_VERSION, Certificate
from tdaxioms.verdicts.result import Result, Verdict
from tdaxioms.verdicts.scope import Scope, refuse_oversized

T = TypeVar("T", Operator, Axiom)


@dataclass(frozen=True)
class Replay:
    """What came of one certificate. It is true if nothing is wrong with it."""

    claim: str
    problem: str | None = None
    has_evidence: bool = True

    def __bool__(self) -> bool:
        return self.problem is None

    def __str__(self) -> str:
        if self.problem:
            return f"NOT VERIFIED  {self.claim}: {self.problem}"
        return f"verified      {self.claim}" if self.has_evidence else f"no claim      {self.claim}"


@dataclass(frozen=True)
class Verification:
    """What came of some certificates. It is true if every one replays."""

    replays: tuple[Replay, ...]

    def __bool__(self) -> bool:
        return all(self.replays)

    def __str__(self) -> str:
        return "\n".join(map(str, self.replays))


class CertificateError(InputError):
    """A certificate does not replay."""


def verify(
    certificates: str | os.PathLike[str] | Certificate | Sequence[Certificate],
    *,
    operators: Iterable[Operator | str] = (),
    axioms: Iterable[Axiom | str] = (),
) -> Verification:
    """Replay a file of certificates, or the certificates themselves.

    A certificate about a user's operator or axiom replays only if that is given here. The witness is
    replayed, and the search is not: `smallest` and the counts are a record.
    """
    entries = as_certificates(certificates)
    own_operators, own_axioms = list(map(get_operator, operators)), list(map(get_axiom, axioms))
    return Verification(tuple(_replay(entry, own_operators, own_axioms) for entry in entries))


def as_certificates(source: str | os.PathLike[str] | Certificate | Sequence[Certificate]) -> list[Certificate]:
    is_path = isinstance(source, str | os.PathLike)
    document: Any = read_json(source) if isinstance(source, str | os.PathLike) else source
    entries = list(document) if isinstance(document, list | tuple) else [document]
    if not entries or not all(isinstance(entry, dict) and "verdict" in entry for entry in entries):
        subject = f"{source} holds" if is_path else "There are"
        raise InputError(f"{subject} no certificates. `tdaxioms check --format json` prints them.")
    return entries


def _replay(entry: Certificate, operators: Sequence[Operator], axioms: Sequence[Axiom]) -> Replay:
    claim = f"{entry.get('operator')} {entry.get('axiom')}: {entry['verdict']}"
    try:
        return Replay(claim, has_evidence=replayed(entry, operators, axioms).witness is not None)
    except TdaxiomsError as error:
        return Replay(claim, str(error))


def replayed(entry: Certificate, operators: Sequence[Operator] = (), axioms: Sequence[Axiom] = ()) -> Result:
    """The verdict and witness of a certificate, checked afresh."""
    version = entry.get("format_version")
    if type(version) is not int or version != FORMAT_VERSION:
        raise CertificateError(f"its format_version is {version!r}, and this release reads {FORMAT_VERSION}.")
    name, stage = split_stage(_field(entry, "operator", str))
    operator = at_stage(_own(name, operators, "operator") if is_users(name) else get_operator(name), stage)
    parameters = _field(entry, "parameters", dict)
    operator = operator.with_parameters(**parameters)
    name = _field(entry, "axiom", str)
    axiom = _own(name, axioms, "axiom") if is_users(name) else get_axiom(name)

    result = Result(operator, axiom, witness_from_json(entry), scope=_scope(entry))
    if (entry["verdict"], entry.get("basis")) != (result.verdict, result.basis):
        supported = f"'{result.verdict}'" + (f", {result.basis}" if result.basis else "")
        raise CertificateError(f"its verdict or basis does not fit its evidence, which could only show {supported}.")
    if result.witness is not None:
        _check_witness(entry, result, result.witness)
    return result


def _check_witness(entry: Certificate, result: Result, witness: Witness) -> None:
    rankings = {network: result.operator.rank(network) for network in witness.networks}
    hint = " Has the operator changed, or does it depend on the order of a plain set?" * is_users(result.operator.id)
    if not result.axiom.confirms(rankings.__getitem__, witness):
        shown = "violate" if result.verdict is Verdict.FAILS else "establish"
        raise CertificateError(f"its networks and nodes do not {shown} the axiom.{hint}")
    stated = _field(entry, "rankings", list, of=dict)
    if len(stated) != len(witness.networks) or not all(map(_agrees, stated, map(rankings.get, witness.networks))):
        raise CertificateError(f"its rankings are not the operator's.{hint}")
    if scope := result.scope:
        searched = result.axiom.searched(witness) if isinstance(result.axiom, UniversalAxiom) else witness.networks
        if not all_allowed(scope.where, witness.networks) or not all(map(scope.is_within_bounds, searched)):
            raise CertificateError("its networks do not meet the bounds and restrictions that it states.")


def _scope(entry: Certificate) -> Scope | None:
    if entry.get("search") is None:
        return None
    search = _field(entry, "search", dict)
    where = restrictions(_field(search, "where", list, of=str))
    return Scope(search.get("max_sources"), search.get("max_objects"), search.get("max_values"), where)


def _own(identifier: str, given: Sequence[T], what: str) -> T:
    for candidate in given:
        if bare_name(split_stage(candidate.id)[0]) == bare_name(identifier) and is_users(candidate.id):
            return candidate
    raise CertificateError(
        f"cannot replay a user's {what} without its code, and never runs a file that a certificate names. "
        f"If you trust the code, pass --{what} FILE.py:{bare_name(identifier)}."
    )


def _field(entry: dict[str, Any], name: str, expected: type, of: type = object) -> Any:
    value = entry.get(name)
    members: Iterable[Any] = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not isinstance(value, expected) or not all(isinstance(member, of) for member in members):
        raise CertificateError(f"its field {name!r} is missing or malformed.")
    return value


def witness_from_json(entry: Certificate) -> Witness | None:
    networks = tuple(map(network_from_json, _field(entry, "networks", list)))
    for network in networks:
        refuse_oversized(network)
    bindings = tuple(_field({"bindings": names}, "bindings", dict, of=str) for names in _field(entry, "bindings", list))
    return Witness(networks, bindings, _field(entry, "renaming", dict, of=str)) if networks or bindings else None


def _agrees(stated: dict[str, Any], ranking: Ranking | None) -> bool:
    """Whether the stated tiers are right. A pair may be stated as undecided, as an older release left it."""
    assert ranking is not None
    doubts = {frozenset(map(str, pair)) for pair in _field(stated, "undecided", list, of=list)}
    for field, order in (("sources", ranking.source_order), ("facts", ranking.fact_order)):
        tiers = _field(stated, field, list, of=list)
        levels = {str(node): level for level, tier in enumerate(tiers) for node in tier}
        if levels.keys() != order.levels.keys() or sum(map(len, tiers)) != len(levels):
            return False
        for x, y in combinations(levels, 2):
            if frozenset((x, y)) not in doubts and order.compare(x, y) is not Comparison.of(levels[x], levels[y]):
                return False
    return True
