"""Running tasks on a dask.distributed cluster, which itself runs again those of a worker that dies."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import lru_cache, partial
from importlib.metadata import version
from typing import TypeVar

from tdaxioms.errors import InputError
from tdaxioms.search.parcel import packed, unpacked
from tdaxioms.search.shards import Job
from tdaxioms.search.tasks import Worker
from tdaxioms.search.warming import warm_up
from tdaxioms.search.workers import Workers

T = TypeVar("T")
_SECONDS_TO_CONNECT = 10
# The working precision of exact arithmetic is shared by all of a process's threads.
_ONE_AT_A_TIME = threading.Lock()


class Cluster(Workers):
    task_seconds = 0.3

    def __init__(self, job: Job, address: str, jobs: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError('A scheduler needs the extra "cluster". In a clone: pip install ".[cluster]"') from None
        self._job, self._address, self._was_staffed = packed(job), address, True
        try:
            self._client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a dask scheduler at {address}: {error}.") from error
        self.lost = distributed.KilledWorker
        self._executor = self._client.get_executor(pure=False)
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
            releases = list(self._client.run(_prepare, self._job).values())
            if set(releases) != {version("tdaxioms")}:
                raise InputError(f"it has tdaxioms {', '.join(sorted(set(releases)))}")
        except Exception as error:
            self._client.close()
            advice = "Each worker needs this release of tdaxioms, and the libraries that the operator imports."
            raise InputError(f"The cluster at {address} cannot run the search: {error}. {advice}") from error
        self.count = min(jobs or len(releases), len(releases))

    def submit(self, task: Callable[[Worker], T]) -> Future[T]:
        if self._client.status != "running":
            raise CancelledError
        submitted: Future[T] = self._executor.submit(partial(_run, self._job, task))
        return submitted

    def while_waiting(self) -> None:
        is_staffed = self._client.status != "running" or bool(self._client.nthreads())
        if self._was_staffed and not is_staffed:
            logging.getLogger("tdaxioms").warning(f"The cluster at {self._address} has no workers. Waiting for one.")
        self._was_staffed = is_staffed

    def abandon(self) -> None:
        if self._client.status == "running":
            self._executor.shutdown(wait=False)
            self._executor = self._client.get_executor(pure=False)

    def close(self) -> None:
        self.abandon()
        self._client.close()


@lru_cache(maxsize=4)
def _worker(job: bytes) -> Worker:
    return Worker(unpacked(job))


def _prepare(job: bytes) -> str:
    question: Job = unpacked(job)
    warm_up(question.operators, question.axioms)
    return version("tdaxioms")


def _run(job: bytes, task: Callable[[Worker], T]) -> T:
    with _ONE_AT_A_TIME:
        return task(_worker(job))
