"""An ordinary search finds violations that floats cannot see.

Each operator breaks its axiom in one way only: by a gap far below float precision, or by an exact tie that floats
split. Each test also shows that the same operator in plain floats passes on the counterexample.
"""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms.batch import Batch
from tdaxioms.screen.kernels import sum_where
from tdaxioms.screen.on_batch import edges
from tdaxioms_engine.arithmetic import Arithmetic
from tdaxioms_engine.graph import ClaimGraph

pytestmark = pytest.mark.usefixtures("unhurried")
GAP = Fraction(1, 10**40)
LATE_ROUND = 25


class PlainFloats(Arithmetic):
    """What a screen without error bounds would compute, on one network."""

    add, negate, multiply, log, exp, where = np.add, np.negative, np.multiply, np.log, np.exp, staticmethod(np.where)

    def __init__(self, network):
        self.batch = Batch.of([network])

    def constant(self, value, kind):
        return np.full(self.batch.shape(kind), float(value))

    def sum_along(self, relation, x):
        return sum_where(edges(self.batch, relation), x)

    def total(self, x, kind):
        return x.sum(keepdims=True)

    def maximum(self, x, kind):
        return x.max(keepdims=True)

    def scale_to_max(self, x, kind):
        return self.divide(x, np.abs(x).max(keepdims=True))

    def divide(self, x, y):
        return x / np.where(y == 0, np.inf, y)

    def power(self, x, exponent):
        return x ** float(exponent)

    def less(self, x, y):
        return 1.0 * (x < y)


def in_floats(operator):
    """The rule in plain floats, each taken at face value. A late round stands in for the long run."""
    if getattr(operator, "stage", None) in ("limit", "eventual"):
        operator = operator.round(LATE_ROUND)

    @cache
    def tiers(network):
        keys = operator.run(ClaimGraph(PlainFloats(network))).keys
        scores = [dict(zip(network.nodes_of_kind(key.kind), key.data[:, 0].tolist(), strict=True)) for key in keys]
        return [[[x for x in each if each[x] == level] for level in sorted(set(each.values()))] for each in scores]

    return td.ranking_operator(lambda network: tiers(network))


def assert_only_floats_miss_it(operator, floats, axiom, size):
    result = td.check(operator, axiom, strategy="exhaustive", limit=20_000, jobs=1)

    assert result.verdict == "fails"
    assert (result.networks[0].total_size, result.effort.undecided) == (size, 0)
    missed = td.check(floats, axiom, on=result.networks[0])
    assert (missed.verdict, missed.effort.undecided, missed.seen_in_floats) == ("open", 0, None)


def capped_votes(graph):
    """A third source adds nothing."""
    return graph.where(graph.support > 2, 2, graph.support)


@td.direct_operator
def third_source_costs_a_fraction(graph):
    return 1, capped_votes(graph) - GAP * (graph.support > 2)


@td.direct_operator
def third_source_costs_a_logarithm(graph):
    return 1, graph.log(2 + capped_votes(graph) - GAP * (graph.support > 2))


@td.direct_operator
def third_source_costs_an_exponential(graph):
    return 1, capped_votes(graph) - graph.exp(-40 * graph.support) * (graph.support > 2)


@td.direct_operator
def third_source_costs_less_than_any_float(graph):
    return 1, capped_votes(graph) ** 0.5 - graph.exp(-1000) * (graph.support > 2)


@td.iterative_operator(stage=20)
def gap_shrinks_each_round(graph, scores):
    """A source with two claims starts at 1, and in round n is short of 2 by 100^-n. The others have 2."""
    return 2 - (2 - scores.trust) / 100 * (graph.claims_made > 1), graph.support


def scaled(graph, trust, belief):
    return graph.scale_to_max(trust), graph.scale_to_max(belief)


@td.iterative_operator(stage="limit")
def limit_keeps_a_gap(graph, scores):
    """A fact scores the mean of all beliefs, and a hair less if it has two sources."""
    belief = graph.total(scores.belief) * (1 - GAP * (graph.support > 1))
    return scaled(graph, graph.sum_over_facts(belief), belief)


