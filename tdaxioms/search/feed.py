"""Cutting one phase of a search into tasks, as workers fall free."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tdaxioms.logic.exact_reading import Tick
from tdaxioms.search.allowance import Allowance
from tdaxioms.search.inquiry import Inquiry
from tdaxioms.search.plan import Phase, Strategy
from tdaxioms.search.shards import Job, Shard, shards
from tdaxioms.search.tasks import Ask, Report


@dataclass
class _Stream:
    """Shards in order, and the inquiries that still want them."""

    shards: Iterator[Shard]
    inquiries: list[Inquiry]


class Feed:
    """Tasks run ahead of what is known. One may turn out to be needless, and its report is then dropped."""

    def __init__(self, job: Job, phase: Phase, inquiries: Sequence[Inquiry], allowance: Allowance, tick: Tick) -> None:
        self._phase = phase
        self._allowance = allowance
        self._strategy = strategy = phase.strategy
        self._shards_at_once = 1
        self.is_brisk = False
        """Whether tasks are so short that one may wait in line, and still end about when it was told to."""
        keen = [inquiry for inquiry in inquiries if inquiry.could_use(strategy)]
        groups = [[inquiry] for inquiry in keen] if strategy is Strategy.GUIDED or not keen else [keen]
        self._streams = deque(
            _Stream(shards(job, strategy, min(i.positions[strategy] for i in group), tick), group) for group in groups
        )

    def wants(self, inquiry: Inquiry) -> bool:
        return any(inquiry in stream.inquiries for stream in self._streams)

    def drop(self, inquiry: Inquiry) -> None:
        for stream in self._streams:
            stream.inquiries = [other for other in stream.inquiries if other is not inquiry]

    def next_task(self, workers: int) -> tuple[list[Shard], list[Ask]] | None:
        while self._streams:
            stream = self._streams[0]
            if not stream.inquiries:
                self._streams.popleft()
                continue
            self._streams.rotate(-1)
            chosen = [next(stream.shards)]
            while len(chosen) < self._shards_at_once and chosen[-1].cells:
                chosen.append(next(stream.shards))
            if asks := self._asks(stream, chosen, max(workers / len(self._streams), 1)):
                return chosen, asks
        return None

    def pace(self, shard_count: int, reports: Sequence[Report], seconds: float) -> None:
        """Put as many shards in a task as take these seconds."""
        taken = sum(report.seconds for report in reports)
        self.is_brisk = taken < 4 * seconds
        self._shards_at_once = int(min(2 * self._shards_at_once, 1 + shard_count * seconds / (taken + 1e-6)))

    def _asks(self, stream: _Stream, chosen: list[Shard], side_by_side: float) -> list[Ask]:
        allowance, phase, start = self._allowance, self._phase, chosen[0].start
        due = [inquiry for inquiry in stream.inquiries if inquiry.positions[self._strategy] < chosen[-1].end]
        to_start = allowance.seconds_left(due, phase, starts_size=start.shard == 0)
        to_finish = allowance.seconds_left(due, phase, starts_size=False)
        asks = []
        for inquiry, may_start, seconds in zip(due, to_start, to_finish, strict=True):
            networks = allowance.networks_left(inquiry, phase, starts_size=False)
            if min(may_start, networks) > 0 and inquiry.could_use(self._strategy, start.size):
                first = max(start, inquiry.positions[self._strategy])
                asks.append(Ask(inquiry.place, first, seconds / side_by_side, networks, inquiry.wants_floats))
            else:
                self.drop(inquiry)
        return asks
