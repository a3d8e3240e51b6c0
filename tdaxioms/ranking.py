"""What an operator says about one network."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cmp_to_key
from itertools import combinations, pairwise
from typing import Any, Protocol, TypeVar

from tdaxioms.labels import Label
from tdaxioms_engine.arithmetic import Kind

T = TypeVar("T")


class Comparison(Enum):
    """How one node ranks against another. It is undecided if that could not be certified."""

    LESS = -1
    EQUAL = 0
    GREATER = 1
    UNDECIDED = None

    @classmethod
    def of(cls, x: Any, y: Any) -> Comparison:
        """The comparison of two numbers whose `<` is exact."""
        return cls.LESS if x < y else cls.GREATER if y < x else cls.EQUAL


class Score(Protocol):
    """A score that prints correctly and converts to sympy."""

    def to_sympy(self) -> Any: ...


@dataclass(frozen=True)
class Order:
    """A total preorder, some of whose comparisons may be undecided.

    `levels` numbers the tiers from 0, lowest first. For a pair in `undecided` they are only a guess.
    """

    levels: Mapping[Label, int]
    undecided: frozenset[frozenset[Label]] = frozenset()

    @classmethod
    def by_key(cls, keys: Mapping[Label, Any]) -> Order:
        """The order of exactly comparable keys."""
        levels = dict.fromkeys(keys, 0)
        ascending = sorted(keys, key=keys.__getitem__)
        for lower, node in pairwise(ascending):
            levels[node] = levels[lower] + (keys[lower] != keys[node])
        return cls(levels)

    @classmethod
    def by_comparing(cls, scores: Mapping[Label, T], compare: Callable[[T, T], Comparison]) -> Order:
        """The order of scores under a comparison that may be undecided."""
        answers = {(x, y): compare(scores[x], scores[y]).value for x, y in combinations(scores, 2)}

        def sign(x: Label, y: Label) -> int:
            return 0 if x == y else (answers[x, y] or 0) if (x, y) in answers else -(answers[y, x] or 0)

        key = cmp_to_key(sign)
        return cls.by_key({node: key(node) for node in scores}).doubting(lambda x, y: Comparison(answers[x, y]))

    def doubting(self, certified: Callable[[Label, Label], Comparison]) -> Order:
        """This order, undecided wherever `certified` does not confirm it."""
        pairs = combinations(self.levels, 2)
        doubts = frozenset(frozenset(pair) for pair in pairs if certified(*pair) is not self.compare(*pair))
        return replace(self, undecided=doubts)

    def doubted_by(self, other: Order) -> Order:
        """This order, also undecided wherever `other` is certain of something else."""
        pairs = combinations(self.levels, 2)
        clashes = (pair for pair in pairs if other.compare(*pair) not in (self.compare(*pair), Comparison.UNDECIDED))
        return replace(self, undecided=self.undecided.union(map(frozenset, clashes)))

    def compare(self, x: Label, y: Label) -> Comparison:
        if self.undecided and frozenset((x, y)) in self.undecided:
            return Comparison.UNDECIDED
        return Comparison.of(self.levels[x], self.levels[y])

    @property
    def tiers(self) -> list[list[Label]]:
        tiers: list[list[Label]] = [[] for _ in range(max(self.levels.values()) + 1)]
        for node, level in self.levels.items():
            tiers[level].append(node)
        return tiers


@dataclass(frozen=True)
class Ranking:
    """An order on sources and an order on facts, with the scores behind them if there are any."""

    source_order: Order
    fact_order: Order
    scores: Mapping[Label, Score] = field(default_factory=dict, compare=False, repr=False)
    in_floats: Ranking | None = None
    """For an operator that returned floats, their ranking at face value. It never decides a verdict."""
    obstacle: str = field(default="", compare=False)
    """What stopped such an operator from being run again in exact arithmetic."""

    @property
    def rounded(self) -> bool:
        return self.in_floats is not None

    @property
    def sources(self) -> list[list[Label]]:
        """Tiers of sources, least trustworthy first."""
        return self.source_order.tiers

    @property
    def facts(self) -> list[list[Label]]:
        """Tiers of facts, least believable first."""
        return self.fact_order.tiers

    @property
    def undecided(self) -> frozenset[frozenset[Label]]:
        """The pairs whose place in the tiers is not certified."""
        return self.source_order.undecided | self.fact_order.undecided

    def order(self, kind: Kind) -> Order:
        return self.source_order if kind is Kind.SOURCE else self.fact_order

    def at_face_value(self) -> Ranking:
        return self.in_floats or self

    @classmethod
    def unknown(cls, sources: Sequence[Label], facts: Sequence[Label]) -> Ranking:
        """The ranking in which every comparison is undecided."""
        flat = (Order(dict.fromkeys(nodes, 0)) for nodes in (sources, facts))
        source_order, fact_order = (order.doubting(lambda x, y: Comparison.UNDECIDED) for order in flat)
        return cls(source_order, fact_order)
