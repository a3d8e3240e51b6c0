"""The nodes, places in a ranking and sets that an axiom's formula is written with."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from inspect import signature
from itertools import count
from typing import Any, Generic, NoReturn, TypeVar

from tdaxioms.errors import AxiomError
from tdaxioms.logic.formulas import (
    Compared,
    Condition,
    Count,
    Formula,
    Members,
    NoMore,
    Phrase,
    Predicate,
    Quantified,
    Related,
    Said,
    Variable,
    View,
    as_formula,
)
from tdaxioms.ranking import Comparison
from tdaxioms_engine.arithmetic import Kind

_serials = count(1)
_MOST_TIMES = 1_000_000


class Node:
    """A variable. As an annotation: the axiom is asserted once for sources and once for facts."""

    def __init__(self, variable: Variable) -> None:
        self.variable = variable

    def __eq__(self, other: Node) -> Formula:  # type: ignore[override]
        return Related(None, (self.variable, variable_of(other, self.variable.kind)), Predicate.SAME)

    def __ne__(self, other: Node) -> Formula:  # type: ignore[override]
        return ~(self == other)

    def __hash__(self) -> int:
        return hash(self.variable)

    def __repr__(self) -> str:
        return f"the {self.variable.kind} {self.variable.name}"


class Source(Node):
    """A variable that ranges over sources."""


class Fact(Node):
    """A variable that ranges over facts."""


N = TypeVar("N", bound=Node)


def node_for(variable: Variable) -> Any:
    return Source(variable) if variable.kind is Kind.SOURCE else Fact(variable)


def variable_of(node: object, kind: Kind | None = None) -> Variable:
    if not isinstance(node, Node) or kind not in (None, node.variable.kind):
        raise AxiomError(f"Expected a {kind or 'source or a fact'}, but got {node!r}.")
    return node.variable


@dataclass(frozen=True, eq=False)
class Place:
    """Where a node stands in a ranking. Places can be compared, but are not numbers."""

    view: View
    variable: Variable

    def _compared(self, other: Place, *allowed: Comparison) -> Formula:
        if not isinstance(other, Place) or (other.view, other.variable.kind) != (self.view, self.variable.kind):
            raise AxiomError(
                "An axiom sees rankings, not scores: compare a source with a source, or a fact with a fact, "
                "in one network."
            )
        return Compared(self.view, (self.variable, other.variable), frozenset(allowed))

    def __lt__(self, other: Place) -> Formula:
        return self._compared(other, Comparison.LESS)

    def __le__(self, other: Place) -> Formula:
        return self._compared(other, Comparison.LESS, Comparison.EQUAL)

    def __gt__(self, other: Place) -> Formula:
        return self._compared(other, Comparison.GREATER)

    def __ge__(self, other: Place) -> Formula:
        return self._compared(other, Comparison.GREATER, Comparison.EQUAL)

    def __eq__(self, other: Place) -> Formula:  # type: ignore[override]
        return self._compared(other, Comparison.EQUAL)

    def __ne__(self, other: Place) -> Formula:  # type: ignore[override]
        return self._compared(other, Comparison.LESS, Comparison.GREATER)


@dataclass(frozen=True, eq=False)
class Size:
    """How many members a set has. It compares with another size or a whole number, and may be multiplied by one."""

    count: Count

    def __mul__(self, times: int) -> Size:
        if not isinstance(times, int) or not 0 <= times * self.count.times <= _MOST_TIMES:
            raise AxiomError(f"A size is multiplied by a whole number from 0 to {_MOST_TIMES:,}, not by {times!r}.")
        return Size(replace(self.count, times=self.count.times * times))

    __rmul__ = __mul__

    def __le__(self, other: Size | int) -> Formula:
        return NoMore(self.count, _count(other))

    def __ge__(self, other: Size | int) -> Formula:
        return NoMore(_count(other), self.count)

    def __lt__(self, other: Size | int) -> Formula:
        return ~(self >= other)

    def __gt__(self, other: Size | int) -> Formula:
        return ~(self <= other)

    def __eq__(self, other: Size | int) -> Formula:  # type: ignore[override]
        phrase = Phrase("{0} is {1}", "{0} = {1}", (self.count.phrase, _count(other).phrase))
        return Said((self <= other) & (self >= other), phrase, "{0} is not {1}")

    def __ne__(self, other: Size | int) -> Formula:  # type: ignore[override]
        return ~(self == other)


def _count(size: object) -> Count:
    if isinstance(size, Size):
        return size.count
    if not isinstance(size, int):
        raise AxiomError(f"A size compares with another size or a whole number, not with {size!r}.")
    return Count(None, size)


@dataclass(frozen=True, eq=False)
class NodeSet(Generic[N]):
    """A set of sources or of facts, with the operators of Python's sets. `{s}` is the set of a variable."""

    kind: Kind
    condition: Condition
    phrase: Phrase

    def members(self, name: str = "x") -> Members:
        variable = Variable(next(_serials), name, self.kind)
        return Members(variable, self.condition(variable), self.phrase)

    def contains(self, node: N) -> Formula:
        """The formula that `node` is a member."""
        variable = variable_of(node, self.kind)
        phrase = Phrase("{0} is among {1}", r"{0} \in {1}", (variable, self.members()))
        return Said(self.condition(variable), phrase, "{0} is not among {1}")

    def all(self, test: Callable[[N], Formula]) -> Formula:
        """The formula that every member passes `test`."""
        return Quantified(True, *self._apply(test))

    def any(self, test: Callable[[N], Formula]) -> Formula:
        """The formula that some member passes `test`."""
        return Quantified(False, *self._apply(test))

    def where(self, test: Callable[[N], Formula]) -> NodeSet[N]:
        """The members that pass `test`."""
        domain, body = self._apply(test)
        phrase = Phrase(
            "those {0} among {1} such that {2}", r"\{{{0} \in {1} : {2}\}}", (domain.variable, domain, body)
        )
        return NodeSet(self.kind, lambda x: self.condition(x) & test(node_for(x)), phrase)

    @property
    def size(self) -> Size:
        return Size(Count(self.members()))

    @property
    def is_empty(self) -> Formula:
        phrase = Phrase("{0} are none", r"{0} = \emptyset", (self.members(),))
        return Said(self.size <= 0, phrase, "{0} are not none")

    def __or__(self, other: NodeSet[N] | set[N]) -> NodeSet[N]:
        return self._merge(other, lambda a, b: a | b, "{0} together with {1}", r"\cup")

    def __and__(self, other: NodeSet[N] | set[N]) -> NodeSet[N]:
        return self._merge(other, lambda a, b: a & b, "those both among {0} and among {1}", r"\cap")

    def __sub__(self, other: NodeSet[N] | set[N]) -> NodeSet[N]:
        return self._merge(other, lambda a, b: a & ~b, "{0} other than {1}", r"\setminus")

    def __le__(self, other: NodeSet[N] | set[N]) -> Formula:
        others = self.alike(other)
        phrase = Phrase("{0} are all among {1}", r"{0} \subseteq {1}", (self.members(), others.members()))
        return Said(self.all(others.contains), phrase, "{0} are not all among {1}")

    def __ge__(self, other: NodeSet[N] | set[N]) -> Formula:
        return self.alike(other) <= self

    def __lt__(self, other: NodeSet[N] | set[N]) -> Formula:
        return (self <= other) & ~(self >= other)

    def __gt__(self, other: NodeSet[N] | set[N]) -> Formula:
        return self.alike(other) < self

    def __eq__(self, other: NodeSet[N] | set[N]) -> Formula:  # type: ignore[override]
        phrase = Phrase("{0} are exactly {1}", "{0} = {1}", (self.members(), self.alike(other).members()))
        return Said((self <= other) & (self >= other), phrase, "{0} are not exactly {1}")

    def __ne__(self, other: NodeSet[N] | set[N]) -> Formula:  # type: ignore[override]
        return ~(self == other)

    def _refuse(self, *_: object) -> NoReturn:
        raise AxiomError(
            "An axiom's sets have no members until it is read on a network, so `in`, `for`, `len` and `if` "
            "cannot use them. Write nodes.contains(x), nodes.all(test), nodes.size or nodes.is_empty."
        )

    __contains__ = __iter__ = __len__ = __bool__ = _refuse

    def alike(self, other: object) -> NodeSet[N]:
        """`other` as a set of this set's kind."""
        if isinstance(other, set | frozenset):
            return listed(self.kind, other)
        if not isinstance(other, NodeSet) or other.kind is not self.kind:
            raise AxiomError(f"A set of {self.kind}s combines only with another set of {self.kind}s.")
        return other

    def _apply(self, test: Callable[[N], Formula]) -> tuple[Members, Formula]:
        domain = self.members(next(iter(signature(test).parameters), "x"))
        return domain, as_formula(test(node_for(domain.variable)))

    def _merge(
        self, other: object, connect: Callable[[Formula, Formula], Formula], words: str, symbol: str
    ) -> NodeSet[N]:
        others = self.alike(other)
        phrase = Phrase(words, f"({{0}} {symbol} {{1}})", (self.members(), others.members()))
        return NodeSet(self.kind, lambda x: connect(self.condition(x), others.condition(x)), phrase)


def listed(kind: Kind, nodes: Iterable[Node]) -> NodeSet[Any]:
    """The set of just these variables."""
    variables = sorted(variable_of(node, kind) for node in nodes)

    def condition(x: Variable) -> Formula:
        formula = ~Related(None, (x, x), Predicate.SAME)
        for place, variable in enumerate(variables):
            is_this = Related(None, (x, variable), Predicate.SAME)
            formula = formula | is_this if place else is_this
        return formula

    slots = [f"{{{place}}}" for place in range(len(variables))]
    phrase = Phrase(" and ".join(slots) or "none", r"\{{" + ", ".join(slots) + r"\}}", tuple(variables))
    return NodeSet(kind, condition, phrase)
