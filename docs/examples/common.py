"""What the experiments share: the Report's six algorithms, and one look for each in every plot."""

from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Lines differ in their markers as well as in colour, so that they can be told apart in grey.
LOOKS = {
    "voting": ("#000000", "o"),
    "sums": ("#0072b2", "s"),
    "average-log": ("#56b4e9", "^"),
    "investment": ("#d55e00", "v"),
    "pooled-investment": ("#e69f00", "D"),
    "truthfinder": ("#009e73", "x"),
}
ALGORITHMS = list(LOOKS)

Curves = dict[str, dict[float, float]]
"""For each algorithm, what was measured at each setting."""


def parser_for(description: str | None, out: str) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, default=Path(out), help=f"the plot; default: {out}")
    parser.add_argument("--seed", type=int, default=0, help="default: 0")
    return parser


def draw_curves(axes: Axes, curves: Curves, x_label: str, y_label: str, *, marker_every: int = 1) -> None:
    for name, points in curves.items():
        colour, marker = LOOKS[name]
        x, y = list(points), list(points.values())
        axes.plot(x, y, label=name, color=colour, marker=marker, markersize=4, markevery=marker_every, linewidth=1.2)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.grid(color="0.92")
    axes.spines[["top", "right"]].set_visible(False)


def save(figure: Figure, path: Path) -> None:
    """With one legend, taken from the last panel."""
    handles, labels = figure.axes[-1].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)
    figure.savefig(path, dpi=100)


def print_table(title: str, rows: Mapping[str, Sequence[float]], columns: Sequence[object], form: str) -> None:
    print(f"{title:20}", *(f"{column!s:>10}" for column in columns))
    for name, numbers in rows.items():
        print(f"{name:20}", *(f"{number:>10{form}}" for number in numbers))
    print()


def print_curves(title: str, curves: Curves, form: str) -> None:
    settings = list(next(iter(curves.values())))
    print_table(title, {name: list(points.values()) for name, points in curves.items()}, settings, form)
