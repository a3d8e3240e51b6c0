"""The rules with logarithms and powers, against a plain evaluation to 1,000 digits."""

from itertools import combinations

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings

import tdaxioms as td
from tdaxioms.batch import Batch
from tdaxioms.search.enumeration import of_shape
from tdaxioms.search.ranker import Ranker
from tdaxioms_engine.arithmetic import Kind
from tests.examples import THESIS, network

FIVE = ["average-log", "investment", "pooled-investment", "truthfinder", "crh"]
mp = mpmath.mp.clone()
mp.dps = 1000


def over(top, bottom):
    return mp.mpf(top) / bottom if bottom else mp.mpf(0)


def scaled(scores):
    return {node: over(score, max(scores.values())) for node, score in scores.items()}


def average_log(n, rounds=20):
    b = dict.fromkeys(n.facts, mp.mpf(1) / 2)
    for _ in range(rounds):
        counts = {s: len(n.facts_of(s)) for s in n.sources}
        t = scaled({s: mp.log(k or 1) * over(sum(b[f] for f in n.facts_of(s)), k) for s, k in counts.items()})
        b = scaled({f: sum(t[s] for s in n.sources_of(f)) for f in n.facts})
    return t, b


def investment(n, pooled=False):
    def stake(s):
        return over(t[s], len(n.facts_of(s)))

    def pots():
        return {f: sum(map(stake, n.sources_of(f)), mp.mpf(0)) for f in n.facts}

    peers = {f: n.facts_about(n.object_of(f)) for f in n.facts}
    t = dict.fromkeys(n.sources, mp.mpf(1))
    b = {f: over(len(n.sources_of(f)), sum(len(n.sources_of(g)) for g in peers[f])) for f in n.facts}
    b = {f: over(1, len(peers[f])) for f in n.facts} if pooled else b
    for _ in range(10 if pooled else 20):
        pot = pots()
        t = scaled({s: sum(b[f] * stake(s) / pot[f] for f in n.facts_of(s)) for s in n.sources})
        pot = pots()
        b = {f: pot[f] ** mp.mpf("1.4" if pooled else "1.2") for f in n.facts}
        b = scaled({f: over(pot[f] * b[f], sum(b[g] for g in peers[f])) for f in n.facts} if pooled else b)
    return t, b


def truthfinder(n, conflict=0):
    t = dict.fromkeys(n.sources, mp.mpf("0.9"))
    for _ in range(20):
        sigma = {f: -sum(mp.log(1 - t[s]) for s in n.sources_of(f)) for f in n.facts}
        adjusted = {f: sigma[f] - mp.mpf(conflict) / 2 * sum(sigma[g] for g in n.rivals_of(f)) for f in n.facts}
        b = {f: 1 / (1 + mp.exp(-mp.mpf("0.3") * adjusted[f])) for f in n.facts}
        t = {s: over(sum(b[f] for f in n.facts_of(s)), len(n.facts_of(s))) for s in n.sources}
    return t, b


def crh(n):
    epsilon = mp.mpf("1e-5")
    b = {f: over(len(n.sources_of(f)), len(n.sources)) for f in n.facts}
    for _ in range(20):
        a = {
            s: epsilon + sum((b[g] - (g == f)) ** 2 for f in n.facts_of(s) for g in n.facts_about(n.object_of(f)))
            for s in n.sources
        }
        t = {s: epsilon - mp.log(a[s] / sum(a.values())) for s in n.sources}
        b = {f: sum(t[s] for s in n.sources_of(f)) / sum(t.values()) for f in n.facts}
    return t, b


PLAIN = [
    (td.get_operator("average-log"), average_log),
    (td.get_operator("investment"), investment),
    (td.get_operator("pooled-investment"), lambda n: investment(n, pooled=True)),
    (td.get_operator("truthfinder"), truthfinder),
    (td.get_operator("truthfinder", {"lambda": "1/2"}), lambda n: truthfinder(n, conflict=0.5)),
    (td.get_operator("crh"), crh),
]


@pytest.mark.thorough_except("average-log*", "pooled-investment*")
@pytest.mark.parametrize(("operator", "plain"), PLAIN, ids=[str(operator) for operator, _ in PLAIN])
@settings(max_examples=25)
@given(subject=td.strategies.networks(max_sources=4, max_objects=3))
def test_certified_rankings_agree_with_1000_digits(operator, plain, subject):
    ranking, batch = operator.rank(subject), Batch.of([subject])
    screens = [screen(batch) for screen in (operator.screen, *operator.closer_screens())]

    for kind, scores in zip((Kind.SOURCE, Kind.FACT), plain(subject), strict=True):
        for (i, x), (j, y) in combinations(enumerate(scores), 2):
            has_gap = abs(scores[x] - scores[y]) > mp.mpf(10) ** -700 * max(abs(scores[x]), abs(scores[y]))
            if has_gap:
                assert ranking.order(kind).compare(x, y) is td.Comparison.of(scores[x], scores[y])
                lower, higher = (i, j) if scores[x] < scores[y] else (j, i)
                assert not any(s[kind].tied[i, j, 0] or s[kind].below[higher, lower, 0] for s in screens)
        for node, score in scores.items():
            assert mp.almosteq(mp.mpf(ranking.scores[node].digits(40)), score, 1e-38, mp.mpf(10) ** -900)


