from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from tdaxioms.batch import Flags
from tdaxioms.logic.axiom import Witness
from tdaxioms.search.ranker import RankedBatch
from tdaxioms.search.shrinking import Networks


@dataclass(frozen=True, eq=False)
class Findings:
    """A witness that the exact reading has confirmed, if any, and flags for each network of the batch."""

    witness: Witness | None
    applicable: Flags
    undecided: Flags


class Finder(ABC):
    is_full = False
    """Whether it has no memory left for more networks."""

    @abstractmethod
    def examine(self, ranked: RankedBatch) -> Findings: ...


class CounterexampleFinder(Finder):
    @abstractmethod
    def first_violating(self, candidates: Sequence[Networks]) -> Networks | None:
        """The first candidate that holds a counterexample."""

    @abstractmethod
    def certify(self, networks: Networks) -> Witness | None:
        """A counterexample in the networks, by the exact reading."""
