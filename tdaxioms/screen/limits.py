"""The screen for the limit and the eventual ranking of a linear rule.

It covers networks on which the rule's map A is symmetric, with no negative entry and no zero on the
diagonal of a non-zero row. Each connected block of A then has one dominant eigenvalue λ, and with
P = A^64 and the sums taken over the block:

    ‖P‖² / trace(P)  ≤  λ^64  ≤  trace(P)

The other eigenvalues' 64th powers add up to at most the gap between those bounds, so P·x is within that
gap times ‖x‖₁ of its leading term. Ties come from whole numbers: two nodes that tie in as many rounds
running as A has rows tie for ever, by the Cayley-Hamilton theorem.
"""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch, BatchOrder, Flags, Orders, compose, identity, unknown_orders
from tdaxioms.exact.linearity import step_from, unscaled_rounds
from tdaxioms.screen import integers
from tdaxioms.screen.integers import Integers, Scaled
from tdaxioms.screen.intervals import Floats
from tdaxioms.screen.kernels import UnsupportedError, sum_where
from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.rule import Scores, UpdateRule
from tdaxioms_engine.vector import Vector

_SQUARINGS = 6
_MAX_ROWS = 2**_SQUARINGS  # So that P links all the nodes of a block.
# Nothing below cancels, so rounding errors stay relative: under 64 · 2^6 · 2^-53 ≈ 5e-13 for P.
_SLACK = 1e-10


@dataclass(frozen=True)
class _Leading:
    """Bounds on each node's λ^64 and on its leading term, and which nodes share a block."""

    growth_low: Floats
    growth_high: Floats
    term_low: Floats
    term_high: Floats
    same_block: Flags


def screen_limit(rule: UpdateRule, reads: Kind, batch: Batch, *, scaled: bool) -> Orders:
    """Rank by the limit of the scores scaled to a maximum of 1 or, if not `scaled`, by late rounds."""
    if batch.width(reads) > _MAX_ROWS:
        return unknown_orders(batch)
    try:
        maps, start, always_tied = _run(rule, reads, batch)
    except UnsupportedError:
        return unknown_orders(batch)
    with np.errstate(all="ignore"):
        leading, covered = _leading_terms(maps, reads, start)
    orders = {}
    for kind in RANKED_KINDS:
        order = _order(leading[kind], always_tied[kind], scaled)
        itself = identity(batch.width(kind))
        orders[kind] = BatchOrder(order.below & covered, (order.tied & covered) | itself)
    return orders


def _run(rule: UpdateRule, reads: Kind, batch: Batch) -> tuple[dict[Kind, Floats], Floats, dict[Kind, Flags]]:
    """The step's matrices and round 1, each up to a positive factor, and the nodes that always tie."""
    arithmetic = Integers(batch)
    width = batch.width(reads)

    def by_kind(scores: Scores) -> dict[Kind, Scaled]:
        return {Kind.SOURCE: scores.trust.data, Kind.FACT: scores.belief.data}

    def floats(values: Scaled, kind: Kind) -> Floats:
        if len(values.limbs) > 1 or values.bound >= 2**53:
            raise UnsupportedError
        return np.asarray(values.limbs[0] * batch.present(kind), np.float64)

    columns = []
    for node in range(width):
        limbs = np.zeros((1, width, len(batch)), np.int64)
        limbs[0, node] = batch.present(reads)[node]
        columns.append(by_kind(step_from(rule, Vector(arithmetic, reads, Scaled(limbs, 1)))))
    scales = {(kind, column[kind].unit, column[kind].factor) for column in columns for kind in RANKED_KINDS}
    if len(scales) > len(RANKED_KINDS):
        raise UnsupportedError
    maps = {kind: np.stack([floats(column[kind], kind) for column in columns], axis=1) for kind in RANKED_KINDS}

    first, *later = map(by_kind, islice(unscaled_rounds(rule, arithmetic), width + 1))
    always_tied = {
        kind: np.logical_and.reduce([integers.order(scores[kind]).tied for scores in later]) for kind in RANKED_KINDS
    }
    return maps, floats(first[reads], reads), always_tied


def _leading_terms(maps: dict[Kind, Floats], reads: Kind, start: Floats) -> tuple[dict[Kind, _Leading], Flags]:
    """The bounds for each kind of node, and the networks on which they are valid."""
    power = matrix = maps[reads]
    for _ in range(_SQUARINGS):
        power = np.einsum("ijn,jkn->ikn", power, power)
    block = power > 0
    trace = sum_where(block, np.einsum("iin->in", power))
    shares = power / np.where(trace > 0, trace, 1)[:, None]
    growth_low = sum_where(block, (shares * power).sum(axis=1)) * (1 - _SLACK)
    growth_high = trace * (1 + _SLACK)
    rest = (growth_high - growth_low) * sum_where(block, start)
    term = np.einsum("ijn,jn->in", power, start)

    is_idle = (matrix == 0).all(axis=1)
    covered = (matrix == matrix.swapaxes(0, 1)).all(axis=(0, 1))
    covered &= ((is_idle & (start == 0)) | ((np.einsum("iin->in", matrix) > 0) & (start > 0))).all(axis=0)
    covered &= (np.isfinite(term) & np.isfinite(rest)).all(axis=0)
    block_number = (block * np.arange(1, len(block) + 1, dtype=np.uint8)[:, None]).max(axis=1)
    leading = {}
    for kind, weights in maps.items():
        reached = weights > 0
        number = (reached * block_number).max(axis=1)
        covered &= ((weights == 0) | (reached & (block_number == number[:, None]))).all(axis=(0, 1))
        centre, radius = (np.einsum("ijn,jn->in", weights, values) for values in (term, rest))
        leading[kind] = _Leading(
            (reached * growth_low).max(axis=1),
            (reached * growth_high).max(axis=1),
            centre * (1 - _SLACK) - radius * (1 + _SLACK),
            (centre + radius) * (1 + _SLACK),
            (number[:, None] == number) & (number > 0),
        )
        covered &= np.isfinite(leading[kind].term_high).all(axis=0)
    return leading, covered


def _order(leading: _Leading, always_tied: Flags, scaled: bool) -> BatchOrder:
    # Two blocks grow alike if a node of one always ties with a node of the other.
    same_growth = compose(compose(leading.same_block, always_tied), leading.same_block)
    smaller_term = same_growth & (leading.term_high[:, None] < leading.term_low)
    if not scaled:
        return BatchOrder((leading.growth_high[:, None] < leading.growth_low) | smaller_term, always_tied)
    vanishes = leading.growth_high < leading.growth_low.max(axis=0)
    survives = ~vanishes & (same_growth | vanishes).all(axis=1)
    return BatchOrder((vanishes[:, None] | smaller_term) & survives, always_tied | (vanishes[:, None] & vanishes))
