"""Boolean circuits over unknown orders, built an array of gates at a time.

A literal is twice a node's number, plus one if it is negated. Node 0 is false.
"""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tdaxioms.logic.exact_reading import Tick

Literals: TypeAlias = NDArray[np.int64]
FALSE, TRUE = 0, 1


class UnknownOrder(NamedTuple):
    """A total preorder on `size` slots, with an input for each ordered pair of them."""

    first_node: int
    size: int

    def at_most(self, low: int, high: int) -> int:
        return TRUE if low == high else 2 * (self.first_node + low * self.size + high)

    def laws(self) -> Iterator[list[int]]:
        """The clauses that make it total and transitive."""
        for x, y in combinations(range(self.size), 2):
            yield [self.at_most(x, y), self.at_most(y, x)]
        for x, y, z in permutations(range(self.size), 3):
            yield [self.at_most(x, y) ^ 1, self.at_most(y, z) ^ 1, self.at_most(x, z)]


class Circuit:
    """Inputs and two-input `and` gates. Constants fold away, and equal gates are one gate."""

    def __init__(self, tick: Tick) -> None:
        self.nodes: list[tuple[int, int] | UnknownOrder | None] = [None]
        """For each node: a gate's operands, the order that an input belongs to, or None for a free input."""
        self._gates: dict[tuple[int, int], int] = {}
        self._tick = tick

    def new_input(self) -> int:
        self.nodes.append(None)
        return 2 * (len(self.nodes) - 1)

    def new_order(self, size: int) -> UnknownOrder:
        order = UnknownOrder(len(self.nodes), size)
        self.nodes += [order] * size**2
        return order

    def operands(self, literal: int) -> tuple[int, int] | None:
        node = self.nodes[literal >> 1]
        return None if isinstance(node, UnknownOrder) else node

    def both(self, left: ArrayLike, right: ArrayLike) -> Literals:
        self._tick()
        low, high = (np.asarray(pick(left, right), np.int64) for pick in (np.minimum, np.maximum))
        result = np.where((low == TRUE) | (low == high), high, FALSE)
        needs_gate = (low > TRUE) & (low >> 1 != high >> 1)
        pairs, places = np.unique(low[needs_gate] << 32 | high[needs_gate], return_inverse=True)
        gates = map(self._gate, zip((pairs >> 32).tolist(), (pairs & 2**32 - 1).tolist(), strict=True))
        result[needs_gate] = np.fromiter(gates, np.int64, len(pairs))[places]
        return result

    def either(self, left: Literals, right: Literals) -> Literals:
        return self.both(left ^ 1, right ^ 1) ^ 1

    def every(self, rows: Literals) -> Literals:
        """The conjunction along the first axis."""
        while len(rows) > 1:
            half = len(rows) // 2
            rows = np.concatenate([self.both(rows[:half], rows[half : 2 * half]), rows[2 * half :]])
        return np.asarray(rows[0]) if len(rows) else np.full(rows.shape[1:], TRUE)

    def some(self, rows: Literals) -> Literals:
        return self.every(rows ^ 1) ^ 1

    def at_least(self, rows: Literals) -> Literals:
        """Row k of the result says that at least k of the rows hold. Its last row is false."""
        most = int((rows != FALSE).sum(axis=0).max())
        counts = np.full((most + 2, *rows.shape[1:]), FALSE)
        counts[0] = TRUE
        for row in rows:
            counts[1:-1] = self.either(counts[1:-1], self.both(counts[:-2], row))
        return counts

    def _gate(self, operands: tuple[int, int]) -> int:
        literal = self._gates.setdefault(operands, 2 * len(self.nodes))
        if literal == 2 * len(self.nodes):
            self.nodes.append(operands)
        return literal
