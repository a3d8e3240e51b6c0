"""The screen for the limit and the eventual ranking of a linear rule.

Bounds on the leading terms decide most comparisons. For the rest, if the map is whole, the difference between the two
scores is a sequence of whole numbers. Its dominant term gives the eventual comparison. The limit divides by the top
base Λ of that kind of node, so there the two tie unless the difference also has base Λ. No score is negative, so Λ is
the base of their total, and no difference has a larger one.
"""

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import RANKED_KINDS, Batch, BatchOrder, Flags, Orders, identity, unknown_orders
from tdaxioms.screen import integers
from tdaxioms.screen.integers import Scaled
from tdaxioms.screen.intervals import Floats
from tdaxioms.screen.leading_terms import MAX_ROWS, Leading, leading_terms
from tdaxioms.screen.linear_maps import linear_map
from tdaxioms.screen.recurrences import dominant_term
from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.rule import UpdateRule

_MAX_TERMS = 40  # Longer recurrences are too slow to solve for a whole batch.


def screen_limit(rule: UpdateRule, reads: Kind, batch: Batch, *, scaled: bool) -> Orders:
    """Rank by the limit of the scores scaled to a maximum of 1 or, if not `scaled`, by late rounds."""
    if batch.width(reads) > MAX_ROWS:
        return unknown_orders(batch)
    step = linear_map(rule, reads, batch)
    with np.errstate(all="ignore"):
        leading, covered = leading_terms(step)
    orders = {}
    for kind in RANKED_KINDS:
        order = _by_leading_terms(leading[kind], step.always_tied[kind], scaled)
        order = orders[kind] = BatchOrder(order.below & covered, (order.tied & covered) | identity(batch.width(kind)))
        if step.whole_rounds and len(rounds := step.whole_rounds[kind]) <= _MAX_TERMS:
            _decide_by_recurrences(order, batch.present(kind) & covered, rounds, leading[kind].top_base, scaled)
    return orders


def _by_leading_terms(leading: Leading, always_tied: Flags, scaled: bool) -> BatchOrder:
    # Two blocks grow alike if a node of one always ties with a node of the other.
    like = ((leading.block[:, None] == leading.block) * (always_tied * leading.block).max(axis=1)).max(axis=1)
    same_growth = (like[:, None] == like) & (leading.block > 0)
    smaller_term = same_growth & (leading.term_high[:, None] < leading.term_low)
    if not scaled:
        return BatchOrder((leading.growth_high[:, None] < leading.growth_low) | smaller_term, always_tied)
    vanishes = leading.growth_high < leading.growth_low.max(axis=0)
    survives = ~vanishes & (same_growth | vanishes).all(axis=1)
    return BatchOrder((vanishes[:, None] | smaller_term) & survives, always_tied | (vanishes[:, None] & vanishes))


def _decide_by_recurrences(
    order: BatchOrder, present: Flags, rounds: list[Scaled], top_base: Floats, scaled: bool
) -> None:
    """Add to `order` what the exact rounds say of the pairs that it leaves open."""
    is_open = ~(order.below | order.below.swapaxes(0, 1) | order.tied) & present[:, None] & present
    is_open &= np.tri(len(present), k=-1, dtype=bool)[:, :, None]
    xs, ys, columns = np.unravel_index(np.flatnonzero(is_open), is_open.shape)
    if not len(columns):
        return
    networks, places = np.unique(columns, return_inverse=True)
    scores, numbers = integers.sequences(rounds, networks), dict[object, int]()
    radii, bases, signs = _dominant_terms(scores[..., xs, places] - scores[..., ys, places], numbers)
    if scaled:
        may_last = radii >= top_base[columns]
        signs[~may_last] = 0
        if may_last.any():
            totals = (scores * present[:, networks]).sum(axis=2)
            _, tops, _ = _dominant_terms(totals[..., places[may_last]], numbers)
            gaps = bases[may_last] - tops
            signs[may_last] = np.where(np.isnan(gaps), np.nan, np.where(gaps == 0, signs[may_last], 0))
    order.below[xs, ys, columns], order.below[ys, xs, columns] = signs < 0, signs > 0
    order.tied[xs, ys, columns] = order.tied[ys, xs, columns] = signs == 0


def _dominant_terms(limbs: NDArray[np.int64], numbers: dict[object, int]) -> Floats:
    """Three rows: each sequence's radius, the number of its base or NaN if it has none, and its sign."""
    sequences, places = integers.distinct(limbs)
    terms = [
        (term.radius, numbers.setdefault(term.base, len(numbers)) if term.base else np.nan, term.sign)
        for term in map(dominant_term, sequences)
    ]
    return np.array(terms, np.float64).T.take(places, axis=1)
