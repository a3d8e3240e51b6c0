"""A dataset's values as numbers."""

import csv
from fractions import Fraction

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.data_graph import DataGraph
from tdaxioms_engine.errors import InputError, unknown_name
from tdaxioms_engine.findings import Findings
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.summation import gridded
from tdaxioms_engine.vector import Vector

_NEARLY_HALF = 2.0**-23  # Shares are rounded, so this near to a half counts as one. A power of two adds exactly.


class Quantities:
    """Each is held as its offset from its object's median, so that equal numbers differ by exactly 0."""

    def __init__(self, graph: DataGraph, categories: str) -> None:
        self._graph, claims = graph, graph.claims
        is_numeric = claims.is_numeric & ~_is_category(claims.attributes, categories)[claims.object_of]
        if not is_numeric.any():
            example = claims.value_labels[int(np.isnan(claims.numbers).argmax())]
            raise InputError(f"No object has only numbers for values: one value is {example!r}. See --map-value.")
        self._is_numeric = is_numeric
        self.is_numeric = graph.vector(Kind.FACT, is_numeric.astype(float))
        self.is_mixed = not is_numeric.all()
        values = np.where(is_numeric, claims.numbers, 0)
        self._ascending = np.lexsort((values, claims.object_of))
        self._starts = np.flatnonzero(np.diff(claims.object_of, prepend=-1))
        self._sizes = np.diff(self._starts, append=len(values))
        shares = graph.support / graph.turnout
        self._centres = self._median(values, shares)
        self.offsets = graph.vector(Kind.FACT, values) - graph.vector(Kind.FACT, self._centres)
        mean = graph.sum_over_object(shares * self.offsets)
        self.deviations = graph.sum_over_object(shares * (self.offsets - mean) ** 2) ** Fraction(1, 2)

    def median(self, shares: Vector) -> Vector:
        """The offset that has at most half of its object's shares on either side, or the middle of all that do."""
        return self._graph.vector(Kind.FACT, self._median(self._graph.floats(self.offsets), shares))

    def findings(self, answer: Vector) -> Findings:
        graph, claims = self._graph, self._graph.claims
        offsets = graph.floats(answer)
        numbers = np.full(len(claims.object_labels), np.nan)
        numbers[claims.object_of[self._is_numeric]] = (self._centres + offsets)[self._is_numeric]
        is_claimed = self._is_numeric & (graph.floats(self.offsets) == offsets)  # Adding back may round.
        numbers[claims.object_of[is_claimed]] = claims.numbers[is_claimed]

        has_numbers = np.bincount(claims.object_of, ~np.isnan(claims.numbers))[claims.object_of] > 0
        strays = np.flatnonzero(has_numbers & np.isnan(claims.numbers))
        notes = [
            f"Objects taken as categories, as only some of their values are numbers: "
            f"{len(np.unique(claims.object_of[strays])):,}. One such value is {claims.value_labels[stray]!r}."
            for stray in strays[:1].tolist()
        ]
        return Findings(numbers=numbers, notes=tuple(notes))

    def _median(self, values: Floats, shares: Vector) -> Floats:
        """By fact. The facts of an object are adjacent, so sorting by object moves none to another's place."""
        weights = gridded(self._graph.floats(shares), len(self._starts), 0)[self._ascending]
        below = np.append(0, weights.cumsum())
        starts, ends = self._starts, self._starts + self._sizes
        half = (below[starts] + below[ends]) / 2
        places = np.searchsorted(below, half - _NEARLY_HALF), np.searchsorted(below, half + _NEARLY_HALF, "right")
        lowest, highest = (values[self._ascending[np.clip(place - 1, starts, ends - 1)]] for place in places)
        return np.asarray((lowest / 2 + highest / 2).repeat(self._sizes))


def _is_category(attributes: pl.Series, categories: str) -> NDArray[np.bool_]:
    [names] = csv.reader([" ".join(categories.splitlines())], skipinitialspace=True)
    for stranger in set(names).difference(attributes.unique() if names else ()):
        raise unknown_name("category", stranger, attributes.unique(maintain_order=True).head(1000))
    return attributes.is_in(names).to_numpy()
