from dataclasses import dataclass

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores
from tdaxioms_engine.rules.priors import Prior
from tdaxioms_engine.rules.unbounded_sums import UnboundedSums


@dataclass(frozen=True)
class Sums(UnboundedSums):
    """Trust sums belief and belief sums trust, and each round scales both to a maximum of 1.

    From Pasternack and Roth (COLING 2010), as defined in Singleton's report (Cardiff University, 2019).
    """

    prior: Prior = Prior.FIXED

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        summed = super().step(graph, scores)
        return Scores(graph.scale_to_max(summed.trust), graph.scale_to_max(summed.belief))
