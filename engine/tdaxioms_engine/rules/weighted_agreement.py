from dataclasses import dataclass

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import DirectRule, Scores


@dataclass(frozen=True)
class WeightedAgreement(DirectRule):
    """Trust is the mean support of a source's facts, and belief the total trust behind a fact.

    From Singleton's thesis (Cardiff University, 2023).
    """

    def scores(self, graph: ClaimGraph) -> Scores:
        trust = graph.mean_over_facts(graph.support)
        return Scores(trust, graph.sum_over_sources(trust))
