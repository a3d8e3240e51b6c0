"""Sums of floats that do not depend on the order of their terms.

Rounding makes an ordinary sum depend on its order, which splits the ties of symmetric data, and a rule
such as Investment then widens the split. So the terms are cut into slices on a grid coarse enough that
every partial sum is exact, and only the slices' totals are rounded.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.threads import side_by_side

_MAX_SLICES = 6
_SAFE_EXPONENT = 900


def sliced_sum(add_up: Callable[[Floats], Floats], terms: Floats, most_terms: int, work: int = 0) -> Floats | None:
    """`add_up(terms)`, each entry of which adds at most `most_terms` of them. None if their range is too wide.

    `work` is how many additions that takes in all.
    """
    headroom = most_terms.bit_length() + 1
    total, rest, largest = None, terms, _largest(terms)
    for _ in range(_MAX_SLICES // 2):
        slices: list[Floats] = []
        # Two slices are nearly always needed, and nearly always enough.
        while len(slices) < 2 and (largest or not slices):
            exponent = math.frexp(largest)[1]
            if not math.isfinite(largest) or abs(exponent) > _SAFE_EXPONENT:
                return None
            shift = 1.5 * 2.0 ** (exponent + headroom)
            part = rest + shift
            part -= shift
            rest = rest - part
            largest = _largest(rest)
            slices.append(part)
        for sums in side_by_side([partial(add_up, part) for part in slices], work):
            total = sums if total is None else np.add(total, sums, out=sums)
        assert total is not None
        # Done when what is left is nothing, or could not move any sum by more than its last few bits.
        if largest == 0 or largest * most_terms <= 2.0**-50 * np.abs(total).min():
            return total
    return None


def aligned_sum(add_up: Callable[[Floats], Floats], terms: Floats, most_terms: int) -> Floats:
    """The same, for terms below 1 in size, of which each sum's largest is at least a half."""
    shift = 1.5 * 2.0 ** (most_terms.bit_length() + 1)
    high = (terms + shift) - shift
    shift *= shift * 2.0**-53 / 1.5
    return add_up(high) + add_up(((terms - high) + shift) - shift)


def _largest(values: Floats) -> float:
    return float(np.maximum(values.max(), -values.min()))
