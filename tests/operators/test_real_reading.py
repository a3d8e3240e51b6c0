"""Plain functions that are written for floats, and run again exactly."""

import math
import runpy
from collections import defaultdict
from math import exp

import numpy as np
import pytest
import sympy
from hypothesis import given, settings

import tdaxioms as td
from tests.examples import THESIS, network

SLOPE = 0.3


def logistic(x):
    return 1 / (1 + exp(-SLOPE * x))


@td.numeric_operator
def plain_truthfinder(n, rounds: int = 3, start=0.9):
    trust = dict.fromkeys(n.sources, start)
    for _ in range(rounds):
        belief = {f: logistic(-sum(math.log(1 - trust[s]) for s in n.sources_of(f))) for f in n.facts}
        trust = {s: math.fsum(belief[f] for f in n.facts_of(s)) for s in n.sources}
        for s in n.sources:
            trust[s] /= max(len(n.facts_of(s)), 1)
    return trust, belief


@settings(max_examples=25)
@given(td.strategies.networks(max_sources=4, max_objects=3))
def test_a_function_written_with_math_gets_the_certified_ranking_of_its_rule(subject):
    ranking, expected = plain_truthfinder.rank(subject), td.get_operator("truthfinder@3").rank(subject)

    assert (ranking.sources, ranking.facts, ranking.undecided) == (expected.sources, expected.facts, frozenset())


def believing(belief):
    return td.numeric_operator(lambda n: (dict.fromkeys(n.sources, 1), {f: belief(f) for f in n.facts}))


PAIR = network("s: a b")


@pytest.mark.parametrize(
    ("belief", "score"),
    [
        (lambda f: 0.1 + 0.2 if f == "a" else 3 / 10, sympy.Rational(3, 10)),
        (lambda f: math.log(10) if f == "a" else np.log(2) + math.log1p(4), sympy.log(2) + sympy.log(5)),
        (lambda f: 2**0.5 * 3**0.5 if f == "a" else math.sqrt(6), sympy.sqrt(6)),
        (lambda f: math.e ** math.log(3) if f == "a" else pow(9, 1 / 2), 3),
    ],
)
def test_a_tie_is_certified_however_the_floats_fall(belief, score):
    operator = believing(belief)

    assert (operator.rank(PAIR).facts, operator.rank(PAIR).undecided) == ([["a", "b"]], frozenset())
    assert operator.scores(PAIR)[1]["a"] == score


def swallows_errors(fact):
    try:
        return math.exp(-40 if fact == "a" else -50) / math.pi
    except BaseException:
        return 0.0


@pytest.mark.parametrize(
    "belief",
    [
        lambda f: math.sin(1),
        lambda f: np.ones(2).sum() * 0.5,
        lambda f: 1 - math.exp(-50 if f == "a" else -60),
        swallows_errors,
    ],
)
def test_what_the_exact_run_cannot_vouch_for_is_undecided(belief):
    assert believing(belief).rank(PAIR).undecided == {frozenset("ab")}


def test_the_output_says_what_stopped_the_exact_run():
    with pytest.warns(td.RoundingWarning):
        result = td.check(believing(swallows_errors), "unanimity", limit=20, jobs=1)

    assert "stopped by: the number 3.141592653589793" in " ".join(str(result).split())


RATES = {"up": 0.1}


class Model:
    def score(self, fact):
        totals = defaultdict(float)
        for step in map(math.sqrt, [4, 1] if fact == "a" else [9]):
            totals[fact] += RATES["up"] * step
        try:
            return math.log(0)
        except ValueError:
            return max(totals[fact], float("-inf"))


def test_ordinary_styles_of_code_keep_the_exact_run():
    assert believing(Model().score).scores(PAIR)[1] == dict.fromkeys("ab", sympy.Rational(3, 10))


def at_least_average(n):
    trust = {s: 0.1 * len(n.facts_of(s)) for s in n.sources}
    mean = sum(trust.values()) / len(trust)
    return trust, {f: sum(trust[s] >= mean for s in n.sources_of(f)) for f in n.facts}


@pytest.mark.parametrize(
    "operator",
    [
        td.numeric_operator(at_least_average),
        td.numeric_operator(lambda n: (dict.fromkeys(n.sources, 1), at_least_average(n)[1])),
        td.ranking_operator(
            lambda n: ([n.sources], [[f for f, b in at_least_average(n)[1].items() if b == k] for k in range(4)])
        ),
    ],
)
def test_whole_numbers_and_tiers_that_rest_on_rounding_are_undecided(operator):
    # In floats, the mean of three times 0.1 is above 0.1.
    assert operator.rank(network("s: f", "t: f", "u: f", objects="f g")).undecided == {frozenset("fg")}


def test_a_failure_by_a_certified_tie_verifies():
    with pytest.warns(td.RoundingWarning):
        result = td.check(plain_truthfinder, "conflict-coherence", limit=500)

    assert result.verdict == "fails"
    assert "is exactly as believable as" in str(result)
    assert td.verify(td.certificate(result), operators=[plain_truthfinder])


def test_source_that_was_edited_after_loading_is_not_trusted(tmp_path):
    path = tmp_path / "mine.py"
    code = "def belief(fact):\n    return 1.0 + (fact == 'a') * 1e-30\n"
    path.write_text(code)
    belief = runpy.run_path(str(path))["belief"]
    path.write_text(code.replace("1e-30", "0"))

    assert believing(belief).rank(PAIR).undecided == {frozenset("ab")}


def test_a_users_rule_with_logarithms_is_screened_and_certified():
    @td.iterative_operator(stage=5)
    def mine(graph, scores):
        trust = np.log(np.int64(1) + graph.sum_over_facts(scores.belief))
        return trust, graph.scale_to_max(graph.sum_over_sources(trust**1.5))

    result = td.check(mine, "symmetry", limit=300)

    assert (result.verdict, result.effort.undecided) == ("holds", 0)
    assert result.effort.examined > 0
    assert mine.rank(THESIS).sources == [["s"], ["u", "v"], ["t"]]
