"""Witnesses to an existential axiom."""

from collections import defaultdict

import numpy as np

from tdaxioms.batch import Flags
from tdaxioms.logic.axiom import ExistentialAxiom, Witness
from tdaxioms.logic.batch_reading import BatchReader
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.search.finders.base import Finder, Findings
from tdaxioms.search.ranker import RankedBatch, Ranker


class ExistentialFinder(Finder):
    def __init__(self, axiom: ExistentialAxiom, ranker: Ranker) -> None:
        self._axiom = axiom
        self._ranker = ranker

    def examine(self, ranked: RankedBatch) -> Findings:
        [clause], batch = self._axiom.clauses, ranked.batch

        def unsure() -> Flags:
            reader = BatchReader(ranked.side)
            maybe, surely = (reader.satisfying(clause.formula, clause.variables, s) for s in (False, True))
            return np.asarray(maybe & ~surely)

        undecided = unsure()
        if ranked.settle(np.flatnonzero(undecided)):
            undecided = unsure()
        table = BatchReader(ranked.side).satisfying(clause.formula, clause.variables, True, keep=clause.variables)
        *nodes, columns = np.nonzero(table)
        rows = np.stack([*(batch.present(kind).sum(axis=0)[columns] for kind in NODE_KINDS), *nodes], axis=1)
        # By the numbers of nodes: for each choice of the variables, a network that has the formula.
        found: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for row, first in zip(*np.unique(rows, axis=0, return_index=True), strict=True):
            found[tuple(row[:3].tolist())].append(int(columns[first]))
        witnesses = (self._assemble(list(map(batch.network, found[counts]))) for counts in sorted(found, key=sum))
        return Findings(next(filter(None, witnesses), None), np.ones(len(batch), bool), undecided)

    def _assemble(self, networks: list[Network]) -> Witness | None:
        self._ranker.tick()
        candidates = [*networks, *self._axiom.namings(networks[0])]
        proposed = self._axiom.witness_among(self._ranker.recall, candidates)
        return proposed and self._axiom.witness_among(self._ranker.rank, candidates)
