"""Inputs on which other libraries give NaN, false ties or wrong winners."""

import math
import random

import numpy as np
import pytest

import tdaxioms as td
from tests.examples import FIGURE_A_4


def claims(text):
    return [tuple(claim.split()) for claim in text.split(";")]


def is_finite(result):
    scores = [*result.trust.values(), *(b for values in result.belief.values() for b in values.values())]
    return all(map(math.isfinite, [*scores, *result.distances]))


def test_average_log_gives_zeros_when_every_source_makes_one_claim():
    result = td.run(claims("a o x; b o x; c o y"), "average-log")

    assert (result.belief, result.winners) == ({"o": {"x": 0, "y": 0}}, {"o": ["x", "y"]})
    assert "Every belief is 0" in result.notes[0]


@pytest.mark.parametrize("data", [claims("a o y; b o x; b q x; c o x"), FIGURE_A_4.to_claims()])
def test_pooled_investment_stays_finite_and_matches_its_exact_scores(data):
    result, exact = (
        td.run(data, "pooled-investment"),
        td.OPERATORS["pooled-investment"].rank(td.Network.from_claims(data)),
    )

    assert result.trust == pytest.approx({source: float(exact.scores[source]) for source in result.trust}, rel=1e-9)
    assert is_finite(result)


def test_investment_runs_all_of_200_rounds():
    result = td.run(claims("a q y; b p y; b q x"), "investment", rounds=200)

    assert (is_finite(result), result.rounds, result.stopped) == (True, 200, "rounds")
    assert result.winners == {"q": ["x"], "p": ["y"]}  # After one round, b stakes 3/4 on x and a 1/2 on y.


def test_truthfinder_survives_100_rounds_on_dense_data():
    dense = td.synthesize([0.7] * 39, objects=108, claim_probability=1, values=2).claims

    result = td.run(dense, "truthfinder", rounds=100)

    assert is_finite(result)
    assert result.winners_frame["tied"].max() == 1
    assert result.accuracy().value > 0.9


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("rounds", [None, 100])
def test_truthfinder_prefers_100_sources_to_54(rounds):
    result = td.run([(i, "o", "x" if i < 100 else "y") for i in range(154)], "truthfinder", rounds=rounds)

    assert (result.belief["o"], result.winners) == ({"x": 1, "y": 1}, {"o": ["x"]})


@pytest.mark.usefixtures("untraced")
def test_sums_keeps_a_winner_whose_belief_underflows():
    result = td.run(claims("a o x; b o x; c o x; d o x; e p u; f p u; g p v"), "sums", rounds=2000)

    assert (result.belief["p"], result.winners["p"]) == ({"u": 0, "v": 0}, ["u"])


@pytest.mark.usefixtures("untraced")
def test_investment_ties_mirrored_values_in_every_row_order():
    rows = claims("a o y; a p y; a q y; b o y; b q y; c o y; c p x; c q y")

    for seed in range(20):
        random.Random(seed).shuffle(rows)
        assert sorted(td.run(rows, "investment", rounds=100).winners["p"]) == ["x", "y"]


@pytest.mark.thorough_for("*-1000")
@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("rounds", [10, 100, 1000])
@pytest.mark.parametrize("backers", [3, 7, 11, 49])
def test_pooled_investment_keeps_a_tie_that_is_not_a_mirror(backers, rounds):
    # Each value's belief of a half is paid out to its sources and staked back whole, however many share it.
    rows = [(i, "o", "x") for i in range(backers)] + [("lone", "o", "y"), *claims("a p u; a q u; b q v; c r w")]

    assert td.run(rows, "pooled-investment", rounds=rounds).winners["o"] == ["x", "y"]


def test_a_repeated_row_is_one_claim():
    assert td.run(claims("a o x; a o x"), "voting").belief == {"o": {"x": 1}}


def test_two_values_from_one_source_are_an_error_that_names_the_rows_and_the_way_out():
    with pytest.raises(td.InputError, match=r"(?s)rows 1 and 3: source 'a' claims both 'x' and 'y'.*--on-conflict"):
        td.read_claims(claims("a o x; b o x; a o y"))


def test_equal_values_of_different_types_each_stay_themselves():
    winners = td.run([("a", "flag", True), ("a", "count", 1), ("a", "price", 1.0)], "voting").winners

    assert repr(winners) == "{'flag': [True], 'count': [1], 'price': [1.0]}"


@pytest.mark.parametrize("missing", [math.nan, None, "", "NaN", np.float32("nan")])
def test_missing_values_are_no_claims_and_are_counted(missing):
    result = td.run([("a", "o", missing), ("b", "o", missing), ("c", "o", 1)], "voting")

    assert (result.belief, result.claims.intake.missing) == ({"o": {1: 1}}, 2)


def test_a_matrix_keeps_silent_sources_text_and_large_numbers_apart():
    matrix = [[1, 2**53, "red", 0.5], [None] * 4, [1, 2**53 + 1, "blue", 0.5]]

    result = td.run(td.read_claims(matrix, layout="matrix"), "sums")

    assert result.trust == {0: 1, 1: 0, 2: 1}
    assert result.winners == {0: [1], 1: [2**53, 2**53 + 1], 2: ["red", "blue"], 3: [0.5]}


def test_booleans_and_column_names_are_ordinary_labels():
    rows = [(True, "source", "value"), (False, "source", "value"), ("source", "value", False)]

    assert td.run(rows, "sums").winners == {"source": ["value"], "value": [False]}


def test_a_tie_scores_a_half_and_lists_both_winners():
    result = td.run(td.read_claims(claims("a o x; b o y"), truths={"o": "x"}), "voting")

    assert (result.accuracy().value, result.winners) == (0.5, {"o": ["x", "y"]})


def test_whatever_samples_leaves_the_global_generators_alone():
    before = np.random.get_state()[1].tolist(), random.getstate()

    data = td.synthesize_scenario(sources=6, objects=300).claims
    td.check("voting", "source-coherence", on=data, budget=5)

    assert (np.random.get_state()[1].tolist(), random.getstate()) == before
