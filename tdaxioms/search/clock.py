"""A deadline that long loops check."""

from math import inf
from time import monotonic


class OutOfTimeError(Exception):
    pass


class Clock:
    def __init__(self) -> None:
        self.deadline = inf

    def tick(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTimeError
