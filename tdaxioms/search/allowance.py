"""Sharing a budget and a limit among axioms and strategies."""

from collections.abc import Sequence
from math import inf
from time import monotonic

from tdaxioms.search.inquiry import Inquiry
from tdaxioms.search.plan import Phase, Plan


class Allowance:
    """Each axiom has the limit, and an equal share of the workers' seconds that settled axioms have left."""

    def __init__(self, plan: Plan, inquiries: Sequence[Inquiry], workers: int) -> None:
        self._plan = plan
        self._inquiries = inquiries
        self._workers = workers
        self._end = monotonic() + plan.budget
        self._strategies = {phase.strategy for phase in plan.phases}
        self.retired: set[Inquiry] = set()
        """Those that will get no more work, and leave their seconds to the rest."""

    @property
    def time_left(self) -> float:
        return self._end - monotonic()

    def networks_left(self, inquiry: Inquiry, phase: Phase, *, starts_size: bool) -> float:
        share = min(phase.share, phase.share_to_start if starts_size else inf)
        limit = self._plan.limit
        return min(share * limit - inquiry.networks[phase.strategy], limit - inquiry.networks.total())

    def seconds_left(self, inquiries: Sequence[Inquiry], phase: Phase, *, starts_size: bool) -> list[float]:
        if self.time_left <= 0:
            return [0.0] * len(inquiries)
        unfinished = self._unfinished()
        spent = sum(sum(inquiry.seconds.values()) for inquiry in unfinished)
        each = (self.time_left * self._workers + spent) / max(len(unfinished), 1)
        share = min(phase.share, phase.share_to_start if starts_size else inf)
        return [min(share * each - i.seconds[phase.strategy], each - sum(i.seconds.values())) for i in inquiries]

    def done(self, total: float) -> float:
        """The fraction of the work that is done, if no axiom can take more than `total` networks."""
        by_time = 1 - self.time_left / self._plan.budget if self._plan.budget < inf else 0
        by_count = min((i.networks.total() / min(self._plan.limit, total) for i in self._unfinished()), default=1)
        return min(1, max(by_time, by_count))

    def _unfinished(self) -> list[Inquiry]:
        return [i for i in self._inquiries if i not in self.retired and any(map(i.could_use, self._strategies))]
