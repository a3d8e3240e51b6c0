"""Microseconds a network for each operator and each axiom, on one core; and the time to refute a conjecture.

uv run python tests/benchmarks/cell_speed.py
"""

import json
import subprocess
import sys
import time

import numpy as np

import tdaxioms as td
from tdaxioms.catalog.settling import is_slow
from tdaxioms.catalog.store import ROWS
from tdaxioms.search.enumeration import of_size
from tdaxioms.search.finders import finder_for
from tdaxioms.search.ranker import Ranker
from tdaxioms.verdicts.scope import Scope

BATCHES = list(of_size(18, Scope()))
SAMPLE = [batch.take(np.arange(0, len(batch), 50)) for batch in BATCHES]


def microseconds(operator, axiom):
    """Over all the networks of size 18, or a fiftieth of them for a slow operator. A counterexample does not end it."""
    ranker = Ranker(td.get_operator(operator))
    finder = finder_for(td.AXIOMS[axiom], ranker, Scope())
    finder.examine(ranker.screen(next(of_size(9, Scope()))))
    batches = SAMPLE if is_slow(td.get_operator(operator)) else BATCHES
    started = time.perf_counter()
    for batch in batches:
        finder.examine(ranker.screen(batch))
    return 1e6 * (time.perf_counter() - started) / sum(map(len, batches))


def seconds_to_refute(seed):
    command = ["check", "unbounded-sums", "source-responsiveness", "--strategy=guided", f"--seed={seed}"]
    started = time.perf_counter()
    cells = json.loads(subprocess.check_output([sys.executable, "-m", "tdaxioms", *command, "--format=json"]))
    seconds = time.perf_counter() - started
    return f"{seconds:.1f}" if cells[0]["verdict"] == "fails" and td.verify(cells) else "not found"


if __name__ == "__main__":
    by_operator = {row: microseconds(row, "coherence") for row in ROWS if not td.get_operator(row).obstacle}
    by_axiom = {axiom: microseconds("sums@20", axiom) for axiom in td.AXIOMS}
    for times in (by_operator, by_axiom):
        print(*(f"{times[name]:8.1f}  {name}" for name in sorted(times, key=times.get, reverse=True)), "", sep="\n")
    print("seconds for seeds 0 to 9:", *map(seconds_to_refute, range(10)))
