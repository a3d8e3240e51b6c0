"""A population of chains. Each holds a network, or a pair of them, and moves towards a greater margin."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tdaxioms.batch import Batch, Indices
from tdaxioms.logic.margin_reading import Margins
from tdaxioms.search.guided.grids import Grids, random_grids
from tdaxioms.search.guided.landscapes import Landscape
from tdaxioms.search.guided.moves import DICE, move
from tdaxioms.search.guided.sizing import Size

_MOVE_CHANCES = (1, 0.5, 0.2)  # A step makes up to this many moves, to cross where one alone would fall.
_NEW_TASTE_CHANCE = 0.1
_TEMPERATURE = 0.003  # The typical share of its distance from 0 that a chain will give up in a step.
_COPIED_SHARE = 0.15
_PATIENCE = 3  # How many times selection may replace the whole population while the best makes no progress.
_PROGRESS = 0.01


class Chains:
    """A chain's height is its margin. One at -inf starts afresh at the next step."""

    def __init__(self, landscape: Landscape[Any], size: Size, generator: np.random.Generator) -> None:
        self._landscape = landscape
        self._room = size.room
        self._culled_share = size.culled_share
        self._generator = generator
        start = random_grids(size.room, size.chains, generator)
        self._grids = [start.copy() for _ in range(landscape.networks_per_chain)]
        self._tastes = generator.random(size.chains)
        self._record, self._idle_steps = -np.inf, 0
        self.heights: Margins = np.full(size.chains, -np.inf, np.float32)

    @property
    def has_stalled(self) -> bool:
        return self._idle_steps * self._culled_share >= _PATIENCE

    def step(self) -> None:
        count, random = len(self.heights), self._generator.random
        grids = self._proposals()
        tastes = np.where((self.heights == -np.inf) | (random(count) < _NEW_TASTE_CHANCE), random(count), self._tastes)
        width = max(grid.most_facts for grid in grids)
        heights = self._landscape.heights([grid.batch(width) for grid in grids], tastes)
        accepted = heights >= self.heights * (1 + self._generator.exponential(_TEMPERATURE, count))
        for mine, proposed in zip(self._grids, grids, strict=True):
            mine.adopt(proposed, accepted)
        self._tastes[accepted], self.heights[accepted] = tastes[accepted], heights[accepted]

        best = float(self.heights.max(initial=-np.inf, where=self.heights < 0))
        if best > self._record * (1 - _PROGRESS):
            self._record, self._idle_steps = best, 0
        else:
            self._idle_steps += 1

    def restart(self, chains: Indices) -> None:
        self.heights[chains] = -np.inf

    def restart_all(self) -> None:
        self.heights[:], self._record, self._idle_steps = -np.inf, -np.inf, 0

    def select(self) -> None:
        """Replace the lowest chains with copies of the highest."""
        count, rising = len(self.heights), np.argsort(self.heights, kind="stable")
        culled = rising[: int(count * self._culled_share)]
        models = self._generator.choice(rising[int(count * (1 - _COPIED_SHARE)) :], len(culled))
        self.heights[culled], self._tastes[culled] = self.heights[models], self._tastes[models]
        for array in (array for grid in self._grids for array in grid.arrays):
            array[..., culled] = array[..., models]

    def fingerprint(self, chain: int) -> bytes:
        return b"".join(grid.fingerprint(chain) for grid in self._grids)

    def networks(self, chains: Sequence[int]) -> Batch:
        """The networks of these chains, with those of a pair side by side."""
        everyone = Grids(*(np.concatenate(a, axis=-1) for a in zip(*(g.arrays for g in self._grids), strict=True)))
        columns = np.add.outer(np.array(chains, np.intp), np.arange(len(self._grids)) * len(self.heights)).ravel()
        grids = Grids(*(array.take(columns, axis=-1) for array in everyone.arrays))
        return grids.batch(grids.most_facts)

    def _proposals(self) -> list[Grids]:
        generator, count = self._generator, len(self.heights)
        grids = [grid.copy() for grid in self._grids]
        if (is_lost := self.heights == -np.inf).any():
            fresh = random_grids(self._room, count, generator)
            for grid in grids:
                grid.adopt(fresh, is_lost)
        for chance in _MOVE_CHANCES:
            dice, is_moved = generator.random((DICE, count)), generator.random(count) < chance
            # A pair changes its key by moving together, and the rest by moving one network alone.
            spared = generator.integers(len(grids) + 1, size=count) if len(grids) > 1 else -1
            for place, grid in enumerate(grids):
                move(grid, self._room, dice, np.flatnonzero(is_moved & (spared != place)))
        return grids
