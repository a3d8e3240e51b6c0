"""Accuracy on synthetic data, as reliability, density and the number of values vary (Report, 3.3.2)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from common import ALGORITHMS, LOOKS, Curves, draw_curves, parser_for, print_curves, print_table, save
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

import tdaxioms as td

Setting = TypeVar("Setting")

SOURCES = OBJECTS = 100
RELIABILITIES: dict[str, Callable[[np.random.Generator], NDArray[np.float64]]] = {
    "mostly bad": lambda chance: np.where(np.arange(SOURCES) < SOURCES // 3, 0.75, 0.25),
    "uniform": lambda chance: chance.random(SOURCES),
    "normal": lambda chance: chance.normal(0.5, 0.15, SOURCES).clip(0, 1),
}


@dataclass(frozen=True)
class Accuracies:
    by_reliability: dict[str, dict[str, float]]
    by_claim_probability: Curves
    by_values: Curves


def measure(trials: int, points: int, seed: int) -> Accuracies:
    chance = np.random.default_rng(seed)

    def mean_accuracy(reliability: str = "uniform", probability: float = 0.1, values: int = 10) -> dict[str, float]:
        means = dict.fromkeys(ALGORITHMS, 0.0)
        for _ in range(trials):
            trust, data_seed = RELIABILITIES[reliability](chance).tolist(), int(chance.integers(2**32))
            data = td.synthesize(trust, objects=OBJECTS, claim_probability=probability, values=values, seed=data_seed)
            for name, result in td.run(data.claims, ALGORITHMS).items():
                means[name] += result.accuracy().value / trials
        return means

    probabilities: list[float] = np.linspace(0.1, 1, points).round(2).tolist()
    sizes: list[int] = np.linspace(2, 20, points).round().astype(int).tolist()
    return Accuracies(
        _by_algorithm({name: mean_accuracy(name, values=5) for name in RELIABILITIES}),
        _by_algorithm({probability: mean_accuracy(probability=probability) for probability in probabilities}),
        _by_algorithm({size: mean_accuracy(values=size) for size in sizes}),
    )


def _by_algorithm(by_setting: Mapping[Setting, Mapping[str, float]]) -> dict[str, dict[Setting, float]]:
    return {name: {setting: means[name] for setting, means in by_setting.items()} for name in ALGORITHMS}


def plot(found: Accuracies) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    left, middle, right = figure.subplots(1, 3, sharey=True)
    _draw_groups(left, found.by_reliability)
    draw_curves(middle, found.by_claim_probability, "claim probability", "")
    draw_curves(right, found.by_values, "values for each object", "")
    right.set_xticks(range(2, 21, 3))
    return figure


def _draw_groups(axes: Axes, accuracies: Mapping[str, Mapping[str, float]]) -> None:
    for offset, name in zip(np.linspace(-0.25, 0.25, len(ALGORITHMS)), ALGORITHMS, strict=True):
        colour, marker = LOOKS[name]
        axes.plot(np.arange(len(RELIABILITIES)) + offset, list(accuracies[name].values()), marker, color=colour)
    axes.set_xticks(range(len(RELIABILITIES)), list(RELIABILITIES))
    axes.set(xlabel="reliability of the sources", ylabel="mean accuracy")
    axes.grid(axis="y", color="0.92")
    axes.spines[["top", "right"]].set_visible(False)


def main(arguments: Sequence[str] | None = None) -> Accuracies:
    parser = parser_for(__doc__, "accuracy.png")
    parser.add_argument("--trials", type=int, default=10, help="datasets for each setting; default: 10")
    parser.add_argument("--points", type=int, default=19, help="settings along each curve; default: 19")
    options = parser.parse_args(arguments)
    found = measure(options.trials, options.points, options.seed)
    rows = {name: list(means.values()) for name, means in found.by_reliability.items()}
    print_table("reliability", rows, list(RELIABILITIES), ".3f")
    print_curves("claim probability", found.by_claim_probability, ".3f")
    print_curves("values", found.by_values, ".3f")
    save(plot(found), options.out)
    return found


if __name__ == "__main__":
    main()
