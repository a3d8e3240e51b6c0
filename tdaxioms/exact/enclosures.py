"""Intervals around forms, with precision rising until they decide a comparison."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from math import prod
from typing import Any

from flint import acb_poly, arb, ctx, fmpq, fmpq_poly

from tdaxioms.exact.forms import Atom, Form, Operation
from tdaxioms.ranking import Comparison

PRECISIONS = (128, 512, 2048, 8192)  # bits
_MAX_ROOT = 100


def compare(x: Form, y: Form) -> Comparison:
    """Equal if the forms are, less or greater if intervals show a gap, and otherwise undecided."""
    if x == y:
        return Comparison.EQUAL
    if x.rational is None or y.rational is None:
        # Most gaps are wide, and a sort asks about each form many times.
        for form in (x, y):
            form.rough = next(enclosures(form)) if form.rough is None else form.rough
        if (answer := Comparison.of(x.rough, y.rough)) is not Comparison.EQUAL:
            return answer
    return sign(x - y)


def sign(x: Form) -> Comparison:
    """The comparison of `x` with zero."""
    if (value := x.rational) is not None:
        return Comparison.of(value, 0)
    for ball in enclosures(x):
        if ball > 0:
            return Comparison.GREATER
        if ball < 0:
            return Comparison.LESS
    return Comparison.UNDECIDED


def enclosures(x: Form) -> Iterator[arb]:
    """Ever tighter intervals that hold `x`."""
    for precision in PRECISIONS:
        with ctx.workprec(precision):
            _enclose_atoms(x, precision)
            ball = _ball(x)
        yield ball


def raised(base: arb, exponent: Fraction | int) -> arb:
    """At high precision a root is many times faster than the logarithm that flint would take."""
    if 1 < exponent.denominator <= _MAX_ROOT and base > 0:
        return base.root(exponent.denominator) ** exponent.numerator
    return base ** arb(fmpq(exponent.numerator, exponent.denominator))


def _enclose_atoms(x: Form, precision: int) -> None:
    """Inputs first, and without recursion: hundreds of rounds nest deeper than Python's stack."""
    pending = [atom for atom in x.terms if atom.precision < precision]
    while pending:
        atom = pending[-1]
        if waiting := [inner for inner in atom.inputs() if inner.precision < precision]:
            pending += waiting
            continue
        pending.pop()
        if atom.precision < precision:
            atom.ball, atom.precision = _evaluate(atom), precision


def _ball(x: Form) -> arb:
    return sum((atom.ball * coefficient for atom, coefficient in x.terms.items()), arb(0))


def _evaluate(atom: Atom) -> arb:
    match atom.operation:
        case Operation.ONE:
            return arb(1)
        case Operation.VALUE:
            return _ball(atom.arguments[0])
        case Operation.PRODUCT:
            return prod((raised(base.ball, power) for base, power in atom.arguments), start=arb(1))
        case Operation.LOG:
            return _ball(atom.arguments[0]).log()
        case Operation.EXP:
            return _ball(atom.arguments[0]).exp()
        case Operation.MAX:
            return reduce(arb.max, map(_ball, atom.arguments))
        case Operation.ROOT:
            coefficients, index = atom.arguments
            roots = _real_roots(coefficients, ctx.prec)
            return arb.nan() if roots is None else roots[int(index)]


def count_real_roots(coefficients: tuple[Form, ...]) -> int | None:
    """For a polynomial with no repeated root, by rising powers. None if intervals cannot tell."""
    for precision in PRECISIONS:
        with ctx.workprec(precision):
            for coefficient in coefficients:
                _enclose_atoms(coefficient, precision)
            if (roots := _real_roots(coefficients, ctx.prec)) is not None:
                return len(roots)
    return None


@lru_cache(maxsize=64)
def _real_roots(coefficients: tuple[Form, ...], precision: int) -> list[arb] | None:
    """Disjoint intervals around the real roots, lowest first."""
    fractions = [value for form in coefficients if (value := form.rational) is not None]
    if len(fractions) == len(coefficients):
        with_multiplicities: list[Any] = fmpq_poly(fractions).numer().complex_roots()
        return sorted((root.real for root, _ in with_multiplicities if root.imag.is_zero()), key=arb.mid)
    try:
        found = acb_poly([_ball(form) for form in coefficients]).roots(
            tol=arb(2) ** -(precision // 2), maxprec=precision
        )
    except ValueError:
        return None
    # A root that is not real has a conjugate with the same real part.
    near_axis = [root for root in found if root.imag.contains(0)]
    if any(other is not root and other.real.overlaps(root.real) for root in near_axis for other in found):
        return None
    return sorted((root.real for root in near_axis), key=arb.mid)
