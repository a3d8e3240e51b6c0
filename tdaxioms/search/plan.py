"""How a search spends its effort."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from pathlib import Path

from tdaxioms.errors import InputError


class Strategy(StrEnum):
    EXHAUSTIVE = "exhaustive"
    RANDOM = "random"
    GUIDED = "guided"


@dataclass(frozen=True)
class Phase:
    """A strategy, until it has used its `share` of an axiom's allowance.

    A sweep starts no new size once it has used `share_to_start`.
    """

    strategy: Strategy
    share: float = inf
    share_to_start: float = inf


_DEFAULT_PHASES = (
    Phase(Strategy.EXHAUSTIVE, 0.5, share_to_start=0.1),
    Phase(Strategy.RANDOM, 0.15),
    Phase(Strategy.GUIDED, 0.35),
    Phase(Strategy.EXHAUSTIVE),
)


@dataclass(frozen=True)
class Plan:
    """`budget` is seconds in all, and `limit` networks for each axiom. The first to run out ends the search."""

    strategy: Strategy | None = None
    budget: float = inf
    limit: float = inf
    seed: int = 0
    jobs: int | None = None
    scheduler: str | None = None
    checkpoint: Path | None = None

    @property
    def is_guarded(self) -> bool:
        """Whether an operator that may stall or crash is kept out of the calling process."""
        return self.budget < inf or self.jobs != 1

    @property
    def phases(self) -> tuple[Phase, ...]:
        return (Phase(self.strategy),) if self.strategy else _DEFAULT_PHASES


def check_budget(budget: object) -> None:
    if budget is not None and (isinstance(budget, bool) or not (isinstance(budget, int | float) and budget > 0)):
        raise InputError(f"The budget must be a positive number of seconds, not {budget!r}.")


def check_jobs(jobs: object) -> None:
    if jobs is not None and not (isinstance(jobs, int) and jobs > 0):
        raise InputError(f"The number of jobs must be a positive whole number, not {jobs!r}.")
