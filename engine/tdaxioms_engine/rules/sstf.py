from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, cast

from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.errors import InputError
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores, UpdateRule, require
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.summation import sum_by
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims
    from tdaxioms_engine.data_graph import DataGraph


@dataclass(frozen=True)
class SSTF(UpdateRule):
    """Belief spreads from the known truths: to facts with a source in common, and with its sign changed to rivals.

    From Yin and Tan (WWW 2011). Facts of different objects are linked by `alpha` for each source that they share,
    and rivals by twice their similarity, less 1. `mu` draws every belief towards 0.
    """

    needs: ClassVar[str] = "truths that are known beforehand"
    stop: ClassVar[Stop] = Stop(max_rounds=300)
    takes_known: ClassVar[bool] = True
    takes_implications: ClassVar[bool] = True
    takes_weights: ClassVar[bool] = False
    may_widen_rounding: ClassVar[bool] = False  # It contracts.

    alpha: Fraction = Fraction(1, 10)
    mu: Fraction = Fraction(1, 10)

    def __post_init__(self) -> None:
        require(0 < self.alpha < 1, "alpha", self.alpha, "between 0 and 1")
        require(self.mu > 0, "mu", self.mu, "above 0")

    def prepared(self, claims: "Claims") -> "Claims":
        from tdaxioms_engine.data.similarity import mutual

        if claims.known is None:
            raise InputError("sstf learns from truths that are known beforehand. Give some with --known FILE.")
        return mutual(claims)

    def start(self, graph: ClaimGraph) -> Scores:
        data = cast("DataGraph", graph)
        is_true = data.held(graph.per_fact(0))
        within = graph.choices - 1
        if (similar := data.claims.implications) is not None:
            within += data.vector(Kind.FACT, sum_by(similar.row, abs(2 * similar.data - 1) - 1, similar.shape[0]))
        links = within + self.alpha * (graph.sum_over_sources(graph.claims_made) - graph.support)
        return Scores(graph.mean_over_facts(is_true), is_true, estimates={"_true": is_true, "_links": links})

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        belief = scores.belief
        within = 2 * graph.sum_over_implications(belief) - graph.sum_over_rivals(belief)
        across = graph.sum_over_sources(self.votes(graph, scores)) - graph.support * belief
        spread = (within + self.alpha * across) / ((1 + self.mu) * scores.estimates["_links"])
        belief = graph.where(scores.estimates["_true"], 1, spread)
        return Scores(graph.mean_over_facts(belief), belief, estimates=scores.estimates)

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector:
        return scores.trust * graph.claims_made

    def besides_votes(self, claims: "Claims") -> list[str]:
        reason = "belief also comes from a value's rivals, and is divided by the weight of its links"
        return [reason, *super().besides_votes(claims)]

    def watched(self, scores: Scores) -> Vector:
        return scores.belief
