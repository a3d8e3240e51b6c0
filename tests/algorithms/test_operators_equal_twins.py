from fractions import Fraction
from functools import partial

import networkx as nx
import pytest

import tdaxioms as td
from tests.algorithms import twins_of_copying as copying
from tests.algorithms import twins_of_denials as denials
from tests.algorithms import twins_of_links as links
from tests.algorithms import twins_of_models as models
from tests.algorithms import twins_of_votes as votes
from tests.algorithms.samples import (
    NETWORKS,
    NOISE,
    as_real,
    assert_scores,
    groups,
    near,
    net_of,
    random_rows,
    real,
    rows_of,
    scaled_to_max,
    tiers,
)

TWINS = {
    "pagerank": links.pagerank,
    "sourcerank": links.sourcerank,
    "cosine": denials.cosine,
    "2-estimates": denials.two_estimates,
    "3-estimates": denials.three_estimates,
    **{f"{model}-lca": partial(models.lca, model=model) for model in ("simple", "guess", "mistake", "lie")},
    "one-coin": models.one_coin,
    "accu-no-dep": models.accu_no_dep,
    "tem": models.tem,
    "mle": models.mle,
    "ltm": models.ltm,
    "depen": copying.depen,
    "accu": copying.accu,
    "catd": votes.catd,
    **{
        f"{rule}-{x}": partial(votes.positional, rule=rule, share_of=x) for rule in ("plurality", "borda") for x in "ac"
    },
}
THIRD = Fraction(1, 3)
VARIANTS = [
    ("pagerank", {"damping": THIRD}),
    ("sourcerank", {"beta": THIRD}),
    ("cosine", {"start_from": "belief"}),
    ("cosine", {"eta": THIRD}),
    ("2-estimates", {"lambda": THIRD}),
    ("3-estimates", {"lambda": 1, "initial_difficulty": THIRD}),
    ("simple-lca", {"initial_trust": 2 * THIRD, "smoothing": 2}),
    ("guess-lca", {"smoothing": 1}),
    ("mistake-lca", {"knowledge": "object", "initial_knowledge": 2 * THIRD}),
    ("mistake-lca", {"knowledge": "source", "smoothing": 1}),
    ("lie-lca", {"knowledge": "object", "initial_knowledge": 2 * THIRD}),
    ("lie-lca", {"knowledge": "source", "smoothing": 1}),
    ("one-coin", {"labels": 5}),
    ("accu-no-dep", {"n": 1}),
    ("ltm", {"true_claimed": 3, "true_passed": 2, "false_claimed": 1, "false_passed": 4, "true_facts": 5}),
    ("depen", {"n": 3, "c": THIRD, "alpha": THIRD, "initial_trust": 2 * THIRD}),
    ("accu", {"n": 3, "c": THIRD, "alpha": THIRD, "initial_trust": 2 * THIRD}),
    ("accu", {"n": 1}),
    ("catd", {"alpha": THIRD}),
]
each_case = pytest.mark.parametrize(
    ("name", "parameters"),
    [
        pytest.param(name, given, id=" ".join([name, *(f"{key}={value}" for key, value in given.items())]))
        for name, given in [*((name, {}) for name in TWINS), *VARIANTS]
    ],
)
DATASETS = [rows_of(n) for n in NETWORKS[1:4]] + [random_rows(seed, objects=4) for seed in range(2)]


def assert_ranks(operator, n, trust, belief):
    ranking = operator.rank(n.network())
    assert list(map(set, ranking.sources)) == list(map(set, tiers(trust))), n
    assert list(map(set, ranking.facts)) == list(map(set, tiers(belief))), n


def test_the_networks_hold_every_degenerate_case():
    sizes = [len(group) for n in NETWORKS[3:] for group in groups(n).values()]
    unclaimed = [bool(n.anti(f)) for n in NETWORKS[3:] for f in n.facts if not n.src(f)]
    assert set(sizes) == {0, 1, 2, 3}
    assert set(unclaimed) == {True, False}
    assert any(n.silent() for n in NETWORKS[3:])


@pytest.mark.thorough_for("accu", "accu n=3 *")
@each_case
def test_an_operator_scores_and_ranks_as_its_twin(name, parameters):
    operator = td.get_operator(name).with_parameters(**parameters)
    for n in NETWORKS[:7] if parameters else NETWORKS:
        expected = TWINS[name](n, **parameters)
        for found, wanted in zip(operator.scores(n.network()), expected, strict=True):
            assert found.keys() == wanted.keys()
            for x, score in found.items():
                if score.is_Rational and not isinstance(wanted[x], real.mpf):
                    assert Fraction(score.p, score.q) == wanted[x], (n, x)
                else:
                    assert real.almosteq(real.mpf(str(score.evalf(30))), as_real(wanted[x]), 1e-27, NOISE), (n, x)
        assert_ranks(operator, n, *expected)


@pytest.mark.usefixtures("untraced")
@each_case
def test_a_run_scores_as_the_twin(name, parameters):
    for number, rows in enumerate(DATASETS):
        given = parameters if name in ("sourcerank", "ltm") else parameters | {"rounds": 3 - number % 3}
        on_data = {"guess": "blind"} if name in ("guess-lca", "lie-lca") else {}
        assert_scores(td.run(rows, name, **given), *TWINS[name](net_of(rows), **given, **on_data))


def test_hits_is_the_top_eigenvector():
    operator = td.get_operator("hits")
    for n in NETWORKS:
        expected = links.hits_limit(n)
        for found, wanted in zip(operator.scores(n.network()), expected, strict=True):
            assert {x: float(score) for x, score in found.items()} == near(wanted, 1e-12)
        assert_ranks(operator, n, *expected)


@pytest.mark.parametrize("rounds", [1, 4])
def test_a_run_of_hits_scores_as_the_twin(rounds):
    for rows in DATASETS:
        assert_scores(td.run(rows, "hits", rounds=rounds), *links.hits(net_of(rows), rounds))


def test_a_run_of_hits_converges_to_the_scores_of_networkx():
    rows = random_rows(0)
    n = net_of(rows)
    hubs, authorities = nx.hits(nx.DiGraph(list(n.claims)), nstart=dict.fromkeys(n.sources | n.facts, 1.0))
    expected = scaled_to_max({s: hubs[s] for s in n.sources}), scaled_to_max({f: authorities[f] for f in n.facts})
    assert_scores(td.run(rows, "hits"), *expected, tolerance=1e-4)


def test_a_run_of_pagerank_converges_to_the_walks_distribution():
    rows = random_rows(0)
    assert_scores(td.run(rows, "pagerank"), *links.pagerank(net_of(rows)), tolerance=1e-6)
