"""A dataset, numbered and ready to run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.data.columns import Codes, as_python
from tdaxioms_engine.incidence import Incidence


@dataclass(frozen=True)
class Intake:
    """What became of the rows that were read."""

    missing: int = 0
    """Rows, or cells of a matrix or of wide records, with no value."""
    unlabelled: int = 0
    """Rows with no source or no object. Wholly blank rows are not counted."""
    repeated: int = 0
    conflicts: int = 0
    """Cases of one source giving several values for one object."""


@dataclass(frozen=True, eq=False, repr=False)
class Claims:
    """Labels, and the numbers that stand for them. `read_claims` makes one.

    Sources and objects are numbered in order of first appearance. A fact is an object with a value, and the
    facts of an object are adjacent. Claims are in order of their facts.
    """

    source_labels: pl.Series
    object_labels: pl.DataFrame
    value_labels: pl.Series  # by fact
    object_of: Codes  # by fact
    claim_sources: Codes
    claim_facts: Codes
    weights: NDArray[np.float64] | None = None
    implications: Mapping[tuple[int, int], float] = field(default_factory=dict)
    truths: Mapping[Any, Any] | None = None
    """The known true values, by object."""
    is_wide: bool = False
    intake: Intake = Intake()
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.claim_facts)

    @cached_property
    def sources(self) -> list[Any]:
        return self.source_labels.to_list()

    @cached_property
    def objects(self) -> list[Any]:
        """An object that several columns name is a tuple."""
        return as_python(self.object_labels)

    @cached_property
    def facts(self) -> list[tuple[Any, Any]]:
        """Pairs of an object and a value."""
        return list(
            zip(map(self.objects.__getitem__, self.object_of.tolist()), self.value_labels.to_list(), strict=True)
        )

    def triples(self) -> list[tuple[Any, Any, Any]]:
        """The claims as `(source, object, value)`."""
        pairs = zip(self.claim_sources.tolist(), self.claim_facts.tolist(), strict=True)
        return [(self.sources[source], *self.facts[fact]) for source, fact in pairs]

    @cached_property
    def incidence(self) -> Incidence:
        return Incidence(
            self.claim_sources,
            self.claim_facts,
            self.object_of,
            len(self.source_labels),
            self.implications,
            self.weights,
        )

    @cached_property
    def support(self) -> NDArray[np.intp]:
        """For each fact, how many sources claim it."""
        return np.bincount(self.claim_facts, minlength=len(self.object_of))

    @property
    def counts(self) -> dict[str, int]:
        sizes = {"claims": len(self), "sources": len(self.source_labels), "objects": len(self.object_labels)}
        return sizes | vars(self.intake)

    @property
    def report(self) -> list[str]:
        """Whatever was set aside in reading, in words."""
        counted = {
            "Missing values, which are no claims": self.intake.missing,
            "Rows skipped for having no source or no object": self.intake.unlabelled,
            "Repeated rows, each counted as one claim": self.intake.repeated,
            "Cases of a source giving several values for one object": self.intake.conflicts,
        }
        return [*(f"{what}: {count:,}." for what, count in counted.items() if count), *self.notes]

    def __repr__(self) -> str:
        return "<Claims: {claims:,} claims, {sources:,} sources, {objects:,} objects>".format(**self.counts)
