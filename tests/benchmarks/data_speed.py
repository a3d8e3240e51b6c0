"""From a CSV file to a file of winners with Sums, against the `truthdiscovery` package in one run.

    uv run python tests/benchmarks/data_speed.py

Both figures are for the whole process, start-up included. Ours is the median of five runs.
Memory is the peak resident size, on Linux.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peer import peer_python

OBJECTS = 336_000


def write_claims(path, objects, is_shuffled):
    import numpy as np
    import polars as pl

    import tdaxioms as td

    made = td.synthesize(np.linspace(0.3, 0.95, 55), objects=objects, claim_probability=0.1515, values=6).frame
    made = made.sample(fraction=1, shuffle=True, seed=0) if is_shuffled else made.sort("object", "source")
    made.select(
        source=pl.format("source-{}.com", "source"),
        object=pl.format("stock{}/attribute{}", pl.col("object") // 16, pl.col("object") % 16),
        value=pl.format("${}.5", (pl.col("object") * 7919 + pl.col("value") * 13) % 100_000),
    ).write_csv(path)


def measure(command):
    """Seconds and megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_maxrss / 1000


def winners(path):
    return {tuple(line.split(",")[:2]) for line in path.read_text().splitlines()}


def main():
    peer = peer_python(__doc__)
    print("| claims | rows | seconds | MB | peer's seconds | peer's MB | times as fast | share of memory |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        claims, ours, theirs = (Path(folder, name) for name in ("claims.csv", "ours.csv", "theirs.csv"))
        for scale, is_shuffled in [(1, False), (1, True), (10, False), (10, True)]:
            # In another process, as a child's peak memory starts from its parent's.
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                pool.apply(write_claims, (claims, scale * OBJECTS, is_shuffled))
            command = [sys.executable, "-m", "tdaxioms", "run", claims, "-a", "sums", "--out", ours]
            os.sync()
            seconds, memory = sorted(measure(command) for _ in range(5))[2]
            row = [f"{2.8 * scale:g}M", "shuffled" if is_shuffled else "by object", f"{seconds:.2f}", f"{memory:,.0f}"]
            if scale == 1:
                their_seconds, their_memory = measure([peer, Path(__file__).with_name("peer_run.py"), claims, theirs])
                assert winners(ours) == winners(theirs)
                row += [f"{their_seconds:.1f}", f"{their_memory:,.0f}"]
                row += [f"{their_seconds / seconds:.1f}", f"{memory / their_memory:.2f}"]
            print("| " + " | ".join(row + [""] * (8 - len(row))) + " |", flush=True)


if __name__ == "__main__":
    main()
