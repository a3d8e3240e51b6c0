"""Networks that two operators rank differently."""

from collections.abc import Iterator, Sequence

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch, Flags
from tdaxioms.logic.axiom import Witness
from tdaxioms.search.agreement import Agreement
from tdaxioms.search.finders.base import CounterexampleFinder, Findings
from tdaxioms.search.ranker import RankedBatch, Ranker
from tdaxioms.search.shrinking import Networks


class DisagreementFinder(CounterexampleFinder):
    def __init__(self, axiom: Agreement, ranker: Ranker) -> None:
        self._axiom = axiom
        self._ranker = ranker
        self._other = ranker.for_operator(axiom.other)

    def examine(self, ranked: RankedBatch) -> Findings:
        batch, other = ranked.batch, self._other.screen(ranked.batch)
        for side in (ranked, other):
            side.settle(np.arange(len(batch)))
        agree, differ = np.ones(len(batch), bool), np.zeros(len(batch), bool)
        for kind in RANKED_KINDS:
            pairs = batch.present(kind)[:, None] & batch.present(kind)
            mine, theirs = (_answers(side.orders[kind].below, side.orders[kind].tied) for side in (ranked, other))
            agree &= ((mine & theirs).any(axis=0) | ~pairs).all(axis=(0, 1))
            differ |= (mine.any(axis=0) & (theirs & ~mine).any(axis=0) & pairs).any(axis=(0, 1))
        witness = next(self._witnesses(batch, differ), None)
        return Findings(witness, np.ones(len(batch), bool), ~agree & ~differ if witness else ~agree)

    def first_violating(self, candidates: Sequence[Networks]) -> Networks | None:
        witness = self.examine(self._ranker.screen(Batch.of([network for [network] in candidates]))).witness
        return witness.networks if witness else None

    def certify(self, networks: Networks) -> Witness | None:
        return next(self._axiom.counterexamples(self._ranker.rank, networks), None)

    def _witnesses(self, batch: Batch, differ: Flags) -> Iterator[Witness]:
        return filter(None, (self.certify((batch.network(column),)) for column in np.flatnonzero(differ).tolist()))


def _answers(below: Flags, tied: Flags) -> Flags:
    """For each two nodes, whether they are surely less, equal and greater."""
    return np.stack([below, tied, below.swapaxes(0, 1)])
