"""Made-up datasets with known truths. The seed decides them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdaxioms_engine.errors import InputError, unknown_name
from tdaxioms_engine.summation import Floats

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims

MAX_CLAIMS = 100_000_000
MAX_SOURCES = 1_000_000
COVERAGES = ("u25", "u75", "exp")
RELIABILITIES = ("random", "u25", "u75", "fp", "fo", "80p", "80o", "exp")
CONFLICTS = ("uniform", "exp")
_FAR_APART = 1000
Whole = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Synthetic:
    """Sources and objects are numbered from 0, and values are whole numbers."""

    frame: pl.DataFrame
    """The claims, in the columns source, object and value."""
    truths: Whole
    reliability: Floats
    """For each source, the chance or the share of its claims that are true."""

    @cached_property
    def claims(self) -> Claims:
        """The dataset with its truths, ready to run."""
        from tdaxioms_engine.data.reading import read_claims  # It loads scipy, which writing a file does not need.

        return read_claims(self.frame, truths=self.truth_frame)

    @property
    def truth_frame(self) -> pl.DataFrame:
        return pl.DataFrame({"object": np.arange(len(self.truths)), "value": self.truths})

    def matrix_csv(self, separator: str = ",") -> str:
        """A supervised matrix: the truths, and then a row for each source."""
        shape = len(self.reliability) + 1, len(self.truths)
        _require(
            shape[0] * shape[1] <= MAX_CLAIMS, f"A matrix is limited to {MAX_CLAIMS:,} cells. Write claims instead."
        )
        cells = np.full(shape, -1)
        cells[0], cells[self.frame["source"] + 1, self.frame["object"]] = self.truths, self.frame["value"]
        return "".join(pl.Series(row).cast(pl.String).replace("-1", "").str.join(separator)[0] + "\n" for row in cells)


def synthesize(
    trust: Sequence[float], *, objects: int = 100, claim_probability: float = 0.5, values: int = 4, seed: int = 0
) -> Synthetic:
    """The Report's generator.

    Each object's truth is one of `values` numbers. Source i speaks on an object with `claim_probability`,
    and is then right with probability `trust[i]`, and otherwise picks a false value uniformly.
    """
    reliability = np.asarray(trust, float)
    _require(
        reliability.ndim == 1 and bool(((reliability >= 0) & (reliability <= 1)).all()),
        "Each trust must be from 0 to 1.",
    )
    _require(0 < claim_probability <= 1, "The claim probability must be above 0 and at most 1.")
    generator = _generator(len(reliability), objects, values, seed)
    counts = generator.binomial(objects, claim_probability, len(reliability))
    _limit_claims(counts)
    is_true = generator.random(counts.sum()) < reliability.repeat(counts)
    return _dataset(generator, counts, is_true, np.full(objects, values), reliability, 1)


def synthesize_scenario(
    *,
    sources: int = 50,
    objects: int = 1000,
    coverage: str = "u75",
    reliability: str = "random",
    conflicts: str = "uniform",
    values: int = 4,
    similar: bool = False,
    seed: int = 0,
) -> Synthetic:
    """The DAFNA scenarios (Waguih and Berti-Equille, 2014), which docs/data.md describes."""
    generator = _generator(sources, objects, values, seed)
    for what, name, names in (
        ("coverage", coverage, COVERAGES),
        ("reliability", reliability, RELIABILITIES),
        ("conflicts", conflicts, CONFLICTS),
    ):
        if name.lower() not in names:
            raise unknown_name(what, name, names)
    covered = {
        "u25": np.full(sources, objects / 4),
        "u75": np.full(sources, objects * 3 / 4),
        "exp": 1 + (objects - 1) * _rising(sources, 4),
    }
    counts = _nearest(covered[coverage.lower()])
    _limit_claims(counts)
    shares = _shares(reliability.lower(), sources, generator)
    # Each source's objects come in random order, so its first claims may be the true ones.
    is_true = np.arange(counts.sum()) < (counts.cumsum() - counts + _nearest(shares * counts)).repeat(counts)
    rising = _rising(objects, 2 * (objects - 1) / objects)
    sizes = np.full(objects, values) if conflicts.lower() == "uniform" else _nearest(1 + (values - 1) * rising)
    return _dataset(generator, counts, is_true, sizes, shares, 1 if similar else _FAR_APART)


def _shares(name: str, sources: int, generator: np.random.Generator) -> Floats:
    # The minority is spread evenly, as under rising coverage the last sources alone would make most of the claims.
    minority = sources - _nearest(np.array(0.8 * sources))
    in_majority = np.diff(np.arange(sources + 1) * minority // sources) == 0
    by_group = {
        "u25": (0.25, 0.25),
        "u75": (0.75, 0.75),
        "fp": (0, 1),
        "fo": (1, 0),
        "80p": (0.2, 0.8),
        "80o": (0.8, 0.2),
    }
    if name in by_group:
        return np.where(in_majority, *by_group[name]).astype(float)
    return generator.random(sources) if name == "random" else _rising(sources, (sources - 1) / sources)


def _rising(count: int, rate: float) -> Floats:
    """From 0 to 1 in `count` steps, along e^(rate x)."""
    return np.expm1(np.linspace(0, rate, count)) / np.expm1(rate) if count > 1 else np.ones(1)


def _nearest(numbers: Floats) -> Whole:
    return np.asarray(np.floor(numbers + 0.5), np.int64)


def _dataset(
    generator: np.random.Generator,
    counts: Whole,
    is_true: NDArray[np.bool_],
    sizes: Whole,
    reliability: Floats,
    spacing: int,
) -> Synthetic:
    """Source i makes `counts[i]` claims, and object j has `sizes[j]` possible values, `spacing` apart."""
    truths = generator.integers(sizes)
    objects = np.concatenate([generator.choice(len(sizes), count, replace=False) for count in counts.tolist()])
    steps = generator.integers(1, np.maximum(sizes[objects], 2)) * ~is_true
    values = (truths[objects] + steps) % sizes[objects]
    frame = pl.DataFrame(
        {"source": np.arange(len(counts)).repeat(counts), "object": objects, "value": values * spacing}
    )
    return Synthetic(frame.sort("source", "object"), truths * spacing, reliability)


def _generator(sources: int, objects: int, values: int, seed: int) -> np.random.Generator:
    for name, number, least, most in (
        ("sources", sources, 1, MAX_SOURCES),
        ("objects", objects, 1, MAX_CLAIMS),
        ("values", values, 2, 10**9),
    ):
        _require(
            isinstance(number, int | np.integer) and least <= number <= most,
            f"The number of {name} must be from {least} to {most:,}, not {number!r}.",
        )
    _require(
        isinstance(seed, int | np.integer) and seed >= 0,
        f"The seed must be a whole number that is not negative, not {seed!r}.",
    )
    return np.random.default_rng(seed)


def _limit_claims(counts: Whole) -> None:
    _require(
        0 < counts.sum() <= MAX_CLAIMS, f"That would make {counts.sum():,} claims. It must be from 1 to {MAX_CLAIMS:,}."
    )


def _require(is_met: bool, message: str) -> None:
    if not is_met:
        raise InputError(message)
