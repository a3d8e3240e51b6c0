"""The pieces of a search. They depend on the question and the seed, and never on the workers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

from tdaxioms.batch import Batch
from tdaxioms.logic.axiom import Axiom
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.operators.base import Operator
from tdaxioms.search import enumeration
from tdaxioms.search.agreement import Agreement
from tdaxioms.search.guided.climbing import climb
from tdaxioms.search.plan import Strategy
from tdaxioms.verdicts.scope import Scope


class Position(NamedTuple):
    """How far a strategy has come. Only a sweep has sizes."""

    size: int = 0
    shard: int = 0
    batch: int = 0


@dataclass(frozen=True)
class Job:
    """The question. Each worker gets it once."""

    operator: Operator
    axioms: tuple[Axiom, ...]
    scope: Scope
    seed: int

    @property
    def operators(self) -> list[Operator]:
        return [self.operator, *(axiom.other for axiom in self.axioms if isinstance(axiom, Agreement))]

    @property
    def is_blind_to_names(self) -> bool:
        """Whether one naming of a network surely stands for all."""
        return all(operator.is_symmetric for operator in self.operators)

    @property
    def swept_at_once(self) -> int:
        return enumeration.BATCH_SIZE if self.is_blind_to_names else 256


@dataclass(frozen=True)
class Shard:
    """The batches from `start` up to `end`, which is where the next shard starts."""

    strategy: Strategy
    start: Position
    end: Position
    cells: list[enumeration.Cell] = field(default_factory=list)

    def batches(self, job: Job, axiom: Axiom, tick: Tick) -> Iterator[tuple[Batch, int]]:
        """Each with how many networks were scored in floats to choose it. Only guided search reads the axiom."""
        match self.strategy:
            case Strategy.EXHAUSTIVE:
                batches = enumeration.of_cells(self.cells, job.scope, job.swept_at_once)
            case Strategy.RANDOM:
                from tdaxioms.search.sampling import random_batches  # Importing hypothesis takes a while.

                at_once = 512 if job.is_blind_to_names else 12
                batches = random_batches(job.scope, job.seed, self.start.shard, at_once, tick)
            case Strategy.GUIDED:
                return climb(job.operator, axiom, job.scope, job.seed, self.start.shard, tick)
        return ((batch, 0) for batch in batches)


def shards(job: Job, strategy: Strategy, start: Position, tick: Tick) -> Iterator[Shard]:
    """The shards of a strategy, from the one that holds `start`, without end."""
    for size in count(start.size):
        first = start.shard if size == start.size else 0
        parts: Iterator[list[enumeration.Cell]] = ([] for _ in count())
        if strategy is Strategy.EXHAUSTIVE:
            parts = islice(enumeration.parts_of_size(size, job.scope, job.swept_at_once, tick), first, None)
        here = Position(size, first)
        for cells in parts:
            yield Shard(strategy, here, here := Position(size, here.shard + 1), cells)
        yield Shard(strategy, here, Position(size + 1))
