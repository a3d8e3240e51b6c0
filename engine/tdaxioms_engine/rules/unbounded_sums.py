from dataclasses import dataclass
from typing import ClassVar

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores, UpdateRule
from tdaxioms_engine.rules.priors import Prior


@dataclass(frozen=True)
class UnboundedSums(UpdateRule):
    """Trust is the total belief in a source's facts, and belief the total trust behind a fact.

    From Singleton's thesis (Cardiff University, 2023). The scores grow without bound.
    """

    may_widen_rounding: ClassVar[bool] = False  # It is linear.

    prior: Prior = Prior.SUPPORT

    def start(self, graph: ClaimGraph) -> Scores:
        return self.prior.scores(graph)

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        trust = graph.sum_over_facts(scores.belief)
        return Scores(trust, graph.sum_over_sources(trust))
