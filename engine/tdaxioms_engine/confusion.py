"""The sources' confusion matrices, holding just the entries that a dataset bears on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from tdaxioms_engine.cells import cells_of
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.columns import Positions, labels_at
from tdaxioms_engine.data_graph import LEAST_CHANCE, DataGraph
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.summation import gridded, sum_by


@dataclass(frozen=True, eq=False)
class Confusion:
    shares: Floats
    """By label, the chance that it is true of an object."""
    chances: Floats
    """By entry."""


class Entries:
    """An entry is a source, a true label and a label given."""

    def __init__(self, graph: DataGraph) -> None:
        self._claims = claims = graph.claims
        self.fact_labels, width = claims.labels.codes.astype(np.intp), len(claims.labels)
        given = self.fact_labels[claims.claim_facts]
        self._utterances = Coded.of_numbers(claims.claim_sources.astype(np.int64) * width + given)
        self._cells = cells = cells_of(claims, self._utterances)
        self._utterance, self._true, witness = cells.utterance, cells.true, self._utterances.first[cells.utterance]
        self._source, self._given = claims.claim_sources[witness], given[witness]
        self._rows = Coded.of_numbers(self._source.astype(np.int64) * width + self._true)

    def fitted(self, belief: Floats, smoothing: float, trust: float) -> Confusion:
        """The matrices and shares under which the data, with these beliefs and the imagined claims, is likeliest."""
        counts = np.maximum(self._cells.sum_by_entry(belief), LEAST_CHANCE)
        totals = sum_by(self._rows.codes, counts)[self._rows.codes]
        shares = np.maximum(np.bincount(self.fact_labels, gridded(belief, len(belief), 1)), LEAST_CHANCE)
        imagined = np.where(self._true == self._given, trust, (1 - trust) / max(len(shares) - 1, 1))
        chances = (counts + smoothing * imagined) / (np.maximum(totals, counts) + smoothing)
        return Confusion(shares / np.sort(shares).sum(), chances)

    def sum_by_fact(self, by_entry: Floats) -> Floats:
        """For each candidate, the sum over the claims about its object of their entries if it is true."""
        return self._cells.sum_by_fact(by_entry)

    def accuracies(self, confusion: Confusion) -> Floats:
        """For each source, the chance that it is right, among the labels that its objects may have."""
        shares, count = confusion.shares[self._true], len(self._claims.source_labels)
        right = sum_by(self._source, shares * confusion.chances * (self._true == self._given), count)
        whole = sum_by(self._source[self._rows.first], shares[self._rows.first], count)
        return right / np.maximum(whole, LEAST_CHANCE)

    def log_ratios(self, confusion: Confusion) -> Floats:
        """For each claim, the logarithm of how much likelier it is if it is true than if it is not."""
        is_right = self._true == self._given
        shares = confusion.shares[self._true] * ~is_right
        if_true, if_false, false = (
            np.maximum(sum_by(self._utterance, terms), LEAST_CHANCE)
            for terms in (confusion.chances * is_right, confusion.chances * shares, shares)
        )
        return np.asarray(np.log(if_true * false / if_false)[self._utterances.codes])

    def tables(self, confusion: Confusion) -> dict[str, Any]:
        def named(labels: Positions) -> pl.Series:
            return labels_at(self._claims.value_labels, self._claims.labels.first[labels])

        order = np.lexsort((self._given, self._true, self._source))
        matrices = {
            "source": self._claims.source_labels.gather(self._source[order]),
            "truth": named(self._true[order]),
            "value": named(self._given[order]),
            "chance": confusion.chances[order],
        }
        shares = {"value": named(np.arange(len(confusion.shares))), "share": confusion.shares}
        return {"confusion": pl.DataFrame(matrices), "shares": pl.DataFrame(shares)}
