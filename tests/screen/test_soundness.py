"""Whatever a screen asserts about a batch, exact arithmetic finds too."""

from fractions import Fraction
from functools import cache
from random import Random

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.labels import default_name
from tdaxioms.search.enumeration import of_size
from tdaxioms.verdicts.scope import Scope
from tdaxioms_engine.arithmetic import Kind
from tests.twins import random_net


@cache
def batches():
    """Padded batches: a sample of each of one size's, random networks, and networks in two parts."""
    random = Random(0)
    swept = [b.take(np.array(random.sample(range(len(b)), min(len(b), 10)))) for b in of_size(14, Scope())]
    drawn = [random_net(random, 6, 7, 4) for _ in range(25)]
    split = [random_net(random, 3, 3, 3).beside(random_net(random, 3, 3, 3, prefix="x")) for _ in range(15)]
    return [*swept, *(Batch.of([n.network() for n in nets]) for nets in (drawn, split))]


def share_decided(operator, batches):
    """The share of networks that the screen ranks in full, having checked each comparison that it makes."""
    decided = []
    for batch in batches:
        orders = operator.screen(batch)
        decided.extend(np.all([orders[kind].is_decided(batch.present(kind)) for kind in RANKED_KINDS], axis=0))
        for column in range(len(batch)):
            assert_agrees(operator, batch, column, orders)
    return np.mean(decided)


def assert_agrees(operator, batch, column, *screened):
    network = batch.network(column)
    ranking = operator.rank(network)
    for kind, order in (item for orders in screened for item in orders.items()):
        present = batch.present(kind)[:, column]
        for asserted, expected in ((order.below, td.Comparison.LESS), (order.tied, td.Comparison.EQUAL)):
            for places in np.argwhere(asserted[:, :, column] & present[:, None] & present):
                x, y = (default_name(kind, place) for place in places)
                assert ranking.order(kind).compare(x, y) is expected, (x, y, network)


@pytest.mark.parametrize(
    "name",
    [
        "voting",
        "weighted-agreement",
        "all-tie",
        "claimed-first",
        "most-claims",
        "all-or-none",
        "all-or-none-reversed",
        "sums@0",
        "sums@60",
        "unbounded-sums@60",
    ],
)
def test_whole_numbers_decide_every_network_for_a_built_in_operator(name):
    assert share_decided(td.get_operator(name), batches()) == 1


@pytest.mark.parametrize("prior", td.Prior)
@pytest.mark.parametrize("name", ["sums@3", "sums", "sums@eventual", "unbounded-sums"])
def test_the_screen_of_sums_is_sound_from_each_prior(name, prior):
    assert share_decided(td.get_operator(name, {"prior": prior}), batches()) > 0.85


@pytest.mark.thorough_for("cosine@3-*")
@pytest.mark.parametrize(
    ("name", "least"),
    [
        *((name, 1) for name in ("sourcerank", "plurality-c@4", "borda-a@4", "2-estimates@3", "3-estimates", "depen")),
        *((name, 1) for name in ("simple-lca", "guess-lca", "mistake-lca@2", "lie-lca@2", "one-coin")),
        *((name, 1) for name in ("tem", "mle", "catd@3")),
        *((name, 0.8) for name in ("hits", "pagerank")),
        *((name, 0.3) for name in ("cosine@3", "accu@2", "accu-no-dep")),
    ],
)
def test_each_screen_of_a_built_in_rule_is_sound_and_together_they_decide(name, least):
    operator, batch = td.get_operator(name), batches()[-2]
    found = [screen(batch) for screen in (operator.screen, *operator.closer_screens())]

    for column in range(len(batch)):
        assert_agrees(operator, batch, column, *found)
    decided = [np.all([o[kind].is_decided(batch.present(kind)) for kind in RANKED_KINDS], axis=0) for o in found]
    assert np.any(decided, axis=0).mean() >= least


def test_a_plain_function_is_left_wholly_to_exact_arithmetic():
    for kind, order in td.get_operator("first-source").screen(batches()[0]).items():
        assert not order.below.any()
        assert (order.tied == np.eye(batches()[0].width(kind), dtype=bool)[:, :, None]).all()


def subtracts(graph):
    belief = graph.support - 2 * graph.sum_over_rivals(graph.support)
    return -graph.sum_over_facts(belief - Fraction(1, 3)), belief


