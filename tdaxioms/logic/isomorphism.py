"""Lining up two graphs, the same way in every run."""

import networkx as nx

from tdaxioms.labels import Label


def isomorphism(one: nx.DiGraph, another: nx.DiGraph) -> dict[Label, Label] | None:
    """A renaming of the first that keeps edges and nodes' attributes."""
    if (found := nx.vf2pp_isomorphism(_numbered(one), _numbered(another), node_label="attributes")) is None:
        return None
    images = list(another)
    return {node: images[found[number]] for number, node in enumerate(one)}


def _numbered(graph: nx.DiGraph) -> nx.DiGraph:
    """networkx chooses from sets, whose order differs between runs for text, and not for numbers."""
    numbers, numbered = {node: number for number, node in enumerate(graph)}, nx.DiGraph()
    numbered.add_nodes_from((numbers[x], {"attributes": tuple(sorted(of.items()))}) for x, of in graph.nodes.items())
    numbered.add_edges_from(sorted((numbers[x], numbers[y]) for x, y in graph.edges))
    return numbered
