"""Every command and the main functions, each on a small and a larger input, start-up included.

    uv run python -m tests.benchmarks.commands [WORD...]

Words choose the rows that contain one. The ratio is to `python -c "import numpy"`, timed in the same run. CPU time
includes the workers of a search, and varies less on a busy machine. A search that finds nothing would take its whole
budget, so those have a limit on networks instead. The inputs are made afresh, from a seed.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path

from tests.web.serving import serving

# In order, as later ones read what earlier ones write.
COMMANDS = [
    "list",
    "catalog show",
    "catalog show crh@20 coherence",
    "catalog show --satisfying coherence independence",
    "catalog verify sums monotonicity",
    "check voting unanimity",
    "check hits source-responsiveness",
    "check average-log@5 monotonicity --limit 50000",
    "check hits --limit 5000",
    "check mine.py:split_vote source-coherence",
    "check mine.py:split_vote --limit 500",
    "check investment@5 --on small.json",
    "check investment@5 --on large.json",
    "verify one.json",
    "verify row.json",
    "rank hits small.json",
    "rank truthfinder@20 large.json",
    "networks --sources 3 --values 3,2",
    "networks --sources 5 --values 3,2,2",
    "networks --sources 12 --values 4,3,3,2 --count",
    "compare voting hits --limit 5000",
    "compare crh@3 average-log@3 --limit 5000",
    "impossible symmetry monotonicity --max-sources 3 --max-objects 2",
    "impossible symmetry coherence monotonicity classical-independence",
    "implies coherence --then unanimity",
    "implies symmetry monotonicity --then groundedness --max-sources 3 --max-objects 2",
    "explore unanimity groundedness subset-support --max-sources 2 --max-objects 2",
    "explore symmetry coherence monotonicity flat-sources --max-sources 3 --max-objects 2",
    "draw small.json --out picture.svg",
    "draw one.json --out picture.pdf",
    "draw large.json -a hits@10 --out picture.png",
    "draw large.json -a hits@10 --out picture.gif",
    "synth --sources 10 --objects 50 --out small.csv --truth-out truths.csv",
    "synth --sources 60 --objects 20000 --out large.csv --truth-out truths.csv",
    "run small.csv",
    "run large.csv",
    "explain small.csv --about 7",
    "explain large.csv --about 7",
]
CALLS = [
    "pass",
    "td.get_operator('hits').rank(td.read_network('small.json'))",
    "td.get_operator('hits').scores(td.read_network('large.json'))",
    "td.check('hits', 'independence')",
    "td.profile('crh@3', limit=5000)",
    "td.assert_no_counterexample('hits', 'coherence')",
    "td.scan('investment', 'coherence', 'rounds', [1, 2, 3, 4], limit=5000)",
    "td.read_catalog().table('csv')",
    "td.verify('one.json')",
    "td.verify('row.json')",
    "td.count_networks(4, [2, 2])",
    "list(td.networks(5, [3, 2, 2]))",
    "td.draw('small.json', 'hits').svg",
    "td.plot_convergence('large.json', 'crh').svg",
    "td.run(td.synthesize([0.9, 0.6, 0.4]).frame, 'sums')",
    "td.run(td.synthesize([0.9, 0.6, 0.4] * 20, objects=20_000).frame, 'truthfinder')",
]
FIRST_SEARCH = "check sums independence"
OWN_OPERATOR = """
from fractions import Fraction
import tdaxioms as td

@td.numeric_operator
def split_vote(network):
    trust = {s: Fraction(1, max(1, len(network.facts_of(s)))) for s in network.sources}
    return trust, {f: sum(trust[s] for s in network.sources_of(f)) for f in network.facts}
"""
REPEATED_UP_TO = 1.0  # seconds


def python(*arguments, **variables):
    return subprocess.run([sys.executable, *arguments], env=os.environ | variables, capture_output=True, text=True)


def succeed(*arguments, **variables):
    done = python(*arguments, **variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


def command(words, **variables):
    return succeed("-m", "tdaxioms", *words.split(), **variables)


def random_cells(sources, objects):
    generator = random.Random(sources)
    return [[generator.choice(["", *"aabc"]) for _ in range(objects)] for _ in range(sources)]


def write_inputs():
    for name, cells in (("small", random_cells(4, 3)), ("large", random_cells(14, 8))):
        claims = [(f"s{s}", f"{value}{o}") for s, row in enumerate(cells) for o, value in enumerate(row) if value]
        facts = {fact: f"o{fact[1:]}" for _, fact in claims}
        sources = [f"s{s}" for s in range(len(cells))]
        Path(f"{name}.json").write_text(json.dumps({"sources": sources, "facts": facts, "claims": claims}))
    Path("mine.py").write_text(OWN_OPERATOR)
    Path("one.json").write_text(command("check hits independence --format json"))
    # It also compiles the modules and the loops, which happens once for each installation.
    command("check average-log@2 --limit 200")
    Path("row.json").write_text(command("catalog show sums --format json"))
    for words in COMMANDS:
        if words.startswith("synth"):
            command(words)


def first_search():
    with tempfile.TemporaryDirectory() as empty:
        command(FIRST_SEARCH, NUMBA_CACHE_DIR=empty)


def first_answer(sources, objects):
    names = {"sources": [f"s{n}" for n in range(sources)], "objects": [f"o{n}" for n in range(objects)]}
    sheet = {**names, "cells": random_cells(sources, objects), "unclaimed": []}
    with serving() as bench:
        answer = bench.ask("scores", sheet=sheet, operator={"name": "hits"})
        assert "picture" in answer, answer
        return time.perf_counter()


def timed(action):
    """Seconds, and seconds of CPU. An action that has to clear up returns the moment at which it was done."""

    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started, used = time.perf_counter(), cpu()
    ended = action()
    return (ended if isinstance(ended, float) else time.perf_counter()) - started, cpu() - used


def best(action, repeats=2):
    """Only quick actions are repeated, as noise matters most to them."""
    first = timed(action)
    return min([first, *(timed(action) for _ in range(repeats - 1) if first[0] < REPEATED_UP_TO)])


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Modules are compiled once, as installed ones are.
    rows = {f"`{words}`": partial(command, words) for words in [*COMMANDS, FIRST_SEARCH]}
    rows[f"`{FIRST_SEARCH}`, with its loops still to compile"] = first_search
    rows |= {f"`serve`, until it has ranked {s}×{o}": partial(first_answer, s, o) for s, o in ((4, 3), (14, 8))}
    rows |= {f"`{call}`": partial(succeed, "-c", f"import tdaxioms as td; {call}") for call in CALLS}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs()
        peer, _ = best(partial(succeed, "-c", "import numpy"), repeats=9)
        print(f"Importing numpy takes {peer:.3f} s.\n\n| what | seconds | CPU seconds | ratio |\n|---|---|---|---|")
        for name, action in rows.items():
            if any(word in name for word in sys.argv[1:] or [""]):
                seconds, cpu = best(action)
                print(f"| {name} | {seconds:.2f} | {cpu:.2f} | {seconds / peer:.1f} |", flush=True)


if __name__ == "__main__":
    main()
