"""Small random changes to networks. They keep to a room's bounds, and to what restrictions they cheaply can."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tdaxioms.batch import Indices
from tdaxioms.restrictions import Restriction
from tdaxioms.screen.intervals import Floats
from tdaxioms.search.guided.grids import NO_CLAIM, Grids, Room, Small

DICE = 6
"""How many numbers from [0, 1) decide a move."""
_CLAIMED_CHANCE = 0.8


@dataclass(frozen=True, eq=False)
class _Spot:
    """Where a move falls in each of the networks `at`."""

    at: Indices
    source: Indices
    about: Indices
    other_source: Indices
    other_object: Indices
    die: Floats


def move(grids: Grids, room: Room, dice: Floats, at: Indices) -> None:
    """Make one move in each of the networks `at`. The same dice move like networks alike."""
    kinds = np.searchsorted(_THRESHOLDS, dice[0, at], side="right")
    nodes = (dice[1:5] * np.array([grids.source_count, grids.object_count] * 2)).astype(np.intp)
    for kind, make in enumerate(_WEIGHTS):
        if len(chosen := at[kinds == kind]):
            source, about, other_source, other_object = nodes[:, chosen]
            make(grids, room, _Spot(chosen, source, about, other_source, other_object, dice[5, chosen]))


def _other_choice(grids: Grids, room: Room, spot: _Spot) -> Small:
    least = 0 if Restriction.COMPLETE in room.where else NO_CLAIM
    options = grids.values[spot.about, spot.at] - least
    ahead = 1 + (spot.die * (options - 1)).astype(np.int8)
    return (grids.choices[spot.source, spot.about, spot.at] - least + ahead) % options + least


def _choose_again(grids: Grids, room: Room, spot: _Spot) -> None:
    grids.choices[spot.source, spot.about, spot.at] = _other_choice(grids, room, spot)


def _trade_choices(grids: Grids, room: Room, spot: _Spot) -> None:
    one, another = ((source, spot.about, spot.at) for source in (spot.source, spot.other_source))
    grids.choices[one], grids.choices[another] = grids.choices[another], grids.choices[one]


def _copy_source(grids: Grids, room: Room, spot: _Spot) -> None:
    new = _new(grids.source_count, room.sources, spot.other_source, spot)
    grids.choices[new, :, spot.at] = grids.choices[spot.source, :, spot.at]


def _add_quiet_source(grids: Grids, room: Room, spot: _Spot) -> None:
    """It makes at most one claim, unless the network must be complete."""
    new = _new(grids.source_count, room.sources, spot.other_source, spot)
    choice = _other_choice(grids, room, spot)
    if Restriction.COMPLETE not in room.where:
        grids.choices[new, :, spot.at] = NO_CLAIM
    grids.choices[new, spot.about, spot.at] = choice


def _drop_source(grids: Grids, room: Room, spot: _Spot) -> None:
    grids.choices[spot.source, :, spot.at] = grids.choices[_last(grids.source_count, spot), :, spot.at]


def _copy_object(grids: Grids, room: Room, spot: _Spot) -> None:
    _overwrite_object(grids, _new(grids.object_count, room.objects, spot.other_object, spot), spot.about, spot)


def _add_quiet_object(grids: Grids, room: Room, spot: _Spot) -> None:
    """At most one source claims it or, in a complete network, stands apart on it."""
    new = _new(grids.object_count, room.objects, spot.other_object, spot)
    grids.values[new, spot.at] = room.fewest_values
    others = 0 if Restriction.COMPLETE in room.where else NO_CLAIM
    grids.choices[:, new, spot.at] = others
    grids.choices[spot.source, new, spot.at] = np.where(spot.die < _CLAIMED_CHANCE, room.fewest_values - 1, others)


def _drop_object(grids: Grids, room: Room, spot: _Spot) -> None:
    _overwrite_object(grids, spot.about, _last(grids.object_count, spot), spot)


def _add_fact(grids: Grids, room: Room, spot: _Spot) -> None:
    """A source takes it up."""
    values = np.minimum(grids.values[spot.about, spot.at] + 1, room.values)
    grids.values[spot.about, spot.at] = values
    grids.choices[spot.source, spot.about, spot.at] = values - 1


def _drop_fact(grids: Grids, room: Room, spot: _Spot) -> None:
    """Its sources go over to a rival."""
    values = np.maximum(grids.values[spot.about, spot.at] - 1, room.fewest_values)
    grids.values[spot.about, spot.at] = values
    choices = grids.choices[:, spot.about, spot.at]
    grids.choices[:, spot.about, spot.at] = np.where(choices < values, choices, (spot.die * values).astype(np.int8))


def _overwrite_object(grids: Grids, target: Indices, model: Indices, spot: _Spot) -> None:
    grids.choices[:, target, spot.at] = grids.choices[:, model, spot.at]
    grids.values[target, spot.at] = grids.values[model, spot.at]


def _new(counts: Small, most: int, otherwise: Indices, spot: _Spot) -> Indices:
    """Count one node more and give its place or, where there is no room, the place of one to replace."""
    before = counts[spot.at]
    counts[spot.at] = np.minimum(before + 1, most)
    return np.where(before < most, before, otherwise)


def _last(counts: Small, spot: _Spot) -> Indices:
    """Count one node fewer, unless it is the only one, and give the place that it had."""
    last = counts[spot.at] - 1
    counts[spot.at] = np.maximum(last, 1)
    return last.astype(np.intp)


_WEIGHTS: dict[Callable[[Grids, Room, _Spot], None], int] = {
    _choose_again: 12,
    _trade_choices: 3,
    _copy_source: 1,
    _add_quiet_source: 1,
    _drop_source: 1,
    _copy_object: 1,
    _add_quiet_object: 1,
    _drop_object: 1,
    _add_fact: 1,
    _drop_fact: 1,
}
_THRESHOLDS = np.cumsum(list(_WEIGHTS.values())) / sum(_WEIGHTS.values())