def divides(graph):
    belief = (graph.support - 2) / (graph.sum_over_rivals(graph.support) - 1)
    return graph.mean_over_facts(belief), graph.mean_over_sources(1 / graph.claims_made) + belief


def divides_by_totals(graph):
    trust = graph.claims_made / (graph.total(graph.support) - 2 * graph.source_count)
    return trust, graph.sum_over_sources(trust) / graph.maximum(trust)


def takes_maxima_of_negative_values(graph):
    trust = graph.claims_made * (graph.maximum(-1 - graph.claims_made) + 2)
    return trust, graph.scale_to_max(-graph.support) + graph.support / 3


def takes_whole_powers(graph):
    return (graph.claims_made - 2) ** 2 + graph.claims_made**0, (graph.support - 2) ** 3 + graph.support**-2


def takes_roots(graph):
    trust = graph.sum_over_facts(graph.support**0.5)
    return trust, graph.sum_over_sources(trust**1.2) - graph.support ** Fraction(-1, 3)


def takes_logarithms(graph):
    trust = graph.where(graph.claims_made > 0, graph.log(graph.claims_made + 0.5), -1)
    return trust * graph.mean_over_facts(graph.support), graph.sum_over_sources(trust) - graph.log(2)


def takes_exponentials(graph):
    belief = 1 / (1 + graph.exp(graph.sum_over_rivals(graph.support) - graph.support))
    return graph.sum_over_facts(belief), belief


def compares(graph):
    against = graph.sum_over_rivals(graph.support)
    belief = (graph.support < against) + 2 * (graph.support >= 2) + 4 * (against == 1) + 8 * (graph.support != 3)
    return abs(graph.claims_made - 2) + (graph.claims_made <= 1), graph.where(against, belief, -belief)


def compares_inexact_values(graph):
    root = graph.support**0.5
    belief = graph.where(root > 1.5, -root, abs(root - 1.2)) + (root * root <= 2)
    return graph.sum_over_facts(belief), belief


def ties_where_floats_do_not(graph):
    zero = graph.log(graph.per_source(1))
    return zero + graph.sum_over_facts(0.1) - graph.claims_made / 10, (graph.support**0.5) ** 2 - graph.support


def differs_where_floats_do_not(graph):
    return 1 + graph.claims_made * 1e-30, (graph.support + 2**60) - 2**60 + graph.log(1)


def overflows(graph):
    return graph.exp(400 * graph.claims_made), (graph.support + 1) ** 600 - graph.support


def underflows(graph):
    return graph.exp(-400 * graph.claims_made), graph.support * 1e-200 * 1e-200 * graph.log(2)


def divides_by_what_underflows(graph):
    return 1 / graph.exp(-400 * graph.claims_made), graph.support / (graph.log(2) * 1e-200 * 1e-200)


def outgrows_machine_integers(graph):
    trust = (graph.claims_made - 2) ** 63
    return trust, graph.sum_over_sources(trust) * graph.maximum(trust - 1)


def has_a_constant_too_large_for_a_float(graph):
    return graph.claims_made, graph.support + 10**400


def has_an_exponent_too_small_for_a_float(graph):
    return 1, graph.support ** Fraction(1, 10**400) - (graph.support > 0) / 2


@pytest.mark.parametrize(
    ("rule", "least"),
    [
        (subtracts, 1),
        (divides, 1),
        (divides_by_totals, 1),
        (takes_maxima_of_negative_values, 0.5),
        (takes_whole_powers, 1),
        (takes_roots, 0.3),
        (takes_logarithms, 0.8),
        (takes_exponentials, 0.5),
        (compares, 1),
        (compares_inexact_values, 0.5),
        (outgrows_machine_integers, 1),
    ],
)
def test_the_screen_of_a_direct_rule_is_sound_and_not_vacuous(rule, least):
    assert share_decided(td.direct_operator(rule), batches()) >= least


@pytest.mark.parametrize(
    "rule",
    [
        ties_where_floats_do_not,
        differs_where_floats_do_not,
        overflows,
        underflows,
        divides_by_what_underflows,
        has_a_constant_too_large_for_a_float,
        has_an_exponent_too_small_for_a_float,
    ],
)
def test_a_screen_leaves_undecided_what_floats_would_get_wrong(rule):
    assert share_decided(td.direct_operator(rule), batches()) < 1


