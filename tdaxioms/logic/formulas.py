"""The few kinds of formula that every reader understands. `language` builds all others from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn, TypeAlias

from tdaxioms.errors import AxiomError
from tdaxioms.ranking import Comparison
from tdaxioms_engine.arithmetic import Kind

if TYPE_CHECKING:
    from tdaxioms.logic.changes import Change

# Which network a formula speaks of: None is the first, and a change is the network that it leads to.
View: TypeAlias = "Change | None"


@dataclass(frozen=True, order=True)
class Variable:
    """A source or a fact. The axiom's own variables have serial 0, and each bound one has its own."""

    serial: int
    name: str
    kind: Kind = field(hash=False)  # Enums hash slowly, and readers look variables up all the time.


class Formula:
    """A statement about a ranked network. Combine formulas with `&`, `|` and `~`."""

    @property
    def parts(self) -> tuple[Formula, ...]:
        return ()

    @cached_property
    def free(self) -> frozenset[Variable]:
        return frozenset().union(*(part.free for part in self.parts))

    @cached_property
    def reads(self) -> frozenset[tuple[bool, bool]]:
        """For the atoms within: whether of the changed network, and whether of its rankings."""
        return frozenset((a.view is not None, isinstance(a, Compared)) for a in self.walk() if isinstance(a, Atom))

    @cached_property
    def free_within(self) -> frozenset[frozenset[Variable]]:
        """The free variables of it and of each formula within it."""
        return frozenset(part.free for part in self.walk())

    def walk(self) -> Iterator[Formula]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def __and__(self, other: Formula) -> Formula:
        return And((self, as_formula(other)))

    def __or__(self, other: Formula) -> Formula:
        return Or((self, as_formula(other)))

    def __invert__(self) -> Formula:
        return Not(self)

    def __bool__(self) -> NoReturn:
        raise AxiomError(
            "A formula is not true or false until it is read on a network, so `if`, `and`, `or`, `not` and "
            "chained comparisons cannot use it. Write implies(a, b), (a) & (b), (a) | (b) and ~(a)."
        )


def as_formula(value: object) -> Formula:
    if not isinstance(value, Formula):
        raise AxiomError(f"Expected a formula, such as n.belief(f) <= n.belief(g), but got {value!r}.")
    return value


class Predicate(Enum):
    PRESENT = auto()  # x is a node of the network
    CLAIMS = auto()
    RIVALS = auto()
    SAME = auto()
    CONNECTED = auto()


@dataclass(frozen=True, eq=False)
class Atom(Formula):
    view: View
    arguments: tuple[Variable, ...]

    @cached_property
    def free(self) -> frozenset[Variable]:
        return frozenset(self.arguments)


@dataclass(frozen=True, eq=False)
class Related(Atom):
    """A relation of the network itself. It is false of nodes that the network lacks."""

    predicate: Predicate


@dataclass(frozen=True, eq=False)
class Compared(Atom):
    """The operator compares two nodes in one of the `allowed` ways."""

    allowed: frozenset[Comparison]


@dataclass(frozen=True, eq=False)
class Not(Formula):
    body: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.body,)


@dataclass(frozen=True, eq=False)
class Connective(Formula):
    operands: tuple[Formula, Formula]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.operands


class And(Connective):
    pass


class Or(Connective):
    pass


class Implies(Connective):
    pass


class Iff(Connective):
    pass


@dataclass(frozen=True, eq=False)
class Phrase:
    """How to say something. `{0}`, `{1}`… stand for the arguments, and `{at}` for the network."""

    words: str
    latex: str
    arguments: tuple[Variable | Members | Formula | Phrase, ...] = ()
    view: View = None


@dataclass(frozen=True, eq=False)
class Members:
    """The nodes that, as `variable`, satisfy `condition`. No node that the network lacks does."""

    variable: Variable
    condition: Formula
    phrase: Phrase


@dataclass(frozen=True, eq=False)
class Quantified(Formula):
    """The body holds for every member of the domain or, if not `every`, for some member."""

    every: bool
    domain: Members
    body: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.domain.condition, self.body

    @cached_property
    def free(self) -> frozenset[Variable]:
        return (self.domain.condition.free | self.body.free) - {self.domain.variable}


@dataclass(frozen=True, eq=False)
class Count:
    """`times` the number of members or, without any, just `times`."""

    members: Members | None
    times: int = 1

    @property
    def phrase(self) -> Phrase:
        if self.members is None:
            return Phrase(str(self.times), str(self.times))
        words, factor = ("", "") if self.times == 1 else (f"{self.times} times ", str(self.times))
        return Phrase(words + "the number of {0}", factor + "|{0}|", (self.members,))


@dataclass(frozen=True, eq=False)
class NoMore(Formula):
    """The left count is at most the right."""

    left: Count
    right: Count

    @property
    def counted(self) -> list[Members]:
        return [side.members for side in (self.left, self.right) if side.members]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return tuple(side.condition for side in self.counted)

    @cached_property
    def free(self) -> frozenset[Variable]:
        return frozenset().union(*(side.condition.free - {side.variable} for side in self.counted))


@dataclass(frozen=True, eq=False)
class Said(Formula):
    """A formula with a wording of its own. With `give_reasons`, explanations also say why it is so."""

    body: Formula
    phrase: Phrase
    denial: str | None = None
    give_reasons: bool = False

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.body,)


@dataclass(frozen=True, eq=False)
class Precedence(Said):
    """A body that says `lower` precedes `upper`. A reader that can sort them need not count."""

    lower: Members = field(kw_only=True)
    upper: Members = field(kw_only=True)


@dataclass(frozen=True, eq=False)
class Part:
    """Some sources, some facts with their objects, and those sources' claims on the facts `claimed`."""

    sources: Members
    facts: Members
    claimed: Members
    phrase: Phrase


@dataclass(frozen=True, eq=False)
class Clause:
    """A formula with the variables that it is asserted for.

    With a `key`, it says that no two networks share that part while one satisfies `formula` and the other
    `clashes_with`.
    """

    variables: tuple[Variable, ...]
    formula: Formula
    key: Part | None = None
    clashes_with: Formula | None = None

    @cached_property
    def denial(self) -> Formula:
        return ~self.formula

    @property
    def premise(self) -> Formula | None:
        return self.formula.operands[0] if isinstance(self.formula, Implies) else None


Condition: TypeAlias = Callable[[Variable], Formula]
