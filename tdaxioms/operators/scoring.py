"""The ranking that scores induce."""

import math
import numbers
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np

from tdaxioms.exact.enclosures import compare
from tdaxioms.exact.forms import Form
from tdaxioms.exact.operations import UndefinedError, rational
from tdaxioms.exact.real import Real
from tdaxioms.exact.symbolic import ExactScore, from_sympy
from tdaxioms.labels import Label
from tdaxioms.operators.base import BadAnswerError
from tdaxioms.ranking import Comparison, Order, Ranking
from tdaxioms_engine.vector import intended_fraction


@dataclass(frozen=True)
class RoundedScore:
    """A float, and the relative gap that rounding might explain: half the digits of its type."""

    value: float
    noise: float

    def to_sympy(self) -> Any:
        import sympy

        return sympy.Float(self.value)

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return repr(self.value)


NodeScores: TypeAlias = Mapping[Label, ExactScore | RoundedScore]


def as_score(value: Any, node: Label) -> ExactScore | RoundedScore:
    """The score that a user's function gave to `node`."""
    if isinstance(value, Real):
        return ExactScore(value.form)
    if type(value) is int:
        return ExactScore(rational(value))
    if isinstance(value, numbers.Rational | np.bool_):
        fraction = intended_fraction(int(value) if isinstance(value, np.bool_) else value)
        # Fraction(0.1) is as rounded as 0.1. Its long numerator over a power of two gives it away.
        if (
            fraction.denominator.bit_count() > 1
            or fraction.denominator == 1
            or not 40 <= fraction.numerator.bit_length() <= 53
        ):
            return ExactScore(rational(fraction))
        value = float(fraction)
    if hasattr(value, "free_symbols") and value.is_number and value.is_extended_real:
        with suppress(UndefinedError):
            return ExactScore(from_sympy(value))
        value = float(value)
    if not isinstance(value, numbers.Real | Decimal) or math.isnan(value):
        shown = "NaN" if str(value).lower() == "nan" else repr(value)
        raise BadAnswerError(f"gave {node!r} the score {shown}, which is not a real number.")
    precision = max(
        np.finfo(type(value) if isinstance(value, np.floating) else float).eps, _apparent_precision(float(value))
    )
    return RoundedScore(float(value), math.sqrt(precision))


def _apparent_precision(value: float) -> float:
    """A float32 that `.item()` made a float still fills just 24 bits. Shorter values are round numbers."""
    bits = math.frexp(value)[0].as_integer_ratio()[0].bit_length() if math.isfinite(value) else 0
    return 2.0**-23 if 12 < bits <= 24 else 2.0**-52


def induced_ranking(trust: NodeScores, belief: NodeScores) -> Ranking:
    """The ranking of scores that are all exact."""
    return Ranking(_exact_order(_forms(trust)), _exact_order(_forms(belief)), {**trust, **belief})


def ranking_of_forms(trust: Mapping[Label, Form], belief: Mapping[Label, Form]) -> Ranking:
    return induced_ranking(*({x: ExactScore(form) for x, form in forms.items()} for forms in (trust, belief)))


def rounded_ranking(returned: Sequence[NodeScores], real: Sequence[NodeScores]) -> Ranking:
    """The ranking of a function that `returned` floats, given its scores in exact arithmetic as far as known."""
    source_order, fact_order = map(_rounded_order, returned, real)
    trust, belief = (Order.by_key({node: float(score) for node, score in scores.items()}) for scores in returned)
    in_floats = Ranking(trust, belief, {**returned[0], **returned[1]})
    return Ranking(source_order, fact_order, {**real[0], **real[1]}, in_floats)


def _forms(scores: NodeScores) -> dict[Label, Form]:
    return {node: score.form for node, score in scores.items() if isinstance(score, ExactScore)}


def _exact_order(forms: Mapping[Label, Form]) -> Order:
    fractions = {node: form.rational for node, form in forms.items()}
    if any(fraction is None for fraction in fractions.values()):
        return Order.by_comparing(forms, compare)
    return Order.by_key(fractions)


def _rounded_order(returned: NodeScores, real: NodeScores) -> Order:
    """A comparison is certain only if the function's floats and its exact values agree on it.

    Floats invent ties as well as split them, so they make no tie by themselves, nor a gap of rounding size.
    """
    noises = {node: score.noise for node, score in returned.items() if isinstance(score, RoundedScore)}
    forms, returned_forms, floats = (
        _forms(real),
        _forms(returned),
        {node: float(score) for node, score in returned.items()},
    )
    # Cancellation leaves errors on the scale of the inputs, which are taken to be 1 or the largest score.
    noise = max(noises.values(), default=0) * max(
        [1.0, *(abs(value) for value in floats.values() if math.isfinite(value))]
    )

    def certified(x: Label, y: Label) -> Comparison:
        exact = compare(forms[x], forms[y]) if x in forms and y in forms else None
        if x in returned_forms and y in returned_forms:
            seen = compare(returned_forms[x], returned_forms[y])
        elif abs(floats[x] - floats[y]) > noise:
            seen = Comparison.of(floats[x], floats[y])
        else:
            return exact if exact is Comparison.EQUAL else Comparison.UNDECIDED
        return seen if exact in (None, seen) else Comparison.UNDECIDED

    return (_exact_order(forms) if len(forms) == len(real) else Order.by_key(floats)).doubting(certified)
