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
from tdaxioms.screen.recurrences import Dominant, dominant_term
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
    terms = _dominant_terms(integers.exactly(rounds, xs, columns) - integers.exactly(rounds, ys, columns))
    signs = np.array([term.sign for term in terms])
    if scaled:
        may_last = np.array([term.radius for term in terms]) >= top_base[columns]
        signs[~may_last] = 0
        networks, places = np.unique(columns[may_last], return_inverse=True)
        scores = integers.exactly(rounds, np.arange(len(present))[:, None], networks)
        tops = _dominant_terms(scores.sum(axis=0, where=present[:, networks, None], initial=0))
        for pair, place in zip(np.flatnonzero(may_last).tolist(), places.tolist(), strict=True):
            signs[pair] = _sign_in_the_limit(terms[pair], tops[place])
    order.below[xs, ys, columns], order.below[ys, xs, columns] = signs < 0, signs > 0
    order.tied[xs, ys, columns] = order.tied[ys, xs, columns] = signs == 0


def _dominant_terms(sequences: NDArray[np.object_]) -> list[Dominant]:
    return [dominant_term(tuple(terms)) for terms in sequences.tolist()]


def _sign_in_the_limit(difference: Dominant, total: Dominant) -> float:
    if difference.base is None or total.base is None:
        return np.nan
    return difference.sign if difference.base == total.base else 0
