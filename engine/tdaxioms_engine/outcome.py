"""Running a rule on a dataset with all that it holds: labels, known truths and similarities."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.data.candidates import with_known_values
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data_graph import DataGraph
from tdaxioms_engine.findings import Findings
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.on_data import OnData
from tdaxioms_engine.rule import DirectRule, UpdateRule
from tdaxioms_engine.running import FloatScores, Progress, in_floats, iterate, shown, widened
from tdaxioms_engine.stopping import Stop


@dataclass(frozen=True, eq=False)
class Outcome:
    """`claims` may have more facts than were given, which no source claims."""

    claims: Claims
    scores: FloatScores
    findings: Findings = field(default_factory=Findings)
    votes: Floats | None = None
    """If asked for, what each claim added to its fact's evidence in the last round."""
    besides_votes: Sequence[str] = ()
    """With the votes, why the value with the most may lose."""


def run_on_data(
    rule: DirectRule | UpdateRule, claims: Claims, stop: Stop, progress: Progress, *, with_votes: bool = False
) -> Outcome:
    claims = rule.prepared(with_known_values(claims) if rule.takes_known else claims)

    def attempt(numbers: OnData[Any]) -> Outcome:
        graph = DataGraph(numbers, claims, learns=rule.takes_known)
        floats, last, scores = iterate(rule, graph, claims.incidence, stop, progress)
        outcome = Outcome(claims, floats, rule.findings(graph, scores))
        if not with_votes:
            return outcome
        votes = rule.votes(graph, last)
        by_claim = shown(widened(graph.per_claim(scores.trust if votes is None else votes)))
        by_claim = by_claim if claims.weights is None else by_claim * claims.weights
        return replace(outcome, votes=by_claim, besides_votes=rule.besides_votes(claims))

    return in_floats(claims.incidence, attempt)


@cache
def load_libraries(rule: type[DirectRule | UpdateRule]) -> None:
    """By a round on three claims. What a rule loads is no part of its cost, and loads slowly while memory is traced."""
    object_of, sources, facts = (np.array(numbers, np.int32) for numbers in ([0, 0], [0, 1, 2], [0, 0, 1]))
    labels = pl.Series([0, 1, 2]), pl.DataFrame({"object": [0]}), pl.Series([0, 1])
    run_on_data(rule(), Claims(*labels, object_of, sources, facts, known={}), Stop(rounds=1), lambda done: None)
