"""The screen for the limit and the eventual ranking of a linear rule.

Bounds on the leading terms decide most comparisons. For the rest, if the map is whole, the difference between the two
scores is a sequence of whole numbers. Its dominant term gives the eventual comparison. The limit divides by the top
base Λ of that kind of node, so there the two tie unless the difference also has base Λ. No score is negative, so Λ is
the base of their total, and no difference has a larger one.
"""

import numpy as np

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
    columns = np.flatnonzero(is_open.any(axis=(0, 1)))
    xs, ys, places = np.nonzero(is_open[:, :, columns])
    scores = integers.exactly(rounds, columns) * present[:, columns, None]
    differences = map(tuple, (scores[xs, places] - scores[ys, places]).tolist())
    totals = list(map(tuple, scores.sum(axis=0).tolist()))

    def sign(difference: tuple[int, ...], place: int) -> int | None:
        term = dominant_term(difference)
        if not scaled:
            return term.sign
        if term.radius < top_base[columns[place]]:
            return 0
        top = dominant_term(totals[place]).base
        return None if None in (term.base, top) else term.sign if term.base == top else 0

    signs = np.array(list(map(sign, differences, places.tolist())), float)
    at = columns[places]
    order.below[xs, ys, at], order.below[ys, xs, at] = signs < 0, signs > 0
    order.tied[xs, ys, at] = order.tied[ys, xs, at] = signs == 0
