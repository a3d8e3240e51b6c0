"""Finding the renamings that turn one network, or one key, into another."""

from typing import TypeAlias

import networkx as nx

from tdaxioms.labels import Label, fresh_names
from tdaxioms.logic.axiom import KeyedAxiom, Witness
from tdaxioms.logic.exact_reading import ExactReader
from tdaxioms.logic.formulas import Clause
from tdaxioms.logic.isomorphism import isomorphism
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.theorems.bounded.steps import no_ranking

Names: TypeAlias = dict[Label, Label]


def matching(one: nx.DiGraph, another: nx.DiGraph, sending: tuple[Label, Label] | None = None) -> Names | None:
    """A renaming that keeps edges and attributes, and sends the first of `sending` to the second."""
    if sending:
        one, another = one.copy(), another.copy()
        one.nodes[sending[0]]["sent"] = another.nodes[sending[1]]["sent"] = True
    elif one == another:
        return {node: node for node in one}
    return isomorphism(one, another)


def key_graph(clause: Clause, witness: Witness) -> nx.DiGraph:
    """The key of a witness's network, with each node marked by the variables that stand for it."""
    [network], [nodes] = witness.networks, witness.bindings
    piece = KeyedAxiom.piece(clause, ExactReader(no_ranking, network), {v: nodes[v.name] for v in clause.variables})
    assert piece
    return piece.graph(network, nodes)


def extended(names: Names, network: Network) -> Names:
    """The renaming, with unused names for the network's other nodes."""
    names = dict(names)
    for kind in NODE_KINDS:
        others = [node for node in network.nodes_of_kind(kind) if node not in names]
        names.update(zip(others, fresh_names(kind, set(names.values())), strict=False))
    return names
