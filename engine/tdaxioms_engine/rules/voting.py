from dataclasses import dataclass

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import DirectRule, Scores


@dataclass(frozen=True)
class Voting(DirectRule):
    """All sources are trusted alike, and a fact scores the number of its sources."""

    def scores(self, graph: ClaimGraph) -> Scores:
        return Scores(graph.per_source(1), graph.support)
