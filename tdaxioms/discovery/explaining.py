"""Why an object has its answer, and how few new sources were found to overturn it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from tdaxioms.discovery.explanation import Explanation
from tdaxioms.discovery.names import key_text, place_of
from tdaxioms.discovery.overturning import MOST_NEW_CLAIMS, Overturn, Search
from tdaxioms.discovery.running import Jobs
from tdaxioms.discovery.standing import Standing
from tdaxioms.discovery.votes import caveats, is_held, tallies
from tdaxioms.errors import InputError
from tdaxioms.naming import split_stage
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.cleaning import label_key, value_key
from tdaxioms_engine.data.reading import read_claims
from tdaxioms_engine.running import Progress

MOST, BUDGET = 1000, 60
_RIVALS_TRIED = 3
_FIRST_RUN = 0.1  # Its part of the progress bar, if a search follows.


def explain(
    data: Any,
    object: Any,
    algorithm: Any = None,
    /,
    *,
    value: Any = None,
    most: int = MOST,
    budget: float = BUDGET,
    **parameters: Any,
) -> Explanation:
    """Say why an object has its answer, and look for few new sources that overturn it.

    Parameters
    ----------
    data, algorithm, **parameters
        As for `run`, but with one algorithm at most.
    object
        Its label. One of several parts is a tuple, or the parts joined by " | ".
    value
        The value that the new sources are to make win. By default they are to make the winner lose.
    most
        The most new sources to try. With 0 there is no search.
    budget
        The seconds that the search may take.

    Raises
    ------
    InputError
        If the data has no such object, or the object no such value.
    """
    explainer = Explainer(algorithm, parameters, most, budget)
    return explainer.explain(data if isinstance(data, Claims) else read_claims(data), object, value)


class Explainer:
    """An algorithm and the limits of a search, checked before any data is read."""

    def __init__(
        self, algorithm: Any, parameters: Mapping[str, object], most: int = MOST, budget: float = BUDGET
    ) -> None:
        if not isinstance(most, int | np.integer) or not 0 <= most <= MOST_NEW_CLAIMS:
            raise InputError(f"'most' must be a whole number from 0 to {MOST_NEW_CLAIMS:,}, not {most!r}.")
        if not isinstance(budget, int | float) or not budget > 0:
            raise InputError(f"'budget' must be a number of seconds above 0, not {budget!r}.")
        if isinstance(algorithm, list | tuple):
            raise InputError("An explanation is of one algorithm, so name one and not a list.")
        self._jobs = Jobs(None if algorithm is None else [algorithm], parameters)
        self._most, self._budget = int(most), float(budget)

    def explain(
        self, claims: Claims, object: Any, value: Any = None, progress: Progress = lambda done: None
    ) -> Explanation:
        about = place_of(object, claims.objects, "The data has no object", partial(label_key, claims.tidying))
        named = repr(str(key_text(claims.objects[about])))
        if about not in claims.object_of:
            raise InputError(f"No source claims a value for {named}, so there is nothing to explain.")
        [job] = self._jobs.for_data(claims)
        first = _FIRST_RUN if self._most else 1
        outcome = job(claims, lambda done: progress(first * done), with_votes=True)
        standing = Standing.of(outcome, about)
        values, sources, facts = tallies(outcome, standing)
        labels, rule, leaders = values["value"].to_list(), split_stage(job.name)[0], len(standing.leading)

        if value is None:
            rivals = _rivals(standing, facts)
        else:
            place = place_of(value, labels, f"The object {named} has no value", partial(value_key, claims.tidying))
            value, rivals = labels[place], [facts[place]]

        def goal(after: Standing) -> bool:
            return after.upsets(standing) if value is None else after.favours(value)

        if goal(standing):
            overturn = Overturn("already", 0)
        elif not self._most or not rivals:
            overturn = Overturn("no-rival" if self._most else "skipped")
        elif is_held(rule, claims, about):
            overturn = Overturn("known")
        else:
            search = Search(job, outcome, about, rivals, goal)
            overturn = search.run(self._most, self._budget, lambda done: progress(first + (1 - first) * done))

        may_have_none = outcome.findings.accepted is not None and not outcome.findings.allows_several
        return Explanation(
            object=claims.objects[about],
            algorithm=job.name,
            parameters=job.record,
            choice=job.choice,
            kind=standing.kind,
            allows_several=outcome.findings.allows_several,
            winners=standing.winners,
            runner_up=labels[leaders] if leaders < len(labels) else None,
            margin=_margin(standing, values["belief"]),
            belief_in_none=max(0.0, 1 - float(values["belief"].sum())) if may_have_none else None,
            values=values,
            sources=sources,
            target=value,
            overturn=overturn,
            notes=(*caveats(rule, outcome, standing, values), *job.result(outcome).notes, *claims.report),
        )


def _rivals(standing: Standing, facts: list[int]) -> list[int]:
    """The facts for new sources to claim, from all the object's, which are best first."""
    leaders, losers = facts[: len(standing.leading)], facts[len(standing.leading) :]
    if len(leaders) <= 1:
        return losers[:_RIVALS_TRIED]
    # To claim one of several leaders is to deny the others.
    return (losers + leaders if standing.kind == "accepted" else leaders)[:_RIVALS_TRIED]


def _margin(standing: Standing, beliefs: pl.Series) -> float | None:
    leaders = len(standing.leading)
    if standing.kind == "tie":
        return 0.0
    if standing.kind in ("none", "number") or leaders == len(beliefs):
        return None
    return float(beliefs[leaders - 1] - beliefs[leaders])
