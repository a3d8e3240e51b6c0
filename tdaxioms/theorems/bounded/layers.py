"""The networks within bounds, a size at a time, and an account of which were taken."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import combinations, islice, product
from typing import Any, NamedTuple

import numpy as np

from tdaxioms.batch import Batch, Flags
from tdaxioms.labels import counted
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.restrictions import Restriction, allowed
from tdaxioms.search.enumeration import BATCH_SIZE, Cell, of_cells, of_size
from tdaxioms.search.shapes import SMALLEST_SIZE, Values, is_possible, shapes_of_size
from tdaxioms.theorems.bounded.layouts import Layout, batch_of
from tdaxioms.verdicts.scope import MAX_NODES, Scope


class Stage(IntEnum):
    SMALL = auto()
    """The smallest networks, of every shape. Only on these are axioms used that link one shape to another."""
    FULL = auto()
    """Larger ones in which every object has the most facts allowed, all claimed. They are few, yet often clash."""
    REST = auto()


class Limits(NamedTuple):
    """The most networks to take in each stage. A stage takes whole sizes."""

    small: int
    full: int = 0
    rest: int = 0
    named: int = 0
    """Without symmetry, of the small ones under every naming."""


@dataclass(frozen=True)
class Coverage:
    """The networks in scope up to `size`, and the full ones up to `full_size`."""

    scope: Scope
    is_symmetric: bool
    networks: int = 0
    size: int = 0
    full_size: int = 0
    linked_size: int | None = None
    """If set, axioms that link shapes were used only this far."""
    named_size: int | None = None
    """If set, larger networks were taken under one naming only, though symmetry is not assumed."""

    @property
    def is_whole(self) -> bool:
        return self.size == self.scope.largest_size and self.linked_size is None and self.named_size is None

    def to_json(self) -> dict[str, Any]:
        return {
            **self.scope.bounds,
            "where": list(self.scope.where),
            "uses_symmetry": self.is_symmetric,
            "examined": self.networks,
            "exhausted": self.is_whole,
            "exhausted_size": min(x for x in (self.size, self.linked_size, self.named_size) if x is not None),
            "description": str(self),
        }

    def __str__(self) -> str:
        if not self.networks:
            return f"no network ({self.scope})"
        names = "up to renaming" if self.is_symmetric else "on the names s1, f1, o1 and so on"
        parts = [f"{self.scope}", names]
        if self.size != self.scope.largest_size:
            parts.append(f"only up to size {self.size}, in nodes plus claims")
        if self.full_size > self.size:
            parts[-1] += f", or {self.full_size} if each object has the most facts allowed, all claimed"
        if self.named_size is not None:
            parts.append(f"over size {self.named_size}, one naming only")
        if self.linked_size is not None:
            parts.append(f"over size {self.linked_size}, without the axioms that link different shapes")
        return f"{counted(self.networks, 'network')} ({'; '.join(parts)})"


class Layer(NamedTuple):
    batches: list[Batch]
    coverage: Coverage
    """Of this layer and all before it."""
    stage: Stage

    @property
    def is_small(self) -> bool:
        return self.stage is Stage.SMALL


def bounded(scope: Scope, default: Scope) -> Scope:
    """The scope, with the default's bounds where it has none."""
    objects = scope.max_objects or min(default.max_objects or 1, MAX_NODES // (scope.max_values or 1))
    values = scope.max_values or min(default.max_values or 1, MAX_NODES // objects)
    return Scope(scope.max_sources or default.max_sources, objects, values, scope.where)


def layers(scope: Scope, is_symmetric: bool, limits: Limits, tick: Tick) -> Iterator[Layer]:
    assert scope.largest_size
    coverage = Coverage(scope, is_symmetric)

    def layer(stage: Stage, batches: Iterable[Batch], **reached: Any) -> Layer:
        nonlocal coverage
        kept = [batch for batch in batches if len(batch)]
        coverage = replace(coverage, networks=coverage.networks + sum(map(len, kept)), **reached)
        return Layer(kept, coverage, stage)

    sizes = range(SMALLEST_SIZE, scope.largest_size + 1)
    for size, batches in _within(limits.small, ((size, of_size(size, scope)) for size in sizes), tick):
        if not is_symmetric and coverage.named_size is None:
            room = max(0, limits.named - coverage.networks)
            named = (layout for shape in shapes_of_size(size, scope, tick) for layout in _every_naming(*shape))
            if len(layouts := list(islice(named, room + 1))) > room:
                coverage = replace(coverage, named_size=size - 1)
            elif layouts:
                batches = [(whole := batch_of(layouts)).filter(allowed(scope.where, whole))]
        yield layer(Stage.SMALL, batches, size=size, full_size=size)

    sizes = range(max(coverage.size + 1, SMALLEST_SIZE), sizes.stop)
    named_size = coverage.size if not is_symmetric and coverage.named_size is None else coverage.named_size
    coverage = replace(coverage, linked_size=coverage.size, named_size=named_size)
    for size, batches in _within(limits.full, ((size, _full(size, scope)) for size in sizes), tick):
        yield layer(Stage.FULL, batches, full_size=size)
    for size, batches in _within(limits.rest, ((size, of_size(size, scope)) for size in sizes), tick):
        if size <= coverage.full_size:
            batches = [batch.filter(~_are_full(batch, scope)) for batch in batches]
        yield layer(Stage.REST, batches, size=size)


def _within(room: int, sizes: Iterable[tuple[int, Iterable[Batch]]], tick: Tick) -> Iterator[tuple[int, list[Batch]]]:
    for size, coming in sizes if room else ():
        batches = []
        for batch in coming:
            tick()
            batches.append(batch)
            if (room := room - len(batch)) < 0:
                return
        yield size, batches


def _full(size: int, scope: Scope) -> Iterator[Batch]:
    sources, objects, values = (bound or 0 for bound in (scope.max_sources, scope.max_objects, scope.most_values))
    shapes = product(range(1, sources + 1), range(1, objects + 1))
    cells = (Cell(s, (values,) * o, size - s - o * (values + 1)) for s, o in shapes)
    where = (*scope.where, Restriction.NO_UNCLAIMED_FACTS)
    possible = (cell for cell in cells if is_possible(cell.sources, cell.values, cell.claims, where))
    return (batch.filter(_are_full(batch, scope)) for batch in of_cells(possible, scope, BATCH_SIZE))


def _are_full(batch: Batch, scope: Scope) -> Flags:
    has_most_facts = ((batch.about.sum(axis=1) == scope.most_values) | ~batch.objects).all(axis=0)
    return np.asarray(has_most_facts & Restriction.NO_UNCLAIMED_FACTS.allows(batch))


def _every_naming(sources: int, values: Values, claims: int) -> Iterator[Layout]:
    """Every choice of claims. Which facts an object has is fixed by the shape."""
    object_of = [about for about, count in enumerate(values) for _ in range(count)]
    facts_about = [[f for f, its in enumerate(object_of) if its == about] for about in sorted(set(object_of))]
    for cells in combinations(product(range(sources), facts_about), claims):
        for chosen in product(*([(source, fact) for fact in facts] for source, facts in cells)):
            facts = ((f, about, tuple(s for s, g in chosen if g == f)) for f, about in enumerate(object_of))
            yield Layout(tuple(range(sources)), tuple(range(len(values))), tuple(facts))
