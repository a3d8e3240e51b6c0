"""The public questions: does this operator satisfy this axiom, or these?"""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from time import monotonic
from typing import TypedDict, Unpack

from tdaxioms.axioms import AXIOMS, get_axiom
from tdaxioms.errors import InputError, RoundingWarning, unknown_name
from tdaxioms.logic.axiom import Axiom
from tdaxioms.naming import is_users
from tdaxioms.operators import get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.questions.proving import proofs_in_time
from tdaxioms.restrictions import restrictions
from tdaxioms.search.given import Given, check_on
from tdaxioms.search.plan import Plan, Strategy, check_budget, check_jobs
from tdaxioms.verdicts.report import FLOAT_ADVICE
from tdaxioms.verdicts.result import Effort, Interrupted, Result
from tdaxioms.verdicts.scope import Scope

SECONDS_PER_AXIOM, SECONDS_AT_MOST, SECONDS_GUIDED = 10, 25, 50
_STRATEGIES: dict[str, Strategy | None] = {**{str(strategy): strategy for strategy in Strategy}, "all": None}
_TRIAL_NETWORKS = 1000


class Options(TypedDict, total=False):
    """The keyword arguments of `check`, `profile` and `assert_no_counterexample`."""

    parameters: Mapping[str, object] | None
    """The operator's parameters."""
    max_sources: int | None
    max_objects: int | None
    max_values: int | None
    """The most facts for one object."""
    where: str | Iterable[str] | None
    """Restrictions: connected, binary, complete, no-silent-sources, no-unclaimed-facts."""
    strategy: str | None
    """"exhaustive", "random", "guided" or "all", to search even where there is a proof."""
    budget: float | None
    """Seconds in all. By default 10 for each axiom and 25 at most, or 50 for the guided strategy alone.

    There is none by default if there is a `limit`, or for an exhaustive search within all three bounds.
    """
    limit: int | None
    """Stop after about this many networks for each axiom. Unlike a budget, it gives repeatable results."""
    seed: int | None
    jobs: int | None
    """The most cores to use. By default, all."""
    scheduler: str | None
    """The address of a dask.distributed scheduler, to search on its cluster."""
    checkpoint: str | os.PathLike[str] | None
    """A file in which the search keeps its progress, and from which it resumes."""
    on: "Given | Sequence[Given] | None"
    """A network or network file, or several, to check in place of a search. Or `Claims`, to look inside."""
    progress: Callable[[float], None] | None
    """Called now and then with the fraction of the work that is done."""


def check(operator: Operator | str, axiom: Axiom | str, **options: Unpack[Options]) -> Result:
    """Look for a proof of the axiom, and else for a smallest counterexample. If it is existential, the reverse.

    Examples
    --------
    >>> import tdaxioms as td
    >>> print(td.check("sums", "independence").verdict)
    fails
    """
    return _results(operator, [axiom], options)[0]


def profile(
    operator: Operator | str, axioms: Iterable[Axiom | str] | None = None, **options: Unpack[Options]
) -> list[Result]:
    """`check` for several axioms, by default all the built-in ones, in one shared search."""
    return _results(operator, listed(axioms), options)


def assert_no_counterexample(operator: Operator | str, *axioms: Axiom | str, **options: Unpack[Options]) -> None:
    """Raise AssertionError, with the counterexample in its message, if the operator fails any of the axioms.

    An existential axiom has no counterexamples, so for one of those it raises unless witnesses are found.
    Passing need not mean a proof. Unless a budget is given, the search has a limit of 2,000 networks, so that a
    test does the same work on every machine.
    """
    __tracebackhide__ = True
    if not axioms:
        raise InputError("Name at least one axiom to assert.")
    if options.get("budget") is None and options.get("on") is None:
        options.setdefault("limit", 2000)
    results = _results(operator, axioms, options)
    if failures := [r for r in results if not r.looks_satisfied]:
        raise AssertionError("\n\n".join(map(str, failures)))
    if unexamined := [result.axiom.id for result in results if not (result.proof or result.effort.examined)]:
        raise AssertionError(f"The search ended before it examined any network for {', '.join(unexamined)}.")
    if stalled := [result for result in results if result.effort.stalled]:
        raise AssertionError(str(stalled[0]))
    if options.get("where") and (
        idle := [result.axiom.id for result in results if result.effort.applicable == 0 and not result.proof]
    ):
        warnings.warn(f"Under the restrictions, the premise of {', '.join(idle)} never applied.", stacklevel=2)


def listed(axioms: Axiom | str | Iterable[Axiom | str] | None) -> Iterable[Axiom | str]:
    return [axioms] if isinstance(axioms, str | Axiom) else AXIOMS if axioms is None else axioms


