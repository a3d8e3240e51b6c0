"""Choosing one case of a change for each network.

A chain has a taste: a random number that puts the options in an order of liking. So it keeps to much the same
case from step to step, and the margin that it climbs is not noise.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod

import numpy as np

from tdaxioms.batch import Batch, Flags, Indices
from tdaxioms.logic.changes import BatchCases, Change
from tdaxioms.logic.formulas import Variable
from tdaxioms.screen.intervals import Floats

_MOST_CHUNKS = 16  # A network may have exponentially many cases.


def favourite(batch: Batch, variables: Sequence[Variable], tastes: Floats, preferred: Flags | bool = False) -> Flags:
    """A table over the variables' nodes with one entry set for each network, a `preferred` one if there is any."""
    widths = [batch.width(variable.kind) for variable in variables]
    liking = np.zeros((*widths, len(batch)), np.float32) + preferred
    for axis, variable in enumerate(variables):
        own = _liking(tastes, np.arange(widths[axis])[:, None] * len(variables) + axis) / len(variables)
        own = np.where(batch.present(variable.kind), own, -np.inf).astype(np.float32)
        liking += np.expand_dims(own, tuple(other for other in range(len(variables)) if other != axis))
    best = liking.reshape(-1, len(batch)).argmax(axis=0)
    return np.asarray(np.arange(prod(widths))[:, None] == best).reshape(liking.shape)


def one_case_each(change: Change, batch: Batch, wanted: Flags, tastes: Floats) -> Iterator[BatchCases]:
    """The favourite among the `wanted` cases of each network that has any."""
    while chunks := list(islice(change.batch_cases(batch, wanted), _MOST_CHUNKS)):
        columns = np.concatenate([chunk.columns for chunk in chunks])
        by_network = np.argsort(columns, kind="stable")
        served, starts, counts = np.unique(columns[by_network], return_index=True, return_counts=True)
        is_chosen = np.zeros(len(columns), bool)
        is_chosen[by_network[starts + (tastes[served] * counts).astype(np.intp)]] = True
        ends = np.cumsum([len(chunk.columns) for chunk in chunks])
        for chunk, keep in zip(chunks, np.split(is_chosen, ends[:-1]), strict=True):
            if keep.any():
                yield chunk.filter(keep)
        if len(chunks) < _MOST_CHUNKS:
            return
        wanted = wanted & ~np.isin(np.arange(len(batch)), served)


def _liking(tastes: Floats, options: Indices) -> Floats:
    spread = tastes * (1e4 * np.sqrt(options + 2.5))
    return np.asarray(spread - np.floor(spread))
