"""Certified search against a loop over the `truthdiscovery` package, in one run.

    uv run python tests/benchmarks/search_speed.py

Our figure is for the whole command: start-up, enumeration and exact fallbacks. The peer only scores, checks no
axiom, and has its networks made for it. It gets a sample of the networks that the search examined.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

from peer import peer_python

from tdaxioms.restrictions import restrictions
from tdaxioms.search.enumeration import of_size
from tdaxioms.verdicts.scope import Scope

PEER_NETWORKS = 5000
# The first holds all 1,307,071 networks of 6×(2,2,2,2), and the 133,418 of smaller shapes.
SCOPES = [Scope(6, 4, where=restrictions("binary")), Scope()]
LONG_SWEEP = Scope(7, 4, where=restrictions("binary"))


def search(operator, scope, cores, repeats=3):
    flags = [f"--{name.replace('_', '-')}={bound}" for name, bound in scope.bounds.items()]
    flags += [f"--where={name}" for name in scope.where] if scope.bounds else ["--limit=3000000"]
    command = ["check", operator, "fact-coherence", "--strategy=exhaustive", *flags, "--format=json"]
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        [cell] = json.loads(pinned(cores, [sys.executable, "-m", "tdaxioms", *command]))
        times.append(time.perf_counter() - started)
    return cell, statistics.median(times)


def pinned(cores, command, **options):
    chosen = sorted(os.sched_getaffinity(0))[:cores]
    return subprocess.check_output(command, preexec_fn=lambda: os.sched_setaffinity(0, chosen), **options)


def peer_rate(peer, scope, largest):
    generator = random.Random(0)
    batches = [batch for size in range(4, largest + 1) for batch in of_size(size, scope)]
    chosen = generator.choices(batches, weights=list(map(len, batches)), k=PEER_NETWORKS)
    networks = [batch.network(generator.randrange(len(batch))).to_claims() for batch in chosen]
    script = Path(__file__).with_name("peer_scoring.py")
    return float(pinned(1, [peer, script], input=json.dumps(networks).encode()))


def row(*cells):
    print("| " + " | ".join(str(cell) or "none" for cell in cells) + " |", flush=True)


def main():
    peer = peer_python(__doc__)
    search("sums", Scope(2, 2, 2), 1, 1)  # Compiles modules and loops, which happens once per installation.
    row("operator", "bounds", "networks", "seconds", "a second", "peer's", "ratio", "seconds on two cores", "gain")
    cases = [(operator, scope) for scope in SCOPES for operator in ("sums@20", "sums")]
    for operator, scope in [*cases, ("sums@20", LONG_SWEEP)]:
        (cell, one), (same, two) = (search(operator, scope, cores, 1 if scope is LONG_SWEEP else 3) for cores in (1, 2))
        assert cell == same
        ours, theirs = cell["examined"] / one, peer_rate(peer, scope, cell["search"]["exhausted_size"])
        figures = [f"{one:.1f}", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.0f}", f"{two:.1f}"]
        row(operator, scope, f"{cell['examined']:,}", *figures, f"{one / two:.2f}")


if __name__ == "__main__":
    main()
