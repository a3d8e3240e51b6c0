from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import BY_RIVALS, Scores, UpdateRule, require
from tdaxioms_engine.stopping import Distance, Stop
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims


@dataclass(frozen=True)
class TruthFinder(UpdateRule):
    """Trust is the mean belief in a source's facts, and belief a logistic function of its sources' trust.

    From Yin, Han and Yu (IEEE TKDE, 2008). A fact's evidence is the sum of -ln(1 - trust) over its sources.
    It gains `rho` times each rival's evidence, weighted by how far that rival implies it: by what the data
    gives, less `lambda`. `gamma` is the slope of the logistic function.

    Scores come within rounding of 1 in a few rounds, so the rule carries and ranks by their odds.
    """

    stop: ClassVar[Stop] = Stop(until=Distance.COSINE, tolerance=0.001)
    takes_implications: ClassVar[bool] = True

    gamma: Fraction = Fraction(3, 10)
    rho: Fraction = Fraction(1, 2)
    lambda_: Fraction = Fraction(0)
    initial_trust: Fraction = Fraction(9, 10)

    def __post_init__(self) -> None:
        require(self.gamma > 0, "gamma", self.gamma, "above 0")
        require(0 <= self.rho <= 1, "rho", self.rho, "from 0 to 1")
        require(-1 <= self.lambda_ <= 1, "lambda", self.lambda_, "from -1 to 1")
        require(0 < self.initial_trust < 1, "initial_trust", self.initial_trust, "between 0 and 1")

    def start(self, graph: ClaimGraph) -> Scores:
        trust = graph.per_source(self.initial_trust)
        return Scores(trust, graph.per_fact(Fraction(1, 2)), trust_key=trust / (1 - trust))

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector:
        trust_odds, _ = scores.keys
        return graph.log(1 + trust_odds)

    def besides_votes(self, claims: "Claims") -> list[str]:
        return [BY_RIVALS] if self.lambda_ else super().besides_votes(claims)

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        evidence = graph.sum_over_sources(self.votes(graph, scores))
        implied = graph.sum_over_implications(evidence)
        if self.lambda_:
            implied -= self.lambda_ * graph.sum_over_rivals(evidence)
        log_odds = self.gamma * (evidence + self.rho * implied)
        belief, doubt = 1 / (1 + graph.exp(-log_odds)), 1 / (1 + graph.exp(log_odds))
        trust = graph.mean_over_facts(belief)
        return Scores(trust, belief, trust_key=trust / graph.mean_over_facts(doubt), belief_key=log_odds)
