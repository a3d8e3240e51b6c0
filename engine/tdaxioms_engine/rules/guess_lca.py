from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores
from tdaxioms_engine.rules.honesty import HonestyModel, odds_against
from tdaxioms_engine.rules.simple_lca import LCA_STOP
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims


class Guess(StrEnum):
    VOTES = "votes"
    UNIFORM = "uniform"
    BLIND = "blind"
    """Uniform too, but it might have given a value that nobody claims, unless the object has as many as any."""

    def chances(self, graph: ClaimGraph) -> Vector:
        """For each claim, that a guess gives its fact."""
        if self is Guess.BLIND:
            return graph.per_claim(1 / (graph.choices + (graph.choices < graph.maximum(graph.choices))))
        return graph.per_claim(
            graph.floored(graph.support / graph.turnout) if self is Guess.VOTES else 1 / graph.choices
        )


@dataclass(frozen=True)
class GuessLCA(HonestyModel):
    """A source knows the truth with the chance that is its trust, and otherwise guesses as the crowd does.

    From Pasternack and Roth (WWW 2013).
    """

    stop: ClassVar[Stop] = LCA_STOP

    guess: Guess = Guess.VOTES

    @classmethod
    def defaults_for(cls, claims: "Claims") -> dict[str, object]:
        """Vote shares are fitted to the very claims that they explain, so the likeliest account is that all guess."""
        return {"guess": Guess.BLIND}

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector:
        return graph.log(1 + 1 / self._odds_of_a_guess(graph, scores))

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        truth = self.expectation(graph, scores)
        guess = self._odds_of_a_guess(graph, scores)
        knew = graph.per_claim(truth.belief) / (1 + guess)
        return self.fitted(graph, truth, knew, graph.per_claim(truth.doubt) + knew * guess)

    def _odds_of_a_guess(self, graph: ClaimGraph, scores: Scores) -> Vector:
        """For each claim, if it is true."""
        return graph.per_claim(odds_against(scores)) * self.guess.chances(graph)
