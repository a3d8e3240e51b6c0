"""Random batches: each network that hypothesis draws, with variations of it to fill a batch."""

from collections.abc import Iterator

import hypothesis
import numpy as np

from tdaxioms.batch import Batch
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.network import Network
from tdaxioms.restrictions import Restriction, allowed
from tdaxioms.search import strategies
from tdaxioms.verdicts.scope import MAX_NODES, Scope

_DRAWS_AT_ONCE = 40


def random_batches(scope: Scope, seed: int, turn: int, at_once: int, tick: Tick) -> Iterator[Batch]:
    """A few dozen batches, which the seed and the turn decide."""
    values = scope.max_values or min(strategies.DEFAULT_VALUES, MAX_NODES // (scope.max_objects or 1))
    strategy = strategies.networks(
        max_sources=scope.max_sources or strategies.DEFAULT_SOURCES,
        max_objects=scope.max_objects or min(strategies.DEFAULT_OBJECTS, MAX_NODES // values),
        max_values=values,
        where=scope.where,
    )
    generator = np.random.default_rng([seed, turn])
    for network in _draw(strategy, f"{seed}/{turn}", tick):
        batch = _variations(network, at_once, Restriction.COMPLETE in scope.where, generator)
        yield batch.filter(allowed(scope.where, batch))


def _draw(strategy: hypothesis.strategies.SearchStrategy[Network], seed: str, tick: Tick) -> list[Network]:
    drawn: list[Network] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=_DRAWS_AT_ONCE,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        report_multiple_bugs=False,  # So that it stops as soon as `tick` raises.
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def collect(network: Network) -> None:
        tick()
        drawn.append(network)

    collect()
    return list(dict.fromkeys(drawn))


def _variations(network: Network, count: int, is_complete: bool, generator: np.random.Generator) -> Batch:
    """The network, and distinct others in which some sources have chosen afresh on some objects."""
    original = Batch.of([network])
    batch = original.take(np.zeros(count, np.intp))
    change_rate, claim_rate = generator.random(count), 1 if is_complete else generator.uniform(0.15, 1, count)
    change_rate[0] = 0
    cells = (len(network.sources), count)
    for facts in map(np.flatnonzero, original.about[:, :, 0]):
        if len(facts):
            choice = np.where(generator.random(cells) < claim_rate, generator.choice(facts, cells), -1)
            is_changed = generator.random(cells) < change_rate
            fresh = choice[:, None] == facts[:, None]
            batch.claims[:, facts] = np.where(is_changed[:, None], fresh, batch.claims[:, facts])
    packed = np.packbits(batch.claims.reshape(-1, count), axis=0).T
    distinct = np.sort(np.unique(packed, axis=0, return_index=True)[1])
    return batch.take(distinct[packed[distinct].any(axis=1)])
