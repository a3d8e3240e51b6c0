"""What a number system must provide for every rule to run on it."""

from abc import ABC, abstractmethod
from enum import Enum, StrEnum
from fractions import Fraction
from typing import Generic, TypeVar

T = TypeVar("T")


class Kind(StrEnum):
    """What a value or a variable is about."""

    SOURCE = "source"
    FACT = "fact"
    OBJECT = "object"
    NETWORK = "network"


class Relation(Enum):
    """A way to sum: each `to` node adds up the values of some `over` nodes."""

    FACTS_OF_SOURCE = (Kind.SOURCE, Kind.FACT)
    SOURCES_OF_FACT = (Kind.FACT, Kind.SOURCE)
    RIVALS_OF_FACT = (Kind.FACT, Kind.FACT)

    def __init__(self, to: Kind, over: Kind) -> None:
        self.to = to
        self.over = over


class Arithmetic(ABC, Generic[T]):
    """One network, or a batch of them, with a representation `T` of a number per node.

    A value of kind NETWORK broadcasts against the others. No method may depend on names or on the
    order of nodes: the search relies on that to call a rule symmetric.
    """

    @abstractmethod
    def constant(self, value: Fraction, kind: Kind) -> T: ...

    @abstractmethod
    def sum_along(self, relation: Relation, x: T) -> T: ...

    def sum_over_object(self, x: T) -> T:
        """For each fact, the sum of x over its rivals and itself."""
        return self.add(self.sum_along(Relation.RIVALS_OF_FACT, x), x)

    def sum_implied(self, x: T) -> T:
        """For each fact, the sum over its rivals of x times their implication to it. A network has none."""
        return self.constant(Fraction(0), Kind.FACT)

    @abstractmethod
    def total(self, x: T, kind: Kind) -> T: ...

    @abstractmethod
    def maximum(self, x: T, kind: Kind) -> T: ...

    @abstractmethod
    def scale_to_max(self, x: T, kind: Kind) -> T:
        """Divide by the largest absolute value, so that the factor is positive. Zeros stay zeros."""

    @abstractmethod
    def add(self, x: T, y: T) -> T: ...

    @abstractmethod
    def negate(self, x: T) -> T: ...

    @abstractmethod
    def multiply(self, x: T, y: T) -> T: ...

    @abstractmethod
    def divide(self, x: T, y: T) -> T:
        """x / y, and 0 where y is 0."""

    @abstractmethod
    def power(self, x: T, exponent: Fraction) -> T:
        """x to a positive exponent."""

    @abstractmethod
    def log(self, x: T) -> T: ...

    @abstractmethod
    def exp(self, x: T) -> T: ...

    @abstractmethod
    def less(self, x: T, y: T) -> T:
        """1 where x < y, and 0 elsewhere."""

    @abstractmethod
    def where(self, condition: T, x: T, y: T) -> T:
        """x where the condition is not 0, and y elsewhere. The value not chosen may be undefined."""
