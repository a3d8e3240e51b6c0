"""Reading a formula on one network, node by node."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any, TypeAlias

from tdaxioms.labels import Label, Nodes
from tdaxioms.logic.changes import Binding, Case
from tdaxioms.logic.formulas import (
    And,
    Compared,
    Count,
    Formula,
    Iff,
    Implies,
    Members,
    NoMore,
    Not,
    Or,
    Precedence,
    Predicate,
    Quantified,
    Related,
    Said,
    Variable,
)
from tdaxioms.network import Network
from tdaxioms.ranking import Comparison, Ranking
from tdaxioms_engine.arithmetic import Kind

Rank: TypeAlias = Callable[[Network], Ranking]
Tick: TypeAlias = Callable[[], None]
"""Called often during long work, which it stops by raising."""
_REMEMBERED = 200_000


class _Side:
    """One network of a case. It is ranked only if the formula comes to ask."""

    def __init__(self, network: Network, rank: Rank, renaming: Mapping[Label, Label]) -> None:
        self.network = network
        self.renaming = renaming
        self._rank = rank

    @cached_property
    def ranking(self) -> Ranking:
        return self._rank(self.network)


class ExactReader:
    """Truth in a case, where some comparisons may be undecided.

    `surely` asks whether a formula holds however those turn out, and its opposite whether it may hold.
    """

    def __init__(self, rank: Rank, case: Case | Network, tick: Tick = lambda: None) -> None:
        self._tick = tick
        self.case = case if isinstance(case, Case) else Case(case, case)
        self._first = _Side(self.case.before, rank, {})
        self._changed = _Side(self.case.after, rank, self.case.renaming)
        self._known: dict[tuple[Any, ...], bool] = {}

    def bindings(self, variables: Sequence[Variable]) -> Iterator[Binding]:
        """Every choice of nodes of the first network for the variables that the case leaves open."""
        fixed = self.case.binding
        choices = ([fixed[v]] if v in fixed else self.case.before.nodes_of_kind(v.kind) for v in variables)
        return (dict(zip(variables, nodes, strict=True)) for nodes in product(*choices))

    def holds(self, formula: Formula, binding: Binding, surely: bool = True) -> bool:
        match formula:
            case Related():
                return self._related(formula, binding)
            case Compared():
                comparison = self.comparison(formula, binding)
                return not surely if comparison is Comparison.UNDECIDED else comparison in formula.allowed
            case Not(body):
                return not self.holds(body, binding, not surely)
            case And((left, right)):
                return self.holds(left, binding, surely) and self.holds(right, binding, surely)
            case Or((left, right)):
                return self.holds(left, binding, surely) or self.holds(right, binding, surely)
            case Implies((left, right)):
                return not self.holds(left, binding, not surely) or self.holds(right, binding, surely)
            case Iff(operands):
                both = all(self.holds(operand, binding, surely) for operand in operands)
                return both or not any(self.holds(operand, binding, not surely) for operand in operands)
            case Quantified(every, domain, body):
                members = self.members(domain, binding, surely != every)
                answers = (self.holds(body, {**binding, domain.variable: node}, surely) for node in members)
                return all(answers) if every else any(answers)
            case NoMore(left, right):
                return self._count(left, binding, not surely) <= self._count(right, binding, surely)
            case Precedence() if (answer := self._precedes(formula, binding, surely)) is not None:
                return answer
            case Said(body):
                key = (formula, surely, *(binding[variable] for variable in formula.free))
                if key not in self._known:
                    if len(self._known) > _REMEMBERED:
                        self._known.clear()
                    self._known[key] = self.holds(body, binding, surely)
                return self._known[key]
        raise TypeError(formula)

    def members(self, members: Members, binding: Binding, surely: bool = True) -> Iterator[Label]:
        near = self._near(members.condition, members.variable, binding)
        for node in self._nodes(members.variable.kind) if near is None else near:
            self._tick()
            if self.holds(members.condition, {**binding, members.variable: node}, surely):
                yield node

    def comparison(self, atom: Compared, binding: Binding) -> Comparison:
        side, (x, y) = self._resolve(atom, binding)
        kind = atom.arguments[0].kind
        if x == y:
            return Comparison.EQUAL
        if not {x, y} <= side.network.nodes_of_kind(kind):
            return Comparison.UNDECIDED
        return side.ranking.order(kind).compare(x, y)

    def _precedes(self, formula: Precedence, binding: Binding, surely: bool) -> bool | None:
        """By pairing the sets off in sorted order. None unless both, and their order, are plain to see."""
        sets = formula.lower, formula.upper
        if formula.phrase.view is not None or any(members.condition.reads - {(False, False)} for members in sets):
            return None
        lower, upper = (list(self.members(members, binding)) for members in sets)
        if len(lower) != len(upper) or not lower:
            return len(lower) == len(upper)
        order = self._first.ranking.order(formula.lower.variable.kind)
        if order.undecided:
            return None
        pairs = zip(*(sorted(nodes, key=order.levels.__getitem__) for nodes in (lower, upper)), strict=True)
        spoilers = (Comparison.GREATER, Comparison.UNDECIDED) if surely else (Comparison.GREATER,)
        return not any(order.compare(x, y) in spoilers for x, y in pairs)

    def _near(self, condition: Formula, variable: Variable, binding: Binding) -> Nodes | None:
        """Nodes that include all that may satisfy the condition, if edges lead to them. It spares a full scan."""
        network = self.case.before
        match condition:
            case Related(None, (x, y), predicate) if x != y and (other := y if x == variable else x) in binding:
                node = binding[other]
                if variable not in (x, y) or node not in network.nodes_of_kind(other.kind):
                    return None
                if predicate is Predicate.CLAIMS:
                    return network.sources_of(node) if x == variable else network.facts_of(node)
                if predicate is Predicate.RIVALS:
                    return network.facts_about(network.object_of(node))
                if predicate is Predicate.CONNECTED:
                    return network.nodes_of_kind(variable.kind) & network.component_of(node)
                return Nodes([node]) if predicate is Predicate.SAME else None
            case And((left, right)):
                near = self._near(left, variable, binding)
                return self._near(right, variable, binding) if near is None else near
            case Or(operands):
                return _union([self._near(operand, variable, binding) for operand in operands])
            case Quantified(False, domain, body) if variable not in domain.condition.free:
                members = self.members(domain, binding, surely=False)
                return _union([self._near(body, variable, {**binding, domain.variable: node}) for node in members])
        return None

    def _nodes(self, kind: Kind) -> Nodes:
        """A change keeps the first network's sources and facts, and may add more."""
        return self.case.after.nodes_of_kind(kind)

    def _count(self, count: Count, binding: Binding, surely: bool) -> int:
        return count.times * (sum(1 for _ in self.members(count.members, binding, surely)) if count.members else 1)

    def _resolve(self, atom: Related | Compared, binding: Binding) -> tuple[_Side, list[Label]]:
        side = self._first if atom.view is None else self._changed
        return side, [side.renaming.get(binding[variable], binding[variable]) for variable in atom.arguments]

    def _related(self, atom: Related, binding: Binding) -> bool:
        side, nodes = self._resolve(atom, binding)
        network, x, y = side.network, nodes[0], nodes[-1]
        if atom.predicate is Predicate.SAME:
            return x == y
        if x not in network.nodes_of_kind(atom.arguments[0].kind):
            return False
        match atom.predicate:
            case Predicate.PRESENT:
                return True
            case Predicate.CLAIMS:
                return y in network.facts_of(x)
            case Predicate.RIVALS:
                return x != y and y in network.facts_about(network.object_of(x))
            case Predicate.CONNECTED:
                return y in network.component_of(x)


def _union(sets: list[Nodes | None]) -> Nodes | None:
    return None if None in sets else Nodes.sorting(node for nodes in sets for node in nodes or ())
