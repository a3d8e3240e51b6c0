"""One large dataset as sparse matrices."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array

from tdaxioms_engine.arithmetic import Kind, Relation
from tdaxioms_engine.errors import InputError

Floats: TypeAlias = NDArray[np.float64]


class Incidence:
    """Claim i is that source `sources[i]` claims fact `facts[i]`, and fact f is about `object_of[f]`.

    Nodes are numbered from 0, and no claim is repeated. `implications[g, f]`, from -1 to 1, is how far fact
    g implies its rival f.
    """

    def __init__(
        self,
        sources: ArrayLike,
        facts: ArrayLike,
        object_of: ArrayLike,
        source_count: int,
        implications: Mapping[tuple[int, int], float] | None = None,
        weights: Floats | None = None,
    ) -> None:
        self.object_of = np.asarray(object_of)
        self.is_weighted = weights is not None
        self._counts = {Kind.SOURCE: source_count, Kind.FACT: len(self.object_of), Kind.NETWORK: 1}
        self._claimed_by = _matrix(facts, sources, weights, (len(self.object_of), source_count))
        self._claims = self._claimed_by.T
        self._given = implications or {}
        for (g, f), weight in self._given.items():
            if g == f or self.object_of[g] != self.object_of[f] or not -1 <= weight <= 1:
                raise InputError(f"An implication is from -1 to 1 and between rivals, but {g} to {f} is {weight}.")

    def count(self, kind: Kind) -> int:
        return self._counts[kind]

    def matrix(self, relation: Relation) -> coo_array:
        """For sums over a source's facts, or over a fact's sources."""
        return self._claims if relation is Relation.FACTS_OF_SOURCE else self._claimed_by

    @cached_property
    def most_terms(self) -> dict[Relation, int]:
        """The length of the longest sum of each kind."""
        return {
            Relation.FACTS_OF_SOURCE: int(np.bincount(self._claimed_by.col).max()),
            Relation.SOURCES_OF_FACT: int(np.bincount(self._claimed_by.row).max()),
            Relation.RIVALS_OF_FACT: int(np.bincount(self.object_of).max()),
        }

    @cached_property
    def objects(self) -> coo_array:
        """For sums over an object's facts."""
        facts = len(self.object_of)
        return _matrix(self.object_of, np.arange(facts, dtype=np.int32), None, (self.object_of.max() + 1, facts))

    @cached_property
    def implications(self) -> coo_array | None:
        if not self._given:
            return None
        implying, implied = np.array(list(self._given)).T
        return _matrix(implied, implying, np.array(list(self._given.values())), (len(self.object_of),) * 2)


def _matrix(rows: ArrayLike, columns: ArrayLike, entries: Floats | None, shape: tuple[int, ...]) -> coo_array:
    """As plain lists of entries. Most rows hold two or three, and for those CSR products are three times slower."""
    return coo_array((np.ones(np.size(rows)) if entries is None else entries, (rows, columns)), shape=shape)


def product(matrix: coo_array, vector: NDArray[Any]) -> Floats:
    return np.atleast_1d(matrix @ vector)
