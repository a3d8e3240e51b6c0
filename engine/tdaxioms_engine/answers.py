"""A run's answer for each object: its most believed values, or all that it accepts, or none, or a number."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.columns import column_of, is_text
from tdaxioms_engine.findings import Findings
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.winners import Winners


@dataclass(frozen=True, eq=False)
class Answers:
    """A row for each answer, in the order of the objects. An object with no answer has a row too."""

    rows: Winners
    is_value: NDArray[np.bool_]
    """Whether the answer is the row's fact. If not, the fact just stands for its object."""
    numbers: Floats
    """The row's answer if that is a number of its own, and otherwise NaN."""

    @classmethod
    def of(cls, claims: Claims, shown: NDArray[np.intp], leaders: Winners, findings: Findings) -> "Answers":
        """For the objects of the facts `shown`, whose most believed are the `leaders`."""
        object_of = claims.object_of
        if findings.accepted is None and findings.numbers is None:
            return cls(leaders, np.ones(len(leaders.facts), bool), np.full(len(leaders.facts), np.nan))
        numbers = np.full(len(claims.object_labels), np.nan) if findings.numbers is None else findings.numbers
        tied, margins = np.zeros(len(object_of), np.intp), np.full(len(object_of), np.nan)
        if findings.allows_several:
            tied[shown] = 1
        else:
            tied[leaders.facts], margins[leaders.facts] = leaders.tied, leaders.margins
        tied *= np.isnan(numbers)[object_of] if findings.accepted is None else findings.accepted
        is_first = np.zeros(len(object_of), bool)
        is_first[shown] = np.diff(object_of[shown], prepend=-1) != 0
        facts = np.flatnonzero((tied > 0) | (is_first & (np.bincount(object_of, tied) == 0)[object_of]))
        is_value, numbers = tied[facts] > 0, numbers[object_of[facts]]
        rows = Winners(facts, tied[facts] + ~np.isnan(numbers), np.where(is_value, margins[facts], np.nan))
        return cls(rows, is_value, numbers)

    def by_object(self, claims: Claims) -> dict[Any, list[Any]]:
        found: dict[Any, list[Any]] = {}
        objects, facts = claims.objects, self.rows.facts
        for about, value in zip(claims.object_of[facts].tolist(), self.values(claims), strict=True):
            answers = found.setdefault(objects[about], [])
            if value is not None:
                answers.append(value)
        return found

    def mended(self, frame: pl.DataFrame, claims: Claims) -> pl.DataFrame:
        """The frame of the rows' facts, with the answer in place of each that only stands for its object."""
        if self.is_value.all():
            return frame
        others = np.flatnonzero(~self.is_value)
        blanked = [frame[name].clone().scatter(others, None) for name in ("belief", "support")]
        values, is_mixed = self.values(claims), self.is_value.any() and not np.isnan(self.numbers).all()
        values = list(map(str, values)) if is_mixed and is_text(claims.value_labels) else values
        return frame.with_columns(column_of(values, "value"), *blanked)

    def values(self, claims: Claims) -> list[Any]:
        """Each row's answer, or None."""
        values = claims.value_labels.gather(self.rows.facts).to_list()
        for row in np.flatnonzero(~self.is_value).tolist():
            values[row] = None if np.isnan(self.numbers[row]) else float(self.numbers[row])
        return values
