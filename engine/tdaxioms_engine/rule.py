"""The two forms of rule: scores in one pass, and scores by rounds."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.vector import Vector


@dataclass(frozen=True, eq=False)
class Scores:
    """Trust for each source and belief for each fact."""

    trust: Vector
    belief: Vector


class DirectRule(ABC):
    """A rule that scores a network in one pass."""

    @abstractmethod
    def scores(self, graph: ClaimGraph) -> Scores: ...


class UpdateRule(ABC):
    """A rule that improves its scores round by round."""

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
