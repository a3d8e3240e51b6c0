from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from tdaxioms.batch import Flags
from tdaxioms.logic.axiom import Witness
from tdaxioms.search.finders.join import Keys
from tdaxioms.search.ranker import RankedBatch
from tdaxioms.search.shrinking import Networks


@dataclass(frozen=True, eq=False)
class Findings:
    """A witness that the exact reading has confirmed, if any, and flags for each network of the batch.

    For an axiom about any two networks, there are the `keys` of each clause, to join with other batches'.
    """

    witness: Witness | None
    applicable: Flags
    undecided: Flags
    keys: Sequence[Keys] = ()


class Finder(ABC):
    """It keeps nothing from one batch to the next, so any process may examine any batch."""

    @abstractmethod
    def examine(self, ranked: RankedBatch) -> Findings: ...


class CounterexampleFinder(Finder):
    @abstractmethod
    def first_violating(self, candidates: Sequence[Networks]) -> Networks | None:
        """The first candidate that holds a counterexample."""

    @abstractmethod
    def certify(self, networks: Networks) -> Witness | None:
        """A counterexample in the networks, by the exact reading."""
