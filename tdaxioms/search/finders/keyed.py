"""Counterexamples to "same key, same comparison", by a join across all the networks examined.

A sweep meets each network under one naming, so keys are matched up to renaming, by a hash that renaming
does not change. Equal keys always meet. A clash is then lined up by an isomorphism and read exactly; if
that fails, the network counts as undecided.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np

from tdaxioms.batch import Batch, Flags, Indices
from tdaxioms.labels import Label, default_name, fresh_names
from tdaxioms.logic.axiom import KeyedAxiom, Witness, by_name
from tdaxioms.logic.batch_reading import BatchReader
from tdaxioms.logic.changes import Binding
from tdaxioms.logic.exact_reading import ExactReader
from tdaxioms.logic.formulas import Clause
from tdaxioms.logic.isomorphism import isomorphism
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.search.finders.base import CounterexampleFinder, Findings
from tdaxioms.search.finders.join import Clash, Keys
from tdaxioms.search.finders.key_hashes import Hashes, key_hashes
from tdaxioms.search.ranker import RankedBatch, Ranker
from tdaxioms.search.shrinking import Networks, tidied

_KEYS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class _Entries:
    """Entry i: with the variables at `nodes[:, i]`, network `columns[i]` has side `sides[i]` of the clause."""

    columns: Indices
    nodes: Indices
    sides: Indices
    hashes: Hashes
    has_more: Flags  # than its key. If not, it may only have met a copy of itself.


class KeyedFinder(CounterexampleFinder):
    def __init__(self, axiom: KeyedAxiom, ranker: Ranker) -> None:
        self._axiom = axiom
        self._ranker = ranker

    def examine(self, ranked: RankedBatch) -> Findings:
        """It finds the clashes within the batch. A `Join` of the keys finds those between batches."""
        applicable, undecided = np.zeros((2, len(ranked.batch)), bool)
        packed, all_keys, clashes = ranked.batch.packed(), [], list[Clash]()
        for place, clause in enumerate(self._axiom.clauses):
            entries = self._entries(clause, ranked, undecided)
            codes, first, code_of = np.unique(
                entries.hashes & -2 | entries.sides, return_index=True, return_inverse=True
            )
            columns = entries.columns[first]
            applicable[entries.columns[entries.has_more & (columns[code_of] != entries.columns)]] = True
            rows = np.hstack([entries.nodes[:, first].T.astype(np.uint8), packed[columns]])
            records = np.ascontiguousarray(rows).view(f"V{rows.shape[1]}")[:, 0].tolist()
            all_keys.append(Keys(codes.tolist(), records, columns, entries.has_more[first]))
            for low in np.flatnonzero(codes[:-1] ^ 1 == codes[1:]).tolist():
                clashes.append(Clash(place, records[low], records[low + 1], int(columns[low : low + 2].max())))
        witness, unmatched = self.resolve(clashes)
        undecided[unmatched] = True
        return Findings(witness, applicable, undecided, all_keys)

    def resolve(self, clashes: Sequence[Clash]) -> tuple[Witness | None, list[int]]:
        """A counterexample among the clashes, and the networks of those before it that gave none."""
        unmatched: list[int] = []
        for clash in sorted(clashes, key=lambda clash: clash.column):
            self._ranker.tick()
            if witness := self._line_up(self._axiom.clauses[clash.clause], clash.earlier, clash.later):
                return witness, unmatched
            unmatched.append(clash.column)
        return None, unmatched

    def first_violating(self, candidates: Sequence[Networks]) -> Networks | None:
        for networks in candidates:
            if next(self._axiom.counterexamples(self._ranker.recall, networks, self._ranker.tick), None):
                return networks
        return None

    def certify(self, networks: Networks) -> Witness | None:
        by_size = tuple(sorted(networks, key=lambda network: network.total_size))
        witnesses = (
            w for pair in (tidied(by_size), by_size) for w in self._axiom.counterexamples(self._ranker.rank, pair)
        )
        return next(witnesses, None)

    def _entries(self, clause: Clause, ranked: RankedBatch, undecided: Flags) -> _Entries:
        assert clause.key is not None
        variables, sides = clause.variables, KeyedAxiom.sides(clause)

        def tables(surely: bool) -> Flags:
            reader = BatchReader(ranked.side)
            return np.stack([reader.satisfying(side, variables, surely, keep=variables) for side in sides])

        maybe, surely = tables(False), tables(True)
        if ranked.settle(np.flatnonzero((maybe != surely).reshape(-1, len(ranked.batch)).any(axis=0))):
            maybe, surely = tables(False), tables(True)
        found = []
        columns, *nodes = np.nonzero(np.moveaxis(maybe[0] | maybe[1], -1, 0))
        places = np.stack([*nodes, columns])
        for start in range(0, max(len(columns), 1), _KEYS_AT_ONCE):
            self._ranker.tick()
            at = places[:, start : start + _KEYS_AT_ONCE]
            fixed = dict(zip(variables, at, strict=False))
            hashes, is_inside, has_more = key_hashes(clause.key, ranked.batch.take(at[-1]), fixed)
            undecided[at[-1][is_inside & (maybe[:, *at] != surely[:, *at]).any(axis=0)]] = True
            entries, side = np.nonzero((surely[:, *at] & is_inside).T)
            found.append((at[-1][entries], at[:-1, entries], side, hashes[entries], has_more[entries]))
        return _Entries(*(np.concatenate(arrays, axis=-1) for arrays in zip(*found, strict=True)))

    def _line_up(self, clause: Clause, *records: bytes) -> Witness | None:
        """Rename one of two networks with like keys so that they share the key, and read them exactly."""
        one, another = (_located(clause, record) for record in records)
        graphs = [self._key_graph(clause, *located) for located in (another, one)]
        onto_one = isomorphism(*graphs)
        if onto_one is None:
            return None
        onto_another = {new: old for old, new in onto_one.items()}
        pairs = [
            (one[0], _renamed_onto(another[0], onto_one, one[0])),
            (_renamed_onto(one[0], onto_another, another[0]), another[0]),
        ]
        return next(filter(None, map(self.certify, pairs)), None)

    def _key_graph(self, clause: Clause, network: Network, binding: Binding) -> nx.DiGraph:
        piece = KeyedAxiom.piece(clause, ExactReader(self._ranker.rank, network), binding)
        assert piece is not None
        return piece.graph(network, by_name(binding))


def _located(clause: Clause, record: bytes) -> tuple[Network, Binding]:
    binding = {variable: default_name(variable.kind, record[place]) for place, variable in enumerate(clause.variables)}
    return Batch.unpacked(record[len(binding) :]).network(0), binding


def _renamed_onto(network: Network, shared: dict[Label, Label], other: Network) -> Network:
    names = dict(shared)
    for kind in NODE_KINDS:
        names.update(zip(network.nodes_of_kind(kind) - shared.keys(), fresh_names(kind, other), strict=False))
    return network.renamed(names)
