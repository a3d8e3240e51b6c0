"""The term c·λⁿ that dominates a sequence of whole numbers with a linear recurrence, exactly.

If the recurrence has order at most m, then 2m terms determine the shortest one, and every root of its polynomial p
appears in the sequence. Say that one root λ is simple, positive and larger in size than all others. Applying
p(z) / (z - λ) to the sequence cancels the other roots and leaves c·p'(λ). That is not 0, so an interval can show its
sign, which is that of c and of all late terms.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import inf, nan, nextafter
from typing import Any

from flint import arb, ctx, fmpz_mat, fmpz_poly

_BITS = 128
_REMEMBERED = 2**14  # Small networks keep giving the same few sequences.


@dataclass(frozen=True)
class Dominant:
    """No root is larger in size than `radius`. `base` is None unless one root dominates."""

    radius: float
    base: tuple[int, ...] | None
    """The irreducible polynomial of λ. As λ is its largest root, this identifies λ."""
    sign: float
    """That of all late terms, or NaN if it is not known."""


@dataclass(frozen=True)
class _Root:
    radius: float
    base: tuple[int, ...] | None = None
    isolating: tuple[arb, ...] = ()
    """The coefficients of p(z) / (z - λ), lowest first."""


@lru_cache(maxsize=_REMEMBERED)
def dominant_term(terms: tuple[int, ...]) -> Dominant:
    """From the first 2m terms of a sequence that obeys some recurrence of order m."""
    polynomial = _shortest_recurrence(terms)
    if not any(polynomial[:-1]):
        return Dominant(0, None, 0)
    with ctx.workprec(_BITS):
        root = _dominant_root(polynomial)
        value = sum((weight * term for weight, term in zip(root.isolating, terms, strict=False)), arb(0))
    return Dominant(root.radius, root.base, 1 if value > 0 else -1 if value < 0 else nan)


def _shortest_recurrence(terms: tuple[int, ...]) -> tuple[int, ...]:
    """Its monic polynomial, lowest coefficient first: the first dependency between the shifts of the sequence."""
    order = len(terms) // 2
    reduced, denominator, rank = fmpz_mat([terms[row : row + order + 1] for row in range(order)]).rref()
    # It divides a monic polynomial with whole coefficients, so by Gauss's lemma it has whole ones too.
    return (*(int(-reduced[row, rank] // denominator) for row in range(rank)), 1)


@lru_cache(maxsize=_REMEMBERED)
def _dominant_root(polynomial: tuple[int, ...]) -> _Root:
    factors: list[tuple[Any, int]] = fmpz_poly(list(polynomial)).factor()[1]
    roots = [(root, factor, times) for factor, times in factors for root, _ in factor.complex_roots()]
    *others, (top, factor, times) = sorted(roots, key=lambda found: abs(found[0]).upper())
    radius = nextafter(float(abs(top).upper()), inf)
    # A real root comes with an imaginary part of exactly 0.
    if times > 1 or not top.imag.is_zero() or not top.real > 0 or not all(abs(r) < top.real for r, _, _ in others):
        return _Root(radius)
    quotient = [arb(1)]
    for coefficient in polynomial[-2:0:-1]:
        quotient.append(quotient[-1] * top.real + coefficient)
    return _Root(radius, tuple(map(int, factor.coeffs())), tuple(reversed(quotient)))
