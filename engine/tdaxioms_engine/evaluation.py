"""Measuring a result: against known truths, and against another result."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.errors import InputError
from tdaxioms_engine.rules import Voting
from tdaxioms_engine.running import run_rule, shown
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.winners import Winners, find_winners

if TYPE_CHECKING:
    from tdaxioms_engine.results import Run

_NO_OVERLAP = "No object has both a claim and a known truth."


@dataclass(frozen=True)
class Accuracy:
    """The mean, over objects with a known truth and a claim, of 1/k if the truth is among k tied winners."""

    value: float
    objects: int
    """The denominator."""
    ceiling: float
    """The share of those objects whose truth some source claims. No algorithm can do better."""
    voting: float
    """Voting's accuracy on the same objects."""

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return f"{self.value:.4f} on {self.objects:,} objects (Voting {self.voting:.4f}, ceiling {self.ceiling:.4f})"


def accuracy(claims: Claims, facts: NDArray[np.intp], winners: Winners, truths: Mapping[Any, Any]) -> Accuracy:
    """Over the objects of `facts`."""
    facts = facts[np.array([about in truths for about in claims.objects])[claims.object_of[facts]]]
    if not len(facts):
        raise InputError(_NO_OVERLAP)
    object_of, values = claims.object_of[facts], claims.value_labels.gather(facts).to_list()
    is_true = np.zeros(len(claims.object_of), bool)
    is_true[facts] = [
        truths[claims.objects[about]] == value for about, value in zip(object_of.tolist(), values, strict=True)
    ]
    count = int(np.count_nonzero(np.diff(object_of, prepend=-1)))

    def score(found: Winners) -> float:
        return math.fsum(1 / found.tied[is_true[found.facts]]) / count

    votes = run_rule(Voting(), claims.incidence, Stop()).belief
    return Accuracy(
        score(winners), count, int(is_true.sum()) / count, score(find_winners(claims.object_of, votes, shown(votes)))
    )


def mean_metric(
    winners: Mapping[Any, list[Any]], truths: Mapping[Any, Any], metric: Callable[[Any, Any], float]
) -> float:
    scores = [
        math.fsum(metric(value, truths[about]) for value in values) / len(values)
        for about, values in winners.items()
        if about in truths
    ]
    if not scores:
        raise InputError(_NO_OVERLAP)
    return math.fsum(scores) / len(scores)


@dataclass(frozen=True)
class Difference:
    """A later result less an earlier one, for the sources, values and objects that both have."""

    trust: dict[Any, float]
    belief: dict[Any, dict[Any, float]]
    winners: dict[Any, tuple[list[Any], list[Any]]]
    """Before and after, for the objects whose winners changed."""
    rounds: int
    seconds: float
    peak_memory: int


def difference(earlier: Run, later: Run) -> Difference:
    def changes(before: Mapping[Any, float], after: Mapping[Any, float]) -> dict[Any, float]:
        return {key: score - before[key] for key, score in after.items() if key in before}

    shared = [about for about in later.winners if about in earlier.winners]
    return Difference(
        changes(earlier.trust, later.trust),
        {about: changes(earlier.belief[about], later.belief[about]) for about in shared},
        {x: (earlier.winners[x], later.winners[x]) for x in shared if set(earlier.winners[x]) != set(later.winners[x])},
        later.rounds - earlier.rounds,
        later.seconds - earlier.seconds,
        later.peak_memory - earlier.peak_memory,
    )
