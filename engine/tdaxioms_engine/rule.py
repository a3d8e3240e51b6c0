"""The two forms of rule: scores in one pass, and scores by rounds."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, ClassVar

from tdaxioms_engine.errors import InputError
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims
    from tdaxioms_engine.data_graph import DataGraph
    from tdaxioms_engine.findings import Findings

BY_RIVALS = "a value also gains or loses by its rivals, as far as they imply or resemble it"


@dataclass(frozen=True, eq=False)
class Scores:
    """Trust for each source and belief for each fact.

    A rule whose scores crowd towards a bound may also give a key: a strictly increasing function of the
    score, such as its odds, that keeps nodes apart. Rankings are then read from the key.

    `estimates` are whatever else the next round needs, by name. A run on data reports those whose names
    do not start with an underscore.
    """

    trust: Vector
    belief: Vector
    trust_key: Vector | None = field(default=None, kw_only=True)
    belief_key: Vector | None = field(default=None, kw_only=True)
    estimates: Mapping[str, Vector] = field(default_factory=dict, kw_only=True)

    @property
    def keys(self) -> tuple[Vector, Vector]:
        """What sources and facts are ranked by."""
        return (
            self.trust if self.trust_key is None else self.trust_key,
            self.belief if self.belief_key is None else self.belief_key,
        )


def require(is_met: bool, parameter: str, value: object, requirement: str) -> None:
    if not is_met:
        raise InputError(f"Parameter {parameter!r} must be {requirement}, not {value}.")


class Rule:
    """What a rule may say about itself, besides its scores."""

    needs: ClassVar[str] = ""
    """What it needs that a network lacks. If anything, its graph is a `DataGraph` and axioms do not apply."""
    takes_known: ClassVar[bool] = False
    """Whether it learns from truths that are known beforehand."""
    takes_implications: ClassVar[bool] = False
    takes_weights: ClassVar[bool] = True
    allows_several: ClassVar[bool] = False
    """Whether several values of an object may be true, and a source may claim several."""

    @classmethod
    def defaults_for(cls, claims: "Claims") -> dict[str, object]:
        """Parameters whose usual default would not suit this data."""
        return {}

    def prepared(self, claims: "Claims") -> "Claims":
        """The data to run on, which may have more candidate values than were claimed."""
        return claims

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector | None:
        """By source or by claim, what is added to a fact's evidence in the round after `scores`.

        None means that round's trust.
        """
        return None

    def besides_votes(self, claims: "Claims") -> list[str]:
        """Why, on this data, the value with the most votes may lose."""
        return [BY_RIVALS] if self.takes_implications and claims.implications is not None else []

    def findings(self, graph: "DataGraph", scores: Scores) -> "Findings":
        """What a run on data reports besides these, its last scores."""
        return graph.findings(scores.estimates)


class DirectRule(Rule, ABC):
    """A rule that scores a network in one pass."""

    @abstractmethod
    def scores(self, graph: ClaimGraph) -> Scores: ...


class UpdateRule(Rule, ABC):
    """A rule that improves its scores round by round."""

    stop: ClassVar[Stop] = Stop(rounds=20)
    """When a run on data ends, unless told otherwise."""
    usual_round: ClassVar[int] = 20
    """Which round is its operator."""
    may_widen_rounding: ClassVar[bool] = True
    """Whether rounds may turn a rounding error into a gap. If so, a run on data levels tied winners each round."""

    @abstractmethod
    def start(self, graph: ClaimGraph) -> Scores:
        """Round 0."""

    @abstractmethod
    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        """The round after `scores`."""

    def watched(self, scores: Scores) -> Vector:
        """What must stop moving for a run on data to have converged."""
        return scores.trust

    def rounds(self, graph: ClaimGraph) -> Iterator[Scores]:
        """Round 0, round 1 and so on, without end."""
        scores = self.start(graph)
        while True:
            yield scores
            scores = self.step(graph, scores)

    def round(self, graph: ClaimGraph, number: int) -> Scores:
        return next(islice(self.rounds(graph), number, None))


class ContractingRule(UpdateRule):
    """An update rule whose step is a linear map of trust and belief, plus a constant, and has one fixed point."""

    @property
    @abstractmethod
    def contraction(self) -> Fraction:
        """A number below 1. A step multiplies the total absolute difference of any two scorings by at most this."""
