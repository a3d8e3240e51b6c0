"""Accuracies on public datasets, against those of the `truthdiscovery` package.

The data carries no licence, so it is not part of the project. TDAXIOMS_DATA names its folder.
"""

import math
import os
from pathlib import Path

import pytest

import tdaxioms as td

DATA = Path(os.environ.get("TDAXIOMS_DATA", Path(__file__).parents[3] / "shared" / "data"))
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public datasets are absent; set TDAXIOMS_DATA")
ALGORITHMS = ["voting", "sums", "average-log", "investment", "pooled-investment", "truthfinder"]
PEER = {
    "duck": [0.7593, 0.7500, 0.7500, 0.7500, 0.7685, 0.7593],
    "dog": [0.8222, 0.8055, 0.8253, 0.7509, 0.8005, 0.8315],
    "product": [0.8966, 0.8109, 0.9105, 0.9050, 0.9168, 0.8966],
    "relevance": [0.5424, 0.3765, 0.4917, 0.5787, 0.5886, 0.5565],
    "population": [0.7248, 0.8001, 0.7713, 0.8283, 0.7962, 0.8250],
}
# The peer's PooledInvestment underflows on these, and returns this round in place of round 10.
PEER_STOPS_EARLY = {"dog": 9, "population": 8}
# There, its rounding also splits an exact tie on one of the 301 objects, and loses the half point.
PEER["population"][4] += 0.5 / 301
FILES = {
    "population": ("population_claims.csv", "population_truth.csv"),
    "flight": ("flights_claim18.csv", "flights_2011-12-04-truthCSV.csv"),
    "book": ("book.txt", "book_golden.txt"),
}


def read(name, **options):
    claims, truths = FILES.get(name, ("answer.csv", "truth.csv"))
    return td.read_claims(DATA / name / claims, truths=DATA / name / truths, on_conflict="first", **options)


@pytest.mark.parametrize("name", PEER)
def test_accuracies_match_the_peers(name):
    results = td.run(read(name), ALGORITHMS, **{"pooled-investment.rounds": PEER_STOPS_EARLY.get(name, 10)})

    assert [result.accuracy().value for result in results.values()] == pytest.approx(PEER[name], abs=0.001)


@pytest.mark.parametrize(
    ("name", "options", "sources", "accuracy"),
    [("flight", {}, 38, 0.22), ("book", {"header": False, "source": 1, "object": 2, "value": 4}, 895, 0)],
)
def test_the_untidy_ones_read_as_they_are(name, options, sources, accuracy):
    claims = read(name, **options)

    assert (len(claims.sources), round(td.run(claims, "voting").accuracy().value, 2)) == (sources, accuracy)


def test_numeric_values_read_as_they_are():
    assert [read("emotion").counts[what] for what in ("sources", "objects", "claims")] == [38, 700, 7000]


def test_truthfinder_is_finite_after_100_rounds_on_duck():
    assert all(map(math.isfinite, td.run(read("duck"), "truthfinder", rounds=100).trust.values()))
