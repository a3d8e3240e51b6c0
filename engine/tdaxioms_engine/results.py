"""What an algorithm found in a dataset. Mappings and frames are built when first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.answers import Answers
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.truths import truth_rows, with_truths
from tdaxioms_engine.errors import InputError
from tdaxioms_engine.evaluation import (
    Accuracy,
    Difference,
    Errors,
    Retrieval,
    accuracy,
    difference,
    errors,
    mean_metric,
    retrieval,
)
from tdaxioms_engine.findings import Findings
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.records import records
from tdaxioms_engine.running import FloatScores, shown
from tdaxioms_engine.winners import Winners, find_winners


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The result of one algorithm on one dataset."""

    algorithm: str
    parameters: Mapping[str, Any]
    claims: Claims
    scores: FloatScores
    seconds: float
    peak_memory: int
    """The most bytes that the run held at once, beyond the dataset."""
    findings: Findings = field(default_factory=Findings)
    choice: str = ""
    """If no algorithm was named, why this one was picked."""
    _sources: NDArray[np.bool_] | None = field(default=None, kw_only=True)
    _objects: NDArray[np.bool_] | None = field(default=None, kw_only=True)

    @property
    def rounds(self) -> int:
        return len(self.distances)

    @property
    def stopped(self) -> str:
        """Why: "rounds" were fixed, it "converged", it reached its "cap" first, or the rule is "direct"."""
        return self.scores.stopped

    @property
    def distances(self) -> tuple[float, ...]:
        """How far trust moved in each round."""
        return self.scores.distances

    @property
    def notes(self) -> list[str]:
        """What a user should know before relying on the result."""
        notes = list(self.findings.notes)
        if self.stopped == "cap":
            notes.append(f"It had not converged when it reached its cap of {self.rounds} rounds.")
        if self.scores.trust.overflows or self.scores.belief.overflows:
            notes.append("Scores too large for a float are shown divided by a common power of two.")
        if not self.scores.belief.mantissa.any():
            notes.append("Every belief is 0, so all the values of each object tie.")
        if hidden := np.count_nonzero((self._answers.rows.margins == 0) & (self._answers.rows.tied == 1)):
            notes.append(
                f"Objects whose best two beliefs round to the same float: {hidden:,}. "
                "They show a margin of 0, and are no ties: the winner is chosen before that rounding."
            )
        return notes

    @property
    def estimates(self) -> dict[str, Any]:
        """What else the algorithm estimated, by name: a number, or a polars frame."""
        return dict(self.findings.estimates)

    @cached_property
    def trust(self) -> dict[Any, float]:
        """By source."""
        return dict(zip(self.trust_frame["source"].to_list(), self.trust_frame["trust"].to_list(), strict=True))

    @cached_property
    def belief(self) -> dict[Any, dict[Any, float]]:
        """By object, then by value."""
        belief: dict[Any, dict[Any, float]] = {}
        for fact, score in zip(self._facts.tolist(), self._belief[self._facts].tolist(), strict=True):
            about, value = self.claims.facts[fact]
            belief.setdefault(about, {})[value] = score
        return belief

    @cached_property
    def winners(self) -> dict[Any, list[Any]]:
        """For each object with a claim, its most believed values. There are several if they tie.

        A method may instead give every value that it accepts, or none, or a number that nobody claims.
        """
        return self._answers.by_object(self.claims)

    @cached_property
    def trust_frame(self) -> pl.DataFrame:
        """A polars frame with the columns source and trust."""
        kept = np.arange(len(self.claims.source_labels))[slice(None) if self._sources is None else self._sources]
        return pl.DataFrame({"source": self.claims.source_labels.gather(kept), "trust": shown(self.scores.trust)[kept]})

    @cached_property
    def belief_frame(self) -> pl.DataFrame:
        """A row for each value: the object's columns, value, belief, and support in sources."""
        return self._frame(self._facts)

    @cached_property
    def winners_frame(self) -> pl.DataFrame:
        """`belief_frame` for the winners, with how many are `tied` and the `margin` over the next value."""
        found = self._answers.rows
        frame = self._frame(found.facts, margin=pl.Series(found.margins, nan_to_null=True), tied=found.tied)
        return self._answers.mended(frame, self.claims)

    @cached_property
    def records_frame(self) -> pl.DataFrame:
        """For wide records, one merged record for each id. A tied cell is empty, and listed in the last column."""
        if not self.claims.is_wide:
            raise InputError('Only data that was read with layout="wide" has records.')
        return records(self.claims, self._answers)

    @cached_property
    def statistics(self) -> dict[str, dict[str, float]]:
        """The mean, standard deviation, minimum and maximum of trust and of belief."""

        def summary(values: Floats) -> dict[str, float]:
            scale = float(np.abs(values).max(initial=0)) or 1.0  # Squares may overflow.
            measures: dict[str, Any] = {"mean": np.mean, "std": np.std, "min": np.min, "max": np.max}
            return {name: float(f(np.sort(values) / scale)) * scale for name, f in measures.items() if len(values)}

        return {"trust": summary(self.trust_frame["trust"].to_numpy()), "belief": summary(self._belief[self._facts])}

    def filter(self, *, sources: Iterable[Any] | None = None, objects: Iterable[Any] | None = None) -> Run:
        """The same result, showing only these sources' trust and these objects' values."""
        return replace(
            self,
            _sources=_chosen("source", self.claims.sources, sources, self._sources),
            _objects=_chosen("object", self.claims.objects, objects, self._objects),
        )

    @cached_property
    def is_measurable(self) -> bool:
        """Whether the claims were read with a truth for some object that has a value here."""
        truths, objects = self.claims.truths, self.claims.object_of[self._facts]
        return truths is not None and any(self.claims.objects[about] in truths for about in objects)

    def accuracy(self, truths: Any = None) -> Accuracy:
        """Against `truths`, in any form that `read_claims` takes. By default, those read with the claims."""
        return self._own_accuracy if truths is None else self._accuracy(truths)

    def retrieval(self, truths: Any = None) -> Retrieval:
        """The precision and recall of the winners."""
        return retrieval(self.winners, self._truths(truths), allows_several=self.findings.allows_several)

    def errors(self, truths: Any = None) -> Errors | None:
        """How far the winners are from the truths that are numbers, or None if none are."""
        return errors(self.winners, self._truths(truths))

    def evaluate(self, metric: Callable[[Any, Any], float], truths: Any = None) -> float:
        """The mean of `metric(winner, truth)` over the objects that accuracy counts. Tied winners share an object."""
        return mean_metric(self.winners, self._truths(truths), metric)

    def __sub__(self, earlier: Run) -> Difference:
        """What changed from `earlier` to this result."""
        return difference(earlier, self)

    def __repr__(self) -> str:
        return f"<Run {self.algorithm}: {self.rounds} rounds ({self.stopped}), {len(self.claims):,} claims>"

    def _repr_html_(self) -> str:
        lines = [repr(self).strip("<>"), *filter(None, [self.choice]), *self.claims.report, *self.notes]
        return "".join(f"<p>{escape(line)}</p>" for line in lines) + self.winners_frame._repr_html_()

    @cached_property
    def _belief(self) -> Floats:
        return shown(self.scores.belief)

    @cached_property
    def _facts(self) -> NDArray[np.intp]:
        object_of = self.claims.object_of
        return np.arange(len(object_of)) if self._objects is None else np.flatnonzero(self._objects[object_of])

    @cached_property
    def _winners(self) -> Winners:
        kept = slice(None) if self._objects is None else self._facts
        found = find_winners(self.claims.object_of[kept], self.scores.belief_key[kept], self._belief[kept])
        return replace(found, facts=self._facts[found.facts])

    @cached_property
    def _answers(self) -> Answers:
        return Answers.of(self.claims, self._facts, self._winners, self.findings)

    @cached_property
    def _own_accuracy(self) -> Accuracy:
        """A report asks several times, and each would run Voting again."""
        return self._accuracy(None)

    def _accuracy(self, truths: Any) -> Accuracy:
        return accuracy(self.claims, self._facts, self._winners, self._truths(truths))

    def _frame(self, facts: NDArray[np.intp], **more: Any) -> pl.DataFrame:
        return self.claims.fact_frame(
            facts, {"belief": self._belief[facts], "support": self.claims.support[facts]} | more
        )

    def _truths(self, truths: Any) -> Mapping[Any, Any]:
        options = replace(self.claims.tidying, on_conflict="keep" if self.findings.allows_several else "error")
        claims = self.claims if truths is None else with_truths(self.claims, truth_rows(truths, options), options)
        if claims.truths is None:
            raise InputError("No true values are known. Give them to read_claims as `truths`, or with --truth.")
        return claims.truths


def _chosen(
    kind: str, labels: list[Any], wanted: Iterable[Any] | None, before: NDArray[np.bool_] | None
) -> NDArray[np.bool_] | None:
    if wanted is None:
        return before
    chosen = {wanted} if isinstance(wanted, str) or not isinstance(wanted, Iterable) else set(wanted)
    for stranger in chosen.difference(labels):
        raise InputError(f"The data has no {kind} {stranger!r}. One that it has is {labels[0]!r}.")
    return np.asarray(np.array([label in chosen for label in labels]) & (True if before is None else before))
