import random
from fractions import Fraction

import pytest

import tdaxioms as td
from tests.algorithms import twins_of_copying as copying
from tests.algorithms import twins_of_links as links
from tests.algorithms import twins_of_models as models
from tests.algorithms import twins_of_votes as votes
from tests.algorithms.samples import assert_scores, by_fact, near, net_of, random_rows, weights_of

WEIGHTED = {
    "sums": links.weighted_sums,
    "average-log": links.weighted_average_log,
    "investment": links.weighted_investment,
    "pooled-investment": links.weighted_pooled_investment,
}


def weighted_rows(seed, weights):
    generator = random.Random(seed)
    return [(*row, generator.choice(weights)) for row in random_rows(seed)]


def similarity(one, other):
    return Fraction(1, 2 ** abs(one[1] - other[1]))


def with_similarity(rows, **options):
    return td.read_claims(rows, implications=lambda o, x, y: float(similarity((o, x), (o, y))), **options)


@pytest.mark.parametrize("name", WEIGHTED)
def test_a_weighted_method_scores_as_its_twin(name):
    for seed in range(3):
        rows = weighted_rows(seed, [0.1, 0.5, 1.0, 2.5])
        assert_scores(td.run(rows, name), *WEIGHTED[name](net_of(rows), weights_of(rows)))


@pytest.mark.parametrize("name", WEIGHTED)
def test_weights_of_0_and_1_give_the_plain_method(name):
    rows = weighted_rows(0, [0, 1, 1])
    plain = [row[:3] for row in rows if row[3]]
    rows = [row for row in rows if row[1:3] in net_of(plain).facts]
    assert len(rows) > len(plain)
    expected = td.run(plain, name)
    assert_scores(td.run(rows, name), expected.trust, by_fact(expected))


@pytest.mark.parametrize("model", ["simple", "guess", "mistake", "lie"])
def test_an_lca_takes_weights_as_confidences(model):
    rows = weighted_rows(1, [0.25, 1.0, 2.0])
    expected = models.lca(net_of(rows), model, weight=weights_of(rows), guess="blind")
    assert_scores(td.run(rows, f"{model}-lca", rounds=3), *expected)


@pytest.mark.parametrize("model", ["guess", "lie"])
def test_guesses_that_follow_the_votes_follow_their_weights(model):
    rows = weighted_rows(1, [0.25, 1.0, 2.0])
    expected = models.lca(net_of(rows), model, weight=weights_of(rows))
    assert_scores(td.run(rows, f"{model}-lca", rounds=3, guess="votes"), *expected)


@pytest.mark.parametrize(("labels", "objects", "only_claimed"), [(3, 40, False), (22, 60, True)])
def test_dawid_skene_believes_as_its_twin(labels, objects, only_claimed):
    rows = random_rows(0, sources=3, objects=objects, values=range(labels), coverage=1)
    assert len({row[2] for row in rows}) == labels
    trust, belief = models.dawid_skene(rows, 3, only_claimed)
    expected = {(o, value): belief[o][value] for _, o, value in rows}
    found = by_fact(run := td.run(rows, "dawid-skene", rounds=3))
    assert {f: found[f] for f in expected} == near(expected, 1e-6)
    assert only_claimed or any(belief[o][i] > 0.01 for o in belief for i in belief[o] if (o, i) not in expected)
    assert run.trust == near(trust, 1e-6)


def test_accu_sim_scores_as_its_twin():
    rows = random_rows(0, objects=4)
    expected = copying.accu(net_of(rows), rounds=2, n=3, rho=0.5, similarity=lambda *pair: float(similarity(*pair)))
    assert_scores(td.run(with_similarity(rows), "accu-sim", rounds=2, n=3), *expected)


def test_sstf_solves_its_linear_system():
    rows = random_rows(0, objects=4)
    n, known = net_of(rows), {rows[0][1:]}
    assert_scores(td.run(td.read_claims(rows, known=dict(known)), "sstf"), *links.sstf(n, known), 2e-5)
    assert_scores(td.run(with_similarity(rows, known=dict(known)), "sstf"), *links.sstf(n, known, similarity), 2e-5)


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize(
    ("name", "twin", "given"),
    [
        ("crh-numeric", votes.crh_numeric, {}),
        ("crh-numeric", votes.crh_numeric, {"averaged": False}),
        ("crh-numeric", votes.crh_numeric, {"error": "squared"}),
        ("catd-numeric", votes.catd_numeric, {}),
        ("catd-numeric", votes.catd_numeric, {"standardised": False}),
    ],
)
def test_a_numeric_method_scores_as_its_twin(name, twin, given, mixed):
    rows = random_rows(2, objects=8, values=range(50))
    rows += [(s, f"kind {o}", value) for s, o, value in random_rows(3, values="xyz") if mixed]
    trust, belief, _ = twin(rows, 2, **given)
    assert_scores(td.run(rows, name, rounds=2, **given), trust, belief, 1e-6)


@pytest.mark.parametrize(("claims", "quantile"), [(1, 0.000982), (2, 0.0506), (5, 0.831), (10, 3.247)])
def test_catd_weighs_faultless_sources_by_the_published_quantiles(claims, quantile):
    trust = td.run([("many", o, "x") for o in range(30)] + [("few", o, "x") for o in range(claims)], "catd").trust
    assert trust["few"] / trust["many"] == pytest.approx(quantile / 16.79, rel=1e-3)
