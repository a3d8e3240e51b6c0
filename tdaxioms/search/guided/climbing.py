"""One run of guided search."""

from collections.abc import Iterator

import numpy as np

from tdaxioms.batch import Batch, Indices
from tdaxioms.logic.axiom import Axiom
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.operators.base import Operator
from tdaxioms.search.guided.chains import Chains
from tdaxioms.search.guided.landscapes import landscape_for
from tdaxioms.search.guided.sizing import size_of_run
from tdaxioms.verdicts.scope import Scope

_CHAINS_AT_ONCE = 4
_STEPS_PER_CHAIN = 4  # Certifying is slow, so a run that keeps raising false alarms is held to this rate.


def climb(
    operator: Operator, axiom: Axiom, scope: Scope, seed: int, run: int, tick: Tick
) -> Iterator[tuple[Batch, int]]:
    """Networks in scope that deserve certified examination, with how many were tried since the last yield.

    They are those whose margin is positive, and the best of each climb, since floats may hide a violation in a
    tie. The arguments decide the whole run. To ask for more is to say that the last were false alarms.
    """
    size = size_of_run(operator, axiom, scope, run)
    generator = np.random.default_rng([abs(seed), seed < 0, run])
    chains = Chains(landscape_for(operator, axiom, scope.where, tick), size, generator)
    offered: set[bytes] = set()

    def offer(ranked: Indices, most: int) -> Batch:
        chosen: list[int] = []
        for chain in ranked.tolist():
            if len(chosen) >= most:
                break
            if (fingerprint := chains.fingerprint(chain)) not in offered:
                offered.add(fingerprint)
                chosen.append(chain)
        return chains.networks(chosen)

    for step in range(size.steps):
        tick()
        chains.step()
        # Lowest first, as a violation that rests on a tie is higher, and likelier to be an error of floats.
        rising = np.argsort(chains.heights, kind="stable")
        arrived = rising[chains.heights[rising] > 0]
        allowance = 2 * _CHAINS_AT_ONCE + step // _STEPS_PER_CHAIN - len(offered)
        yield offer(arrived, min(allowance, _CHAINS_AT_ONCE)), size.chains
        chains.restart(arrived)
        if chains.has_stalled or step == size.steps - 1:
            falling = np.argsort(-chains.heights, kind="stable")
            yield offer(falling[chains.heights[falling] > -np.inf], _CHAINS_AT_ONCE), 0
            chains.restart_all()
        chains.select()
