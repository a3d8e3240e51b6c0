"""Networks in a form that is easy to vary: which value each source chooses for each object."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch, Flags
from tdaxioms.restrictions import Restriction

Small: TypeAlias = NDArray[np.int8]
NO_CLAIM = -1


@dataclass(frozen=True)
class Room:
    """The largest shape that a run may reach, and the restrictions on it."""

    sources: int
    objects: int
    values: int
    where: tuple[Restriction, ...] = ()

    @property
    def fewest_values(self) -> int:
        return 2 if Restriction.BINARY in self.where else 1


@dataclass(frozen=True, eq=False)
class Grids:
    """Each network has the first `source_count` sources and the first `object_count` objects."""

    choices: Small  # source, object, network
    values: Small  # object, network: how many facts it has
    source_count: Small
    object_count: Small

    @property
    def arrays(self) -> tuple[Small, ...]:
        return self.choices, self.values, self.source_count, self.object_count

    @property
    def sources(self) -> Flags:
        return np.arange(len(self.choices))[:, None] < self.source_count

    @property
    def objects(self) -> Flags:
        return np.arange(len(self.values))[:, None] < self.object_count

    def copy(self) -> Grids:
        return Grids(*(array.copy() for array in self.arrays))

    def adopt(self, others: Grids, chosen: Flags) -> None:
        for mine, theirs in zip(self.arrays, others.arrays, strict=True):
            mine += (theirs - mine) * chosen

    def batch(self, fact_width: int) -> Batch:
        ends = (self.values * self.objects).cumsum(axis=0, dtype=np.int8)
        numbers = np.arange(fact_width, dtype=np.int8)[:, None]
        facts = numbers < ends[-1]
        object_of = (numbers >= ends[:, None]).sum(axis=0, dtype=np.int8) * facts
        claims = np.zeros((len(self.choices), *facts.shape), bool)
        claiming = (self.choices != NO_CLAIM) & self.sources[:, None] & self.objects
        claimed = (self.choices + (ends - self.values) + 1) * claiming - 1
        for about in range(len(self.values)):
            claims |= claimed[:, about, None] == numbers
        return Batch(claims, object_of, self.sources, facts, self.objects)

    @property
    def most_facts(self) -> int:
        return int((self.values * self.objects).sum(axis=0).max(initial=1))

    def fingerprint(self, column: int) -> bytes:
        sources, objects = self.source_count[column], self.object_count[column]
        parts = sources, objects, self.values[:objects, column], self.choices[:sources, :objects, column]
        return b"".join(part.tobytes() for part in parts)


def random_grids(room: Room, count: int, generator: np.random.Generator) -> Grids:
    """Networks of many shapes and densities, some of them in two parts. They may break restrictions."""
    cells = room.sources, room.objects, count
    most_values = generator.integers(room.fewest_values, room.values + 1, count)
    values = np.clip(most_values + generator.integers(-1, 2, cells[1:]), room.fewest_values, room.values)
    choices = (generator.random(cells) ** generator.uniform(1, 2, count) * values).astype(np.int8)
    if Restriction.COMPLETE not in room.where:
        is_claimed = generator.random(cells) < generator.uniform(0.2, 0.9, count)
        if Restriction.CONNECTED not in room.where:
            apart = generator.random(count) < 0.2
            source_part, object_part = (generator.integers(2, size=(nodes, count)) for nodes in cells[:2])
            is_claimed &= ~apart | (source_part[:, None] == object_part)
        choices[~is_claimed] = NO_CLAIM
    sizes = (generator.integers((most + 1) // 2, most + 1, count, np.int8) for most in cells[:2])
    return Grids(choices, values.astype(np.int8), *sizes)
