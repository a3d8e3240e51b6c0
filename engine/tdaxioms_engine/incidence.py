"""One large dataset as sparse matrices."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from tdaxioms_engine.arithmetic import Kind, Relation
from tdaxioms_engine.errors import InputError


class Incidence:
    """Claim i is that source `sources[i]` claims fact `facts[i]`, and fact f is about `object_of[f]`.

    Nodes are numbered from 0. `implications[g, f]`, from -1 to 1, is how far fact g implies its rival f.
    """

    def __init__(
        self,
        sources: ArrayLike,
        facts: ArrayLike,
        object_of: ArrayLike,
        source_count: int,
        implications: Mapping[tuple[int, int], float] | None = None,
    ) -> None:
        self.object_of = np.asarray(object_of)
        fact_count = len(self.object_of)
        self._claims = csr_array((np.ones(np.size(sources)), (sources, facts)), shape=(source_count, fact_count))
        self._claims.data[:] = 1  # A repeated claim is one claim.
        given = implications or {}
        for (g, f), weight in given.items():
            if g == f or self.object_of[g] != self.object_of[f] or not -1 <= weight <= 1:
                raise InputError(f"An implication is from -1 to 1 and between rivals, but {g} to {f} is {weight}.")
        implying, implied = np.array(list(given), np.intp).reshape(-1, 2).T
        weights = np.array(list(given.values()), float)
        self.implications = csr_array((weights, (implied, implying)), shape=(fact_count, fact_count))

    def count(self, kind: Kind) -> int:
        return 1 if kind is Kind.NETWORK else int(self._claims.shape[kind is Kind.FACT])

    def matrix(self, relation: Relation) -> csr_array:
        """For sums over a source's facts, or over a fact's sources."""
        return self._claims if relation is Relation.FACTS_OF_SOURCE else self._claimed_by

    @cached_property
    def objects(self) -> csr_array:
        """For sums over an object's facts."""
        return csr_array((np.ones(len(self.object_of)), (self.object_of, np.arange(len(self.object_of)))))

    def leading_facts(self, sizes: NDArray[np.float64]) -> NDArray[np.bool_]:
        """The facts that are larger than all their rivals."""
        is_top = sizes == row_maxima(self.objects, sizes[self.objects.indices])[self.object_of]
        return np.asarray(is_top & ((self.objects @ is_top)[self.object_of] == 1))

    @cached_property
    def _claimed_by(self) -> csr_array:
        return self._claims.T.tocsr()


def row_maxima(matrix: csr_array, entries: NDArray[np.float64]) -> NDArray[np.float64]:
    """The largest of `entries`, which line up with the matrix's own, in each row. It is -inf for an empty row."""
    maxima, is_filled = np.full(matrix.shape[0], -np.inf), np.diff(matrix.indptr) > 0
    maxima[is_filled] = np.maximum.reduceat(entries, matrix.indptr[:-1][is_filled])
    return maxima
