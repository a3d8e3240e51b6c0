"""How far trust moves in each round, on one synthetic dataset (Report, 3.3.3)."""

from collections.abc import Mapping, Sequence

import numpy as np
from common import ALGORITHMS, Curves, draw_curves, parser_for, print_curves, print_table, save
from matplotlib.figure import Figure

import tdaxioms as td

ITERATIVE = [name for name in ALGORITHMS if name != "voting"]
ROUNDS_PRINTED = (2, 3, 4, 5, 10, 20, 30, 50, 100, 200, 500, 1000)
ZERO = 1e-18  # A logarithmic axis has no 0, so a round that moves nothing is drawn here.


def measure(size: int, probability: float, rounds: int, seed: int) -> dict[str, td.Run]:
    trust = np.random.default_rng(seed).random(size).tolist()
    data = td.synthesize(trust, objects=size, claim_probability=probability, values=10, seed=seed + 1)
    return td.run(data.claims, ITERATIVE, rounds=rounds, until="l2")


def distances_of(results: Mapping[str, td.Run]) -> Curves:
    """The Euclidean distance between each round's trust and the last's, from round 2."""
    return {name: dict(enumerate(result.distances[1:], start=2)) for name, result in results.items()}


def plot(distances: Curves) -> Figure:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    shown = {name: {number: moved or ZERO for number, moved in moves.items()} for name, moves in distances.items()}
    draw_curves(axes, shown, "round", "distance from the last round's trust", marker_every=4)
    axes.set_yscale("log")
    powers = range(-15, 1, 3)
    axes.set_yticks([ZERO, *(10.0**power for power in powers)], ["0", *(f"$10^{{{power}}}$" for power in powers)])
    return figure


def main(arguments: Sequence[str] | None = None) -> dict[str, td.Run]:
    parser = parser_for(__doc__, "convergence.png")
    parser.add_argument("--size", type=int, default=1000, help="the number of sources, and of objects; default: 1000")
    parser.add_argument("--claim-probability", type=float, default=0.1, help="default: 0.1")
    parser.add_argument("--rounds", type=int, default=100, help="default: 100")
    options = parser.parse_args(arguments)
    results = measure(options.size, options.claim_probability, options.rounds, options.seed)
    distances = distances_of(results)
    some: Curves = {name: {n: moves[n] for n in ROUNDS_PRINTED if n in moves} for name, moves in distances.items()}
    print_curves("round", some, ".1e")
    ends = {name: [sum(run.trust.values()), run.accuracy().value] for name, run in results.items()}
    print_table("at the end", ends, ["all trust", "accuracy"], ".3f")
    save(plot(distances), options.out)
    return results


if __name__ == "__main__":
    main()
