"""A dataset, numbered and ready to run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import coo_array

from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.columns import (
    Codes,
    Positions,
    as_numbers,
    as_python,
    as_strings,
    column_of,
    labels_at,
    places_by_text,
)
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.incidence import Incidence

_KEPT = {"first": "the first", "last": "the last", "drop": "none", "keep": "all"}


class Several(frozenset[Any]):
    """The true values of an object that has more than one."""


def true_values(truth: Any) -> Collection[Any]:
    return truth if isinstance(truth, Several) else (truth,)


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
    implications: coo_array | None = None
    """For each fact, how far each rival implies it."""
    truths: Mapping[Any, Any] | None = None
    """The true values to measure results against, by object. No algorithm sees them."""
    known: Mapping[Any, Any] | None = None
    """The true values that algorithms may learn from."""
    is_wide: bool = False
    has_several: bool = False
    """Whether some source claims several values for one object."""
    intake: Intake = Intake()
    tidying: ReadOptions = field(default_factory=ReadOptions)
    """How its labels were cleaned, for truths that come later."""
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

    def fact(self, number: int) -> tuple[Any, Any]:
        """One of `facts`, without listing them all."""
        return self.objects[self.object_of[number]], self.value_labels[number]

    def facts_among(self, truths: Mapping[Any, Any]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """For each fact, whether its object has a truth among these, and whether the fact is true."""
        by_object = np.fromiter(map(truths.get, self.objects), object)
        is_judged = np.fromiter(map(truths.__contains__, self.objects), bool)[self.object_of]
        facts, is_true = np.flatnonzero(is_judged), np.zeros(len(is_judged), bool)
        values, true = np.fromiter(self.value_labels.gather(facts).to_list(), object), by_object[self.object_of[facts]]
        if Several in set(map(type, by_object)):
            is_true[facts] = [value in true_values(truth) for value, truth in zip(values, true, strict=True)]
        else:
            is_true[facts] = values == true
        return is_judged, is_true

    @cached_property
    def labels(self) -> Coded:
        """A number for each fact's value, which is the same across objects."""
        return Coded.of(self.value_labels)

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """Each fact's value as a number, or NaN. A code such as 007, or one too long for a float, is no number."""
        numbers = as_numbers(self.value_labels)
        is_code = as_strings(self.value_labels).str.contains(r"^\s*(0\d+|[+-]?\d{16,})\s*$").to_numpy()
        return np.where(np.isfinite(numbers) & ~is_code, numbers, np.nan)

    @cached_property
    def attributes(self) -> pl.Series:
        """The last part of each object's name, as text."""
        last = self.object_labels.get_columns()[-1]
        if last.dtype == pl.Object:
            last = column_of([about[-1] if isinstance(about, tuple) else about for about in last.to_list()])
        return as_strings(last)

    @cached_property
    def is_numeric(self) -> NDArray[np.bool_]:
        """For each fact, whether all the values of its object are numbers."""
        return np.asarray(np.bincount(self.object_of, np.isnan(self.numbers))[self.object_of] == 0)

    @cached_property
    def places_by_name(self) -> tuple[Positions, Positions]:
        """The place of each source, and of each fact, in the order of their labels as text."""
        objects = places_by_text(*self.object_labels.get_columns())
        return places_by_text(self.source_labels), places_by_text(pl.Series(objects[self.object_of]), self.value_labels)

    def source_frame(self, columns: Mapping[str, Any]) -> pl.DataFrame:
        return pl.DataFrame({"source": self.source_labels, **columns})

    def fact_frame(self, facts: Positions, columns: Mapping[str, Any]) -> pl.DataFrame:
        """The columns that name these facts' objects, their value, and the columns given."""
        columns = {"value": labels_at(self.value_labels, facts), **columns}
        objects = {
            f"object_{column.name}" if column.name in columns else column.name: column.gather(self.object_of[facts])
            for column in self.object_labels.get_columns()
        }
        return pl.DataFrame(objects | columns)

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
            len(self.object_labels),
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
        kept = _KEPT.get(self.tidying.on_conflict)
        counted = {
            "Missing values, which are no claims": self.intake.missing,
            "Rows skipped for having no source or no object": self.intake.unlabelled,
            "Repeated rows, each counted as one claim": self.intake.repeated,
            f"Cases of a source giving several values for one object, with {kept} kept": self.intake.conflicts,
        }
        return [*(f"{what}: {count:,}." for what, count in counted.items() if count), *self.notes]

    def __repr__(self) -> str:
        return "<Claims: {claims:,} claims, {sources:,} sources, {objects:,} objects>".format(**self.counts)
