"""An argument, for networks of every size, that an operator satisfies or fails an axiom."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Basis(StrEnum):
    """What a verdict rests on, from strongest to weakest."""

    MACHINE_CHECKED = "machine-checked"
    """Certified witnesses, or a lemma whose conditions the machine read off the rule."""
    DEDUCED = "deduced"
    """Such results, and theorems between axioms that z3 proved."""
    WRITTEN = "written"
    """A proof in words, which is model-written and not machine-checked."""

    @property
    def weakness(self) -> int:
        return list(Basis).index(self)


@dataclass(frozen=True)
class Proof:
    """The `steps` lead from the `premises`, if there are any, to the verdict on the axiom with this id."""

    axiom: str
    holds: bool
    kind: Basis
    steps: tuple[str, ...]
    premises: tuple[Proof, ...] = ()

    @property
    def chain(self) -> list[Proof]:
        """Each link once, after those that it rests on."""
        return list(dict.fromkeys([*(link for premise in self.premises for link in premise.chain), self]))

    @property
    def basis(self) -> Basis:
        """A chain takes its weakest label."""
        return max((link.kind for link in self.chain), key=lambda kind: kind.weakness)

    def to_json(self) -> list[dict[str, Any]]:
        return [
            {
                "axiom": link.axiom,
                "verdict": "holds" if link.holds else "fails",
                "basis": link.kind,
                "from": [premise.axiom for premise in link.premises],
                "steps": list(link.steps),
            }
            for link in self.chain
        ]

    @classmethod
    def from_json(cls, links: list[dict[str, Any]]) -> Proof:
        """The record of a chain. Reading it checks nothing."""
        proofs: dict[str, Proof] = {}
        for link in links:
            premises = tuple(proofs[name] for name in link["from"])
            steps = tuple(map(str, link["steps"]))
            proofs[link["axiom"]] = cls(
                link["axiom"], link["verdict"] == "holds", Basis(link["basis"]), steps, premises
            )
        return proofs[links[-1]["axiom"]]
