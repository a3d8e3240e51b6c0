"""Running algorithms on a dataset."""

import tracemalloc
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, overload

from tdaxioms.discovery.algorithms import STOP_SETTINGS, Algorithm, Scorer, algorithm_for
from tdaxioms.discovery.choosing import choose
from tdaxioms.errors import InputError, OperatorError, unknown_name
from tdaxioms.naming import describe_error, is_users, split_stage
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.reading import read_claims
from tdaxioms_engine.outcome import Outcome, load_libraries
from tdaxioms_engine.results import Run
from tdaxioms_engine.rules import RULES
from tdaxioms_engine.running import Progress


@overload
def run(data: Any, algorithm: list[Any] | tuple[Any, ...], /, **parameters: Any) -> dict[str, Run]: ...
@overload
def run(data: Any, algorithm: object = None, /, **parameters: Any) -> Run: ...
def run(data: Any, algorithm: Any = None, /, **parameters: Any) -> Any:
    """Run an algorithm on a dataset or, given a list of them, return their results by name.

    Parameters
    ----------
    data
        `Claims`, or anything that `read_claims` reads without options.
    algorithm
        An id such as "sums" or "sums@50", `file.py:name`, or an operator. Without one, a method is picked from the
        form of the data, and the result's `choice` says why.
    **parameters
        The algorithms' own, such as `prior` or `g`. To choose when to stop, `rounds`; or any of `until`
        ("l1", "l2", "linf" or "cosine"), `tolerance` and `max_rounds`. Each goes to every algorithm that has it.
    """
    is_list = isinstance(algorithm, list | tuple)
    jobs = Jobs(algorithm if is_list or algorithm is None else [algorithm], parameters)
    results = jobs.run(data if isinstance(data, Claims) else read_claims(data))
    return results if is_list else results.popitem()[1]


@dataclass(frozen=True)
class Job:
    """One algorithm with its parameters, as a `Scorer`."""

    name: str
    score: Scorer
    record: dict[str, Any]
    choice: str = ""

    def __call__(self, claims: Claims, progress: Progress, *, with_votes: bool = False) -> Outcome:
        try:
            return self.score(claims, progress, with_votes=with_votes)
        except Exception as error:
            if not is_users(self.name) or isinstance(error, InputError | OperatorError):
                raise
            raise OperatorError(f"Operator {self.name} failed: {describe_error(error)}") from error

    def result(self, found: Outcome, seconds: float = 0, memory: int = 0) -> Run:
        return Run(self.name, self.record, found.claims, found.scores, seconds, memory, found.findings, self.choice)


class Jobs:
    """Algorithms with their parameters, checked before any data is read. `sums.prior` sets just one's.

    With no `choices`, there is one, which is picked once the data is known.
    """

    def __init__(self, choices: Sequence[Any] | None, parameters: Mapping[str, object]) -> None:
        for key in parameters if choices is None else ():
            if _setting(key) not in STOP_SETTINGS:
                raise InputError(f"The parameter {key!r} belongs to an algorithm, so name one, as in -a accu.")
        self._parameters = parameters
        self._named = None if choices is None else [algorithm_for(choice) for choice in choices]
        if self._named is not None:
            _configured(self._named, parameters, None)

    def for_data(self, claims: Claims) -> list[Job]:
        if self._named is not None:
            return _configured(self._named, self._parameters, claims)
        choice = choose(claims)
        [job] = _configured([algorithm_for(choice.algorithm)], {**choice.parameters, **self._parameters}, claims)
        return [replace(job, choice=choice.reason)]

    def run(self, claims: Claims, progress: Progress = lambda done: None) -> dict[str, Run]:
        jobs, results = self.for_data(claims), dict[str, Run]()
        for job in jobs:
            results[job.name] = _measured(job, claims, lambda done: progress((len(results) + done) / len(jobs)))
        return results


def _configured(algorithms: Sequence[Algorithm], parameters: Mapping[str, object], claims: Claims | None) -> list[Job]:
    given = {algorithm.name: {} if claims is None else dict(algorithm.defaults_for(claims)) for algorithm in algorithms}
    if not algorithms or len(given) < len(algorithms):
        raise InputError("Name at least one algorithm, and each once. To compare rounds, write sums@5 sums@20.")
    for key in sorted(parameters, key=lambda key: "." in key):
        for algorithm in _takers(key, algorithms):
            given[algorithm.name][_setting(key)] = parameters[key]
    return [Job(algorithm.name, *algorithm.configured(given[algorithm.name])) for algorithm in algorithms]


def _setting(key: str) -> str:
    return key.rpartition(".")[2].replace("-", "_").rstrip("_")


def _takers(key: str, algorithms: Sequence[Algorithm]) -> list[Algorithm]:
    owner, setting = key.rpartition(".")[0], _setting(key)
    named = [algorithm for algorithm in algorithms if owner in ("", algorithm.name)]
    if not named:
        raise unknown_name("algorithm in this run:", owner, [algorithm.name for algorithm in algorithms])
    takers = [algorithm for algorithm in named if algorithm.accepts(setting)]
    # A rule without rounds has no use for them, but a baseline should not need a command of its own.
    if not takers and setting in STOP_SETTINGS and any(algorithm.stop for algorithm in named):
        raise InputError(f"{named[0].name} names its round, so {setting} cannot apply. Drop one or the other.")
    if not takers and setting not in STOP_SETTINGS:
        known = [name for a in named for name in (*a.settings.to_json(), *STOP_SETTINGS) if a.accepts(name)]
        raise unknown_name(f"parameter of {' or '.join(a.name for a in named)}:", setting, dict.fromkeys(known))
    return takers


def _measured(job: Job, claims: Claims, progress: Progress) -> Run:
    claims.incidence  # noqa: B018  (It belongs to the dataset, not to whichever algorithm comes first.)
    if rule := RULES.get(split_stage(job.name)[0]):
        load_libraries(rule)
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before, started = tracemalloc.get_traced_memory()[0], perf_counter()
    try:
        found = job(claims, progress)
        return job.result(found, perf_counter() - started, tracemalloc.get_traced_memory()[1] - before)
    finally:
        if not was_tracing:
            tracemalloc.stop()
