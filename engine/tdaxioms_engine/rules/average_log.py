from dataclasses import dataclass
from typing import ClassVar

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores, UpdateRule
from tdaxioms_engine.rules.priors import Prior


@dataclass(frozen=True)
class AverageLog(UpdateRule):
    """Trust is the mean belief in a source's facts times the logarithm of their number.

    From Pasternack and Roth (COLING 2010). A source with one claim has no trust, and if that is so of all
    sources, every score is 0.
    """

    may_widen_rounding: ClassVar[bool] = False  # It is linear.

    prior: Prior = Prior.FIXED

    def start(self, graph: ClaimGraph) -> Scores:
        return self.prior.scores(graph)

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        weight = graph.where(graph.claims_made > 1, graph.log(graph.claims_made), 0)
        trust = weight * graph.mean_over_facts(scores.belief)
        return Scores(graph.scale_to_max(trust), graph.scale_to_max(graph.sum_over_sources(trust)))
