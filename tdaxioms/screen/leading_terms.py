"""Float bounds on the term c·λⁿ that leads each score of a linear rule.

They cover networks on which the map A has no negative entry, its zeros lie symmetrically, and a row that is not zero
has a positive diagonal entry and a positive start. By Perron's theorem each connected block of A then has one dominant
eigenvalue λ, with a positive eigenvector v. On the block, P = A^64 is positive, and so is y = P·start.

Let r be the most by which the ratio y[i] / P[i, k] varies down one column k. As v is a positive combination of the
columns, a·v ≤ y ≤ r·a·v for some a. Applying A keeps both inequalities, so the leading term of y lies between the same
bounds, and is within a factor r of y. That carries over to W·y and W·P·y, whose ratio is thus λ^64 to within r².
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Flags
from tdaxioms.compiling import compiled, subroutine
from tdaxioms.screen.intervals import Floats
from tdaxioms.screen.linear_maps import LinearMap
from tdaxioms_engine.arithmetic import Kind

Blocks = NDArray[np.uint8]

_SQUARINGS = 6
MAX_ROWS = _POWER = 2**_SQUARINGS  # P must link all the nodes of a block.
# Nothing cancels, so errors stay relative: under 2e-10 for a product of 130 entries, and ten times that for λ^64.
_SLACK = 1e-8
_SMALLEST_ENTRY = 2.0**-7  # A is scaled to this, which leaves the most room above without risking underflow.
_MAX_SPREAD = 2.0**53
_LANES = 64  # Networks in step, so that the innermost loops fill vector registers and stay in the cache.


@dataclass(frozen=True, eq=False)
class Leading:
    """For each node: bounds on λ^64 and on c·λ^64, in some unit per network, and its block, or 0 if it scores 0.

    `top_base` is at most the largest λ of these nodes, in the unit of the map's entries.
    """

    growth_low: Floats
    growth_high: Floats
    term_low: Floats
    term_high: Floats
    block: Blocks
    top_base: Floats


def leading_terms(step: LinearMap) -> tuple[dict[Kind, Leading], Flags]:
    """The bounds for each kind of node, and the networks on which they are valid."""
    matrix = step.matrices[step.reads]
    linked = matrix != 0
    is_active = linked.any(axis=1)
    covered = (linked == linked.swapaxes(0, 1)).all(axis=(0, 1))
    covered &= np.where(is_active, np.einsum("iin->in", linked) & (step.start > 0), step.start == 0).all(axis=0)
    term, later, block, spread, unit = _powers(matrix, step.start, is_active)
    spread *= 1 + _SLACK
    covered &= spread < _MAX_SPREAD
    leading = {}
    for kind, weights in step.matrices.items():
        reached = weights > 0
        number = (reached * block).max(axis=1)
        covered &= ((weights == 0) | (reached & (block == number[:, None]))).all(axis=(0, 1))
        now, then = (np.einsum("ijn,jn->in", weights, values) for values in (term, later))
        growth = then / np.where(now > 0, now, 1)
        low, high = growth / spread**2, growth * spread**2
        top_base = low.max(axis=0) ** (1 / _POWER) * unit
        leading[kind] = Leading(low, high, now / spread, now * spread, number, top_base)
        covered &= np.isfinite(high + leading[kind].term_high).all(axis=0)
    return leading, covered


@compiled
def _powers(matrix: Floats, start: Floats, is_active: Flags) -> tuple[Floats, Floats, Blocks, Floats, Floats]:
    """y, P·y, a positive number for each active node's block, r, and the unit that A was divided by."""
    width, count = start.shape
    term, later, block = np.zeros((width, count)), np.zeros((width, count)), np.zeros((width, count), np.uint8)
    spread, unit = np.empty(count), np.empty(count)
    for first in range(0, count, _LANES):
        lanes = min(_LANES, count - first)
        # Small networks are mostly idle nodes, so the active ones move to the front.
        nodes, sizes, size = np.zeros((width, _LANES), np.uint8), np.zeros(_LANES, np.uint8), 1
        for node in range(width):
            for lane in range(lanes):
                nodes[sizes[lane], lane] = node
                sizes[lane] += is_active[node, first + lane]
                size = max(size, sizes[lane])
        power, x = np.zeros((size, size, _LANES)), np.zeros((size, 1, _LANES))
        for i in range(size):
            for k in range(size):
                for lane in range(lanes):
                    if max(i, k) < sizes[lane]:
                        power[i, k, lane] = matrix[nodes[i, lane], nodes[k, lane], first + lane]
            for lane in range(lanes):
                x[i, 0, lane] = start[nodes[i, lane], first + lane]
        units = _rescale(power)
        for _ in range(_SQUARINGS):
            power = _product(power, power)
        y = _product(power, x)
        z = _product(power, y)
        spreads, blocks = _spreads_and_blocks(power, y)
        for lane in range(lanes):
            spread[first + lane], unit[first + lane] = spreads[lane], units[lane]
            for i in range(sizes[lane]):
                at = nodes[i, lane], first + lane
                term[at], later[at], block[at] = y[i, 0, lane], z[i, 0, lane], blocks[i, lane]
    return term, later, block, spread, unit


@subroutine
def _rescale(matrix: Floats) -> Floats:
    """Divide each lane in place, so that its smallest positive entry is `_SMALLEST_ENTRY`. Returns the divisors."""
    entries, unit = matrix.reshape(-1, _LANES), np.full(_LANES, 2.0**64)
    for i in range(len(entries)):
        for lane in range(_LANES):
            entry = entries[i, lane] / _SMALLEST_ENTRY
            unit[lane] = entry if (entry > 0) & (entry < unit[lane]) else unit[lane]
    for i in range(len(entries)):
        for lane in range(_LANES):
            entries[i, lane] /= unit[lane]
    return unit


@subroutine
def _product(left: Floats, right: Floats) -> Floats:
    result = np.zeros(right.shape)
    for i in range(len(left)):
        for k in range(right.shape[1]):
            for j in range(len(left)):
                for lane in range(_LANES):
                    result[i, k, lane] += left[i, j, lane] * right[j, k, lane]
    return result


@subroutine
def _spreads_and_blocks(power: Floats, y: Floats) -> tuple[Floats, NDArray[np.int64]]:
    size, _, lanes = power.shape
    spreads, blocks = np.ones(lanes), np.zeros((size, lanes), np.int64)
    for k in range(size):
        low, high = np.full(lanes, 2.0**1000), np.zeros(lanes)
        for i in range(size):
            for lane in range(lanes):
                in_block, ratio = power[i, k, lane] > 0, y[i, 0, lane] / power[i, k, lane]
                low[lane] = ratio if in_block & (ratio < low[lane]) else low[lane]
                high[lane] = ratio if in_block & (ratio > high[lane]) else high[lane]
                blocks[i, lane] = k + 1 if in_block else blocks[i, lane]
        for lane in range(lanes):
            spreads[lane] = max(spreads[lane], high[lane] / low[lane])
    return spreads, blocks
