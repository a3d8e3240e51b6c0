"""Accuracies on public datasets, against those of the `truthdiscovery` and `crowd-kit` packages."""

import math
from statistics import mean

import pytest

import tdaxioms as td
from tests.public_data import BOOK_COLUMNS, CATEGORICAL, DATA, cleaned, read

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
CROWD_KIT = {"duck": 0.8889, "dog": 0.8426, "product": 0.9397, "relevance": 0.6143, "flight": 0.7924, "book": 0.6550}


@pytest.mark.parametrize("name", PEER)
def test_accuracies_match_the_peers(name):
    results = td.run(read(name), ALGORITHMS, **{"pooled-investment.rounds": PEER_STOPS_EARLY.get(name, 10)})

    assert [result.accuracy().value for result in results.values()] == pytest.approx(PEER[name], abs=0.001)


@pytest.mark.parametrize(
    ("name", "options", "sources", "accuracy"),
    [("flight", {}, 38, 0.22), ("book", BOOK_COLUMNS, 895, 0)],
)
def test_the_untidy_ones_read_as_they_are(name, options, sources, accuracy):
    claims = read(name, **options)

    assert (len(claims.sources), round(td.run(claims, "voting").accuracy().value, 2)) == (sources, accuracy)


def test_numeric_values_read_as_they_are():
    assert [read("emotion").counts[what] for what in ("sources", "objects", "claims")] == [38, 700, 7000]


def test_truthfinder_is_finite_after_100_rounds_on_duck():
    assert all(map(math.isfinite, td.run(read("duck"), "truthfinder", rounds=100).trust.values()))


@pytest.mark.parametrize("name", CROWD_KIT)
def test_dawid_skene_is_as_accurate_as_crowd_kits(name):
    assert td.run(cleaned(name), "dawid-skene").accuracy().value >= CROWD_KIT[name] - 0.005


@pytest.mark.thorough
def test_the_default_method_beats_every_single_peer_and_never_loses_to_voting():
    accuracies = [td.run(cleaned(name)).accuracy() for name in CATEGORICAL]

    assert mean(accuracy.value for accuracy in accuracies) >= 0.835
    assert all(accuracy.value >= accuracy.voting - 0.01 for accuracy in accuracies)


def test_ratings_are_taken_as_measurements():
    result = td.run(read("emotion"))

    assert result.algorithm == "crh-numeric"
    assert result.errors().mean_absolute < td.run(read("emotion"), "voting").errors().mean_absolute
