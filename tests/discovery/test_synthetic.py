import math

import numpy as np
import polars as pl
import pytest

import tdaxioms as td


def by_source(dataset):
    """Each source's number of claims, and the share of them that are true."""
    is_true = dataset.frame["value"] == dataset.truths[dataset.frame["object"]]
    grouped = dataset.frame.with_columns(true=is_true).group_by("source", maintain_order=True)
    table = grouped.agg(pl.len(), pl.col("true").mean())
    return table["len"].to_list(), table["true"].to_list()


def test_the_reports_generator_follows_its_parameters():
    dataset = td.synthesize([0, 0.3, 1], objects=20_000, claim_probability=0.4, values=5)

    counts, shares = by_source(dataset)
    liar = dataset.frame.filter(source=0)
    errors = np.bincount((liar["value"].to_numpy() - dataset.truths[liar["object"]]) % 5) / len(liar)
    assert counts == pytest.approx([8000] * 3, rel=0.03)
    assert shares == pytest.approx([0, 0.3, 1], abs=0.02)
    assert errors == pytest.approx([0, 0.25, 0.25, 0.25, 0.25], abs=0.02)


def test_the_seed_decides_the_data():
    first, again, other = (td.synthesize_scenario(sources=5, objects=20, seed=seed).matrix_csv() for seed in (1, 1, 2))

    assert first == again != other


@pytest.mark.parametrize(
    ("reliability", "shares"),
    [
        ("u25", [0.25] * 5),
        ("u75", [0.75] * 5),
        ("fp", [0, 0, 0, 0, 1]),
        ("FO", [1, 1, 1, 1, 0]),
        ("80p", [0.2] * 4 + [0.8]),
        ("80o", [0.8] * 4 + [0.2]),
        ("exp", [(math.exp(i / 5) - math.exp(1 / 5)) / (math.e - math.exp(1 / 5)) for i in range(1, 6)]),
    ],
)
def test_each_scenario_of_reliability(reliability, shares):
    counts, found = by_source(td.synthesize_scenario(sources=5, objects=400, coverage="u25", reliability=reliability))

    assert (counts, found) == ([100] * 5, pytest.approx(shares, abs=0.005))


def test_exponential_coverage_and_conflicts():
    dataset = td.synthesize_scenario(sources=200, objects=50, coverage="exp", conflicts="exp", values=9, similar=True)

    counts = [1 + 49 * math.expm1(4 * i / 199) / math.expm1(4) for i in range(200)]
    ceilings = np.array([round(1 + 8 * math.expm1(2 * j / 50) / math.expm1(2 * 49 / 50)) for j in range(50)])
    assert by_source(dataset)[0] == [math.floor(count + 0.5) for count in counts]
    assert (dataset.frame["value"].to_numpy() < ceilings[dataset.frame["object"]]).all()
    assert dataset.frame["value"].max() == 8


def test_the_matrix_reads_back_as_the_same_dataset(tmp_path):
    dataset = td.synthesize([0.9, 0.5, 0.7], objects=30)
    (tmp_path / "m.csv").write_text(dataset.matrix_csv())

    claims = td.read_claims(tmp_path / "m.csv", supervised=True, map_value=int)

    assert (sorted(claims.triples()), claims.truths) == (dataset.frame.rows(), dict(enumerate(dataset.truths)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: td.synthesize([1.5]), "from 0 to 1"),
        (lambda: td.synthesize([]), "number of sources"),
        (lambda: td.synthesize([1], values=1), "number of values"),
        (lambda: td.synthesize_scenario(coverage="u50"), "Unknown coverage"),
        (lambda: td.synthesize_scenario(sources=10**6, objects=10**6), "from 1 to 100,000,000"),
    ],
)
def test_a_bad_request_gets_its_cause(make, cause):
    with pytest.raises(td.InputError, match=cause):
        make()
