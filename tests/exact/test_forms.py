from fractions import Fraction

import pytest
import sympy
from sympy import Rational, exp, log, sqrt

from tdaxioms import Comparison
from tdaxioms.exact import operations
from tdaxioms.exact.enclosures import compare
from tdaxioms.exact.operations import multiply, power, rational, reciprocal
from tdaxioms.exact.symbolic import ExactScore, from_sympy

LOG_2, LOG_3 = operations.log(rational(2)), operations.log(rational(3))
SUM = LOG_2 + LOG_3 + rational(1)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (operations.log(rational(12)), LOG_2 + LOG_3 + LOG_2),
        (power(rational(8), Fraction(1, 2)), multiply(rational(2), power(rational(2), Fraction(1, 2)))),
        (multiply(multiply(LOG_2, SUM), LOG_3), multiply(multiply(LOG_3, LOG_2), SUM)),
        (multiply(SUM + SUM, reciprocal(SUM)), rational(2)),
        (power(power(SUM, Fraction(1, 3)), Fraction(3)), SUM),
        (operations.log(operations.exp(SUM)), SUM),
        (operations.exp(LOG_2 - LOG_3), rational(Fraction(2, 3))),
    ],
)
def test_one_number_reached_two_ways_is_a_tie(x, y):
    assert compare(x, y) is Comparison.EQUAL


def test_a_gap_far_below_float_precision_is_certified():
    nudged = operations.log(rational(2 + Fraction(1, 10**500)))

    assert (compare(LOG_2, nudged), compare(nudged, LOG_2)) == (Comparison.LESS, Comparison.GREATER)


def test_an_identity_that_forms_miss_is_undecided_and_not_guessed():
    nested = from_sympy(sqrt(3 + 2 * sqrt(2), evaluate=False))

    assert compare(nested, from_sympy(1 + sqrt(2))) is Comparison.UNDECIDED


def test_a_root_of_a_square_is_positive():
    negative = LOG_2 - LOG_3

    assert compare(power(multiply(negative, negative), Fraction(1, 2)), rational(0)) is Comparison.GREATER


@pytest.mark.parametrize(
    "expression", [sqrt(2) / 2, log(2) * exp(Rational(1, 3)), sympy.CRootOf(sympy.Symbol("x") ** 3 - 3, 0) + 1]
)
def test_sympy_numbers_round_trip(expression):
    assert ExactScore(from_sympy(expression)).to_sympy() == expression


def test_a_long_score_prints_as_correct_digits():
    expression = log(2) * exp(sqrt(3)) + log(5) / sqrt(7)

    assert str(ExactScore(from_sympy(expression))) == f"≈{sympy.N(expression, 12)}"
