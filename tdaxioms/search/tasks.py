"""What a worker does. Every call of the operator happens here, and each task depends on its arguments alone."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from time import monotonic

import numpy as np

from tdaxioms.errors import TdaxiomsError
from tdaxioms.logic.axiom import UniversalAxiom, Witness
from tdaxioms.search.clock import Clock, OutOfTimeError, Overrun, alarm
from tdaxioms.search.finders import finder_for
from tdaxioms.search.finders.base import CounterexampleFinder, Finder, Findings
from tdaxioms.search.finders.join import Clash
from tdaxioms.search.finders.keyed import KeyedFinder
from tdaxioms.search.ranker import Floats, RankedBatch, Ranker
from tdaxioms.search.shards import Job, Position, Shard
from tdaxioms.search.shrinking import smaller
from tdaxioms.verdicts.fingerprints import answers_digest


@dataclass(frozen=True)
class Ask:
    """Examine from `start` for one axiom, for at most these seconds, and stop once past this many networks."""

    axiom: int
    start: Position
    seconds: float
    networks: float
    wants_floats: bool


@dataclass(frozen=True)
class Step:
    """What one batch showed, and the position after it. The step that ends a shard has no batch."""

    end: Position
    findings: Findings | None = None
    in_floats: Findings | None = None
    climbed: int = 0
    floats: Floats = field(default_factory=Floats)

    @property
    def examined(self) -> int:
        return len(self.findings.undecided) if self.findings else 0


@dataclass
class Report:
    """The answer to an `Ask`. An error counts only if the search gets that far, so it is returned and not raised."""

    ask: Ask
    steps: list[Step] = field(default_factory=list)
    seconds: float = 0
    networks: int = 0
    stop: OutOfTimeError | Overrun | TdaxiomsError | None = None

    @property
    def is_over(self) -> bool:
        last = self.steps[-1].findings if self.steps else None
        return bool(self.stop or self.networks >= self.ask.networks or (last and last.witness))


class Worker:
    """Only in a process of its own may it have an alarm, which can leave a library's state broken."""

    def __init__(self, job: Job, *, has_alarm: bool = False) -> None:
        self._alarm = alarm if has_alarm else nullcontext
        self.job = job
        self._clock = Clock()
        self._ranker = Ranker(job.operator, self._clock.tick, refuses_large=False)

    def survey(self, shards: Sequence[Shard], asks: Sequence[Ask], seconds: float) -> list[Report]:
        """Each batch is made and ranked once, for all the axioms that want it."""
        reports, end = list(map(Report, asks)), monotonic() + seconds
        try:
            with self._alarm(seconds):
                for shard in shards:
                    self._survey(shard, [report for report in reports if report.ask.start < shard.end], end)
        except (OutOfTimeError, Overrun, TdaxiomsError) as stop:
            for report in reports:
                report.stop = report.stop if report.is_over else stop
        return reports

    def fingerprint(self, seconds: float) -> str:
        with self._alarm(seconds):
            return answers_digest(self._ranker.recall)

    def resolve(
        self, axiom: int, clashes: Sequence[Clash], in_floats: bool, seconds: float
    ) -> tuple[Witness | None, list[int]]:
        finder = self._finder(axiom, self._ranker.trusting_floats() if in_floats else self._ranker)
        assert isinstance(finder, KeyedFinder)
        self._clock.deadline = monotonic() + seconds
        with self._alarm(seconds):
            return finder.resolve(clashes)

    def shrink(self, place: int, witness: Witness, seconds: float) -> tuple[Witness, bool]:
        """A counterexample no larger, and whether it is locally smallest. If time runs out, progress is kept."""
        axiom, finder = self.job.axioms[place], self._finder(place, self._ranker)
        assert isinstance(axiom, UniversalAxiom)
        assert isinstance(finder, CounterexampleFinder)
        self._clock.deadline = monotonic() + seconds
        networks = start = axiom.searched(witness)
        is_smallest = False
        with self._alarm(seconds):
            with suppress(OutOfTimeError):
                while (cut := smaller(networks, self.job.scope)) and (found := finder.first_violating(cut)):
                    networks = found
                is_smallest = True
            shrunk = witness if networks is start else finder.certify(networks)
        return shrunk or witness, is_smallest and shrunk is not None

    def _survey(self, shard: Shard, reports: list[Report], end: float) -> None:
        batches = shard.batches(self.job, self.job.axioms[reports[0].ask.axiom], self._clock.tick)
        here = shard.start
        while reports := [report for report in reports if not report.is_over]:
            started = monotonic()
            self._clock.deadline = min(end, started + sum(report.ask.seconds - report.seconds for report in reports))
            self._clock.tick()
            batch, climbed = next(batches, (None, 0))
            if batch is None:
                for report in reports:
                    report.steps.append(Step(shard.end))
                return
            due = [report for report in reports if report.ask.start <= here]
            here = here._replace(batch=here.batch + 1)
            views = self._ranker.apart().screen(batch).views(len(due)) if due else []
            for report in due:
                report.seconds += (monotonic() - started) / len(due)
            for report, ranked in zip(due, views, strict=True):
                self._examine(report, ranked, Step(here, climbed=climbed), end)

    def _examine(self, report: Report, ranked: RankedBatch, step: Step, end: float) -> None:
        started, place, ranker = monotonic(), report.ask.axiom, ranked.ranker
        self._clock.deadline = min(end, started + report.ask.seconds - report.seconds)
        try:
            self._clock.tick()
            findings, in_floats = self._findings(place, ranked), None
            floats = Floats(ranker.floats.used, ranker.floats.obstacle)
            if floats.used and report.ask.wants_floats and not findings.witness:
                in_floats = self._findings(place, ranker.trusting_floats().screen(ranked.batch))
            report.steps.append(Step(step.end, findings, in_floats, step.climbed, floats))
            report.networks += len(ranked.batch) + step.climbed
        except (OutOfTimeError, TdaxiomsError) as stop:
            report.stop = stop
        finally:
            report.seconds += monotonic() - started

    def _findings(self, place: int, ranked: RankedBatch) -> Findings:
        if not len(ranked.batch):
            return Findings(None, np.zeros(0, bool), np.zeros(0, bool))
        return self._finder(place, ranked.ranker).examine(ranked)

    def _finder(self, place: int, ranker: Ranker) -> Finder:
        return finder_for(self.job.axioms[place], ranker, self.job.scope)
