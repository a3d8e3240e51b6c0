"""Scores printed in the Report, the Tutorial and the Thesis, and small ones worked by hand."""

import math

import pytest
from sympy import Rational, Symbol, log, simplify, sqrt

import tdaxioms as td
from tests.examples import FIGURE_4_4, FIGURE_4_5, FIGURE_A_4, THESIS, TUTORIAL, network

HALF = Rational(1, 2)


def scores(operator, subject, **parameters):
    return tuple(list(by_node.values()) for by_node in td.get_operator(operator, parameters).scores(subject))


def test_report_figure_4_4():
    assert scores("sums", FIGURE_4_4)[0] == [1, HALF, HALF]


def test_report_figure_4_5():
    assert scores("sums", FIGURE_4_5)[0] == [0, 0, 0, 1, 1, 1]


def test_report_figure_a_4():
    trust, _ = scores("sums@20", FIGURE_A_4)

    assert [round(float(score), 7) for score in trust] == [0.8019386, 0.4450415, 0, 1]
    assert trust[2] > 0


def test_report_figure_a_5():
    trust, _ = scores("average-log", FIGURE_A_4)

    assert [round(float(score), 7) for score in trust] == [0.8173704, 0.4060653, 0, 1]


@pytest.mark.parametrize(
    ("operator", "parameters", "trust", "belief"),
    [
        ("truthfinder@100", {"lambda": 0.5}, [0.5067, 0.6590, 0.7510, 0.7510], [0.5328, 0.5670, 0.4807, 0.7510]),
        ("crh@100", {}, [0.2577, 1.4827, 9.3566, 9.3566], [0.0126, 0.0725, 0.0126, 0.9874]),
    ],
)
def test_thesis_converged_scores(operator, parameters, trust, belief):
    found = scores(operator, THESIS, **parameters)

    assert [[round(float(score), 4) for score in by_node] for by_node in found] == [trust, belief]


def test_truthfinder_ranks_five_agreeing_sources_above_four_where_floats_give_both_1():
    subject = network(*(f"x{i}: five" for i in range(5)), *(f"y{i}: four" for i in range(4)))

    ranking = td.get_operator("truthfinder").rank(subject)

    assert (float(ranking.scores["five"]), float(ranking.scores["four"])) == (1, 1)
    assert (ranking.facts, len(ranking.sources), ranking.undecided) == ([["four"], ["five"]], 2, frozenset())
    evidence = math.log(10)
    for _ in range(20):
        evidence = math.log1p(math.exp(0.3 * 4 * evidence))
    assert str(ranking.scores["four"]) == f"≈1 - {math.exp(-evidence):.4g}"


def test_short_scores_with_logarithms_are_expressions():
    trust, _ = scores("average-log@1", network("s: a b", "t: a b c"))

    assert trust == [log(2) / log(3), 1]


def test_tutorial_sums_without_dividing():
    # The Tutorial starts from 1, and the fixed prior is a half.
    trust, belief = scores("unbounded-sums@3", TUTORIAL, prior="fixed")

    assert [2 * score for score in trust] == [8, 13, 1, 26, 26, 19, 1]
    assert [2 * score for score in belief] == [21, 1, 26, 13, 71, 26, 1]


def test_thesis_weighted_agreement():
    assert scores("weighted-agreement", THESIS) == ([1, 2, 3, 3], [1, 2, 1, 8])


def test_thesis_sums_limit():
    assert scores("sums", THESIS) == ([0, 1, sqrt(2) / 2, sqrt(2) / 2], [0, sqrt(2) - 1, 0, 1])


def test_thesis_voting():
    ranking = td.OPERATORS["voting"].rank(THESIS)

    assert (ranking.sources, ranking.facts) == ([["s", "t", "u", "v"]], [["c", "d", "e"], ["f"]])


@pytest.mark.parametrize("number", [1, 2, 7])
def test_the_scores_of_unbounded_sums_are_its_rounds_in_closed_form(number):
    formulas = [formula for by_node in scores("unbounded-sums", THESIS) for formula in by_node]
    rounds = [score for by_node in scores(f"unbounded-sums@{number}", THESIS) for score in by_node]

    assert [simplify(formula.subs(Symbol("n"), number)) for formula in formulas] == rounds


@pytest.mark.parametrize(
    ("prior", "belief"),
    [
        ("fixed", [HALF] * 4),
        ("uniform", [Rational(1, 3)] * 3 + [1]),
        ("voted", [Rational(2, 3), Rational(1, 3), 0, 0]),
        ("support", [2, 1, 0, 0]),
    ],
)
def test_the_prior_is_round_0(prior, belief):
    subject = network("s: a", "t: a", "u: b", objects="a b c | d")

    assert scores("sums@0", subject, prior=prior)[1] == belief


@pytest.mark.parametrize(
    ("operator", "trust", "belief"),
    [
        ("all-tie", [1, 1, 1], [1, 1, 1, 1]),
        ("claimed-first", [1, 1, 1], [1, 1, 1, 0]),
        ("most-claims", [0, 1, 1], [1, 1, 1, 0]),
        ("first-source", [2, 1, 0], [1, 0, 0, 0]),
        ("all-or-none", [1, 1, 1], [1, 0, 0, 1]),
        ("all-or-none-reversed", [1, 1, 1], [0, 1, 1, 0]),
    ],
)
def test_teaching_operators(operator, trust, belief):
    assert scores(operator, network("s: a", "t: a b", "u: a c", objects="b c d")) == (trust, belief)


def test_a_late_round_keeps_a_gap_that_floats_lose():
    subject = network("a: x", "b: x", "c: x", "d: x", "e: u", "f: u", "g: v", objects="u v")

    assert td.get_operator("sums@2000").rank(subject).facts == [["v"], ["u"], ["x"]]
    assert td.get_operator("sums").rank(subject).facts == [["u", "v"], ["x"]]
