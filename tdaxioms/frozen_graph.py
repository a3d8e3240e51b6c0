"""A networkx digraph that cannot be changed."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, NoReturn

import networkx as nx


def _refuse(*args: Any, **kwargs: Any) -> NoReturn:
    raise nx.NetworkXError(
        "A network cannot be changed. Make a new one with with_claim, renamed or joined, "
        "or edit the copy that to_networkx gives."
    )


class _ReadOnly(dict[Hashable, Any]):
    """Unlike a mapping proxy it can be deep-copied, as networkx expects. The copy is a plain dict."""

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


_NO_ATTRIBUTES = _ReadOnly()


class FrozenDiGraph(nx.DiGraph):  # type: ignore[misc]
    """Read-only down to its attributes, which `networkx.freeze` leaves writable.

    The adjacency is built on first use, as a search makes many graphs that never reach networkx.
    """

    frozen = True
    graph = _NO_ATTRIBUTES

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        # networkx builds copies, subgraphs and relabellings by filling in an empty `type(graph)()`.
        return object.__new__(cls) if args or kwargs else nx.DiGraph()

    def _nodes_with_attributes(self) -> Iterable[tuple[Hashable, dict[Hashable, Any]]]:
        return ()

    def _edge_pairs(self) -> Iterable[tuple[Hashable, Hashable]]:
        return ()

    def _adjacency(self, edges: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, Any]:
        neighbours: dict[Hashable, dict[Hashable, Any]] = {node: {} for node in self._node}
        for tail, head in edges:
            neighbours[tail][head] = _NO_ATTRIBUTES
        return {node: _ReadOnly(heads) for node, heads in neighbours.items()}

    @cached_property
    def _node(self) -> dict[Hashable, Any]:
        return {node: _ReadOnly(attributes) for node, attributes in self._nodes_with_attributes()}

    @cached_property
    def _succ(self) -> dict[Hashable, Any]:
        return self._adjacency(self._edge_pairs())

    @cached_property
    def _pred(self) -> dict[Hashable, Any]:
        return self._adjacency((head, tail) for tail, head in self._edge_pairs())

    @cached_property
    def _adj(self) -> dict[Hashable, Any]:
        return self._succ

    @cached_property
    def __networkx_cache__(self) -> dict[str, Any]:
        return {}

    add_node = add_nodes_from = remove_node = remove_nodes_from = _refuse
    add_edge = add_edges_from = add_weighted_edges_from = remove_edge = remove_edges_from = _refuse
    clear = clear_edges = update = __setattr__ = __delattr__ = _refuse = _refuse
