"""Saying at once when a sweep of all the networks within some bounds cannot be finished."""

import logging
from itertools import islice
from math import inf

from tdaxioms.errors import TooLargeError
from tdaxioms.labels import large_number
from tdaxioms.search.counting import at_least, count_of_shape
from tdaxioms.search.plan import Plan, Strategy
from tdaxioms.search.shapes import objects_within
from tdaxioms.search.shards import Job
from tdaxioms.verdicts.scope import Scope

# Networks a second on one core. No rule, and no plain function, is searched much faster.
_BEST_RATES = {True: 1_000_000, False: 10_000}
_DAY, _MINUTE = 86_400, 60
_MOST_SOURCES, _MOST_SHAPES = 12, 3000  # that are counted within a second or so
_log = logging.getLogger("tdaxioms")


def networks_to_sweep(job: Job, plan: Plan, workers: int) -> float:
    """How many networks the plan asks to examine all of, or infinity if it does not.

    Raises
    ------
    TooLargeError
        If that takes more than a day, and neither a budget nor a limit would end it sooner.
    """
    if plan.strategy is not Strategy.EXHAUSTIVE or job.scope.largest_size is None:
        return inf
    count, is_exact = count_within(job.scope)
    rate = _BEST_RATES[job.is_blind_to_names] * workers
    unfiltered = " before the restrictions" * bool(job.scope.where_beyond_shape)
    size = (
        f"The bounds hold {'' if is_exact else 'at least '}{large_number(count)} networks{unfiltered}, up to renaming"
    )
    if count > rate * _DAY and plan.budget == plan.limit == inf:
        raise TooLargeError(
            f"{size}. That is too many to finish in a day. Lower the bounds, use the guided strategy, "
            "or give a budget to sweep the smallest of them."
        )
    if plan.limit == inf and count > rate * plan.budget:
        _log.warning(f"{size}. That is too many to finish within the budget, so the smallest come first.")
    elif plan.limit == inf and count > rate * _MINUTE:
        _log.warning(f"{size}. Unless a counterexample ends it, the sweep takes over {count // rate // _MINUTE:,} min.")
    return min(count, 10**300)


def count_within(scope: Scope) -> tuple[int, bool]:
    """The networks that a sweep of the bounds goes through, and whether that is exact or a lower bound."""
    assert scope.max_sources
    objects = list(islice(objects_within(scope), _MOST_SHAPES))
    if scope.max_sources <= _MOST_SOURCES and scope.max_sources * len(objects) < _MOST_SHAPES:
        sources = range(1, scope.max_sources + 1)
        return sum(count_of_shape(count, values) for count in sources for values in objects), True
    largest = objects[0]
    return max(
        count_of_shape(min(scope.max_sources, _MOST_SOURCES), largest), at_least(scope.max_sources, largest)
    ), False
