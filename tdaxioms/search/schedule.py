"""Sharing one search, and its budget, among axioms."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from time import monotonic

import numpy as np

from tdaxioms.batch import Batch
from tdaxioms.logic.axiom import Axiom
from tdaxioms.operators.base import Operator
from tdaxioms.search import enumeration
from tdaxioms.search.clock import Clock, OutOfTimeError
from tdaxioms.search.inquiry import Inquiry
from tdaxioms.search.plan import Plan, Strategy
from tdaxioms.search.ranker import RankedBatch, Ranker
from tdaxioms.verdicts.scope import Scope

# The default strategy, in fractions of each axiom's allowance. It sweeps until a size ends past the first
# mark (or at the latest until the second), samples for a while, and sweeps on with the rest.
_FIRST_SWEEP, _FIRST_SWEEP_AT_MOST, _SAMPLING = 0.1, 0.6, 0.3


class Search:
    """Each batch is enumerated and ranked once, for all the axioms that still want it."""

    def __init__(
        self, operator: Operator, axioms: Sequence[Axiom], scope: Scope, plan: Plan, progress: Callable[[float], None]
    ) -> None:
        self._clock = Clock()
        self._ranker = Ranker(operator, self._clock.tick)
        self._scope = scope
        self._plan = plan
        self._progress = progress
        self._end = inf
        self.inquiries = [Inquiry(axiom, self._ranker, scope) for axiom in axioms]

    def run(self) -> None:
        # Once glibc has freed one large block it keeps smaller ones for reuse. Otherwise it returns each
        # temporary array to the system, and page faults take a quarter of the time.
        np.empty(30_000_000, np.uint8)
        # Loading the compiled loops, and on the first run compiling them, is not the search's time.
        first = next(enumeration.of_shape(1, [1]))
        self._ranker.rank(first.network(0))
        self._ranker.screen(first)
        self._end = monotonic() + self._plan.budget
        if self._plan.strategy is Strategy.RANDOM:
            self._sample(dict.fromkeys(self.inquiries, 1.0))
            return
        if self._plan.strategy is None:
            self._sweep(_FIRST_SWEEP, _FIRST_SWEEP_AT_MOST)
            self._sample({inquiry: min(self._used(inquiry) + _SAMPLING, 1) for inquiry in self.inquiries})
        self._sweep(1, 1)

    def _sweep(self, start_until: float, finish_until: float) -> None:
        at_once = enumeration.BATCH_SIZE if self._ranker.operator.is_symmetric else 256
        keen = self.inquiries
        while keen := [inquiry for inquiry in keen if inquiry.wants_sweep and self._used(inquiry) < start_until]:
            size = min(inquiry.next_size for inquiry in keen)
            due = dict.fromkeys((inquiry for inquiry in keen if inquiry.next_size == size), finish_until)
            finished = self._feed(enumeration.of_size(size, self._scope, at_once, self._clock.tick), due, size)
            for inquiry in finished:
                inquiry.effort.exhausted_size = size
            keen = [inquiry for inquiry in keen if inquiry in finished or inquiry not in due]

    def _sample(self, until: dict[Inquiry, float]) -> None:
        if until := {inquiry: mark for inquiry, mark in until.items() if inquiry.wants_samples}:
            from tdaxioms.search.sampling import random_batches

            at_once = 512 if self._ranker.operator.is_symmetric else 12
            self._feed(random_batches(self._scope, self._plan.seed, at_once), until, None)

    def _feed(self, batches: Iterator[Batch], until: dict[Inquiry, float], size: int | None) -> list[Inquiry]:
        """Give each inquiry batches until it has used its mark. Returns those that saw every batch."""
        active = list(until)
        with suppress(OutOfTimeError):
            while active:
                started, self._clock.deadline = monotonic(), self._end
                if (batch := next(batches, None)) is None:
                    return active
                ranked = self._ranker.screen(batch)
                for inquiry in active:
                    inquiry.seconds += (monotonic() - started) / len(active)
                active = [inquiry for inquiry in active if self._examine(inquiry, ranked, until[inquiry], size)]
                self._progress(self._done())
        return []

    def _examine(self, inquiry: Inquiry, ranked: RankedBatch, until: float, size: int | None) -> bool:
        """Returns whether the inquiry took the whole batch and wants more."""
        if self._used(inquiry) >= until:
            return False
        started = monotonic()
        self._clock.deadline = min(self._end, started + until * self._allowance() - inquiry.seconds)
        try:
            if inquiry.examine(ranked, size):
                self._clock.deadline = self._end
                inquiry.shrink()
                return False
        except OutOfTimeError:
            return False
        finally:
            inquiry.seconds += monotonic() - started
        return inquiry.wants_sweep if size else inquiry.wants_samples

    def _unfinished(self) -> list[Inquiry]:
        if self._plan.strategy is Strategy.RANDOM:
            return [inquiry for inquiry in self.inquiries if inquiry.wants_samples]
        return [inquiry for inquiry in self.inquiries if inquiry.wants_sweep or inquiry.wants_samples]

    def _allowance(self) -> float:
        """An equal share of the seconds that settled axioms have left to the others."""
        unfinished = self._unfinished()
        return max(self._end - monotonic() + sum(i.seconds for i in unfinished), 1e-9) / max(len(unfinished), 1)

    def _used(self, inquiry: Inquiry) -> float:
        return max(inquiry.seconds / self._allowance(), inquiry.effort.examined / self._plan.limit)

    def _done(self) -> float:
        by_time = 1 - (self._end - monotonic()) / self._plan.budget if self._plan.budget < inf else 0
        return min(1, max(by_time, min((i.effort.examined / self._plan.limit for i in self._unfinished()), default=1)))
