"""The ranking that scores induce."""

import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from tdaxioms.exact.enclosures import compare
from tdaxioms.exact.forms import Form
from tdaxioms.exact.operations import rational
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

    def __str__(self) -> str:
        return repr(self.value)


def as_score(value: Any, node: Label) -> ExactScore | RoundedScore:
    """The score that a user's function gave to `node`."""
    if type(value) in (int, Fraction):
        return ExactScore(rational(value))
    if isinstance(value, numbers.Rational | np.bool_):
        return ExactScore(rational(intended_fraction(int(value) if isinstance(value, np.bool_) else value)))
    if hasattr(value, "free_symbols") and value.is_extended_real:
        import sympy

        if not value.has(sympy.Float) and value.is_finite:
            return ExactScore(from_sympy(value))
        value = float(value)
    if not isinstance(value, numbers.Real | Decimal) or math.isnan(value):
        shown = "NaN" if str(value).lower() == "nan" else repr(value)
        raise BadAnswerError(f"gave {node!r} the score {shown}, which is not a real number.")
    precision = np.finfo(type(value) if isinstance(value, np.floating) else float).eps
    return RoundedScore(float(value), math.sqrt(max(precision, 2.0**-52)))


def induced_ranking(
    trust: Mapping[Label, ExactScore | RoundedScore], belief: Mapping[Label, ExactScore | RoundedScore]
) -> Ranking:
    scores = {**trust, **belief}
    rounded = any(isinstance(score, RoundedScore) for score in scores.values())
    return Ranking(_order(trust), _order(belief), scores, rounded)


def ranking_of_forms(trust: Mapping[Label, Form], belief: Mapping[Label, Form]) -> Ranking:
    return induced_ranking(*({x: ExactScore(form) for x, form in forms.items()} for forms in (trust, belief)))


def _order(scores: Mapping[Label, ExactScore | RoundedScore]) -> Order:
    forms = {node: score.form for node, score in scores.items() if isinstance(score, ExactScore)}
    if len(forms) < len(scores):
        return _rounded_order(scores, forms)
    fractions = {node: form.rational for node, form in forms.items()}
    if any(fraction is None for fraction in fractions.values()):
        return Order.by_comparing(forms, compare)
    return Order.by_key(fractions)


def _rounded_order(scores: Mapping[Label, ExactScore | RoundedScore], exact: Mapping[Label, Form]) -> Order:
    """Floats invent ties as well as split them, so a gap of zero is as undecided as a tiny one."""
    values = {x: s.value if isinstance(s, RoundedScore) else float(s) for x, s in scores.items()}
    # Cancellation leaves errors on the scale of the inputs, which are taken to be 1 or the largest score.
    scale = max([1.0, *(abs(value) for value in values.values() if math.isfinite(value))])
    noise = scale * max(score.noise for score in scores.values() if isinstance(score, RoundedScore))

    def certified(x: Label, y: Label) -> Comparison:
        if x in exact and y in exact:
            return compare(exact[x], exact[y])
        return Comparison.of(values[x], values[y]) if abs(values[x] - values[y]) > noise else Comparison.UNDECIDED

    return Order.by_key(values).doubting(certified)
