"""Where tasks run: in processes on this machine, which the search can kill."""

import ctypes
import faulthandler
import gc
import multiprocessing
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import Any, TypeVar

import loky

from tdaxioms.search.parcel import packed, unpacked
from tdaxioms.search.shards import Job
from tdaxioms.search.tasks import Worker

T = TypeVar("T")
_FORKS = sys.platform == "linux"
_SET_PARENT_DEATH_SIGNAL = 1
_STANDARD_ERROR = 2
_WORTH_PROCESSES = 0.1  # seconds of work


class Workers(ABC):
    count: int
    """How many tasks can run at once."""
    task_seconds: float
    """How long a task should take, to outweigh the cost of sending it."""
    lost: type[Exception]
    """What a task's future raises if its process died."""

    @abstractmethod
    def submit(self, task: Callable[[Worker], T]) -> Future[T]: ...

    @abstractmethod
    def abandon(self) -> None:
        """Give up all unfinished tasks."""

    def while_waiting(self) -> None:  # noqa: B027
        """Called when no task has finished for a while."""

    def close(self) -> None:
        self.abandon()


class Processes(Workers):
    """A little work stays in this process, unless the operator may stall or crash it."""

    task_seconds = 0.05
    lost = loky.BrokenProcessPool

    def __init__(self, job: Job, jobs: int | None, *, is_guarded: bool) -> None:
        self.count = min(jobs or loky.cpu_count(), loky.cpu_count())
        self._job = job
        self._here = Worker(job)
        self._pool: Any = None
        self._seconds_here = 0.0
        self._must_be_killable = is_guarded and any(operator.may_stall for operator in job.operators)
        if multiprocessing.current_process().daemon:  # It may have no children.
            self.count, self._must_be_killable = 1, False

    def submit(self, task: Callable[[Worker], T]) -> Future[T]:
        if self._must_be_killable or (self.count > 1 and self._seconds_here > _WORTH_PROCESSES):
            self._pool = self._pool or pool_of(self.count, _start, self._job)
            submitted: Future[T] = self._pool.submit(_run, task)
            return submitted
        done, started = Future[T](), monotonic()
        done.set_result(task(self._here))
        self._seconds_here += monotonic() - started
        return done

    def abandon(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool = None


def pool_of(count: int, start: Callable[[T], None], load: T) -> Any:
    """Processes that each begin with `start(load)`. The load may hold users' code."""
    # A fork has the operator just as it is here, and starts at once.
    context, sent = (multiprocessing.get_context("fork"), load) if _FORKS else (None, packed(load))
    return loky.ProcessPoolExecutor(count, context=context, initializer=_begin, initargs=(start, sent))


def _begin(start: Callable[[Any], None], sent: object) -> None:
    gc.freeze()  # loky begins with a collection, which would go through and copy all that the parent has loaded.
    start(unpacked(sent) if isinstance(sent, bytes) else sent)
    faulthandler.enable(_STANDARD_ERROR)  # Or loky does, and fails where `sys.stderr` is not a file.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    if _FORKS:
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


_worker: Worker


def _start(job: Job) -> None:
    global _worker
    _worker = Worker(job, has_alarm=True)


def _run(task: Callable[[Worker], T]) -> T:
    return task(_worker)
