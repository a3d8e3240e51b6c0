"""An operator's rankings of batches: screened at once, and settled exactly where that matters."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch, BatchOrder, Flags, Indices, Orders, unknown_orders
from tdaxioms.errors import TooLargeError
from tdaxioms.logic.batch_reading import Side
from tdaxioms.logic.exact_reading import Rank, Tick
from tdaxioms.naming import is_users
from tdaxioms.network import Network
from tdaxioms.network_file import network_to_json
from tdaxioms.operators.base import Operator
from tdaxioms.ranking import Order, Ranking
from tdaxioms.search.clock import heeding_alarm
from tdaxioms.verdicts.result import Effort

_REMEMBERED = 8192
_SETTLED_AT_ONCE = 128
_RECHECK_EVERY = 16  # A search runs a user's operator twice on some networks, and on every witness.


@dataclass
class Floats:
    """Whether an operator returned floats, and what stopped it from being run again exactly."""

    used: bool = False
    obstacle: str = ""

    def note(self, obstacle: str) -> None:
        self.used, self.obstacle = True, self.obstacle or obstacle

    def added_to(self, effort: Effort) -> Effort:
        return replace(effort, used_floats=effort.used_floats or self.used, obstacle=effort.obstacle or self.obstacle)


@dataclass(frozen=True)
class Ranker:
    """With `trusts_floats`, floats are taken at face value. That finds suspects, and never a verdict."""

    operator: Operator
    tick: Tick = lambda: None
    trusts_floats: bool = False
    refuses_large: bool = True
    """If not, a network that is too large to rank exactly is just undecided."""
    floats: Floats = field(default_factory=Floats)
    _remembered: dict[Network, Ranking] = field(default_factory=dict)

    def trusting_floats(self) -> Ranker:
        return replace(self, trusts_floats=True)

    def for_operator(self, operator: Operator) -> Ranker:
        return replace(self, operator=operator, _remembered={})

    def apart(self) -> Ranker:
        """A ranker that shares this one's memory, and keeps its own note of floats."""
        return replace(self, floats=Floats())

    def rank(self, network: Network) -> Ranking:
        """A fresh ranking, which must agree with any earlier one."""
        ranking = self._call(self.operator.rank, network)
        self.operator.expect_same(network, self._remembered.get(network, ranking), ranking)
        return self._noted(ranking)

    def recall(self, network: Network) -> Ranking:
        """`rank_once`, from memory if possible. `rank` may doubt more, so its answers are not kept."""
        if (ranking := self._remembered.get(network)) is None:
            ranking = self._call(self.operator.rank_once, network)
            if is_users(self.operator.id) and len(self._remembered) % _RECHECK_EVERY == 0:
                self.operator.expect_same(network, ranking, self._call(self.operator.rank_once, network))
            if len(self._remembered) >= _REMEMBERED:
                self._remembered.clear()
            self._remembered[network] = ranking
        return self._noted(ranking)

    def screen(self, batch: Batch) -> RankedBatch:
        with heeding_alarm(lambda: "a batch of networks"):
            return RankedBatch(self, batch, self.operator.screen(batch) if len(batch) else unknown_orders(batch))

    def _call(self, rank: Rank, network: Network) -> Ranking:
        try:
            with heeding_alarm(lambda: f"the network {json.dumps(network_to_json(network))}"):
                return rank(network)
        except TooLargeError:
            if self.refuses_large:
                raise
            return Ranking.unknown(list(network.sources), list(network.facts))

    def _noted(self, ranking: Ranking) -> Ranking:
        if ranking.rounded:
            self.floats.note(ranking.obstacle)
        return ranking.at_face_value() if self.trusts_floats else ranking


class RankedBatch:
    """A batch with what is known of its rankings. `settle` adds to that in place."""

    def __init__(self, ranker: Ranker, batch: Batch, orders: Orders, shared: RankedBatch | None = None) -> None:
        self.ranker = ranker
        self.batch = batch
        self.orders = orders
        self._shared = shared
        self._is_decided: Flags = shared._is_decided if shared else self._decided()
        self._is_final = self._is_decided.copy()
        self._obstacles: dict[int, str] = {}  # by each network that got floats

    @property
    def side(self) -> Side:
        return Side(self.batch, self.orders, bool(self._is_decided.all()))

    def views(self, count: int) -> list[RankedBatch]:
        """Copies that share the work of settling, though each knows only what it has asked for.

        So what one axiom finds does not depend on which others are checked beside it.
        """
        if count == 1:
            return [self]
        copies = [{kind: order.copy() for kind, order in self.orders.items()} for _ in range(count)]
        return [RankedBatch(self.ranker.apart(), self.batch, orders, self) for orders in copies]

    def settle(self, columns: Indices) -> bool:
        """Learn all that can be known of these networks' rankings. Returns whether that took any work."""
        columns = np.unique(columns[~self._is_final[columns]])
        if not len(columns):
            return False
        if self._shared:
            self._borrow(self._shared, columns)
        else:
            self._work_out(columns)
        self._is_final[columns] = True
        return True

    def _borrow(self, shared: RankedBatch, columns: Indices) -> None:
        shared.settle(columns)
        self._learn(columns, {kind: order.take(columns) for kind, order in shared.orders.items()})
        self._is_decided = self._decided()
        for column in sorted(shared._obstacles.keys() & columns.tolist()):
            self.ranker.floats.note(shared._obstacles[column])

    def _work_out(self, left: Indices) -> None:
        for screen in [*self.ranker.operator.closer_screens(), None]:
            for start in range(0, len(left), _SETTLED_AT_ONCE):
                self.ranker.tick()
                chunk = left[start : start + _SETTLED_AT_ONCE]
                self._learn(chunk, screen(self.batch.take(chunk)) if screen else self._exactly(chunk))
            self._is_decided = self._decided()
            left = left[~self._is_decided[left]]

    def _learn(self, columns: Indices, orders: Orders) -> None:
        for kind, order in orders.items():
            self.orders[kind].below[:, :, columns] |= order.below
            self.orders[kind].tied[:, :, columns] |= order.tied

    def _exactly(self, columns: Indices) -> Orders:
        rankings = []
        for column in columns.tolist():
            self.ranker.tick()
            rankings.append(ranking := self.ranker.recall(self.batch.network(column)))
            if ranking.rounded:
                self._obstacles[column] = ranking.obstacle
        present = {kind: self.batch.present(kind)[:, columns] for kind in RANKED_KINDS}
        return {kind: _stacked([r.order(kind) for r in rankings], present[kind]) for kind in RANKED_KINDS}

    def _decided(self) -> Flags:
        sources, facts = (self.orders[kind].is_decided(self.batch.present(kind)) for kind in RANKED_KINDS)
        return sources & facts


def _stacked(orders: list[Order], present: Flags) -> BatchOrder:
    levels = np.zeros(present.shape, np.int8)
    levels.T[present.T] = [level for order in orders for level in order.levels.values()]
    is_certain = np.ones((len(present), *present.shape), bool)
    for column, order in enumerate(orders):
        if order.undecided:
            row = dict(zip(order.levels, np.flatnonzero(present[:, column]).tolist(), strict=True))
            for x, y in order.undecided:
                is_certain[row[x], row[y], column] = is_certain[row[y], row[x], column] = False
    exact = BatchOrder.of_levels(levels)
    return BatchOrder(exact.below & is_certain, exact.tied & is_certain)
