"""Certified search against a loop over the `truthdiscovery` package, on one core and in one run.

    uv run python tests/benchmarks/search_speed.py

Our figure is for the whole command, start-up included. The peer only scores, checks no axiom, and has its
networks made for it. It gets a sample of the networks that the search ended on.
"""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from peer import peer_python

from tdaxioms.search.enumeration import of_size
from tdaxioms.verdicts.scope import Scope

PEER_NETWORKS = 10_000
BOUNDS = {"max_sources": 6, "max_objects": 4, "max_values": 2}
CASES = [("sums@20", {}), ("sums@20", BOUNDS), ("sums", {}), ("sums", BOUNDS)]


def search(operator, bounds, *extra):
    flags = [f"--{name.replace('_', '-')}={bound}" for name, bound in bounds.items()]
    command = ["check", operator, "fact-coherence", "--strategy", "exhaustive", *flags, *extra, "--format", "json"]
    started = time.perf_counter()
    [cell] = json.loads(subprocess.check_output([sys.executable, "-m", "tdaxioms", *command]))
    return cell, time.perf_counter() - started


def peer_rate(peer, size, bounds):
    generator = random.Random(0)
    batches = list(of_size(size, Scope(**bounds)))
    chosen = generator.choices(batches, weights=list(map(len, batches)), k=PEER_NETWORKS)
    networks = [batch.network(generator.randrange(len(batch))).to_claims() for batch in chosen]
    script = Path(__file__).with_name("peer_scoring.py")
    return float(subprocess.check_output([peer, script], input=json.dumps(networks).encode()))


def main():
    peer = peer_python(__doc__)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    search("sums", {}, "--limit", "1")  # Compiles modules and loops, which happens once per installation.
    print("| operator | bounds | networks | seconds | networks a second | peer's | ratio |\n" + "|---" * 7 + "|")
    for operator, bounds in CASES:
        cell, seconds = search(operator, bounds)
        ours = cell["examined"] / seconds
        theirs = peer_rate(peer, cell["search"]["exhausted_size"], bounds)
        row = [operator, Scope(**bounds), f"{cell['examined']:,}", f"{seconds:.1f}", f"{ours:,.0f}", f"{theirs:,.0f}"]
        print("| " + " | ".join(str(value) or "none" for value in row) + f" | {ours / theirs:.0f} |", flush=True)


if __name__ == "__main__":
    main()
