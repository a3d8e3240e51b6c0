"""What every arithmetic on a batch has in common: its relations, as flags."""

from functools import cache, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch, Flags, compose
from tdaxioms_engine.arithmetic import Arithmetic, Kind, Relation

T = TypeVar("T")


class OnBatch(Arithmetic[T]):
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._edges = cache(partial(edges, batch))
        self._degrees: dict[Relation, int] = {}

    def degree(self, relation: Relation) -> int:
        if relation not in self._degrees:
            self._degrees[relation] = int(self._edges(relation).sum(axis=1, dtype=np.uint8).max())
        return self._degrees[relation]


class OnArrays(OnBatch[NDArray[Any]]):
    """For numbers that fill one array, by node and network, and that NumPy's own operations suit."""

    def scale_to_max(self, x: NDArray[Any], kind: Kind) -> NDArray[Any]:
        return self.divide(x, self.maximum(np.abs(x), kind))

    def add(self, x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(x + y)

    def negate(self, x: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(-x)

    def multiply(self, x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(x * y)


def edges(batch: Batch, relation: Relation) -> Flags:
    """For each `to` node and each `over` node of each network, whether the first sums the second."""
    return np.ascontiguousarray(_edges(batch, relation))


def _edges(batch: Batch, relation: Relation) -> Flags:
    match relation:
        case Relation.FACTS_OF_SOURCE:
            return batch.claims
        case Relation.SOURCES_OF_FACT:
            return batch.claimed_by
        case Relation.RIVALS_OF_FACT:
            return batch.rivals
        case Relation.SOURCE_OF_CLAIM | Relation.FACT_OF_CLAIM:
            return batch.listed(Kind.CLAIM).ends[relation.over is Kind.FACT]
        case Relation.CLAIMS_OF_SOURCE | Relation.CLAIMS_OF_FACT:
            return batch.listed(Kind.CLAIM).ends[relation.to is Kind.FACT].swapaxes(0, 1)
        case Relation.RIVALRIES_OF_FACT:
            return batch.listed(Kind.RIVALRY).ends[0].swapaxes(0, 1)
        case Relation.FACTS_OF_PAIR | Relation.OBJECTS_OF_PAIR:
            links = batch.claims if relation.over is Kind.FACT else compose(batch.claims, batch.about.swapaxes(0, 1))
            first, second = (compose(end, links) for end in batch.listed(Kind.PAIR).ends)
            return first & second
        case Relation.PAIRS_OF_CLAIM:
            sources, facts = batch.listed(Kind.CLAIM).ends
            first, second = (end.swapaxes(0, 1) for end in batch.listed(Kind.PAIR).ends)
            return compose(sources, first) & compose(compose(facts, batch.claimed_by), second)
    return batch.listed(relation.to).ends[relation.place]
