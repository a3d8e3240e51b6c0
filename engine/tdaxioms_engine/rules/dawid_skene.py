from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, cast

import numpy as np

from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.findings import Findings
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores, UpdateRule, require
from tdaxioms_engine.rules.priors import Prior
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.confusion import Confusion, Entries
    from tdaxioms_engine.data.claims import Claims
    from tdaxioms_engine.data_graph import DataGraph

MOST_SHARED_LABELS = 20
_IMAGINED_TRUST = 0.8


@dataclass(frozen=True)
class DawidSkene(UpdateRule):
    """For each true label, each source has its own chances of giving each label.

    From Dawid and Skene (Applied Statistics, 1979). With few labels, any may be true of any object, even if nobody
    claims it. `smoothing` is a number of imagined claims, four in five of them right, for each source and true label.
    """

    needs: ClassVar[str] = "labels that the objects share"
    stop: ClassVar[Stop] = Stop(tolerance=1e-4)
    takes_known: ClassVar[bool] = True
    may_widen_rounding: ClassVar[bool] = False  # Its posterior levels ties.

    smoothing: Fraction = Fraction(0)

    def __post_init__(self) -> None:
        require(self.smoothing >= 0, "smoothing", self.smoothing, "at least 0")

    def prepared(self, claims: "Claims") -> "Claims":
        from tdaxioms_engine.data.candidates import with_every_label

        return with_every_label(claims) if len(claims.labels) <= MOST_SHARED_LABELS else claims

    def start(self, graph: ClaimGraph) -> Scores:
        return Scores(graph.per_source(0), cast("DataGraph", graph).held(Prior.VOTED.scores(graph).belief))

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        data = cast("DataGraph", graph)
        entries, confusion = self._fitted(data, scores)
        evidence = np.log(confusion.shares)[entries.fact_labels] + entries.sum_by_fact(np.log(confusion.chances))
        truth = data.posterior(data.vector(Kind.FACT, evidence))
        return Scores(data.vector(Kind.SOURCE, entries.accuracies(confusion)), truth.belief)

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector:
        data = cast("DataGraph", graph)
        entries, confusion = self._fitted(data, scores)
        return data.vector(Kind.CLAIM, entries.log_ratios(confusion))

    def besides_votes(self, claims: "Claims") -> list[str]:
        pooled = "with over two labels a claim bears on each rival differently, and its vote pools them"
        return ["each label's share of the truths counts too", *[pooled] * (len(claims.labels) > 2)]

    def findings(self, graph: "DataGraph", scores: Scores) -> Findings:
        entries, confusion = self._fitted(graph, scores)
        return Findings(entries.tables(confusion))

    def _fitted(self, graph: "DataGraph", scores: Scores) -> tuple["Entries", "Confusion"]:
        from tdaxioms_engine.confusion import Entries

        entries = graph.once(Entries)
        return entries, entries.fitted(graph.floats(scores.belief), float(self.smoothing), _IMAGINED_TRUST)
