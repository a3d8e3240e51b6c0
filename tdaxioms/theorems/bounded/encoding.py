"""Axioms as constraints on one unknown operator, over more and more networks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple, TypeAlias

import z3

from tdaxioms.logic.axiom import Axiom
from tdaxioms.search.clock import Clock
from tdaxioms.theorems.bounded.constraints import Constraints, constraints, links_shapes
from tdaxioms.theorems.bounded.layers import Coverage, Layer, Limits, layers
from tdaxioms.theorems.bounded.solver import Solver
from tdaxioms.theorems.bounded.symmetries import swapped_kinds
from tdaxioms.theorems.bounded.unknown import UnknownOperator
from tdaxioms.verdicts.scope import Scope

Shape: TypeAlias = tuple[int, ...] | None
"""None stands for all the small networks together."""


class Conflict(NamedTuple):
    """Axioms that cannot be met together on some of the layers. A symmetry that is built in is not listed."""

    axioms: list[Axiom]
    shape: Shape
    layers: list[int]


class Encoding:
    """Each axiom is encoded on each layer once, under guards, so that any set of axioms can be asked about.

    A `depth` is a number of layers. Each shape has a solver of its own, as z3 is far quicker on many small
    problems than on their union. One more takes all the small networks, for axioms that link shapes.
    """

    def __init__(self, scope: Scope, is_symmetric: bool, limits: Limits, clock: Clock) -> None:
        self.scope = scope
        self.clock = clock
        self.operator = UnknownOperator(is_symmetric, clock.tick)
        self.layers: list[Layer] = []
        self._coming = layers(scope, is_symmetric, limits, clock.tick)
        new_solver = partial(Solver, self.operator.circuit, clock, z3.Context())  # A context takes many megabytes.
        self._solvers: defaultdict[Shape, Solver] = defaultdict(new_solver)
        self._constraints: dict[tuple[Axiom, int], list[Constraints]] = {}
        self._guards: dict[tuple[Axiom, int, bool], dict[Shape, int]] = {}
        self._met: defaultdict[Shape, list[set[int]]] = defaultdict(list)

    def depths(self) -> Iterator[int]:
        for depth in count(1):
            if depth > len(self.layers):
                if (layer := next(self._coming, None)) is None:
                    return
                self.layers.append(layer)
            yield depth

    def coverage(self, axioms: Sequence[Axiom], depth: int) -> Coverage:
        coverage = self.layers[depth - 1].coverage if depth else Coverage(self.scope, self.operator.is_symmetric)
        return coverage if any(map(links_shapes, axioms)) else replace(coverage, linked_size=None)

    def conflict(self, axioms: Sequence[Axiom], depth: int) -> Conflict | None:
        small = [layer for layer in range(depth) if self.layers[layer].is_small]
        owners: defaultdict[Shape, dict[int, tuple[Axiom, int]]] = defaultdict(dict)
        plans = [(axioms, small, True)] if any(map(links_shapes, axioms)) else []
        if not plans or depth > len(small):
            plans.append(([axiom for axiom in axioms if not links_shapes(axiom)], list(range(depth)), False))
        for chosen, layers_used, together in plans:
            owners.clear()
            for layer in layers_used:
                for axiom in chosen:
                    for shape, guard in self._guarded(axiom, layer, together).items():
                        owners[shape][guard] = axiom, layer
            for shape, guards in owners.items():
                if any(met.issuperset(guards) for met in self._met[shape]):
                    continue
                if (core := self._solvers[shape].conflict(list(guards))) is not None:
                    used = [axiom for axiom in chosen if any(guards[guard][0] is axiom for guard in core)]
                    return Conflict(used, shape, sorted({guards[guard][1] for guard in core}))
                self._met[shape].append(set(guards))
        return None

    def constraints(self, axiom: Axiom, layer: int) -> list[Constraints]:
        if (axiom, layer) not in self._constraints:
            is_built_in = self.operator.is_symmetric and swapped_kinds(axiom)
            is_left_out = links_shapes(axiom) and not self.layers[layer].is_small
            batches = [] if is_built_in or is_left_out else self.layers[layer].batches
            found = (each for batch in batches for each in constraints(axiom, batch, self.operator, self.scope.where))
            self._constraints[axiom, layer] = list(found)
        return self._constraints[axiom, layer]

    def literals(self, axioms: Sequence[Axiom], layers: Iterable[int]) -> list[int]:
        parts = (each for layer in layers for axiom in axioms for each in self.constraints(axiom, layer))
        return list(dict.fromkeys(literal for each in parts for literal in each.literals.tolist()))

    def _guarded(self, axiom: Axiom, layer: int, together: bool) -> dict[Shape, int]:
        if (axiom, layer, together) not in self._guards:
            literals: defaultdict[Shape, list[int]] = defaultdict(list)
            for each in self.constraints(axiom, layer):
                for shape, places in [(None, slice(None))] if together else each.by_shape():
                    literals[shape] += each.literals[places].tolist()
            guards = {x: self._solvers[x].guarded(dict.fromkeys(some)) for x, some in literals.items() if some}
            self._guards[axiom, layer, together] = guards
        return self._guards[axiom, layer, together]
