"""Laying out the implications from one axiom to another, from left to right."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

import networkx as nx

WIDTH, HEIGHT = 215, 28
_COLUMN, _ROW, _MARGIN = 290, 40, 2


@dataclass(frozen=True)
class Diagram:
    corners: dict[str, tuple[int, int]]
    """The top left of each axiom's box."""
    arrows: list[tuple[str, str]]

    @property
    def size(self) -> tuple[int, int]:
        xs, ys = zip((0, 0), *self.corners.values(), strict=True)
        return max(xs) + WIDTH + _MARGIN, max(ys) + HEIGHT + _MARGIN

    def path(self, start: str, end: str) -> str:
        (x1, y1), (x2, y2) = self.corners[start], self.corners[end]
        x1, y1, y2 = x1 + WIDTH, y1 + HEIGHT // 2, y2 + HEIGHT // 2
        middle = (x1 + x2) // 2
        return f"M{x1},{y1} C{middle},{y1} {middle},{y2} {x2},{y2}"


def diagram(implications: Iterable[tuple[str, str]]) -> Diagram:
    """An arrow that follows from others is left out."""
    graph = nx.DiGraph(list(implications))
    for start, end in list(graph.edges):
        graph.remove_edge(start, end)
        if not nx.has_path(graph, start, end):
            graph.add_edge(start, end)
    corners, top = dict[str, tuple[int, int]](), 0
    for part in sorted(nx.weakly_connected_components(graph), key=lambda part: (-len(part), min(part))):
        columns = _columns(graph, part)
        height = max(map(len, columns))
        for x, column in enumerate(columns):
            above = _MARGIN + top * _ROW + (height - len(column)) * _ROW // 2
            corners |= {name: (_MARGIN + x * _COLUMN, above + y * _ROW) for y, name in enumerate(column)}
        top += height
    return Diagram(corners, list(graph.edges))


def _columns(graph: nx.DiGraph, part: set[str]) -> list[list[str]]:
    """Each axiom next to its neighbours, so that few arrows pass behind a box or cross."""
    classes = nx.condensation(graph.subgraph(part))  # Equivalent axioms share a column.
    depth = {group: x for x, generation in enumerate(nx.topological_generations(classes)) for group in generation}
    order = list(nx.topological_sort(classes))
    for group in reversed(order):
        depth[group] = min((depth[later] - 1 for later in classes.succ[group]), default=max(depth.values()))
    for group in order:
        depth[group] = max((depth[earlier] + 1 for earlier in classes.pred[group]), default=depth[group])
    place = {name: depth[group] for name, group in classes.graph["mapping"].items()}
    columns = [sorted(name for name in part if place[name] == x) for x in sorted(set(place.values()))]
    for column in [*columns, *reversed(columns)] * 2:
        heights = {name: y - len(other) / 2 for other in columns for y, name in enumerate(other)}
        pull = {name: fmean(heights[other] for other in nx.all_neighbors(graph, name)) for name in column}
        column.sort(key=pull.__getitem__)
    return columns
