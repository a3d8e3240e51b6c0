"""How a search spends its effort."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf


class Strategy(StrEnum):
    EXHAUSTIVE = "exhaustive"
    RANDOM = "random"


@dataclass(frozen=True)
class Plan:
    """`budget` is seconds in all, and `limit` networks for each axiom. The first to run out ends the search."""

    strategy: Strategy | None = None
    budget: float = inf
    limit: float = inf
    seed: int = 0
