"""Forms to and from sympy, the public face of exact scores."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from typing import Any

from flint import ctx, fmpq

from tdaxioms.exact import operations
from tdaxioms.exact.enclosures import PRECISIONS, enclosures
from tdaxioms.exact.forms import Atom, Form, Operation

_MAX_ATOMS = 200  # Written out as a tree, a form doubles in length with each round.
_MAX_BITS = 10_000  # Python refuses to print whole numbers not much longer.
_MAX_CHARACTERS = 28
_DIGITS = 12


@dataclass(frozen=True)
class ExactScore:
    """A score that prints as an expression if that is short, and otherwise as correct digits."""

    form: Form

    def to_sympy(self) -> Any:
        """The exact value or, if that is too long to write, a Float of correct digits."""
        import sympy

        return _expression(self.form) if self._is_writable else sympy.Float(self.digits(30) or "nan")

    def digits(self, count: int) -> str | None:
        """`count` significant digits, correctly rounded, or None if intervals cannot tell."""
        for ball in enclosures(self.form):
            if ball.rel_accuracy_bits() > 4 * count:
                with ctx.workprec(PRECISIONS[-1]):
                    low, high = (str(end.str(count, radius=False)) for end in (ball.lower(), ball.upper()))
                if low == high:
                    return low
        return None

    def __float__(self) -> float:
        return float(next(enclosures(self.form)))

    @property
    def _is_writable(self) -> bool:
        if sum(atom.length for atom in self.form.terms) > _MAX_ATOMS or _bits(self.form) > _MAX_BITS:
            return False
        # sympy has roots only of polynomials with rational coefficients.
        return not any(root.inputs() for root in _roots(self.form.terms))

    @property
    def is_short(self) -> bool:
        return 0 < len(self._exact_text) <= _MAX_CHARACTERS

    @cached_property
    def _exact_text(self) -> str:
        if (value := self.form.rational) is not None:
            return str(value)
        # Roots of cubics and above never print shortly, and sympy is slow to build them.
        is_plain = self._is_writable and all(len(root.arguments[0]) <= 3 for root in _roots(self.form.terms))
        return str(_expression(self.form)) if is_plain else ""

    def __str__(self) -> str:
        if self.is_short:
            return self._exact_text
        digits = self.digits(_DIGITS)
        if digits and float(digits) == 1 and (gap := ExactScore(operations.UNIT - self.form).digits(4)):
            return f"≈1 - {gap}".replace("- -", "+ ")
        return f"≈{digits}" if digits else "undecided"


@lru_cache(maxsize=4096)  # An expression built in rounds repeats its parts many times over.
def from_sympy(expression: Any) -> Form:
    """The form of an exact real sympy expression.

    Raises
    ------
    UndefinedError
        If it is not made of rationals, real roots, sums, products, powers, log and exp.
    """
    import sympy

    if expression.is_Rational:
        return operations.rational(Fraction(expression.p, expression.q))
    if expression is sympy.E:
        return operations.exp(operations.UNIT)
    if isinstance(expression, sympy.CRootOf) and expression.is_real:
        coefficients = tuple(map(from_sympy, reversed(expression.poly.monic().all_coeffs())))
        return Form.of_atom(Operation.ROOT, (coefficients, expression.index))
    if expression.is_Pow and expression.exp.is_Rational:
        exponent = Fraction(expression.exp.p, expression.exp.q)
        raised = operations.power(from_sympy(expression.base), abs(exponent))
        return raised if exponent > 0 else operations.reciprocal(raised)
    parts = [from_sympy(part) for part in expression.args]
    match expression.func:
        case sympy.Add:
            return Form.sum(parts)
        case sympy.Mul:
            return reduce(operations.multiply, parts)
        case sympy.Pow:
            return operations.exp(operations.multiply(operations.log(parts[0]), parts[1]))
        case sympy.log:
            return operations.log(parts[0])
        case sympy.exp:
            return operations.exp(parts[0])
        case sympy.Max:
            return operations.maximum(parts)
    raise operations.UndefinedError(f"{expression}, which is not a real number that can be certified")


def _within(atoms: Iterable[Atom]) -> Iterator[Atom]:
    for atom in atoms:
        yield atom
        yield from _within(atom.inputs())


def _roots(atoms: Iterable[Atom]) -> Iterator[Atom]:
    return (atom for atom in _within(atoms) if atom.operation is Operation.ROOT)


def _bits(form: Form) -> float:
    """A bound on the length of the fractions that sympy would meet in multiplying the form out."""

    def of_atom(atom: Atom) -> float:
        if atom.operation is Operation.PRODUCT:
            return sum(float(min(abs(exponent), 2**60)) * of_atom(base) for base, exponent in atom.arguments)
        return sum(map(_bits, atom.arguments[0] if atom.operation is Operation.ROOT else atom.arguments))

    return sum(value.height_bits() + of_atom(atom) for atom, value in form.terms.items())


def _expression(form: Form) -> Any:
    import sympy

    def rational(value: fmpq) -> Any:
        return sympy.Rational(int(value.p), int(value.q))

    return sympy.Add(*(rational(value) * _atom_expression(atom) for atom, value in form.terms.items()))


def _atom_expression(atom: Atom) -> Any:
    import sympy

    if atom.operation is Operation.ROOT:
        coefficients, index = atom.arguments
        polynomial = sympy.Poly([_expression(form) for form in reversed(coefficients)], sympy.Symbol("x"))
        return sympy.rootof(polynomial, index, radicals=polynomial.degree() <= 2)
    if atom.operation is Operation.PRODUCT:
        return sympy.Mul(*(_atom_expression(base) ** sympy.Rational(power) for base, power in atom.arguments))
    functions = {Operation.LOG: sympy.log, Operation.EXP: sympy.exp, Operation.MAX: sympy.Max}
    return functions.get(atom.operation, sympy.Mul)(*map(_expression, atom.arguments))
