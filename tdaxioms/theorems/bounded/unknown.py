"""An operator of which nothing is known, except perhaps that it is symmetric."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import TypeAlias

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.labels import default_name
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.network import Network
from tdaxioms.ranking import Order, Ranking
from tdaxioms.theorems.bounded.circuit import TRUE, Circuit, Literals, UnknownOrder
from tdaxioms.theorems.bounded.layouts import Layout, Marks, canonical_form, distinct_layouts, named_form
from tdaxioms_engine.arithmetic import Kind

AtMost: TypeAlias = dict[Kind, Literals]
"""For each x, y and network, the literal that x is not above y."""


class UnknownOperator:
    """If symmetric, it has one pair of orders for each renaming class, and nodes that a renaming exchanges tie."""

    def __init__(self, is_symmetric: bool, tick: Tick) -> None:
        self.is_symmetric = is_symmetric
        self.circuit = Circuit(tick)
        self.layouts: list[Layout] = []
        """One for each pair of orders, as they were first asked for."""
        form = canonical_form if is_symmetric else named_form
        self._form = cache(lambda layout, marks: form(layout, marks, tick))
        self._orders: dict[Hashable, dict[Kind, UnknownOrder]] = {}
        self._key_inputs: dict[Hashable, int] = {}

    def at_most(self, batch: Batch) -> AtMost:
        layouts, places = distinct_layouts(batch)
        orders = [self._orders_of(layout) for layout in layouts]
        tables = {}
        for kind in RANKED_KINDS:
            nodes = range(batch.width(kind))
            slots = (self._form(layout, ()).slots[kind] for layout in layouts)
            slot = np.array([[each.get(node, 0) for node in nodes] for each in slots]).T[:, places]
            first_node, size = np.array([order[kind] for order in orders]).T[:, places]
            tables[kind] = np.where(slot[:, None] == slot, TRUE, 2 * (first_node + slot[:, None] * size + slot))
        return tables

    def input_for_key(self, clause: Hashable, piece: Layout, marks: Marks) -> int:
        """An input that all the networks with this key share."""
        key = clause, self._form(piece, marks).key
        if key not in self._key_inputs:
            self._key_inputs[key] = self.circuit.new_input()
        return self._key_inputs[key]

    def answers(self, batch: Batch, is_true: Callable[[int], bool]) -> list[tuple[Network, Ranking]]:
        """Its rankings of the networks, given the truth of the inputs."""
        layouts, places = distinct_layouts(batch)
        return [(batch.network(i), self._ranking(layouts[place], is_true)) for i, place in enumerate(places)]

    def _ranking(self, layout: Layout, is_true: Callable[[int], bool]) -> Ranking:
        orders = []
        for kind, order in self._orders_of(layout).items():
            heights = [sum(is_true(order.at_most(x, y)) for x in range(order.size)) for y in range(order.size)]
            slots = self._form(layout, ()).slots[kind]
            orders.append(Order.by_key({default_name(kind, node): heights[slots[node]] for node in sorted(slots)}))
        source_order, fact_order = orders
        return Ranking(source_order, fact_order)

    def _orders_of(self, layout: Layout) -> dict[Kind, UnknownOrder]:
        key, slots = self._form(layout, ())
        if key not in self._orders:
            self._orders[key] = {kind: self.circuit.new_order(1 + max(slots[kind].values())) for kind in RANKED_KINDS}
            self.layouts.append(layout)
        return self._orders[key]
