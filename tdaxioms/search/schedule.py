"""Running a search: tasks go out to any number of workers, and their reports are taken in order."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from tdaxioms.errors import InputError, OperatorError
from tdaxioms.naming import is_users
from tdaxioms.search.allowance import Allowance
from tdaxioms.search.checkpoint import Checkpoint
from tdaxioms.search.clock import GRACE, OutOfTimeError, Overrun
from tdaxioms.search.feed import Feed
from tdaxioms.search.inquiry import Inquiry
from tdaxioms.search.plan import Phase, Plan, Strategy
from tdaxioms.search.reach import networks_to_sweep
from tdaxioms.search.shards import Job, Shard
from tdaxioms.search.tasks import Ask, Report, Worker
from tdaxioms.search.warming import warm_up
from tdaxioms.search.workers import Processes, Workers

_AHEAD = 8  # tasks for each worker, whose reports may wait for an earlier one
_MOST_LOSSES = 3
_PATIENCE = 2 * GRACE  # after the budget, for the workers' own alarms to go off
_GLANCE = 0.25  # seconds between reports of progress


class _Sent(NamedTuple):
    shards: list[Shard]
    asks: list[Ask]
    future: Future[list[Report]]


class Search:
    _workers: Workers
    _allowance: Allowance

    def __init__(self, job: Job, plan: Plan, progress: Callable[[float], None]) -> None:
        self.inquiries = [Inquiry(job, place) for place in range(len(job.axioms))]
        self._job = job
        self._plan = plan
        self._progress = progress
        self._checkpoint = Checkpoint(job, plan, self.inquiries)
        self._losses = 0

    def run(self) -> None:
        with closing(self._connect()) as self._workers:
            self._total = networks_to_sweep(self._job, self._plan, self._workers.count)
            warm_up(self._job.operators, self._job.axioms)
            self._allowance = Allowance(self._plan, self.inquiries, self._workers.count)
            try:
                with suppress(OutOfTimeError):
                    self._resume()
                    for phase in self._plan.phases:
                        self._run(phase)
            except CancelledError:
                self._checkpoint.save()
                advice = "The checkpoint has" if self._plan.checkpoint else "A checkpoint would have kept"
                raise InputError(f"Lost the scheduler at {self._plan.scheduler}. {advice} the progress made.") from None
        if self._plan.scheduler:
            self._replay_here()
        self._checkpoint.save()

    def _resume(self) -> None:
        fingerprint = None
        if self._plan.checkpoint and is_users(self._job.operator.id):
            try:
                fingerprint = self._call(Worker.fingerprint)
            except (OutOfTimeError, Overrun):
                raise OperatorError(f"Operator {self._job.operator.id} did not answer within the budget.") from None
        self._checkpoint.open(fingerprint)
        for inquiry in self.inquiries:
            self._shrink(inquiry)

    def _replay_here(self) -> None:
        operator = self._job.operator
        for inquiry in self.inquiries:
            if inquiry.witness and not inquiry.axiom.confirms(operator.rank, inquiry.witness):
                raise OperatorError(
                    f"The cluster's witness for {inquiry.axiom.id} does not replay here. "
                    f"Its workers need the same libraries for {operator.id}."
                )

    def _connect(self) -> Workers:
        if self._plan.scheduler is None:
            return Processes(self._job, self._plan.jobs, is_guarded=self._plan.is_guarded)
        from tdaxioms.search.cluster import Cluster

        return Cluster(self._job, self._plan.scheduler, self._plan.jobs)

    def _run(self, phase: Phase) -> None:
        if phase.strategy is Strategy.RANDOM and any(inquiry.could_use(phase.strategy) for inquiry in self.inquiries):
            import_module("tdaxioms.search.sampling")  # Once here, and not in each new process.
        while True:
            try:
                return self._feed(phase)
            except self._workers.lost as error:
                self._note_loss(error)
            finally:
                self._workers.abandon()

    def _feed(self, phase: Phase) -> None:
        workers, sent, running = self._workers, deque[_Sent](), set[Future[Any]]()
        feed = Feed(self._job, phase, self.inquiries, self._allowance, self._tick)
        while True:
            running = {future for future in running if not future.done()}
            has_room = len(running) < workers.count * (1 + feed.is_brisk) and len(sent) < _AHEAD * workers.count
            if sent and (sent[0].future.done() or not self._is_awaited(sent[0], phase)):
                self._receive(sent.popleft(), phase, feed)
            elif has_room and (task := self._next(feed)):
                survey = partial(Worker.survey, shards=task[0], asks=task[1], seconds=self._allowance.time_left)
                sent.append(_Sent(*task, workers.submit(survey)))
                running.add(sent[-1].future)
            elif sent or (not has_room and any(map(feed.wants, self.inquiries))):
                if not self._wait(running):
                    self._give_up(sent)
            else:
                return

    def _next(self, feed: Feed) -> tuple[list[Shard], list[Ask]] | None:
        try:
            return feed.next_task(self._workers.count) if self._allowance.time_left > 0 else None
        except OutOfTimeError:
            return None

    def _is_awaited(self, sent: _Sent, phase: Phase) -> bool:
        return any(self._accepts(self.inquiries[ask.axiom], phase, ask) for ask in sent.asks)

    def _accepts(self, inquiry: Inquiry, phase: Phase, ask: Ask | None = None) -> bool:
        """Whether the next step counts. The clock has no say, as the step's time is already spent."""
        position = inquiry.positions[phase.strategy]
        if ask and phase.strategy is Strategy.EXHAUSTIVE and ask.start != position:
            return False
        starts_size = position.shard == position.batch == 0
        has_room = self._allowance.networks_left(inquiry, phase, starts_size=starts_size) > 0
        return has_room and inquiry.could_use(phase.strategy)

    def _receive(self, sent: _Sent, phase: Phase, feed: Feed) -> None:
        reports = sent.future.result() if self._is_awaited(sent, phase) else []
        for report in reports or map(Report, sent.asks):
            inquiry = self.inquiries[report.ask.axiom]
            inquiry.seconds[phase.strategy] += report.seconds
            if not (self._accepts(inquiry, phase, report.ask) and self._take(inquiry, phase, report)):
                feed.drop(inquiry)
                if phase is self._plan.phases[-1]:
                    self._allowance.retired.add(inquiry)
        if reports:
            feed.pace(len(sent.shards), reports, self._workers.task_seconds)
            self._losses = 0
        self._show_progress()

    def _take(self, inquiry: Inquiry, phase: Phase, report: Report) -> bool:
        """Returns whether the inquiry goes on in this phase."""

        def resolve(*arguments: Any) -> Any:
            return self._call(Worker.resolve, inquiry.place, *arguments)

        try:
            for step in report.steps:
                witness = inquiry.witness
                inquiry.take(phase.strategy, step, resolve)
                if inquiry.witness is not witness:
                    self._shrink(inquiry)
                if not self._accepts(inquiry, phase):
                    return False
            if report.stop:
                raise report.stop
        except OutOfTimeError:
            return False
        except Overrun as overrun:
            inquiry.effort.stalled = overrun.where
            return False
        return not report.is_over

    def _shrink(self, inquiry: Inquiry) -> None:
        if inquiry.wants_shrinking:
            with suppress(Overrun):
                inquiry.witness, inquiry.is_shrunk = self._call(Worker.shrink, inquiry.place, inquiry.witness)

    def _call(self, method: Callable[..., Any], *arguments: Any) -> Any:
        """Have a worker do one thing that the search cannot go on without."""
        seconds = self._allowance.time_left
        while True:
            try:
                future = self._workers.submit(lambda worker: method(worker, *arguments, seconds))
                while not future.done():
                    if not self._wait({future}):
                        raise OutOfTimeError
                return future.result()
            except self._workers.lost as error:
                self._note_loss(error)
                self._workers.abandon()

    def _wait(self, futures: set[Future[Any]]) -> bool:
        """Returns whether it is still worth waiting."""
        left = self._allowance.time_left + _PATIENCE
        if not wait(futures, min(max(left, 0), _GLANCE), FIRST_COMPLETED).done:
            self._workers.while_waiting()
        self._show_progress()
        return left > 0

    def _show_progress(self) -> None:
        self._checkpoint.save_if_due()
        self._progress(self._allowance.done(self._total))

    def _give_up(self, sent: deque[_Sent]) -> None:
        for shards, asks, _ in list(sent)[:1]:
            where = f"a network of size {size}" if (size := shards[0].start.size) else "a network"
            where += ", or the cluster had no free worker" * bool(self._plan.scheduler)
            for ask in asks:
                effort = self.inquiries[ask.axiom].effort
                effort.stalled = effort.stalled or where
        raise OutOfTimeError

    def _note_loss(self, error: Exception) -> None:
        self._losses += 1
        if self._losses >= _MOST_LOSSES:
            raise OperatorError(
                f"Operator {self._job.operator.id} keeps ending the process that runs it. "
                "It may crash Python, or use too much memory."
            ) from error

    def _tick(self) -> None:
        if self._allowance.time_left < 0:
            raise OutOfTimeError
