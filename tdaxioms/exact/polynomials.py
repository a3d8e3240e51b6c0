"""Forms as polynomials in z and in their irrational constants, such as log 2.

An identity between such polynomials holds whatever the constants are, so it proves a tie.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from tdaxioms.exact import operations
from tdaxioms.exact.forms import ONE, Atom, Form, Operation

Polynomial: TypeAlias = fmpq_mpoly
Scalar: TypeAlias = Any  # A fraction, or a polynomial without z.
_MAX_INVERTED_DEGREE = 8  # The coefficients of an inverse grow with the square of the degree.
_Power: TypeAlias = tuple[Atom, Fraction | int]


class Ring:
    """The polynomials that can express the given forms."""

    def __init__(self, forms: Iterable[Form]) -> None:
        self._constants = _constants_of(forms)
        self._context = fmpq_mpoly_ctx.get(("z", 1 + len(self._constants)), "lex")
        self.z, *variables = self._context.gens()
        self._variables = dict(zip(self._constants, variables, strict=True))
        self._expanded = cache(self._expand_atom)

    @property
    def has_constants(self) -> bool:
        return bool(self._constants)

    def expand(self, form: Form) -> Scalar:
        if (value := form.rational) is not None:
            return value
        return sum(self._expanded(atom) * value for atom, value in form.terms.items())

    def value(self, polynomial: Polynomial, z: Atom = ONE) -> Form:
        """The polynomial at `z`."""
        bases = [(z, 1), *self._constants]
        return Form.sum(
            operations.monomial(value, [(atom, e * int(n)) for (atom, e), n in zip(bases, degrees, strict=True) if n])
            for degrees, value in polynomial.terms()
        )

    def coefficients(self, polynomial: Polynomial) -> list[Polynomial]:
        """By rising powers of z."""
        found = []
        while polynomial:
            polynomial, lowest = divmod(polynomial, self.z)
            found.append(lowest)
        return found

    def quotients(self, tops: Sequence[Polynomial], bottom: Polynomial, modulus: Polynomial, root: Atom) -> list[Form]:
        """Each of `tops` over `bottom`, at a root of the irreducible `modulus`."""
        if self.has_constants or modulus.degrees()[0] > _MAX_INVERTED_DEGREE:
            inverse = operations.reciprocal(self.value(bottom % modulus, root))
            return [operations.multiply(self.value(top % modulus, root), inverse) for top in tops]
        # With fractions alone a quotient is again a polynomial in the root, which prints shortly.
        unit, factor, _ = self._in_z(bottom).xgcd(self._in_z(modulus))
        scale = self._context.from_dict({(degree,): value / unit[0] for degree, value in enumerate(factor.coeffs())})
        return [self.value(top * scale % modulus, root) for top in tops]

    def dependency(self, vectors: Sequence[Sequence[Scalar]]) -> Polynomial | None:
        """Σ c_k z^k such that Σ c_k vectors[k] = 0, for the first vectors that allow it."""
        if not self.has_constants:
            reduced, rank = fmpq_mat([list(vector) for vector in vectors]).transpose().rref()
            if rank == len(vectors):
                return None
            return self.z**rank - self._context.from_dict({(row,): reduced[row, rank] for row in range(rank)})
        # Bareiss elimination, whose divisions are exact. The last entry of a row records how it was made.
        pivots: list[tuple[int, list[Polynomial]]] = []
        for degree, vector in enumerate(vectors):
            row: list[Polynomial] = [entry + 0 * self.z for entry in vector] + [self.z**degree]
            divisor = self.z**0
            for column, above in pivots:
                row = [(above[column] * x - row[column] * y) / divisor for x, y in zip(row, above, strict=True)]
                divisor = above[column]
            if not any(row[:-1]):
                return row[-1]
            pivots.append((next(column for column, entry in enumerate(row) if entry), row))
        return None

    def _in_z(self, polynomial: Polynomial) -> fmpq_poly:
        return fmpq_poly([part.leading_coefficient() if part else fmpq(0) for part in self.coefficients(polynomial)])

    def _expand_atom(self, atom: Atom) -> Scalar:
        if atom is ONE:
            return fmpq(1)
        if atom.operation is Operation.VALUE:
            return self.expand(atom.arguments[0])
        if atom.operation is not Operation.PRODUCT:
            return self._variables[atom, 1]
        factors = (self._expanded(x) ** e if _expands(e) else self._variables[x, e] for x, e in atom.arguments)
        return reduce(lambda x, y: x * y, factors)


def _expands(exponent: Fraction | int) -> bool:
    return exponent > 0 and exponent.denominator == 1


def _constants_of(forms: Iterable[Form]) -> list[_Power]:
    constants: list[_Power] = []
    pending, seen = [atom for form in forms for atom in form.terms], {ONE}
    while pending:
        if (atom := pending.pop()) in seen:
            continue
        seen.add(atom)
        if atom.operation is Operation.VALUE:
            pending += atom.inputs()
        elif atom.operation is Operation.PRODUCT:
            pending += [base for base, exponent in atom.arguments if _expands(exponent)]
            constants += [power for power in atom.arguments if not _expands(power[1])]
        else:
            constants.append((atom, 1))
    return list(dict.fromkeys(constants))
