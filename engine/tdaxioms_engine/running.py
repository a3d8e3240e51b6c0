"""Running a rule on a large dataset, in floats that neither overflow nor depend on the order of rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar

import numpy as np

from tdaxioms_engine.errors import RuleError
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.incidence import Floats, Incidence
from tdaxioms_engine.on_data import OnData
from tdaxioms_engine.rule import DirectRule, Scores, UpdateRule
from tdaxioms_engine.sparse import SparseFloats
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.vector import Vector
from tdaxioms_engine.wide import Wide, WideFloats
from tdaxioms_engine.winners import levelled

R = TypeVar("R")
Progress: TypeAlias = Callable[[float], None]


@dataclass(frozen=True, eq=False)
class FloatScores:
    """Scores by number, with the keys that rank them, and how the run went."""

    trust: Wide
    belief: Wide
    trust_key: Wide
    belief_key: Wide
    distances: tuple[float, ...] = ()
    stopped: str = "direct"


def run_rule(rule: DirectRule | UpdateRule, incidence: Incidence, stop: Stop) -> FloatScores:
    """Just as the rule's operator would, with no floors."""
    return in_floats(
        incidence, lambda numbers: iterate(rule, ClaimGraph(numbers), incidence, stop, lambda done: None)[0]
    )


def in_floats(incidence: Incidence, attempt: Callable[[OnData[Any]], R]) -> R:
    """Plain floats are several times faster, so wide ones are used only once those leave their range."""
    try:
        with np.errstate(over="raise", under="raise", invalid="ignore", divide="ignore"):
            return attempt(SparseFloats(incidence))
    except (FloatingPointError, OverflowError):
        with np.errstate(all="ignore"):
            return attempt(WideFloats(incidence))


def shown(values: Wide) -> Floats:
    """As floats. Values beyond their range are all divided by one power of two, to a maximum near 1."""
    return values.floats(values.exponent.max() if values.overflows else 0)


def iterate(
    rule: DirectRule | UpdateRule, graph: ClaimGraph, incidence: Incidence, stop: Stop, progress: Progress
) -> tuple[FloatScores, Scores, Scores]:
    """The result, and the scores of the last two rounds."""
    if isinstance(rule, DirectRule):
        scores = rule.scores(graph)
        return _finished(scores, [], "direct"), scores, scores
    distances: list[float] = []
    last = scores = rule.start(graph)
    while (reason := stop.reason(distances)) is None:
        last = scores
        scores = rule.step(graph, last)
        if rule.may_widen_rounding:
            level = levelled(incidence.object_of, scores.belief.data)
            scores = replace(scores, belief=Vector(scores.belief.arithmetic, scores.belief.kind, level))
        with np.errstate(under="ignore"):
            distances.append(stop.until.between(*(_floats(rule.watched(each)) for each in (last, scores))))
        progress(len(distances) / (stop.rounds or stop.max_rounds))
    return _finished(scores, distances, reason), last, scores


def _floats(vector: Vector) -> Floats:
    is_plain = not isinstance(vector.data, Wide) and np.isfinite(vector.data).all()
    return vector.data if is_plain else shown(widened(vector))


def _finished(scores: Scores, distances: list[float], reason: str) -> FloatScores:
    trust, belief = widened(scores.trust), widened(scores.belief)
    trust_key = trust if scores.trust_key is None else widened(scores.trust_key)
    belief_key = belief if scores.belief_key is None else widened(scores.belief_key)
    return FloatScores(trust, belief, trust_key, belief_key, tuple(distances), reason)


def widened(vector: Vector) -> Wide:
    values: Wide = vector.data if isinstance(vector.data, Wide) else Wide.of(vector.data)
    if not np.isfinite(values.mantissa).all():
        raise RuleError(
            f"The score of some {vector.kind} is undefined: the rule took the logarithm of a number that is not "
            "positive, or a fractional power of a negative one. Guard that with graph.where."
        )
    return values
