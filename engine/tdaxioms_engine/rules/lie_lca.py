from dataclasses import dataclass
from typing import TYPE_CHECKING

from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores
from tdaxioms_engine.rules.guess_lca import Guess, GuessLCA
from tdaxioms_engine.rules.knowledge import KnowledgeModel
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims


@dataclass(frozen=True)
class LieLCA(KnowledgeModel):
    """A source that knows the answer tells it if it is honest, and lies if not. One that does not know guesses.

    From Pasternack and Roth (WWW 2013), with exact updates in place of their gradient ascent.
    """

    guess: Guess = Guess.VOTES

    @classmethod
    def defaults_for(cls, claims: "Claims") -> dict[str, object]:
        return GuessLCA.defaults_for(claims)

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector:
        told, lied, guessed = self._ways(graph, scores)
        return graph.log((told + guessed) / (lied + guessed))

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        truth = self.expectation(graph, scores)
        told, lied, guessed = self._ways(graph, scores)
        honest = graph.per_claim(truth.belief) * told / (told + guessed)
        false = graph.per_claim(truth.doubt) * lied / (lied + guessed)
        return self.fitted(graph, truth, honest, false, knowledge=self.mean_knowledge(graph, honest + false))

    def _ways(self, graph: ClaimGraph, scores: Scores) -> tuple[Vector, Vector, Vector]:
        """The chances of making each claim knowingly if it is true, knowingly if it is false, and by guessing."""
        knows = scores.estimates["knowledge"]
        told = graph.per_claim(scores.trust) * graph.per_claim(knows)
        lied = graph.per_claim(1 - scores.trust) * graph.per_claim(knows) * graph.per_claim(1 / (graph.choices - 1))
        return told, lied, graph.per_claim(graph.floored(1 - knows)) * self.guess.chances(graph)
