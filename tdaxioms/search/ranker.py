"""An operator's rankings of batches: screened at once, and settled exactly where that matters."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch, BatchOrder, Flags, Indices, Orders, unknown_orders
from tdaxioms.logic.batch_reading import Side
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.network import Network
from tdaxioms.operators.base import Operator
from tdaxioms.ranking import Order, Ranking
from tdaxioms.verdicts.result import Effort

_REMEMBERED = 8192
_SETTLED_AT_ONCE = 128
_RECHECK_EVERY = 16  # A search runs a user's operator twice on some networks, and on every witness.


@dataclass
class _Memory:
    rankings: dict[Network, Ranking] = field(default_factory=dict)
    saw_floats: bool = False
    obstacle: str = ""


@dataclass(frozen=True)
class Ranker:
    """With `trusts_floats`, floats are taken at face value. That finds suspects, and never a verdict."""

    operator: Operator
    tick: Tick = lambda: None
    trusts_floats: bool = False
    _memory: _Memory = field(default_factory=_Memory)

    @property
    def saw_floats(self) -> bool:
        return self._memory.saw_floats

    def noting_floats(self, effort: Effort) -> Effort:
        return replace(effort, used_floats=self.saw_floats, obstacle=self._memory.obstacle)

    def trusting_floats(self) -> Ranker:
        return replace(self, trusts_floats=True)

    def rank(self, network: Network) -> Ranking:
        """A fresh ranking, which must agree with any earlier one."""
        ranking = self.operator.rank(network)
        self.operator.expect_same(network, self._memory.rankings.get(network, ranking), ranking)
        return self._noted(network, ranking)

    def recall(self, network: Network) -> Ranking:
        remembered = self._memory.rankings
        if network not in remembered and len(remembered) % _RECHECK_EVERY == 0:
            return self.rank(network)
        return self._noted(network, remembered.get(network) or self.operator.rank_once(network))

    def screen(self, batch: Batch) -> RankedBatch:
        return RankedBatch(self, batch)

    def _noted(self, network: Network, ranking: Ranking) -> Ranking:
        if len(self._memory.rankings) >= _REMEMBERED:
            self._memory.rankings.clear()
        self._memory.rankings[network] = ranking
        self._memory.saw_floats |= ranking.rounded
        self._memory.obstacle = self._memory.obstacle or ranking.obstacle
        return ranking.at_face_value() if self.trusts_floats else ranking


class RankedBatch:
    """A batch with what is known of its rankings. `settle` adds to that in place."""

    def __init__(self, ranker: Ranker, batch: Batch) -> None:
        self.ranker = ranker
        self.batch = batch
        self.orders: Orders = ranker.operator.screen(batch) if len(batch) else unknown_orders(batch)
        self._is_decided = self._decided()
        self._is_final = self._is_decided.copy()

    @property
    def side(self) -> Side:
        return Side(self.batch, self.orders, bool(self._is_decided.all()))

    def settle(self, columns: Indices) -> bool:
        """Learn all that can be known of these networks' rankings. Returns whether that took any work."""
        columns = np.unique(columns[~self._is_final[columns]])
        if not len(columns):
            return False
        left = columns
        for screen in [*self.ranker.operator.closer_screens(), self._exactly]:
            for start in range(0, len(left), _SETTLED_AT_ONCE):
                self.ranker.tick()
                chunk = left[start : start + _SETTLED_AT_ONCE]
                for kind, order in screen(self.batch.take(chunk)).items():
                    self.orders[kind].below[:, :, chunk] |= order.below
                    self.orders[kind].tied[:, :, chunk] |= order.tied
            self._is_decided = self._decided()
            left = left[~self._is_decided[left]]
        self._is_final[columns] = True
        return True

    def _exactly(self, batch: Batch) -> Orders:
        rankings = []
        for column in range(len(batch)):
            self.ranker.tick()
            rankings.append(self.ranker.recall(batch.network(column)))
        return {kind: _stacked([r.order(kind) for r in rankings], batch.present(kind)) for kind in RANKED_KINDS}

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
