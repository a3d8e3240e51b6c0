"""A linear rule's step on a batch, as matrices.

The step takes the scores x of the kind that it reads to A·x, and gives each kind of node the scores W·x. If A has m
rows that are not zero, then by the Cayley-Hamilton theorem every score from round 2 on obeys one recurrence of order
m. So two nodes that tie in m rounds running tie for ever.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch, Flags
from tdaxioms.exact.linearity import step_from, unscaled_rounds
from tdaxioms.screen import integers, numbering
from tdaxioms.screen.integers import Integers, Scaled
from tdaxioms.screen.intervals import Floats, Interval, Intervals
from tdaxioms.screen.kernels import UnsupportedError
from tdaxioms_engine.arithmetic import Arithmetic, Kind
from tdaxioms_engine.rule import Scores, UpdateRule
from tdaxioms_engine.vector import Vector

_ENTRY_ERROR = 1e-12
_LARGEST_ENTRY = 2**53


@dataclass(frozen=True, eq=False)
class LinearMap:
    """W for each kind, by node, node read and network, and the scores that round 2 reads, each up to a positive factor.

    An entry is exactly 0, or NaN, or from 2^-53 to 2^53 in size and within a relative 1e-12 of the truth.
    """

    reads: Kind
    matrices: dict[Kind, Floats]
    start: Floats
    always_tied: dict[Kind, Flags]
    whole_rounds: dict[Kind, list[Scaled]] | None = None
    """W·Aⁿ·start for each n below 2m, if the entries are exact whole numbers."""


def linear_map(rule: UpdateRule, reads: Kind, batch: Batch) -> LinearMap:
    try:
        return _in_integers(rule, reads, batch)
    except UnsupportedError:
        return _in_intervals(rule, reads, batch)


def _in_integers(rule: UpdateRule, reads: Kind, batch: Batch) -> LinearMap:
    arithmetic = Integers(batch)
    scales: set[tuple[Kind, Fraction, object]] = set()

    def step(x: Scaled) -> dict[Kind, Scaled]:
        """The step on the limbs alone. They follow one map as long as every answer has the same scale."""
        scores = _step(rule, arithmetic, reads, Scaled(x.limbs, x.bound))
        scales.update((kind, values.unit, values.factor) for kind, values in scores.items())
        if len(scales) > len(RANKED_KINDS):
            raise UnsupportedError
        return scores

    def floats(x: Scaled, kind: Kind) -> Floats:
        if len(x.limbs) > 1 or x.bound > _LARGEST_ENTRY:
            raise UnsupportedError
        return np.asarray(x.limbs[0] * batch.present(kind), np.float64)

    matrices = _matrices(batch, reads, lambda ones: step(Scaled(ones[None].astype(np.int64), 1)), floats)
    rounds = [_by_kind(next(unscaled_rounds(rule, arithmetic)))]
    start, order = floats(rounds[0][reads], reads), _order(matrices[reads])
    for _ in range(2 * order):
        rounds.append(step(rounds[-1][reads]))
    whole = {kind: [scores[kind] for scores in rounds[1:]] for kind in RANKED_KINDS}
    return LinearMap(reads, matrices, start, {kind: integers.all_tied(whole[kind][:order]) for kind in whole}, whole)


def _in_intervals(rule: UpdateRule, reads: Kind, batch: Batch) -> LinearMap:
    arithmetic = Intervals(batch)

    def step(ones: Flags) -> dict[Kind, Interval]:
        point = ones.astype(np.float64)
        return _step(rule, arithmetic, reads, Interval(point, point, is_whole=True))

    def floats(x: Interval, kind: Kind) -> Floats:
        is_tight = (x.low > 1 / _LARGEST_ENTRY) & (x.high < np.minimum(x.low * (1 + _ENTRY_ERROR), _LARGEST_ENTRY))
        return np.where(batch.present(kind) & x.maybe_nonzero, np.where(is_tight, x.low, np.nan), 0)

    with np.errstate(all="ignore"):
        matrices = _matrices(batch, reads, step, floats)
        start = floats(_by_kind(next(unscaled_rounds(rule, arithmetic)))[reads], reads)
    rounds = islice(unscaled_rounds(rule, numbering.Numbering(batch)), 1, _order(matrices[reads]) + 1)
    numbered = list(map(_by_kind, rounds))
    always_tied = {
        kind: np.logical_and.reduce([numbering.alike(scores[kind]) for scores in numbered]) for kind in RANKED_KINDS
    }
    return LinearMap(reads, matrices, start, always_tied)


def _matrices(
    batch: Batch, reads: Kind, step: Callable[[Flags], dict[Kind, Any]], floats: Callable[[Any, Kind], Floats]
) -> dict[Kind, Floats]:
    """Each column is the step from a score of 1 for one node and 0 for the rest."""
    width = batch.width(reads)
    matrices = {kind: np.empty((batch.width(kind), *batch.shape(reads))) for kind in RANKED_KINDS}
    for node in range(width):
        for kind, column in step(batch.present(reads) & (np.arange(width) == node)[:, None]).items():
            matrices[kind][:, node] = floats(column, kind)
    return matrices


def _order(matrix: Floats) -> int:
    """An m that serves every network."""
    return max(int((matrix != 0).any(axis=1).sum(axis=0).max()), 1)


def _step(rule: UpdateRule, arithmetic: Arithmetic[Any], reads: Kind, x: Any) -> dict[Kind, Any]:
    return _by_kind(step_from(rule, Vector(arithmetic, reads, x)))


def _by_kind(scores: Scores) -> dict[Kind, Any]:
    return {Kind.SOURCE: scores.trust.data, Kind.FACT: scores.belief.data}
