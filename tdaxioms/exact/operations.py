"""Products, powers, logarithms and maxima of forms, in a normal form that makes ties show."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import TypeAlias

from flint import fmpq, fmpz

from tdaxioms.exact.enclosures import compare, sign
from tdaxioms.exact.forms import ONE, Atom, Form, Operation
from tdaxioms.ranking import Comparison

Powers: TypeAlias = dict[Atom, Fraction | int]

# Past this a fraction becomes an atom. Rules that multiply scores double their digits each round.
MAX_FRACTION_BITS = 4096
_MAX_FACTORED_BITS = 64
ZERO = Form({})
UNIT = Form.of_rational(fmpq(1))


class UndecidedError(ArithmeticError):
    """A computation turns on a sign that intervals could not settle."""


class UndefinedError(ValueError):
    """The logarithm of a number that is not positive, or a fractional power of a negative one."""


def rational(value: Fraction | int) -> Form:
    return Form.of_rational(fmpq(value.numerator, value.denominator))


def certain_sign(x: Form) -> int:
    answer = sign(x)
    if answer is Comparison.UNDECIDED:
        raise UndecidedError
    return int(answer.value)


def multiply(x: Form, y: Form) -> Form:
    if (factor := y.rational) is not None:
        return _capped(x.scaled(factor))
    if (factor := x.rational) is not None:
        return _capped(y.scaled(factor))
    (x_coefficient, powers), (y_coefficient, y_powers) = _factor(x), _factor(y)
    return monomial(x_coefficient * y_coefficient, [*powers.items(), *y_powers.items()])


def reciprocal(x: Form) -> Form:
    """1 / x, and 0 if x is 0."""
    if (value := x.rational) is not None:
        return Form.of_rational(1 / value) if value else ZERO
    certain_sign(x)
    coefficient, powers = _factor(x)
    return _product(1 / coefficient, {atom: -exponent for atom, exponent in powers.items()})


def power(x: Form, exponent: Fraction) -> Form:
    """x to a positive exponent."""
    if not x.terms:
        return ZERO
    if exponent.denominator > 1:
        if certain_sign(x) < 0:
            raise UndefinedError("a fractional power of a negative number")
        coefficient, powers = fmpq(1), _positive_factors(x)
    else:
        coefficient, powers = _factor(x)
        if coefficient.height_bits() * exponent > MAX_FRACTION_BITS:
            coefficient, powers = fmpq(1), {_whole(x): 1}
    return _product(coefficient**exponent.numerator, {atom: old * exponent for atom, old in powers.items()})


def log(x: Form) -> Form:
    if certain_sign(x) <= 0:
        raise UndefinedError("the logarithm of a number that is not positive")
    return Form.sum(multiply(_log_of(atom), rational(times)) for atom, times in _positive_factors(x).items())


def exp(x: Form) -> Form:
    if all(atom.operation is Operation.LOG for atom in x.terms):
        result = UNIT
        for atom, times in x.terms.items():
            raised = power(atom.arguments[0], abs(Fraction(int(times.p), int(times.q))))
            result = multiply(result, raised if times > 0 else reciprocal(raised))
        return result
    return Form.of_atom(Operation.EXP, (x,))


def maximum(forms: Iterable[Form]) -> Form:
    leaders: list[Form] = []
    for form in forms:
        against = [compare(form, leader) for leader in leaders]
        if Comparison.LESS not in against and Comparison.EQUAL not in against:
            unbeaten = (old for old, how in zip(leaders, against, strict=True) if how is Comparison.UNDECIDED)
            leaders = [*unbeaten, form]
    return leaders[0] if len(leaders) == 1 else Form.of_atom(Operation.MAX, frozenset(leaders))


def monomial(coefficient: fmpq, factors: Iterable[tuple[Atom, Fraction | int]]) -> Form:
    powers: Powers = {}
    for atom, exponent in factors:
        powers[atom] = powers.get(atom, 0) + exponent
    return _product(coefficient, powers)


def _whole(x: Form) -> Atom:
    return Atom.of(Operation.VALUE, (x,))


def _capped(x: Form) -> Form:
    if all(value.height_bits() <= MAX_FRACTION_BITS for value in x.terms.values()):
        return x
    return Form({_whole(x): fmpq(1)})


def _factor(x: Form) -> tuple[fmpq, Powers]:
    """A non-zero `x` as a coefficient times powers of atoms, the same atoms for all its multiples."""
    if len(x.terms) > 1:
        leading = x.terms[min(x.terms, key=lambda atom: atom.serial)]
        return leading, {_whole(x.scaled(1 / leading)): 1}
    [(atom, coefficient)] = x.terms.items()
    if atom.operation is Operation.PRODUCT:
        return coefficient, dict(atom.arguments)
    return coefficient, {} if atom is ONE else {atom: 1}


def _positive_factors(x: Form) -> Powers:
    """A positive `x` as powers of positive atoms, which logarithms and roots may take one by one."""
    coefficient, powers = _factor(x)
    if any(sign(Form({atom: fmpq(1)})) is not Comparison.GREATER for atom in powers):
        coefficient, powers = abs(coefficient), {_whole(x.scaled(1 / abs(coefficient))): 1}
    for whole_number, direction in ((coefficient.p, 1), (coefficient.q, -1)):
        small = whole_number.bit_length() <= _MAX_FACTORED_BITS
        for factor, times in whole_number.factor() if small else [(whole_number, 1)]:
            atom = _whole(Form.of_rational(fmpq(fmpz(factor))))
            powers[atom] = powers.get(atom, 0) + direction * int(times)
    return powers


def _log_of(atom: Atom) -> Form:
    if atom.operation is Operation.EXP:
        exponent: Form = atom.arguments[0]
        return exponent
    return Form.of_atom(Operation.LOG, (_product(fmpq(1), {atom: 1}),))


def _product(coefficient: fmpq, powers: Powers) -> Form:
    factors = []
    for atom, exponent in powers.items():
        base = atom.arguments[0].rational if atom.operation is Operation.VALUE else None
        if base is not None and base.height_bits() * abs(exponent) <= MAX_FRACTION_BITS:
            coefficient *= base ** floor(exponent)
            exponent -= floor(exponent)
        if exponent:
            factors.append((atom, exponent.numerator if exponent.denominator == 1 else exponent))
    if len(factors) == 1 and factors[0][1] == 1:
        atom = factors[0][0]
        is_sum = atom.operation is Operation.VALUE and len(atom.arguments[0].terms) > 1
        unit = atom.arguments[0] if is_sum else Form({atom: fmpq(1)})
    else:
        unit = Form.of_atom(Operation.PRODUCT, frozenset(factors)) if factors else UNIT
    return _capped(unit.scaled(coefficient))