def test_a_screen_asserts_nothing_about_an_undefined_score():
    operator = td.direct_operator(lambda graph: (1, graph.log(graph.support)))
    batch = batches()[-1]
    undefined = batch.facts & ~batch.claims.any(axis=0)
    others = ~np.eye(len(batch.facts), dtype=bool)[:, :, None]

    order = operator.screen(batch)[Kind.FACT]

    assert undefined.any()
    assert not ((order.below | order.tied) & (undefined[:, None] | undefined) & others).any()


def scaled(graph, trust, belief):
    return graph.scale_to_max(trust), graph.scale_to_max(belief)


def average_log(graph, scores):
    trust = graph.where(graph.claims_made, graph.log(graph.claims_made), 0) * graph.mean_over_facts(scores.belief)
    return scaled(graph, trust, graph.sum_over_sources(trust))


def investment(graph, scores):
    stake = scores.trust / graph.claims_made
    trust = stake * graph.sum_over_facts(scores.belief / graph.sum_over_sources(stake))
    return scaled(graph, trust, graph.sum_over_sources(trust / graph.claims_made) ** 1.2)


def damped(graph, scores):
    trust = 0.15 + 0.85 * graph.mean_over_facts(scores.belief)
    return trust, graph.sum_over_sources(trust) / graph.total(trust)


def penalises_rivals(graph, scores):
    trust = graph.sum_over_facts(scores.belief - 2 * graph.sum_over_rivals(scores.belief))
    return scaled(graph, trust, graph.sum_over_sources(trust))


def squares(graph, scores):
    trust = graph.sum_over_facts(scores.belief) ** 2
    return trust, graph.sum_over_sources(trust)


@pytest.mark.parametrize(
    ("rule", "rounds", "least"),
    [(average_log, 5, 0.5), (investment, 3, 0.5), (damped, 6, 0.5), (penalises_rivals, 50, 1), (squares, 5, 0.5)],
)
def test_the_screen_of_a_round_is_sound_and_decides_most_networks(rule, rounds, least):
    assert share_decided(td.iterative_operator(rule).round(rounds), batches()) >= least


def starts_from_trust(graph, scores):
    belief = graph.sum_over_sources(scores.trust)
    return scaled(graph, graph.sum_over_facts(belief), belief)


def keeps_some_belief(graph, scores):
    trust = graph.sum_over_facts(scores.belief)
    return scaled(graph, trust, graph.sum_over_sources(trust) + scores.belief / 2)


def weighs_by_claims(graph, scores):
    trust = graph.mean_over_facts(scores.belief)
    return scaled(graph, trust, graph.sum_over_sources(trust))


def shares_within_objects(graph, scores):
    trust = graph.sum_over_facts(scores.belief)
    return scaled(graph, trust, graph.sum_over_sources(trust) + graph.sum_over_object(scores.belief))


def averages_both_ways(graph, scores):
    trust = graph.mean_over_facts(scores.belief)
    return scaled(graph, trust, graph.mean_over_sources(trust))


def distrusts(graph, scores):
    trust = graph.sum_over_facts(scores.belief)
    return scaled(graph, -trust, graph.sum_over_sources(trust))


def trusts_across_blocks(graph, scores):
    return scaled(graph, graph.sum_over_facts(scores.belief), scores.belief * graph.support)


@pytest.mark.thorough_except(
    "starts_from_trust-*", "averages_both_ways-*-limit", "distrusts-*-limit", "trusts_across_blocks-*-eventual"
)
@pytest.mark.parametrize("stage", ["limit", "eventual"])
@pytest.mark.parametrize(
    ("rule", "least"),
    [
        (starts_from_trust, 0.8),
        (keeps_some_belief, 0.8),
        (weighs_by_claims, 0.8),
        (shares_within_objects, 0.8),
        (averages_both_ways, 0.7),
        (distrusts, 0),
        (trusts_across_blocks, 0.6),
    ],
)
def test_the_screen_of_a_linear_rule_is_sound_in_the_long_run(rule, least, stage):
    operator = td.iterative_operator(rule).at(stage)

    assert share_decided(operator, batches()) >= least
    assert share_decided(operator.with_parameters(prior="voted"), batches()) > 0