@pytest.mark.thorough_except("investment", "truthfinder")
@pytest.mark.parametrize("name", FIVE)
def test_few_networks_need_certified_numbers_and_under_1_percent_stay_undecided(name):
    ranker = Ranker(td.get_operator(name))
    batch = Batch.of([piece.network(i) for piece in of_shape(5, (2, 2, 2)) for i in range(len(piece))])

    def undecided():
        return sum(~np.all([order.is_decided(batch.present(kind)) for kind, order in ranked.orders.items()], axis=0))

    ranked = ranker.screen(batch)
    assert undecided() < 0.25 * len(batch)
    ranked.settle(np.arange(len(batch)))
    assert undecided() < 0.01 * len(batch)
    assert len(batch) == 4225


@pytest.mark.thorough_except("pooled-investment")
@pytest.mark.parametrize("name", FIVE)
def test_no_search_finds_a_violation_of_symmetry(name):
    result = td.check(name, "symmetry", strategy="all", limit=200, max_sources=4, max_objects=2, jobs=1)

    assert (result.verdict, result.effort.sampled > 0) == ("holds", True)


@settings(max_examples=30)
@given(subject=td.strategies.networks(max_sources=4, max_objects=4, max_values=2))
def test_the_limit_of_average_log_is_where_its_rounds_go(subject):
    ranking = td.get_operator("average-log@limit").rank(subject)
    with mp.workdps(30):
        trust, belief = average_log(subject, rounds=600)

    assert not ranking.undecided
    assert list(map(float, ranking.scores.values())) == pytest.approx([*trust.values(), *belief.values()], abs=1e-6)


def test_the_limit_of_average_log_has_exact_ties_and_zeros():
    # Both components have a source with two facts. The second also has one with three, and outgrows the first.
    subject = network("a: p q", "b: x y", "c: x y z", "d: z")
    limit = td.get_operator("average-log@limit")

    assert limit.rank(subject).sources == [["a", "d"], ["b"], ["c"]]
    assert td.get_operator("average-log@200").rank(subject).sources == [["d"], ["a"], ["b"], ["c"]]
    assert list(limit.scores(THESIS)[0].values()) == [1, 1, 0, 0]
    assert limit.rank(network("a: p q", "d: z")).sources == [["d"], ["a"]]


def test_a_linear_rule_may_have_square_roots_and_guards():
    @td.iterative_operator(stage="limit")
    def rooted(graph, scores):
        trust = graph.where(graph.claims_made > 0, graph.sum_over_facts(scores.belief), 0)
        return graph.scale_to_max(trust), graph.scale_to_max(graph.support**0.5 * graph.sum_over_sources(trust))

    limit, late = (operator.rank(THESIS).scores.values() for operator in (rooted, rooted.round(100)))

    assert list(map(float, limit)) == pytest.approx(list(map(float, late)), abs=1e-12)


def test_a_score_that_is_a_huge_fraction_prints_as_digits():
    scores = td.get_operator("investment", {"g": 2}).rank(network("a: f", "b: f", "c: g", objects="f g")).scores

    # The ratio of the two beliefs starts at a half, and is squared in each round.
    assert str(scores["g"]) == f"≈{mp.nstr(mp.mpf(2) ** -(2**20), 12, strip_zeros=False)}"


@pytest.mark.parametrize(("name", "width"), [("sums", 101), ("average-log@limit", 10)])
def test_an_exact_limit_refuses_a_network_that_is_too_large(name, width):
    with pytest.raises(td.InputError, match=f"at most {width - 1} sources"):
        td.get_operator(name).rank(network(*(f"s{i}: f{i} f{i + 1}" for i in range(width))))


@pytest.mark.parametrize("name", FIVE[1:])
def test_the_others_offer_no_limit(name):
    with pytest.raises(td.InputError, match="Ask about one round"):
        td.get_operator(f"{name}@limit")


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [("investment", "g", 0), ("truthfinder", "initial_trust", 1), ("truthfinder", "lambda", 2), ("crh", "epsilon", 0)],
)
def test_a_parameter_out_of_range_is_refused(name, parameter, value):
    with pytest.raises(td.InputError, match=f"Parameter '{parameter}' must be .*, not {value}"):
        td.get_operator(name, {parameter: value})
