"""Running time, as the numbers of sources, objects and claims grow (Report, 3.3.4)."""

from collections.abc import Mapping, Sequence
from time import process_time

import numpy as np
import polars as pl
from common import ALGORITHMS, Curves, draw_curves, parser_for, print_curves, save
from matplotlib.figure import Figure

import tdaxioms as td


def measure(size: int, points: int, repeats: int, seed: int) -> dict[str, Curves]:
    """Milliseconds on parts of one dataset of `size` sources and objects. What does not vary is a quarter of that."""
    trust = np.random.default_rng(seed).random(size).tolist()
    whole, fixed = td.synthesize(trust, objects=size, seed=seed + 1).frame, size // 4
    counts: list[int] = np.linspace(size / 20, size * 19 / 20, points).round().astype(int).tolist()
    probabilities: list[float] = np.linspace(0.1, 1, points).round(2).tolist()

    def part(sources: int, objects: int) -> td.Claims:
        return td.read_claims(whole.filter(pl.col("source") < sources, pl.col("object") < objects))

    def with_density(probability: float) -> td.Claims:
        return td.synthesize(trust[:fixed], objects=fixed, claim_probability=probability, seed=seed + 1).claims

    return {
        "sources": _timed({count: part(count, fixed) for count in counts}, repeats),
        "objects": _timed({count: part(fixed, count) for count in counts}, repeats),
        "claim probability": _timed({probability: with_density(probability) for probability in probabilities}, repeats),
    }


def _timed(datasets: Mapping[float, td.Claims], repeats: int) -> Curves:
    """Processor time, and the least of several passes over all the datasets, so that other work matters little."""
    best: Curves = {name: dict.fromkeys(datasets, np.inf) for name in ALGORITHMS}
    for _ in range(repeats):
        for setting, claims in datasets.items():
            for name in ALGORITHMS:
                started = process_time()
                td.run(claims, name)
                best[name][setting] = min(best[name][setting], 1000 * (process_time() - started))
    return best


def plot(times: Mapping[str, Curves]) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = figure.subplots(1, len(times), sharey=True)
    for axes, (varied, curves) in zip(panels, times.items(), strict=True):
        draw_curves(axes, curves, varied, "milliseconds of processor time" if axes is panels[0] else "")
    return figure


def main(arguments: Sequence[str] | None = None) -> dict[str, Curves]:
    parser = parser_for(__doc__, "running-time.png")
    parser.add_argument("--size", type=int, default=2000, help="the sources, and objects, of all data; default: 2000")
    parser.add_argument("--points", type=int, default=10, help="settings along each curve; default: 10")
    parser.add_argument("--repeats", type=int, default=5, help="runs of which the fastest counts; default: 5")
    options = parser.parse_args(arguments)
    times = measure(options.size, options.points, options.repeats, options.seed)
    for varied, curves in times.items():
        print_curves(varied, curves, ".1f")
    save(plot(times), options.out)
    return times


if __name__ == "__main__":
    main()
