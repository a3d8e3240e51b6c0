import itertools
import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
import sympy

import tdaxioms as td
from tdaxioms_engine.pairs import SourcePairs
from tests.examples import THESIS, network, split_vote

pytestmark = pytest.mark.usefixtures("unhurried")


def believing(belief):
    """An operator with flat trust, from a function of the network and a fact."""
    return td.numeric_operator(lambda n: (dict.fromkeys(n.sources, 1), {f: belief(n, f) for f in n.facts}))


@td.iterative_operator
def my_sums(graph, scores):
    trust = graph.sum_over_facts(scores.belief)
    return graph.scale_to_max(trust), graph.scale_to_max(graph.sum_over_sources(trust))


def test_a_users_operator_is_never_named_like_a_built_in():
    assert (split_vote.id, my_sums.id) == ("examples.py:split_vote", "test_users_operators.py:my_sums@20")


def test_a_ranking_function_gives_tiers_lowest_first():
    @td.ranking_operator
    def claimed_on_top(n):
        return [n.sources], [[f for f in n.facts if bool(n.sources_of(f)) == top] for top in (False, True)]

    assert claimed_on_top.rank(network("s: b", objects="a b")).facts == [["a"], ["b"]]
    assert claimed_on_top.rank(THESIS).facts == [["c", "d", "e", "f"]]


def test_an_update_rule_gets_rounds_and_an_exact_limit():
    assert my_sums.round(7).scores(THESIS) == td.get_operator("sums@7").scores(THESIS)
    assert my_sums.limit().scores(THESIS)[0]["u"] == sympy.sqrt(2) / 2
    assert td.check(my_sums.limit(), "independence").smallest is td.Smallest.PROVED


def test_a_rule_class_has_its_fields_as_exact_parameters():
    @td.iterative_operator(stage=1)
    @dataclass(frozen=True)
    class Damped(td.UpdateRule):
        damping: float = 0.85

        def start(self, graph):
            return td.Scores(graph.per_source(1), graph.support)

        def step(self, graph, scores):
            return td.Scores(1 - self.damping + self.damping * graph.sum_over_facts(scores.belief), scores.belief)

    assert Damped.scores(THESIS)[0]["u"] == Fraction(3, 20) + Fraction(17, 20) * 3
    assert Damped.with_parameters(damping="1/3").scores(THESIS)[0]["u"] == Fraction(5, 3)


def test_fractions_that_double_in_length_each_round_still_rank():
    @td.iterative_operator(stage=60)
    def squares(graph, scores):
        trust = graph.mean_over_facts(scores.belief)
        backing = graph.sum_over_sources(trust * trust) + Fraction(1, 3)
        return trust, backing / graph.sum_over_object(backing)

    ranking = squares.rank(THESIS)

    assert (ranking.sources, ranking.undecided) == ([["s"], ["t"], ["u", "v"]], frozenset())


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda g, s: (g.sum_over_facts(s.belief) + 1, s.belief), "adds scores to a constant"),
        (lambda g, s: (g.sum_over_facts(s.belief**2), s.belief), "takes a power"),
        (lambda g, s: (g.sum_over_facts(s.belief), g.sum_over_sources(s.trust)), "just one of last round's"),
        (lambda g, s: (g.sum_over_facts(s.belief), s.belief + g.scale_to_max(s.belief)), "another scale"),
        (lambda g, s: (g.sum_over_facts(s.belief), s.belief), "may have no limit"),
    ],
)
def test_no_limit_is_offered_unless_it_can_be_derived(step, cause):
    with pytest.raises(td.InputError, match=cause):
        td.iterative_operator(step).limit()


def test_a_product_over_pairs_is_linear_only_if_it_reads_no_scores():
    def discounting(loss):
        def step(graph, scores):
            trust, pairs = graph.sum_over_facts(scores.belief), SourcePairs(graph)
            kept = pairs.product_over_higher(pairs.first(loss(trust)), graph.claims_made)
            return graph.scale_to_max(trust), graph.scale_to_max(graph.sum_over_sources(kept * graph.per_claim(trust)))

        return td.iterative_operator(step)

    assert discounting(lambda trust: 0).limit().rank(THESIS).facts == td.get_operator("sums").rank(THESIS).facts
    with pytest.raises(td.InputError, match="multiplies scores together"):
        discounting(lambda trust: trust / 10).limit()


def test_a_linear_rule_that_oscillates_has_no_eventual_ranking():
    swapping = td.iterative_operator(lambda g, s: (g.sum_over_facts(s.belief), g.sum_over_rivals(s.belief)))

    with pytest.raises(td.OperatorError, match="may oscillate"):
        swapping.with_parameters(prior="voted").eventual().rank(THESIS)


@pytest.mark.parametrize("number", [int, Fraction, np.int64, sympy.Integer, sympy.sqrt, lambda k: sympy.log(k + 1)])
def test_exact_numbers_of_any_type_have_certified_ties(number):
    ranking = believing(lambda n, f: number(len(n.sources_of(f)))).rank(THESIS)

    assert (ranking.facts, ranking.undecided, ranking.rounded) == ([["c", "d", "e"], ["f"]], frozenset(), False)


def test_a_counter_may_leave_out_its_zeros():
    counting = td.numeric_operator(lambda n: (Counter(), Counter(fact for _, fact in n.claims)))

    assert counting.rank(network("s: b", objects="a b")).facts == [["a"], ["b"]]


