"""The rounds of a linear rule in closed form, and from that their limit and their eventual ranking.

Unscaled, round n is a sum of terms c·λⁿ. The bases λ are the roots of the first linear recurrence that
the rounds obey, and each c is a polynomial in its λ. Reduced by λ's irreducible polynomial, equal numbers
have equal polynomials, so every tie is exact.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import islice
from math import prod
from typing import Any

from flint import fmpq

from tdaxioms.errors import RuleError, TooLargeError
from tdaxioms.exact import operations
from tdaxioms.exact.certified import Certified, defined
from tdaxioms.exact.enclosures import compare, count_real_roots
from tdaxioms.exact.forms import Atom, Form, Operation
from tdaxioms.exact.linearity import linearity, step_from, unscaled_rounds
from tdaxioms.exact.operations import certain_sign
from tdaxioms.exact.polynomials import Polynomial, Ring, Scalar
from tdaxioms.exact.symbolic import ExactScore
from tdaxioms.labels import Label
from tdaxioms.network import Network
from tdaxioms.ranking import Comparison
from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.rule import UpdateRule
from tdaxioms_engine.vector import Vector

_MAY_OSCILLATE = (
    "Its rounds may oscillate or drift, so no limit can be derived: the linear map has an eigenvalue that is "
    "negative, complex or defective. Ask about one round instead."
)
_MAX_CHARACTERS = 48
# The degree of the recurrence grows with the fewer of sources and facts, and the time steeply with that.
_MAX_WIDTH, _MAX_WIDTH_WITH_CONSTANTS = 100, 9


@dataclass(frozen=True, eq=False)
class Term:
    """One base λ, a root of `modulus`. A node's coefficient of λⁿ is its numerator over `denominator`."""

    ring: Ring
    root: Atom
    modulus: Polynomial
    numerators: dict[Label, Polynomial]
    denominator: Polynomial

    def value(self, polynomial: Polynomial) -> Form:
        return self.ring.value(polynomial % self.modulus, self.root)

    @property
    def base(self) -> Form:
        return self.value(self.ring.z)

    def over(self, divisor: Polynomial, nodes: Sequence[Label]) -> list[Form]:
        return self.ring.quotients([self.numerators[node] for node in nodes], divisor, self.modulus, self.root)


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
    ring, rounds, dependency = _recurrence(rule, network)
    factors = [(f / f.leading_coefficient(), times) for f, times in dependency.factor()[1] if f.degrees()[0] > 0]
    # A zero base only disturbs the first rounds.
    skipped = sum(times for factor, times in factors if factor == ring.z)
    moduli = [factor for factor, times in factors if factor != ring.z for _ in range(times)]
    recurrence = prod(moduli, start=ring.z**0)
    # Applying recurrence(z) / (z - λ) to the rounds cancels every other base.
    weights = [recurrence // ring.z ** (k + 1) for k in range(recurrence.degrees()[0])]
    denominator = recurrence.derivative(0) * ring.z ** (1 + skipped)
    terms = []
    for modulus in moduli:
        roots = _roots(ring, modulus)
        if moduli.count(modulus) > 1 or len(roots) < modulus.degrees()[0]:
            raise RuleError(_MAY_OSCILLATE)
        steps = list(zip([weight % modulus for weight in weights], rounds[skipped:], strict=False))
        numerators = {
            node: sum((weight * scores[place] for weight, scores in steps), 0 * ring.z)
            for place, node in enumerate([*network.sources, *network.facts])
        }
        terms += [Term(ring, root, modulus, numerators, denominator) for root in roots]
    terms.sort(key=lambda term: _by_value(term.base), reverse=True)
    if terms and certain_sign(terms[-1].base) <= 0:
        raise RuleError(_MAY_OSCILLATE)
    return terms


def scaled_limit(terms: Sequence[Term], nodes: Sequence[Label]) -> dict[Label, Form]:
    """The limit of the scores of `nodes`, when each round divides them by their largest absolute value."""
    for term in terms:
        signed = [sign * term.numerators[node] for node in nodes if term.numerators[node] for sign in (1, -1)]
        if candidates := {term.value(numerator): numerator for numerator in signed}:
            largest = candidates[max(candidates, key=_by_value)] * certain_sign(term.value(term.denominator))
            return dict(zip(nodes, term.over(largest, nodes), strict=True))
    return dict.fromkeys(nodes, operations.ZERO)


def growth(terms: Sequence[Term], nodes: Sequence[Label]) -> dict[Label, Growth]:
    bases, by_term = tuple(term.base for term in terms), [term.over(term.denominator, nodes) for term in terms]
    return {node: Growth(bases, tuple(forms[place] for forms in by_term)) for place, node in enumerate(nodes)}


@cmp_to_key
def _by_value(x: Form, y: Form) -> int:
    return certain_sign(x - y)


def _recurrence(rule: UpdateRule, network: Network) -> tuple[Ring, list[list[Scalar]], Polynomial]:
    """Rounds from 1 on, and the polynomial of the first that is a combination of those before it.

    The step is linear, so every later round obeys the same recurrence.
    """
    stream = unscaled_rounds(rule, Certified(network))
    rounds: list[list[Form]] = []
    width = min(len(set(nodes)) for nodes in zip(*network.claims, strict=True))
    while True:
        more = islice(stream, width + 2 if width <= _MAX_WIDTH else 1)
        rounds += [defined(scores.trust.data + scores.belief.data) for scores in more]
        ring = Ring(form for forms in rounds for form in forms)
        if width > (limit := _MAX_WIDTH_WITH_CONSTANTS if ring.has_constants else _MAX_WIDTH):
            raise TooLargeError(
                f"This exact limit needs a network with at most {limit} sources that make claims, or at most "
                f"{limit} claimed facts. For a larger one ask about a round, by adding @20 to the operator's name."
            )
        if ring.has_constants:
            ring, expanded = _rounds_by_matrix(rule, network, rounds[0], len(rounds))
        else:
            expanded = [[ring.expand(form) for form in forms] for forms in rounds]
        if (dependency := ring.dependency(expanded)) is not None:
            return ring, expanded, dependency


def _rounds_by_matrix(
    rule: UpdateRule, network: Network, first: list[Form], count: int
) -> tuple[Ring, list[list[Scalar]]]:
    """The rounds as products with the step's matrix.

    Forms would reduce √2·√2 to 2 along the way, and the ring, which cannot, would then find false bases.
    """
    arithmetic, reads = Certified(network), linearity(rule).reads
    width = len(network.nodes_of_kind(reads))
    bases = ([operations.UNIT if i == j else operations.ZERO for i in range(width)] for j in range(width))
    steps = (step_from(rule, Vector(arithmetic, reads, basis)) for basis in bases)
    columns = [defined(scores.trust.data + scores.belief.data) for scores in steps]
    ring = Ring(form for forms in (first, *columns) for form in forms)
    matrix = [[ring.expand(form) for form in row] for row in zip(*columns, strict=True)]
    rounds = [[ring.expand(form) for form in first]]
    while len(rounds) < count:
        last = rounds[-1][:width] if reads is Kind.SOURCE else rounds[-1][-width:]
        rounds.append([sum((x * y for x, y in zip(row, last, strict=True) if x), fmpq(0)) for row in matrix])
    return ring, rounds


def _roots(ring: Ring, modulus: Polynomial) -> list[Atom]:
    """The real roots."""
    coefficients = tuple(map(ring.value, ring.coefficients(modulus)))
    count = count_real_roots(coefficients) if coefficients[-1] == operations.UNIT else None
    if count is None:
        raise operations.UndecidedError
    return [Atom.of(Operation.ROOT, (coefficients, index)) for index in range(count)]
