"""The answer to one question: does this operator satisfy this axiom?"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NoReturn

from tdaxioms.errors import ContradictionError
from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, Witness
from tdaxioms.network import Network
from tdaxioms.operators.base import Operator
from tdaxioms.verdicts.proof import Basis, Proof
from tdaxioms.verdicts.scope import Scope


class Verdict(StrEnum):
    """What is known of an operator and an axiom. It compares equal to its text, such as "fails"."""

    FAILS = "fails"
    """There is a certified counterexample or, for an existential axiom, a proof."""
    HOLDS = "holds"
    """There is a proof or, for an existential axiom, witnesses. A search that finds nothing never says this."""
    OPEN = "open"
    """Neither has been shown."""
    NOT_APPLICABLE = "not-applicable"
    """The algorithm needs more than a network, so no axiom speaks of it."""


class Smallest(StrEnum):
    """How far a counterexample is known to be smallest, in nodes plus claims, within the search's scope."""

    PROVED = "proved"
    """Every smaller network was examined up to renaming, and names cannot matter to the operator."""
    IF_SYMMETRIC = "if-symmetric"
    """Likewise, but the operator can see names, so another naming might give a smaller one."""
    LOCAL = "local"
    """No removal of a node, claim or component, and no merging of two objects, leaves a counterexample."""


@dataclass
class Effort:
    """What was tried."""

    examined: int = 0
    sampled: int = 0
    """How many of the examined networks were drawn at random."""
    applicable: int | None = 0
    """In how many the axiom's premise applied, if that was counted."""
    undecided: int = 0
    """In how many the answer turned on a comparison that could not be certified."""
    exhausted_size: int = 0
    """Every network in scope with at most this many nodes and claims was examined, up to renaming."""
    used_floats: bool = False
    obstacle: str = ""
    """What stopped an operator that returns floats from being run again exactly."""
    interrupted: bool = False
    climbed: int = 0
    """How many networks guided search scored in floats, besides those examined."""
    out_of_keys: bool = False
    """Whether the sweep stopped because it could remember no more networks."""
    stalled: str = ""
    """If the operator did not answer within the budget, where that was."""


@dataclass(frozen=True)
class Result:
    """A verdict and its evidence. Print it for an account in words."""

    operator: Operator
    axiom: Axiom
    witness: Witness | None = None
    smallest: Smallest | None = None
    effort: Effort = field(default_factory=Effort)
    scope: Scope | None = None
    """None if the networks were given and not searched for."""
    seen_in_floats: Witness | None = None
    """A violation that rounding may have caused."""
    note: str = ""
    """For a check inside real data, what was seen there."""
    proof: Proof | None = None
    """An argument for every size or, beside a counterexample, the deduction that led to it."""
    swept: Scope | None = None
    """For an open cell of a catalog, bounds within which every network was examined as well."""

    def __post_init__(self) -> None:
        if self.witness and self.proof and self.proof.holds != (self.verdict is Verdict.HOLDS):
            raise ContradictionError(self.operator.id, self.axiom.id)

    @property
    def verdict(self) -> Verdict:
        if self.operator.obstacle:
            return Verdict.NOT_APPLICABLE
        if self.witness is None:
            return Verdict.OPEN if self.proof is None else Verdict.HOLDS if self.proof.holds else Verdict.FAILS
        return Verdict.HOLDS if isinstance(self.axiom, ExistentialAxiom) else Verdict.FAILS

    @property
    def basis(self) -> Basis | None:
        return Basis.MACHINE_CHECKED if self.witness else self.proof.basis if self.proof else None

    @property
    def looks_satisfied(self) -> bool:
        """Whether it holds or, if it could only fail by a counterexample, none was found."""
        is_universal = not isinstance(self.axiom, ExistentialAxiom)
        return self.verdict is Verdict.HOLDS or (is_universal and self.verdict is Verdict.OPEN)

    @property
    def networks(self) -> tuple[Network, ...]:
        """The witness's networks, the unchanged one first."""
        return self.witness.networks if self.witness else ()

    def __str__(self) -> str:
        from tdaxioms.verdicts.report import full_report

        return full_report(self)

    def __repr__(self) -> str:
        return f"<Result {self.operator.id} {self.axiom.id}: {self.verdict}>"

    def _repr_html_(self) -> str:
        from tdaxioms.pictures.notebooks import result_html

        return result_html(self)

    def __bool__(self) -> NoReturn:
        raise TypeError("A result is not true or false. Read .verdict, or use td.assert_no_counterexample.")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a check. `results` holds what was known by then."""

    def __init__(self, results: list[Result]) -> None:
        super().__init__("The check was interrupted. This exception's `results` hold what was known.")
        self.results = results
