"""Statements about an operator, and implications between them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, FormulaAxiom
from tdaxioms.text import listing


@dataclass(frozen=True)
class Statement:
    """The operator satisfies the axiom or, if not `holds`, fails it."""

    axiom: Axiom
    holds: bool = True

    @property
    def verdict(self) -> str:
        return "holds" if self.holds else "fails"

    @property
    def opposite(self) -> Statement:
        return Statement(self.axiom, not self.holds)

    @property
    def gives_network(self) -> bool:
        """Whether it says that some network exists: a counterexample, or a witness."""
        return self.holds == isinstance(self.axiom, ExistentialAxiom)

    @property
    def governs_changes(self) -> bool:
        return self.holds and isinstance(self.axiom, FormulaAxiom) and self.axiom.change is not None

    def __str__(self) -> str:
        return self.axiom.id if self.holds else f"the failure of {self.axiom.id}"

    def to_json(self) -> dict[str, str]:
        return {"axiom": self.axiom.id, "verdict": self.verdict}

    @classmethod
    def from_json(cls, entry: dict[str, Any], axiom_named: Callable[[str], Axiom]) -> Statement:
        return cls(axiom_named(str(entry["axiom"])), {"holds": True, "fails": False}[entry["verdict"]])


@dataclass(frozen=True)
class Implication:
    """For every operator, the premises together give the conclusion."""

    premises: tuple[Statement, ...]
    conclusion: Statement

    def readings(self) -> Iterator[Implication]:
        """It, and each way to carry a failure of the conclusion back to a premise."""
        yield self
        for premise in self.premises:
            yield Implication(
                (*(other for other in self.premises if other != premise), self.conclusion.opposite), premise.opposite
            )

    def __str__(self) -> str:
        if not self.premises:
            return f"{self.conclusion} is true of every operator"
        return f"{listing(map(str, self.premises))} {'imply' if self.premises[1:] else 'implies'} {self.conclusion}"

    def to_json(self) -> dict[str, Any]:
        return {"premises": [premise.to_json() for premise in self.premises], "conclusion": self.conclusion.to_json()}

    @classmethod
    def from_json(cls, entry: dict[str, Any], axiom_named: Callable[[str], Axiom]) -> Implication:
        premises = tuple(Statement.from_json(premise, axiom_named) for premise in entry["premises"])
        return cls(premises, Statement.from_json(entry["conclusion"], axiom_named))
