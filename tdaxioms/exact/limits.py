"""The rounds of a linear rule in closed form, and from that their limit and their eventual ranking.

Unscaled, round n is a sum of terms c·λⁿ. The bases λ are the roots of the first linear recurrence that
the rounds obey, and each c is a polynomial in its λ. Reduced by λ's irreducible polynomial, equal numbers
have equal polynomials, so every tie is exact.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import islice
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_poly

from tdaxioms.errors import RuleError
from tdaxioms.exact import operations
from tdaxioms.exact.certified import Certified, defined
from tdaxioms.exact.enclosures import compare, real_roots
from tdaxioms.exact.forms import Atom, Form, Operation
from tdaxioms.exact.linearity import unscaled_rounds
from tdaxioms.exact.operations import certain_sign
from tdaxioms.exact.symbolic import ExactScore
from tdaxioms.labels import Label
from tdaxioms.network import Network
from tdaxioms.ranking import Comparison
from tdaxioms_engine.rule import UpdateRule

_X = fmpq_poly([0, 1])
_MAX_CHARACTERS = 48


@dataclass(frozen=True, eq=False)
class Term:
    """One base λ, with each node's coefficient of λⁿ as a polynomial in λ."""

    root: Atom
    modulus: fmpq_poly
    coefficients: dict[Label, fmpq_poly]

    def value(self, polynomial: fmpq_poly) -> Form:
        return operations.polynomial_at((polynomial % self.modulus).coeffs(), self.root)


@dataclass(frozen=True)
class Growth:
    """A score as a function of the round: coefficients of the powers of `bases`, largest base first."""

    bases: tuple[Form, ...]
    coefficients: tuple[Form, ...]

    def compare(self, other: "Growth") -> Comparison:
        """The comparison that holds in all late enough rounds."""
        answers = map(compare, self.coefficients, other.coefficients)
        return next((answer for answer in answers if answer is not Comparison.EQUAL), Comparison.EQUAL)

    def _terms(self) -> list[tuple[ExactScore, ExactScore]]:
        pairs = zip(self.coefficients, self.bases, strict=True)
        return [(ExactScore(coefficient), ExactScore(base)) for coefficient, base in pairs if coefficient.terms]

    def to_sympy(self) -> Any:
        import sympy

        n = sympy.Symbol("n")
        return sympy.Add(*(factor.to_sympy() * base.to_sympy() ** n for factor, base in self._terms()))

    def __str__(self) -> str:
        """The whole sum if it is short, and otherwise its two leading terms in digits."""
        terms = self._terms()
        text = str(self.to_sympy()) if all(score.is_short for term in terms for score in term) else ""
        if 0 < len(text) <= _MAX_CHARACTERS:
            return text
        leading = " + ".join(f"{factor.digits(6)}*{base.digits(6)}**n" for factor, base in terms[:2])
        return f"≈{leading.replace('+ -', '- ')}{' + ...' * (len(terms) > 2)}"


def closed_form(rule: UpdateRule, network: Network) -> list[Term]:
    """The terms of the unscaled rounds of a rule that `linearity` accepts, largest base first."""
    rounds, recurrence = _recurrence(_fractions(rule, network), min(map(len, _ranked(network))) + 2)
    first = 1
    while recurrence[0] == 0:  # A zero base only disturbs the first rounds.
        recurrence, rounds, first = recurrence // _X, rounds[1:], first + 1
    nodes = [node for kind in _ranked(network) for node in kind]
    terms = []
    for modulus, multiplicity in recurrence.factor()[1]:
        whole = modulus.numer()
        roots = real_roots(whole)
        if multiplicity > 1 or len(roots) < modulus.degree() or not roots[0] > 0:
            raise RuleError(
                "Its rounds may oscillate or drift, so no limit can be derived: the linear map has an "
                "eigenvalue that is negative, complex or defective. Ask about one round instead."
            )
        # Applying recurrence(z) / (z - λ) to the rounds cancels every other base.
        divisor = _inverse(recurrence.derivative() * _X**first, modulus)
        weights = [recurrence.right_shift(k + 1) * divisor % modulus for k in range(recurrence.degree())]
        coefficients = {
            node: sum((weight * scores[place] for weight, scores in zip(weights, rounds, strict=False)), 0 * _X)
            for place, node in enumerate(nodes)
        }
        key = tuple(map(int, whole.coeffs()))
        terms += [Term(Atom.of(Operation.ROOT, (key, index)), modulus, coefficients) for index in range(len(roots))]
    return sorted(terms, key=lambda term: _by_value(term.value(_X)), reverse=True)


def scaled_limit(terms: Sequence[Term], nodes: Sequence[Label]) -> dict[Label, Form]:
    """The limit of the scores of `nodes`, when each round divides them by their largest absolute value."""
    for term in terms:
        signed = [sign * term.coefficients[node] for node in nodes for sign in (1, -1)]
        if candidates := {term.value(polynomial): polynomial for polynomial in signed if polynomial}:
            largest = max(candidates, key=_by_value)
            scale = _inverse(candidates[largest], term.modulus)
            return {node: term.value(term.coefficients[node] * scale) for node in nodes}
    return dict.fromkeys(nodes, operations.ZERO)


def growth(terms: Sequence[Term], nodes: Sequence[Label]) -> dict[Label, Growth]:
    bases = tuple(term.value(_X) for term in terms)
    return {node: Growth(bases, tuple(term.value(term.coefficients[node]) for term in terms)) for node in nodes}


@cmp_to_key
def _by_value(x: Form, y: Form) -> int:
    return certain_sign(x - y)


def _ranked(network: Network) -> tuple[list[Label], list[Label]]:
    return list(network.sources), list(network.facts)


def _fractions(rule: UpdateRule, network: Network) -> Iterator[list[fmpq]]:
    for scores in unscaled_rounds(rule, Certified(network)):
        values = [form.rational for form in defined(scores.trust.data + scores.belief.data)]
        if any(value is None for value in values):
            raise RuleError("Its rounds are not fractions of a workable size, so no limit can be derived.")
        yield [value for value in values if value is not None]


def _recurrence(stream: Iterator[list[fmpq]], guess: int) -> tuple[list[list[fmpq]], fmpq_poly]:
    """The first rounds, and the polynomial of the first that is a combination of those before it.

    The step is linear, so every later round obeys the same recurrence.
    """
    rounds: list[list[fmpq]] = []
    while True:
        rounds += islice(stream, guess)
        reduced, rank = fmpq_mat(rounds).transpose().rref()
        if rank < len(rounds):
            return rounds, fmpq_poly([-reduced[row, rank] for row in range(rank)] + [fmpq(1)])


def _inverse(polynomial: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    unit, inverse, _ = (polynomial % modulus).xgcd(modulus)
    return inverse / unit[0]
