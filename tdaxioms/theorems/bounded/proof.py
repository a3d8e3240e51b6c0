"""A checked proof that no operator satisfies some axioms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Axiom
from tdaxioms.network import Network
from tdaxioms.theorems.bounded.refutation import Refutation, refute
from tdaxioms.theorems.bounded.steps import Instance, Renaming, Step
from tdaxioms.theorems.bounded.symmetries import symmetries_among


@dataclass(frozen=True, eq=False)
class Proof:
    """`axioms` and `steps` are just those that the refutation uses."""

    axioms: tuple[Axiom, ...]
    steps: tuple[Step, ...]
    refutation: Refutation

    @classmethod
    def of(cls, axioms: Sequence[Axiom], steps: Sequence[Step]) -> Proof:
        """Raises InputError unless the steps are uses of these axioms, and contradict each other."""
        symmetries = symmetries_among(axioms)
        for step in steps:
            if not (symmetries if isinstance(step, Renaming) else step.axiom in axioms):
                name = "symmetry" if isinstance(step, Renaming) else step.axiom.id
                raise InputError(f"a step uses {name}, which is not in its core.")
        if (refutation := refute(steps)) is None:
            raise InputError("some rankings of its networks meet all its steps.")
        used = tuple(dict.fromkeys(d.by for d in refutation.support if not isinstance(d.by, str)))
        cited = {axiom for step in used for axiom in ([step.axiom] if isinstance(step, Instance) else symmetries)}
        return cls(tuple(axiom for axiom in axioms if axiom in cited), used, refutation)

    @property
    def networks(self) -> tuple[Network, ...]:
        return tuple(dict.fromkeys(network for step in self.steps for network in step.networks))
