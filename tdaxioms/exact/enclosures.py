"""Intervals around forms, with precision rising until they decide a comparison."""

from collections.abc import Iterator
from functools import reduce
from math import prod
from typing import Any

from flint import arb, ctx, fmpq, fmpz_poly

from tdaxioms.exact.forms import Atom, Form, Operation
from tdaxioms.ranking import Comparison

PRECISIONS = (128, 512, 2048, 8192)  # bits


def compare(x: Form, y: Form) -> Comparison:
    """Equal if the forms are, less or greater if intervals show a gap, and otherwise undecided."""
    return Comparison.EQUAL if x == y else sign(x - y)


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
            powers = (base.ball ** fmpq(power.numerator, power.denominator) for base, power in atom.arguments)
            return prod(powers, start=arb(1))
        case Operation.LOG:
            return _ball(atom.arguments[0]).log()
        case Operation.EXP:
            return _ball(atom.arguments[0]).exp()
        case Operation.MAX:
            return reduce(arb.max, map(_ball, atom.arguments))
        case Operation.ROOT:
            coefficients, index = atom.arguments
            return real_roots(fmpz_poly(list(coefficients)))[int(index)]


def real_roots(polynomial: fmpz_poly) -> list[arb]:
    """Disjoint intervals around the distinct real roots, lowest first."""
    with_multiplicities: list[Any] = polynomial.complex_roots()
    roots = [root.real for root, _ in with_multiplicities if root.imag.is_zero()]
    return sorted(roots, key=arb.mid)
