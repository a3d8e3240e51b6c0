"""When a run of an update rule ends."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdaxioms_engine.errors import InputError, unknown_name

MAX_ROUNDS = 10_000


class Distance(StrEnum):
    """A measure of how far scores have moved in one round."""

    L1 = "l1"
    L2 = "l2"
    LINF = "linf"
    COSINE = "cosine"

    def between(self, old: NDArray[np.float64], new: NDArray[np.float64]) -> float:
        """In sorted order, so that the result does not depend on the order of the sources."""
        if self is Distance.COSINE:
            lengths = _length(old), _length(new)
            # Between unit vectors, 1 - cos is half the squared distance, which does not cancel.
            return _length(old / lengths[0] - new / lengths[1]) ** 2 / 2 if all(lengths) else float(any(lengths))
        moves = np.abs(new - old)
        if self is Distance.L2:
            return _length(moves)
        return float(moves.max() if self is Distance.LINF else np.sort(moves).sum())


def _length(vector: NDArray[np.float64]) -> float:
    largest = float(np.abs(vector).max())
    return largest and largest * float(np.sqrt(np.sum(np.sort((vector / largest) ** 2))))


@dataclass(frozen=True)
class Stop:
    """After exactly `rounds` or, without that, once the scores move by at most `tolerance`, or at `max_rounds`."""

    rounds: int | None = None
    until: Distance = Distance.LINF
    tolerance: float = 1e-6
    max_rounds: int = 100

    def updated(self, rounds: Any = None, until: Any = None, tolerance: Any = None, max_rounds: Any = None) -> "Stop":
        """Any of the last three asks for convergence. With `rounds`, `until` only chooses the measure recorded."""
        if rounds is not None and (tolerance is not None or max_rounds is not None):
            raise InputError("Give either a number of rounds, or a tolerance and a cap on rounds, and not both.")
        if until is not None and str(until).lower() not in list(Distance):
            raise unknown_name("distance", until, map(str, Distance))
        converges = any(setting is not None for setting in (until, tolerance, max_rounds))
        return replace(
            self,
            rounds=_count("rounds", rounds, 0) if rounds is not None else None if converges else self.rounds,
            until=self.until if until is None else Distance(str(until).lower()),
            tolerance=self.tolerance if tolerance is None else _tolerance(tolerance),
            max_rounds=self.max_rounds if max_rounds is None else _count("max_rounds", max_rounds, 1),
        )

    def reason(self, distances: list[float]) -> str | None:
        """Why to stop after the rounds that moved this far: "rounds", "converged", "cap", or None to go on."""
        if self.rounds is not None:
            return "rounds" if len(distances) == self.rounds else None
        if distances and distances[-1] <= self.tolerance:
            return "converged"
        return "cap" if len(distances) == self.max_rounds else None


def _count(name: str, value: object, least: int) -> int:
    text = str(value).strip()
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= MAX_ROUNDS):
        raise InputError(f"{name} must be a whole number from {least} to {MAX_ROUNDS:,}, not {value!r}.")
    return int(text)


def _tolerance(value: Any) -> float:
    try:
        if 0 <= float(value) < np.inf:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise InputError(f"The tolerance must be a number from 0 up, not {value!r}.")
