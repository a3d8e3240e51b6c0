"""Counterexamples to "same key, same comparison", by a join across all the networks examined.

A sweep meets each network under one naming, so keys are matched up to renaming, by a hash that renaming
does not change. Equal keys always meet. A clash is then lined up by an isomorphism and read exactly; if
that fails, the network counts as undecided.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np

from tdaxioms.batch import Batch, Flags, Indices
from tdaxioms.labels import Label, default_name, fresh_names
from tdaxioms.logic.axiom import KeyedAxiom, Witness
from tdaxioms.logic.batch_reading import BatchReader
from tdaxioms.logic.changes import Binding
from tdaxioms.logic.exact_reading import ExactReader
from tdaxioms.logic.formulas import Clause
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.search.finders.base import CounterexampleFinder, Findings
from tdaxioms.search.finders.key_hashes import Hashes, key_hashes
from tdaxioms.search.ranker import RankedBatch, Ranker
from tdaxioms.search.shrinking import Networks, tidied
from tdaxioms.verdicts.scope import MAX_NODES

MAX_KEYS = 2_000_000  # About 200 MB.
_KEYS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class _Keys:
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
        self._batches: list[Batch] = []
        self._starts = [0]
        # For each clause, from a hash whose last bit is the side, to the first network and nodes seen with it.
        self._seen: list[dict[int, int]] = [{} for _ in axiom.clauses]

    def examine(self, ranked: RankedBatch) -> Findings:
        count, start = len(ranked.batch), self._starts[-1]
        self._batches.append(ranked.batch)
        self._starts.append(start + count)
        applicable, undecided = np.zeros(count, bool), np.zeros(count, bool)
        for clause, seen in zip(self._axiom.clauses, self._seen, strict=True):
            keys = self._keys(clause, ranked, undecided)
            span = MAX_NODES ** len(clause.variables)
            places = (start + keys.columns) * span + MAX_NODES ** np.arange(len(keys.nodes)) @ keys.nodes
            codes, first, code_of = np.unique(keys.hashes & -2 | keys.sides, return_index=True, return_inverse=True)
            owners = np.array(list(map(seen.setdefault, codes.tolist(), places[first].tolist())), np.int64)
            applicable[keys.columns[keys.has_more & (owners[code_of] // span != places // span)]] = True
            here = zip(codes.tolist(), places[first].tolist(), strict=True)
            for earlier, place in sorted((seen[code ^ 1], place) for code, place in here if code ^ 1 in seen):
                self._ranker.tick()
                if witness := self._line_up(clause, earlier, place):
                    return Findings(witness, applicable, undecided)
                undecided[place // span - start] = True
        self.is_full = sum(map(len, self._seen)) > MAX_KEYS
        return Findings(None, applicable, undecided)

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

    def _keys(self, clause: Clause, ranked: RankedBatch, undecided: Flags) -> _Keys:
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
        for start in range(0, max(len(columns), 1), _KEYS_AT_ONCE):
            self._ranker.tick()
            at = np.stack([*nodes, columns])[:, start : start + _KEYS_AT_ONCE]
            fixed = dict(zip(variables, at, strict=False))
            hashes, is_inside, has_more = key_hashes(clause.key, ranked.batch.take(at[-1]), fixed)
            undecided[at[-1][is_inside & (maybe[:, *at] != surely[:, *at]).any(axis=0)]] = True
            entries, side = np.nonzero((surely[:, *at] & is_inside).T)
            found.append((at[-1][entries], at[:-1, entries], side, hashes[entries], has_more[entries]))
        return _Keys(*(np.concatenate(arrays, axis=-1) for arrays in zip(*found, strict=True)))

    def _line_up(self, clause: Clause, *places: int) -> Witness | None:
        """Rename one of two networks with like keys so that they share the key, and read them exactly."""
        one, another = (self._located(clause, place) for place in places)
        graphs = [self._key_graph(clause, *located) for located in (another, one)]
        onto_one = nx.vf2pp_isomorphism(*graphs, node_label="role")
        if onto_one is None:
            return None
        onto_another = {new: old for old, new in onto_one.items()}
        pairs = [
            (one[0], _renamed_onto(another[0], onto_one, one[0])),
            (_renamed_onto(one[0], onto_another, another[0]), another[0]),
        ]
        return next(filter(None, map(self.certify, pairs)), None)

    def _located(self, clause: Clause, place: int) -> tuple[Network, Binding]:
        serial, nodes = divmod(place, MAX_NODES ** len(clause.variables))
        index = bisect_right(self._starts, serial) - 1
        binding = {
            variable: default_name(variable.kind, nodes // MAX_NODES**digit % MAX_NODES)
            for digit, variable in enumerate(clause.variables)
        }
        return self._batches[index].network(serial - self._starts[index]), binding

    def _key_graph(self, clause: Clause, network: Network, binding: Binding) -> nx.DiGraph:
        piece = KeyedAxiom.piece(clause, ExactReader(self._ranker.rank, network), binding)
        assert piece is not None
        edges = {*piece.claims, *piece.fact_objects}
        graph = nx.DiGraph()
        for node, kind in network.nodes(data="kind"):
            if node in piece.sources or any(node in pair for pair in piece.fact_objects):
                graph.add_node(node, role=(kind, *(v.name for v in binding if binding[v] == node)))
        graph.add_edges_from(edge for edge in network.edges if edge in edges)
        return graph


def _renamed_onto(network: Network, shared: dict[Label, Label], other: Network) -> Network:
    names = dict(shared)
    for kind in NODE_KINDS:
        names.update(zip(network.nodes_of_kind(kind) - shared.keys(), fresh_names(kind, other), strict=False))
    return network.renamed(names)
