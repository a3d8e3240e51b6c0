"""Whether each cell of a row is there, is about today's code, and replays."""

from collections.abc import Mapping
from pathlib import Path

from tdaxioms.catalog.freshness import Today, are_stale, stale
from tdaxioms.catalog.own_code import OwnCode
from tdaxioms.errors import InputError, TdaxiomsError
from tdaxioms.questions.verification import Replay, as_certificates, verify
from tdaxioms.verdicts.certificate import Certificate


def audit_row(name: str, cells: Mapping[str, Certificate | None], code: OwnCode) -> list[Replay]:
    problems = {axiom: "the catalog has no such cell." for axiom, cell in cells.items() if cell is None}
    axioms = {}
    for axiom in cells.keys() - problems.keys():
        try:
            operator, axioms[axiom] = code.operator(name), code.axiom(axiom)
        except TdaxiomsError as error:
            problems[axiom] = str(error)
    today = Today(operator, list(axioms.values())) if axioms else None

    def audited(axiom: str, cell: Certificate | None) -> Replay:
        if cell is None or today is None or axiom in problems:
            return Replay(f"{name} {axiom}", problems[axiom])
        if reason := today.staleness(cell):
            return Replay(f"{name} {axiom}: {cell['verdict']}", reason)
        return verify(cell, operators=[operator], axioms=[axioms[axiom]]).replays[0]

    return [audited(axiom, cell) for axiom, cell in cells.items()]


def audit_theorems(file: Path, code: OwnCode) -> list[Replay]:
    try:
        theorems = as_certificates(file)
    except InputError as error:
        return [Replay("theorems", str(error))]
    is_stale = are_stale(theorems)
    return [*verify(theorems).replays, *[Replay("theorems", stale("an axiom has changed"))] * is_stale]
