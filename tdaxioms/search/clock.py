"""A deadline that long loops check, and an alarm for code that does not."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from types import FrameType

GRACE = 0.5
"""Seconds by which work may overrun a deadline before the alarm stops it."""
_LONGEST_ALARM = 1e8


class OutOfTimeError(Exception):
    pass


class Overrun(BaseException):
    """The alarm went off. It is no `Exception`, so that an operator's own handlers let it through."""

    def __init__(self, where: str = "") -> None:
        self.where = where
        """What the operator was ranking, if it was."""


class Clock:
    def __init__(self) -> None:
        self.deadline = inf

    def tick(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTimeError


class _Alarm(threading.local):
    has_rung = False
    where = ""


_alarm = _Alarm()


@contextmanager
def heeding_alarm(where: Callable[[], str] = str) -> Iterator[None]:
    """End in `Overrun` if the alarm has rung, even if the code inside swallowed it or raised something else for it."""
    try:
        yield
    finally:
        if _alarm.has_rung:
            _alarm.where = _alarm.where or where()
            raise Overrun(_alarm.where)


@contextmanager
def alarm(seconds: float) -> Iterator[None]:
    """Raise `Overrun`, and again if need be, once the seconds are past. Only a main thread on Unix has alarms."""

    def ring(_: int, frame: FrameType | None) -> None:
        # Python drops an exception that is raised while it collects garbage, so wait for the next ring.
        if frame is None or frame.f_code.co_name not in ("__del__", "gc_callback"):
            _alarm.has_rung = True
            raise Overrun

    is_possible = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if seconds > _LONGEST_ALARM or not is_possible:
        yield
        return
    started, handler = monotonic(), signal.signal(signal.SIGALRM, ring)
    callers, interval = signal.setitimer(signal.ITIMER_REAL, max(seconds, 0) + GRACE, GRACE / 2)
    try:
        with heeding_alarm():
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        _alarm.has_rung, _alarm.where = False, ""
        signal.signal(signal.SIGALRM, handler)
        if callers:
            signal.setitimer(signal.ITIMER_REAL, max(callers - (monotonic() - started), 1e-3), interval)