def _results(operator: Operator | str, names: Iterable[Axiom | str], options: Options) -> list[Result]:
    for name in options.keys() - Options.__annotations__.keys():
        raise unknown_name("option", name, Options.__annotations__)
    operator = get_operator(operator, options.get("parameters"))
    axioms = [get_axiom(name) for name in names]
    scope, plan = scope_for(options), plan_for(options, len(axioms), SECONDS_AT_MOST)
    progress = options.get("progress") or (lambda done: None)
    if operator.obstacle:
        return [Result(operator, axiom) for axiom in axioms]
    if (given := options.get("on")) is None:
        results = _answered(
            operator, axioms, scope, plan, progress, searches_all=bool(options.get("strategy") or plan.checkpoint)
        )
    elif scope != Scope() or plan.strategy or plan.limit < inf or plan.scheduler or plan.checkpoint:
        raise InputError(
            "A given network is checked as it is: bounds, restrictions, a strategy, a limit, a scheduler and a "
            "checkpoint do not apply."
        )
    else:
        results = check_on(given, operator, axioms, plan, progress, skips_unfit=names is AXIOMS)
    if any(result.effort.used_floats for result in results):
        warnings.warn(f"{operator.id}: {FLOAT_ADVICE}", RoundingWarning, stacklevel=3)
    return results


def scope_for(options: Options) -> Scope:
    where = restrictions(options.get("where") or ())
    return Scope(options.get("max_sources"), options.get("max_objects"), options.get("max_values"), where)


def plan_for(options: Options, cells: int, seconds_at_most: float) -> Plan:
    strategy, budget, limit, seed = (
        options.get("strategy"),
        options.get("budget"),
        options.get("limit"),
        options.get("seed") or 0,
    )
    if strategy is not None and str(strategy) not in _STRATEGIES:
        raise unknown_name("strategy", strategy, _STRATEGIES)
    check_budget(budget)
    if limit is not None and not (isinstance(limit, int) and limit > 0):
        raise InputError(f"The limit must be a positive whole number of networks, not {limit!r}.")
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"The seed must be a whole number that is not negative, not {seed!r}.")
    if budget == inf and limit is None and strategy != Strategy.EXHAUSTIVE and options.get("on") is None:
        raise InputError("Sampling never ends by itself. Give a finite budget, a limit, or the exhaustive strategy.")
    jobs, scheduler, checkpoint = options.get("jobs"), options.get("scheduler"), options.get("checkpoint")
    check_jobs(jobs)
    if scheduler is not None and not (isinstance(scheduler, str) and scheduler):
        raise InputError(f"The scheduler must be an address, such as tcp://127.0.0.1:8786, not {scheduler!r}.")
    if checkpoint is not None and not isinstance(checkpoint, str | os.PathLike):
        raise InputError(f"The checkpoint must be the path of a file, not {checkpoint!r}.")
    if limit or (strategy == Strategy.EXHAUSTIVE and scope_for(options).largest_size):
        budget = budget or inf
    elif strategy == Strategy.GUIDED:
        budget = budget or SECONDS_GUIDED
    budget = budget or min(SECONDS_PER_AXIOM * cells, seconds_at_most)
    path = None if checkpoint is None else Path(checkpoint)
    return Plan(
        _STRATEGIES[strategy or "all"],
        budget,
        min(limit, 10**30) if limit else inf,
        seed,
        jobs,
        scheduler,
        path,
    )


def _answered(
    operator: Operator,
    axioms: list[Axiom],
    scope: Scope,
    plan: Plan,
    progress: Callable[[float], None],
    *,
    searches_all: bool,
) -> list[Result]:
    """By proof, and by search for what is not proved. A witness against a proof raises ContradictionError."""
    started, found = monotonic(), proofs_in_time(operator, axioms, plan)
    results = [
        Result(operator, axiom, effort=Effort(), scope=scope, proof=p) for axiom, p in zip(axioms, found, strict=True)
    ]
    proved = [place for place, proof in enumerate(found) if proof and not searches_all]

    def search(places: list[int], plan: Plan, progress: Callable[[float], None]) -> None:
        # These load numba, which a proof or a given network does not need.
        from tdaxioms.search.schedule import Search
        from tdaxioms.search.shards import Job

        running = Search(Job(operator, tuple(axioms[place] for place in places), scope, plan.seed), plan, progress)
        is_interrupted = False
        try:
            running.run()
        except KeyboardInterrupt:
            is_interrupted = True
        for place, inquiry in zip(places, running.inquiries, strict=True):
            results[place] = replace(inquiry.result(interrupted=is_interrupted), proof=found[place])
        if is_interrupted:
            raise Interrupted(results)

    # A proof is about the networks on which a rule is defined, so a user's is still tried, to show its errors.
    if proved and is_users(operator.id):
        trial = Plan(Strategy.EXHAUSTIVE, plan.budget / 4, min(plan.limit, _TRIAL_NETWORKS), jobs=plan.jobs)
        search(proved, trial, lambda done: None)
    if rest := [place for place in range(len(axioms)) if place not in proved]:
        search(rest, replace(plan, budget=max(plan.budget - (monotonic() - started), plan.budget / 2)), progress)
    return results
