"""The screen for a rule that ends after finitely many steps."""

from collections.abc import Callable

import numpy as np

from tdaxioms.batch import Batch, Orders
from tdaxioms.screen import colours, integers, intervals
from tdaxioms.screen.kernels import UnsupportedError
from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores


def screen_scores(score: Callable[[ClaimGraph], Scores], batch: Batch) -> Orders:
    """Rank in machine integers if they can express the rule, and otherwise in intervals."""
    try:
        scores = score(ClaimGraph(integers.Integers(batch)))
    except UnsupportedError:
        return screen_in_intervals(score, batch)
    return {Kind.SOURCE: integers.order(scores.trust.data), Kind.FACT: integers.order(scores.belief.data)}


def screen_in_intervals(score: Callable[[ClaimGraph], Scores], batch: Batch) -> Orders:
    arithmetic = intervals.Intervals(batch)
    with np.errstate(all="ignore"):
        scores = score(ClaimGraph(arithmetic))
    alike = colours.alike(batch, arithmetic.relations_read)
    return {vector.kind: intervals.order(vector.data, alike[vector.kind]) for vector in (scores.trust, scores.belief)}
