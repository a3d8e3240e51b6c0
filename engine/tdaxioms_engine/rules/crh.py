from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores, UpdateRule, require
from tdaxioms_engine.stopping import Distance, Stop


@dataclass(frozen=True)
class CRH(UpdateRule):
    """Trust falls with a source's share of the squared error, and belief is a fact's share of all trust.

    From Li et al. (SIGMOD 2014), in the form of Singleton's thesis (Cardiff University, 2023). `epsilon`
    keeps errors and trust above zero. A silent source makes no error, so it is among the most trusted.
    """

    stop: ClassVar[Stop] = Stop(until=Distance.LINF)

    epsilon: Fraction = Fraction(1, 100_000)

    def __post_init__(self) -> None:
        require(self.epsilon > 0, "epsilon", self.epsilon, "above 0")

    def start(self, graph: ClaimGraph) -> Scores:
        return Scores(graph.per_source(1), graph.support / graph.source_count)

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        error = self.epsilon + graph.sum_over_facts((1 - scores.belief) ** 2 + graph.sum_over_rivals(scores.belief**2))
        trust = self.epsilon - graph.log(error / graph.total(error))
        return Scores(trust, graph.sum_over_sources(trust) / graph.total(trust))
