"""A hash of each network's key that renaming does not change, by colour refinement."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import RANKED_KINDS, Batch, Flags, Indices
from tdaxioms.compiling import compiled
from tdaxioms.logic.batch_reading import BatchReader, Side
from tdaxioms.logic.formulas import Part, Variable
from tdaxioms.screen.kernels import sum_where
from tdaxioms_engine.arithmetic import Kind

Hashes: TypeAlias = NDArray[np.int64]
_REFINEMENTS = 4
_ODD = 0x5851F42D4C957F2D


def key_hashes(key: Part, batch: Batch, nodes: Mapping[Variable, Indices]) -> tuple[Hashes, Flags, Flags]:
    """The hashes, with the variables' nodes marked; whether those lie in the key; and whether any node does not."""
    reader = BatchReader(Side(batch, {}), fixed=nodes)
    sources, facts, claimed = (
        reader.satisfying(members.condition, (), True, keep=[members.variable])
        for members in (key.sources, key.facts, key.claimed)
    )
    inside = {Kind.SOURCE: sources, Kind.FACT: facts}
    each = np.arange(len(batch))
    is_inside = np.ones(len(batch), bool)
    colour = {kind: np.full(inside[kind].shape, place + 1, np.int64) for place, kind in enumerate(RANKED_KINDS)}
    for place, (variable, node) in enumerate(nodes.items()):
        is_inside &= inside[variable.kind][node, each]
        colour[variable.kind][node, each] += 4 << place

    claims = batch.claims & sources[:, None] & (facts & claimed)
    claimed_by, rivals = np.ascontiguousarray(claims.swapaxes(0, 1)), batch.rivals & facts
    trust, belief = _mixed(colour[Kind.SOURCE]), _mixed(colour[Kind.FACT])
    for _ in range(_REFINEMENTS):
        trust = _mixed(trust + 3 * sum_where(claims, belief))
        belief = _mixed(belief + 5 * sum_where(claimed_by, trust) + 7 * _mixed(sum_where(rivals, belief)))
    outside = [batch.sources & ~sources, batch.facts & ~(facts & claimed), batch.objects & ~batch.about.any(axis=1)]
    hashes = _mixed(sum_where(sources[None], trust) + sum_where(facts[None], belief))[0]
    return hashes, is_inside, np.asarray(np.concatenate(outside).any(axis=0))


@compiled
def _mixed(values: Hashes) -> Hashes:
    mixed = np.empty(values.shape, np.int64)
    for x in range(values.shape[0]):
        for n in range(values.shape[1]):
            value = (values[x, n] + 1) * _ODD
            mixed[x, n] = (value ^ value >> 29) * _ODD
    return mixed
