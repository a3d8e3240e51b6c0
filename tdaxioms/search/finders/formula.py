"""Counterexamples to an axiom about one network, or about a network and a change."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tdaxioms.batch import Batch, BatchOrder, Flags, Indices
from tdaxioms.logic.axiom import FormulaAxiom, Witness
from tdaxioms.logic.batch_reading import BatchReader, Side
from tdaxioms.logic.changes import BatchCases, Change
from tdaxioms.logic.formulas import Variable
from tdaxioms.restrictions import Restriction, all_allowed, allowed
from tdaxioms.search.finders.base import CounterexampleFinder, Findings
from tdaxioms.search.ranker import RankedBatch, Ranker
from tdaxioms.search.shrinking import Networks


@dataclass(frozen=True, eq=False)
class Reading:
    """For each network: whether it surely violates the axiom, whether it may, and whether the premise applies."""

    violated: Flags
    doubtful: Flags
    applicable: Flags


class FormulaFinder(CounterexampleFinder):
    def __init__(self, axiom: FormulaAxiom, ranker: Ranker, where: Collection[Restriction] = ()) -> None:
        self._axiom = axiom
        self._ranker = ranker
        self._where = where

    def examine(self, ranked: RankedBatch) -> Findings:
        reading = self.read(ranked, stop_at_first=True)
        witnesses = (self.certify((ranked.batch.network(int(c)),)) for c in np.flatnonzero(reading.violated))
        witness = next(filter(None, witnesses), None)
        if witness is None and reading.violated.any():  # The screen proved more than exact numbers can.
            reading = self.read(ranked)
        undecided = reading.doubtful & ~reading.violated if witness else reading.doubtful
        return Findings(witness, reading.applicable, undecided)

    def first_violating(self, candidates: Sequence[Networks]) -> Networks | None:
        batch = Batch.of([network for [network] in candidates])
        columns = np.flatnonzero(self.read(self._ranker.screen(batch), stop_at_first=True).violated)
        return (batch.network(int(columns[0])),) if len(columns) else None

    def certify(self, networks: Networks) -> Witness | None:
        witnesses = self._axiom.counterexamples(self._ranker.rank, networks)
        return next((witness for witness in witnesses if all_allowed(self._where, witness.networks)), None)

    def read(self, ranked: RankedBatch, *, stop_at_first: bool = False) -> Reading:
        change, count = self._axiom.change, len(ranked.batch)
        if change is None:
            return self._read_cases(ranked, np.arange(count), None)
        whole = Reading(*(np.zeros(count, bool) for _ in range(3)))
        for cases, reading in self.readings(ranked, change):
            whole.violated[cases.columns[reading.violated]] = True
            whole.doubtful[cases.columns[reading.doubtful]] = True
            whole.applicable[cases.columns[reading.applicable]] = True
            if stop_at_first and reading.violated.any():
                break
        return whole

    def readings(self, ranked: RankedBatch, change: Change) -> Iterator[tuple[BatchCases, Reading]]:
        """Case by case."""
        for cases in change.batch_cases(ranked.batch, self._worth_changing(ranked, change)):
            self._ranker.tick()
            if len((cases := cases.filter(allowed(self._where, cases.others))).columns):
                yield cases, self._read_cases(ranked, cases.columns, cases)

    def _worth_changing(self, ranked: RankedBatch, change: Change) -> Flags:
        """Where the formula could fail, whatever the changed network turns out to be."""
        if change.starts_from_result:
            return np.ones(len(ranked.batch), bool)

        def could_fail() -> Flags:
            return self._denied(BatchReader(ranked.side), surely=False, keep=change.variables)

        # Settling one network is cheaper than ranking the changes that it may rule out.
        worth = could_fail()
        return could_fail() if ranked.settle(np.flatnonzero(worth.reshape(-1, worth.shape[-1]).any(axis=0))) else worth

    def _read_cases(self, ranked: RankedBatch, columns: Indices, cases: BatchCases | None) -> Reading:
        others = self._ranker.screen(cases.others) if cases else None

        def new_reader() -> BatchReader:
            if cases is None or others is None:
                return BatchReader(ranked.side)
            searched = ranked.side.take(columns)
            other = _pulled_back(others.side, searched.batch, cases) if cases.renaming else others.side
            is_reversed = self._axiom.change and self._axiom.change.starts_from_result
            return BatchReader(other, searched) if is_reversed else BatchReader(searched, other, cases.binding)

        reader = new_reader()
        doubtful = self._denied(reader, surely=False)
        violated = np.zeros_like(doubtful)
        if len(unsure := np.flatnonzero(doubtful)):
            if ranked.settle(columns[unsure]) | (others is not None and others.settle(unsure)):
                reader = new_reader()
                doubtful = self._denied(reader, surely=False)
            if len(unsure := np.flatnonzero(doubtful)):
                violated[unsure] = self._denied(reader.take(unsure), surely=True)
        applicable = [
            np.ones_like(doubtful)
            if clause.premise is None
            else reader.satisfying(clause.premise, clause.variables, True)
            for clause in self._axiom.clauses
        ]
        return Reading(violated, doubtful, np.any(applicable, axis=0))

    def _denied(self, reader: BatchReader, *, surely: bool, keep: Sequence[Variable] = ()) -> Flags:
        tables = [reader.satisfying(clause.denial, clause.variables, surely, keep) for clause in self._axiom.clauses]
        return np.asarray(np.any(tables, axis=0))


def _pulled_back(renamed: Side, original: Batch, cases: BatchCases) -> Side:
    """The renamed networks' rankings, under the nodes' first names."""
    orders = dict(renamed.orders)
    for kind in orders.keys() & cases.renaming.keys():
        below, tied = (cases.under_first_names(kind, table) for table in (orders[kind].below, orders[kind].tied))
        orders[kind] = BatchOrder(below, tied)
    return Side(original, orders, renamed.is_decided)
