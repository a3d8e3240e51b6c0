"""The two forms of rule: scores in one pass, and scores by rounds."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import ClassVar

from tdaxioms_engine.errors import InputError
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.vector import Vector


@dataclass(frozen=True, eq=False)
class Scores:
    """Trust for each source and belief for each fact.

    A rule whose scores crowd towards a bound may also give a key: a strictly increasing function of the
    score, such as its odds, that keeps nodes apart. Rankings are then read from the key.
    """

    trust: Vector
    belief: Vector
    trust_key: Vector | None = field(default=None, kw_only=True)
    belief_key: Vector | None = field(default=None, kw_only=True)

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


class DirectRule(ABC):
    """A rule that scores a network in one pass."""

    @abstractmethod
    def scores(self, graph: ClaimGraph) -> Scores: ...


class UpdateRule(ABC):
    """A rule that improves its scores round by round."""

    stop: ClassVar[Stop] = Stop(rounds=20)
    """When a run on data ends, unless told otherwise."""
    may_widen_rounding: ClassVar[bool] = True
    """Whether rounds may turn a rounding error into a gap. If so, a run on data levels tied winners each round."""

    @abstractmethod
    def start(self, graph: ClaimGraph) -> Scores:
        """Round 0."""

    @abstractmethod
    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        """The round after `scores`."""

    def rounds(self, graph: ClaimGraph) -> Iterator[Scores]:
        """Round 0, round 1 and so on, without end."""
        scores = self.start(graph)
        while True:
            yield scores
            scores = self.step(graph, scores)

    def round(self, graph: ClaimGraph, number: int) -> Scores:
        return next(islice(self.rounds(graph), number, None))
