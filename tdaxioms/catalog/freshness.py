"""What a cell was built from, and whether that has changed since."""

from collections.abc import Sequence

from tdaxioms.axioms import AXIOMS
from tdaxioms.logic.axiom import Axiom
from tdaxioms.operators.base import Operator
from tdaxioms.theorems.deduction import proofs
from tdaxioms.verdicts.certificate import Certificate
from tdaxioms.verdicts.fingerprints import answers_digest, axiom_digest, code_digest, digest
from tdaxioms.verdicts.result import Verdict


class Today:
    """One operator and some axioms, as the code now has them."""

    def __init__(self, operator: Operator, axioms: Sequence[Axiom]) -> None:
        behaviour = operator.obstacle or [code_digest(operator), answers_digest(operator.rank)]
        self._operator = digest([operator.settings.to_json(), behaviour])
        self._parameters = operator.settings.to_json()
        self._axioms = {axiom.id: axiom_digest(axiom) for axiom in axioms}
        found = [None] * len(axioms) if operator.obstacle else proofs(operator, axioms)
        self.proofs = dict(zip(self._axioms, found, strict=True))

    def stamp(self, axiom: str, limit: int) -> dict[str, object]:
        """A cell's `built` field."""
        return {"operator": self._operator, "axiom": self._axioms[axiom], "limit": limit}

    def staleness(self, cell: Certificate) -> str | None:
        """Why the cell cannot be relied on, if it cannot."""
        built = cell.get("built")
        if not isinstance(built, dict) or type(built.get("limit")) is not int:
            return stale("it has no record of what it was built from")
        if (built.get("operator"), cell["parameters"]) != (self._operator, self._parameters):
            return stale("its operator has changed")
        if built.get("axiom") != self._axioms[cell["axiom"]]:
            return stale("its axiom has changed")
        if self.proofs[cell["axiom"]] and (cell["verdict"] == Verdict.OPEN or cell["networks"]):
            return stale("there is now a proof about it")
        return None

    def is_due(self, cell: Certificate | None, limit: int) -> bool:
        """Whether a build redoes the cell: also if its proof reads otherwise, or it is open and was searched less."""
        if cell is None or self.staleness(cell):
            return True
        proof = self.proofs[cell["axiom"]]
        if not cell["networks"] and cell.get("proof") != (proof and proof.to_json()):
            return True
        return bool(cell["verdict"] == Verdict.OPEN and cell["built"]["limit"] < limit)


def stale(reason: str) -> str:
    return f"stale, as {reason}. `tdaxioms catalog build` brings it up to date."


def theorems_stamp() -> dict[str, str]:
    """A theorem's `built` field. A change to any axiom may give new theorems about the others."""
    return {"axioms": digest([[name, axiom_digest(axiom)] for name, axiom in AXIOMS.items()])}
