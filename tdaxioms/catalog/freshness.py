"""What a cell was built from, and whether that has changed since."""

from collections.abc import Mapping, Sequence

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.own_code import OwnCode
from tdaxioms.catalog.store import Row, is_shipped
from tdaxioms.errors import TdaxiomsError
from tdaxioms.logic.axiom import Axiom
from tdaxioms.naming import is_users
from tdaxioms.operators.base import Operator
from tdaxioms.questions.verification import replayed
from tdaxioms.theorems.deduction import proofs
from tdaxioms.verdicts.certificate import Certificate
from tdaxioms.verdicts.fingerprints import answers_digest, axiom_digest, code_digest, digest
from tdaxioms.verdicts.proof import Basis
from tdaxioms.verdicts.result import Verdict


class Today:
    """One operator and some axioms, as the code now has them."""

    def __init__(self, operator: Operator, axioms: Sequence[Axiom]) -> None:
        behaviour = operator.obstacle or [code_digest(operator), answers_digest(operator.rank)]
        self._operator = operator
        self._digest = digest([operator.settings.to_json(), behaviour])
        self._axioms = {axiom.id: axiom for axiom in axioms}
        found = [None] * len(axioms) if operator.obstacle else proofs(operator, axioms)
        self.proofs = dict(zip(self._axioms, found, strict=True))

    def stamp(self, axiom: str, limit: int) -> dict[str, object]:
        """A cell's `built` field."""
        return {"operator": self._digest, "axiom": axiom_digest(self._axioms[axiom]), "limit": limit}

    def staleness(self, cell: Certificate) -> str | None:
        """Why the cell cannot be relied on, if it cannot. Of one for another axiom, only the operator is compared."""
        if (cell["built"]["operator"], cell["parameters"]) != (self._digest, self._operator.settings.to_json()):
            return stale("its operator has changed")
        if (axiom := self._axioms.get(cell["axiom"])) is None:
            return None
        if reason := axiom_staleness(cell, axiom):
            return reason
        if self.proofs[axiom.id] and (cell["verdict"] == Verdict.OPEN or cell["networks"]):
            return stale("there is now a proof about it")
        return None

    def problem(self, cell: Certificate) -> str | None:
        """Its staleness or, as no digest sees every change, that its evidence no longer stands."""
        if (reason := self.staleness(cell)) or (axiom := self._axioms.get(cell["axiom"])) is None:
            return reason
        try:
            replayed(cell, [self._operator], [axiom])
        except TdaxiomsError:
            return stale("its evidence no longer replays")
        return None

    def is_due(self, cell: Certificate | None, limit: int) -> bool:
        """Whether a build redoes the cell: also if its proof reads otherwise, or more search could overturn it."""
        if cell is None or self.problem(cell):
            return True
        proof = self.proofs[cell["axiom"]]
        if not cell["networks"] and cell.get("proof") != (proof and proof.to_json()):
            return True
        is_unchecked = cell["verdict"] == Verdict.OPEN or cell["basis"] == Basis.WRITTEN
        return bool(is_unchecked and cell["built"]["limit"] < limit)


def axiom_staleness(cell: Certificate, axiom: Axiom) -> str | None:
    return stale("its axiom has changed") if cell["built"]["axiom"] != axiom_digest(axiom) else None


def own_problems(name: str, rows: Mapping[str, Row], code: OwnCode) -> dict[str, str]:
    """By axiom, what is wrong with a row's cells of the user's own, as far as the given code and other cells tell."""
    cells = {axiom: cell for axiom, cell in rows.get(name, {}).items() if not is_shipped(name, axiom)}
    given = [code.axiom(axiom) for axiom in cells if code.has(axiom)]
    today = Today(code.operator(name), given) if name in code.operators else None

    def problem(axiom: str, cell: Certificate) -> str | None:
        if axiom in code.axioms and (reason := axiom_staleness(cell, code.axioms[axiom])):
            return reason
        if today:
            return today.problem(cell)
        if is_users(name) and len({other["built"]["operator"] for other in cells.values()}) > 1:
            return stale("its row was built from two versions of the operator")
        return None

    problems = {axiom: problem(axiom, cell) for axiom, cell in cells.items()}
    for axiom in (axiom for axiom in cells if not code.has(axiom) and not problems[axiom]):
        if len({row[axiom]["built"]["axiom"] for row in rows.values() if axiom in row}) > 1:
            problems[axiom] = stale("its column was built from two versions of the axiom")
    return {axiom: reason for axiom, reason in problems.items() if reason}


def stale(reason: str) -> str:
    return f"stale, as {reason}. `tdaxioms catalog build` brings it up to date, given any code of yours that it needs."


def are_stale(theorems: Sequence[Certificate]) -> bool:
    stamp = theorems_stamp()
    return any(theorem.get("built") != stamp for theorem in theorems)


def theorems_stamp() -> dict[str, str]:
    """A theorem's `built` field. A change to any axiom may give new theorems about the others."""
    return {"axioms": digest([[name, axiom_digest(axiom)] for name, axiom in AXIOMS.items()])}
