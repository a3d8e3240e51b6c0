from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores, require
from tdaxioms_engine.rules.two_estimates import TwoEstimates
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims


@dataclass(frozen=True)
class ThreeEstimates(TwoEstimates):
    """2-Estimates in which a source errs on a fact with its error rate times the fact's difficulty.

    From Galland, Abiteboul, Marian and Senellart (WSDM 2010).
    """

    usual_round: ClassVar[int] = 3

    initial_difficulty: Fraction = Fraction(1, 10)

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0 < self.initial_difficulty <= 1, "initial_difficulty", self.initial_difficulty, "above 0, at most 1")

    def start(self, graph: ClaimGraph) -> Scores:
        return replace(super().start(graph), estimates={"difficulty": graph.per_fact(self.initial_difficulty)})

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector:
        return 1 - 2 * graph.per_claim(1 - scores.trust) * graph.per_claim(scores.estimates["difficulty"])

    def besides_votes(self, claims: "Claims") -> list[str]:
        return ["each value also gains its difficulty times the error rates of all the object's sources"]

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        error, difficulty = 1 - scores.trust, scores.estimates["difficulty"]
        belief = self.belief(graph, graph.sum_over_sources(error), scores.belief, difficulty)

        # Division by zero gives zero, which leaves those terms out.
        inverses = graph.sum_over_sources(1 / error)
        misses = (1 - belief) * inverses + belief * graph.sum_over_rivals(inverses)
        difficulty = self.mean(graph, misses, graph.sum_over_object(graph.sum_over_sources(error != 0)), difficulty)

        misses = graph.sum_over_facts((1 - belief) / difficulty + graph.sum_over_rivals(belief / difficulty))
        error = self.mean(graph, misses, graph.sum_over_facts(graph.sum_over_object(difficulty != 0)), error)
        return Scores(1 - error, belief, estimates={"difficulty": difficulty})