@pytest.mark.parametrize(
    ("belief", "axiom"),
    [
        # Equal sums, split by the order of addition.
        (lambda n, f: (0.1 + 0.2 if f == n.facts[0] else 0.3) * len(n.sources_of(f)), "subset-support"),
        # Different numbers, both rounded to 1.
        (lambda n, f: 1 - math.exp(-40 * (1 + len(n.sources_of(f)))), "fresh-responsiveness"),
        # Zero, missed by cancellation.
        (lambda n, f: 0.3 - 0.1 - 0.2 if n.sources_of(f) else 0.0, "groundedness"),
        # A true gap, but one that rounding could have made.
        (lambda n, f: 1 - 1e-12 * len(n.sources_of(f)), "groundedness"),
        (lambda n, f: (np.float32(0.9) - np.float32(1e-7) * len(n.sources_of(f))).item(), "groundedness"),
        (lambda n, f: Fraction(0.3 if n.sources_of(f) else 0.1 + 0.2), "groundedness"),
        (lambda n, f: np.float32(1) - np.float32(1e-6) * len(n.sources_of(f)), "groundedness"),
    ],
)
def test_a_violation_of_rounding_size_is_shown_but_is_no_failure(belief, axiom):
    with pytest.warns(td.RoundingWarning, match="rounding may decide its ties"):
        result = td.check(believing(belief), axiom, limit=300, jobs=1)

    assert result.verdict == "open"
    assert result.seen_in_floats is not None
    assert "seen only in floats" in str(result)


def test_floats_with_a_clear_gap_do_fail():
    with pytest.warns(td.RoundingWarning):
        result = td.check(believing(lambda n, f: -0.5 * len(n.sources_of(f))), "groundedness")

    assert result.verdict == "fails"
    assert td.verify(td.certificate(result), operators=[result.operator])


def test_a_float_tie_is_a_suspect_for_a_keyed_axiom_too():
    def crowded_out(n, f):
        return np.float64(len(n.sources_of(f)) > 0 and len(n.sources) == 1)

    with pytest.warns(td.RoundingWarning):
        result = td.check(believing(crowded_out), "independence", limit=300)

    assert (result.verdict, len(result.seen_in_floats.networks)) == ("open", 2)


def flat(n):
    return dict.fromkeys(n.sources, 1), dict.fromkeys(n.facts, 1)


CALLS = itertools.count()


@pytest.mark.parametrize(
    ("operator", "cause"),
    [
        (believing(lambda n, f: 1 / len(n.sources_of(f)) > 0), r"ZeroDivisionError.*test_users_operators.py, line"),
        (believing(lambda n, f: math.nan if len(n.facts) > 1 else 0), "gave 'f1' the score NaN"),
        (believing(lambda n, f: sympy.nan), "the score NaN"),
        (believing(lambda n, f: "high"), "'high', which is not a real number"),
        (believing(lambda n, f: sympy.I), "not a real number"),
        (believing(lambda n, f: next(CALLS) % 3), "answered differently twice"),
        (td.numeric_operator(lambda n: (flat(n)[0], {f: 1 for _, f in n.claims})), "omitted the fact 'f2'"),
        (td.numeric_operator(lambda n: flat(n)[::-1]), "ranked 'f1' among the sources"),
        (td.numeric_operator(lambda n: flat(n)[0]), r"must return a pair of mappings"),
        (td.ranking_operator(lambda n: ([n.sources, n.sources], [n.facts])), "'s1' in two tiers"),
        (td.ranking_operator(lambda n: (list(n.sources), [n.facts])), "must give a list of tiers"),
        (td.ranking_operator(lambda n: ([n.sources[:1]], [n.facts])), "omitted the source 's2'"),
        (td.direct_operator(lambda g: (1, g.support if g.support > 1 else 0)), "Use graph.where"),
        (td.direct_operator(lambda g: (1, math.log(g.support))), "Use graph.log"),
        (td.direct_operator(lambda g: (1, max(g.support))), "graph.maximum"),
        (td.direct_operator(lambda g: (1, np.sin(g.support))), "cannot use numpy.sin"),
        (td.direct_operator(lambda g: (1, g.support + g.claims_made)), "per source with a number per fact"),
        (td.direct_operator(lambda g: (g.support, 1)), "per fact where a number per source"),
        (td.direct_operator(lambda g: (1, g.log(g.support))), "logarithm of a number that is not positive"),
    ],
)
def test_a_faulty_operator_gets_the_cause_and_the_network(operator, cause):
    with pytest.raises(td.OperatorError, match=cause) as raised:
        td.check(operator, "coherence", limit=500)

    assert "On this network:\n  s1 claims f1" in str(raised.value)


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("summs", {}, "Did you mean 'sums'"),
        ("voting@3", {}, "has no rounds"),
        ("sums@-1", {}, "a round from 0 to 10,000"),
        ("sums@99999999", {}, "a round from 0 to 10,000"),
        ("unbounded-sums@limit", {}, "may have no limit"),
        ("sums", {"priors": "voted"}, "Did you mean 'prior'"),
        ("sums", {"prior": "vote"}, "Did you mean 'voted'"),
        ("voting", {"g": 1}, "There are none"),
        (flat, {}, "decorate it with"),
    ],
)
def test_a_bad_name_or_parameter_gets_the_cause(name, parameters, cause):
    with pytest.raises(td.InputError, match=cause):
        td.get_operator(name, parameters)


def test_parameters_take_the_type_of_their_defaults():
    @td.numeric_operator
    def tunable(n, weight=1, depth: int = 2, rate=0.5, strict=False):
        return flat(n)

    changed = tunable.with_parameters(weight="1.4", depth="3", rate="1/4", strict="True")

    assert changed.parameters == {"weight": Fraction(7, 5), "depth": 3, "rate": 0.25, "strict": True}
    for name, value in [("depth", "1.5"), ("weight", "heavy"), ("weight", "1e999999999"), ("rate", "nan")]:
        with pytest.raises(td.InputError, match=f"'{name}' must be a"):
            tunable.with_parameters(**{name: value})
