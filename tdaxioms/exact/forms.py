"""Value numbering: a number is a rational linear form over interned atoms, and equal forms are equal."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from enum import Enum, auto
from itertools import count
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from flint import arb, fmpq


class Operation(Enum):
    """What an atom's arguments mean."""

    ONE = auto()  # no arguments
    VALUE = auto()  # one form, kept whole
    PRODUCT = auto()  # pairs of an atom and its exponent
    LOG = auto()  # one form
    EXP = auto()  # one form
    MAX = auto()  # forms that could not be told apart
    ROOT = auto()  # a polynomial's coefficients as forms, and which of its real roots, from the lowest


class Atom:
    """An operation on forms. There is one object per operation and arguments, so `is` tests equality."""

    __slots__ = ("__weakref__", "arguments", "ball", "length", "operation", "precision", "serial")
    _interned: ClassVar[WeakValueDictionary[tuple[Operation, Any], Atom]] = WeakValueDictionary()
    _serials = count()

    def __init__(self, operation: Operation, arguments: Any) -> None:
        self.operation = operation
        self.arguments = arguments
        self.serial = next(self._serials)
        self.length: int = 1 + sum(atom.length for atom in self.inputs())
        self.ball = arb()
        self.precision = 0

    @classmethod
    def of(cls, operation: Operation, arguments: Any) -> Atom:
        atom = cls._interned.get((operation, arguments))
        if atom is None:
            atom = cls._interned[operation, arguments] = cls(operation, arguments)
        return atom

    def inputs(self) -> Iterable[Atom]:
        if self.operation is Operation.PRODUCT:
            return [atom for atom, _ in self.arguments]
        forms = self.arguments[0] if self.operation is Operation.ROOT else self.arguments
        return [atom for form in forms for atom in form.terms if atom is not ONE]


ONE = Atom.of(Operation.ONE, ())
ONE.ball, ONE.precision = arb(1), sys.maxsize
_ZERO = fmpq(0)


class Form:
    """A sum of atoms with rational coefficients, none of them zero."""

    __slots__ = ("_hash", "rough", "terms")

    def __init__(self, terms: dict[Atom, fmpq]) -> None:
        self.terms = terms
        self.rough: arb | None = None  # An interval around it, once one has been needed.
        self._hash: int | None = None

    @classmethod
    def of_rational(cls, value: fmpq) -> Form:
        return cls({ONE: value} if value else {})

    @classmethod
    def of_atom(cls, operation: Operation, arguments: Any) -> Form:
        return cls({Atom.of(operation, arguments): fmpq(1)})

    @classmethod
    def sum(cls, forms: Iterable[Form]) -> Form:
        terms: dict[Atom, fmpq] = {}
        for form in forms:
            for atom, coefficient in form.terms.items():
                if total := terms.get(atom, _ZERO) + coefficient:
                    terms[atom] = total
                else:
                    del terms[atom]
        return cls(terms)

    @property
    def rational(self) -> fmpq | None:
        """The value, if the form has no atom but 1."""
        return self.terms.get(ONE) if len(self.terms) == 1 else None if self.terms else _ZERO

    def scaled(self, factor: fmpq) -> Form:
        return Form({atom: factor * value for atom, value in self.terms.items()} if factor else {})

    def __add__(self, other: Form) -> Form:
        return Form.sum((self, other))

    def __neg__(self) -> Form:
        return self.scaled(fmpq(-1))

    def __sub__(self, other: Form) -> Form:
        return self + -other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.terms == other.terms

    def __hash__(self) -> int:
        if self._hash is None:
            # Hashing an fmpq goes through Fraction, and is ten times slower than hashing its parts.
            self._hash = hash(frozenset((atom, value.p, value.q) for atom, value in self.terms.items()))
        return self._hash