@td.iterative_operator(stage="limit")
def limit_turns_on_nearly_equal_eigenvalues(graph, scores):
    """Facts with two sources grow a hair more slowly, so in the end they vanish."""
    belief = scores.belief * (1 - GAP * (graph.support > 1))
    return scaled(graph, graph.sum_over_facts(belief), belief)


@pytest.mark.parametrize(
    ("operator", "axiom", "size"),
    [
        (third_source_costs_a_fraction, "subset-support", 12),
        (third_source_costs_a_logarithm, "subset-support", 12),
        (third_source_costs_an_exponential, "subset-support", 12),
        (third_source_costs_less_than_any_float, "subset-support", 12),
        (gap_shrinks_each_round, "flat-sources", 8),
        (limit_keeps_a_gap, "unanimity", 7),
        (limit_turns_on_nearly_equal_eigenvalues, "unanimity", 7),
        (limit_turns_on_nearly_equal_eigenvalues.eventual(), "unanimity", 7),
    ],
    ids=lambda value: getattr(value, "id", None),
)
def test_a_gap_far_below_float_precision_is_caught(operator, axiom, size):
    assert_only_floats_miss_it(operator, in_floats(operator), axiom, size)


def in_tenths(graph):
    """Three sources score what two do, but in floats 0.1 + 0.1 + 0.1 is above 0.3."""
    return graph.where(graph.support == 2, 0.3, graph.sum_over_sources(0.1))


@td.direct_operator
def tenths_tie(graph):
    return 1, in_tenths(graph)


@td.direct_operator
def a_squared_root_ties(graph):
    """Two sources score what one does, but in floats the square of the root of 2 is above 2."""
    return 1, graph.where(graph.support == 1, 2, (graph.support**0.5) ** 2)


@td.direct_operator
def logarithms_tie(graph):
    """Two sources score what one does, but in floats log 10 is above log 2 + log 5."""
    return 1, graph.where(graph.support == 1, graph.log(2) + graph.log(5), graph.log(1 + 4.5 * graph.support))


@td.iterative_operator(stage=3)
def rounds_add_up_to_a_tie(graph, scores):
    """Two sources score what one does, but in floats 0.5 + 0.4 + 0.4 + 0.4 is above 1.7."""
    return 1, graph.where(graph.support == 2, scores.belief + 0.4, 1.7 * graph.support)


@td.iterative_operator(stage="limit")
def limit_ties(graph, scores):
    belief = graph.total(scores.belief) * in_tenths(graph)
    return scaled(graph, graph.sum_over_facts(belief), belief)


@td.iterative_operator(stage="eventual")
def eigenvalues_tie(graph, scores):
    belief = scores.belief * in_tenths(graph)
    return scaled(graph, graph.sum_over_facts(belief), belief)


@pytest.mark.parametrize(
    ("operator", "size"),
    [
        (tenths_tie, 11),
        (a_squared_root_ties, 8),
        (logarithms_tie, 8),
        (rounds_add_up_to_a_tie, 8),
        (limit_ties, 11),
        (eigenvalues_tie, 11),
    ],
    ids=lambda value: getattr(value, "id", None),
)
def test_an_exact_tie_that_floats_split_is_caught(operator, size):
    assert_only_floats_miss_it(operator, in_floats(operator), "fresh-responsiveness", size)


def by_votes(score):
    """A plain function, in which `score` takes a fact's number of sources."""
    return td.numeric_operator(
        lambda network: (
            dict.fromkeys(network.sources, 1),
            {f: score(len(network.sources_of(f))) for f in network.facts},
        )
    )


def with_a_gap(votes, number):
    return number(min(votes, 2)) - number(GAP) * (votes > 2)


def with_a_tie(votes, number):
    return number(3) / 10 if votes == 2 else votes * (number(1) / 10)


@pytest.mark.parametrize(
    ("score", "axiom", "size"), [(with_a_gap, "subset-support", 12), (with_a_tie, "fresh-responsiveness", 11)]
)
def test_a_plain_function_of_fractions_is_read_exactly(score, axiom, size):
    # Whole numbers made beforehand, so that the floats count at face value.
    rounded = [int(score(votes, float) * 2**60) for votes in range(5)]

    assert_only_floats_miss_it(
        by_votes(lambda votes: score(votes, Fraction)), by_votes(rounded.__getitem__), axiom, size
    )
