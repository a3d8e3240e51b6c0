"""Colour refinement: nodes that no sum along the given relations can tell apart."""

from collections.abc import Collection

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch, Flags
from tdaxioms.screen.kernels import edges
from tdaxioms_engine.arithmetic import Kind, Relation


def alike(batch: Batch, relations: Collection[Relation]) -> dict[Kind, Flags]:
    """For each two nodes of a kind, whether every rule that reads only `relations` scores them alike.

    Such nodes have equally many neighbours of each colour, so by induction on the rule's operations they
    hold the same value throughout.
    """
    same = {kind: batch.present(kind)[:, None] == batch.present(kind) for kind in RANKED_KINDS}
    pairs = None
    while pairs != (pairs := sum(map(np.count_nonzero, same.values()))):
        for relation in relations:
            neighbours_like = edges(batch, relation)[:, :, None] & same[relation.over]
            counts = neighbours_like.view(np.uint8).sum(axis=1, dtype=np.uint8)
            same[relation.to] &= (counts[:, None] == counts).all(axis=2)
    return same
