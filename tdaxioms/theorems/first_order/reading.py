"""Reading a formula as first-order logic, in the symbols of `background`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from tdaxioms.logic.formulas import (
    And,
    Atom,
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
    View,
)
from tdaxioms.ranking import Comparison
from tdaxioms.theorems.first_order.syntax import NETWORK, all_of, any_of, call, for_all, negated, present, sort_of
from tdaxioms_engine.arithmetic import Kind

_SIGNS = {
    frozenset({Comparison.LESS}): "<",
    frozenset({Comparison.LESS, Comparison.EQUAL}): "<=",
    frozenset({Comparison.EQUAL}): "=",
    frozenset({Comparison.LESS, Comparison.GREATER}): "distinct",
    frozenset({Comparison.GREATER, Comparison.EQUAL}): ">=",
    frozenset({Comparison.GREATER}): ">",
}


@dataclass(frozen=True)
class Reader:
    """Formulas about the networks `before` and `after` a change, whose variables stand for `terms`.

    As for the exact reader, a comparison of nodes that only a joined network has is undecided in the first, and
    `surely` asks for truth however those turn out. A proof assumes only what may be so: so a formula is read
    `surely` just where it is denied.
    """

    definitions: dict[str, None]
    """The definitions of the sets that have been met, in order. Readers of one statement share them."""
    before: str = "n"
    after: str = "n"
    terms: Mapping[Variable, str] = field(default_factory=dict)
    swapped: Kind | None = None
    """The kind of the nodes `a` and `b`, if the change swaps them."""
    has_new_nodes: bool = False
    names_witnesses: bool = False
    """Whether to have z3 try changes at the nodes that the formula says exist."""
    depth: int = 0

    def bind(self, variables: Sequence[Variable]) -> tuple[Reader, dict[str, str]]:
        """A reader with a new term for each variable, and the sorts of those."""
        terms = {variable: f"x{self.depth + place}" for place, variable in enumerate(variables)}
        reader = replace(self, terms={**self.terms, **terms}, depth=self.depth + len(terms))
        return reader, {term: sort_of(variable.kind) for variable, term in terms.items()}

    def holds(self, formula: Formula, surely: bool) -> str:
        match formula:
            case Related():
                return self._related(formula)
            case Compared():
                return self._compared(formula, surely)
            case Not(body):
                return negated(self.holds(body, not surely))
            case And(operands):
                return all_of(*(self.holds(operand, surely) for operand in operands))
            case Or(operands):
                return any_of(*(self.holds(operand, surely) for operand in operands))
            case Implies((left, right)):
                return self.holds(~left | right, surely)
            case Iff((left, right)):
                return self.holds(left & right | ~left & ~right, surely)
            case Quantified(True, domain, body):
                return self._none(replace(domain, condition=domain.condition & ~body), surely)
            case Quantified(False, domain, body):
                return negated(self._none(replace(domain, condition=domain.condition & body), not surely))
            case NoMore(Count(Members() as members, times), Count(None, 0)) if times > 0:
                return self._none(members, surely)
            case NoMore():
                return self._no_more(formula, surely)
            case Precedence() if not self.has_new_nodes and self.swapped is None:
                sets = (self._set(members, surely) for members in (formula.lower, formula.upper))
                return call("precedes", self._network(formula.phrase.view), *sets)
            case Said(body):
                return self.holds(body, surely)
        raise TypeError(formula)

    def is_member(self, members: Members, node: str, surely: bool) -> str:
        condition = replace(self, terms={**self.terms, members.variable: node}).holds(members.condition, surely)
        return all_of(present(self.after, members.variable.kind, node), condition)

    def _none(self, members: Members, surely: bool) -> str:
        inner, sorts = replace(self, names_witnesses=self.names_witnesses and surely).bind([members.variable])
        [node] = sorts
        mark = [call("named", node)] if inner.names_witnesses else []
        is_member = all_of(*mark, inner.is_member(members, node, not surely))
        return for_all(sorts, negated(is_member), present(self.after, members.variable.kind, node))

    def _no_more(self, formula: NoMore, surely: bool) -> str:
        sides = (formula.left, not surely), (formula.right, surely)
        sets = [count.members and self._set(count.members, way) for count, way in sides]
        left, right = (call("size", name) if name else "1" for name in sets)
        if sets[0] and sets[1] and len({members.variable.kind for members in formula.counted}) == 1:
            left = call("+", right, call("surplus", sets[0], sets[1]))  # The same number, but z3 compares the sets.
        return f"(<= (* {_numeral(formula.left.times)} {left}) (* {_numeral(formula.right.times)} {right}))"

    def _set(self, members: Members, surely: bool) -> str:
        """A term for the set: a function, named after its definition, of all that the members depend on."""
        kind, free = members.variable.kind, sorted(members.condition.free - {members.variable})
        after = "n" if self.after == self.before else "m"
        inner, sorts = replace(self, before="n", after=after, terms={}, names_witnesses=False, depth=0).bind(free)
        swapped = dict.fromkeys("ab", sort_of(self.swapped)) if self.swapped else {}
        parameters = {"n": NETWORK, after: NETWORK, **swapped, **sorts}
        condition = inner.is_member(members, "z", surely)
        name = "set_" + sha256(f"{parameters} {condition}".encode()).hexdigest()[:32]
        term = call(name, *parameters)
        has = call("has", term, "z")
        triggers = has, f"{term} {present(after, kind, 'z')}"
        meaning = for_all(parameters | {"z": sort_of(kind)}, call("=", has, condition), *triggers)
        declaration = f"(declare-fun {name} ({' '.join(parameters.values())}) {sort_of(kind)}Set)"
        self.definitions[declaration + call("assert", meaning)] = None
        return call(name, *dict.fromkeys([self.before, self.after]), *swapped, *(self.terms[v] for v in free))

    def _network(self, view: View) -> str:
        return self.before if view is None else self.after

    def _nodes(self, atom: Atom) -> list[str]:
        """After a swap, each variable follows its node."""
        return [
            call("moved", "a", "b", self.terms[v]) if atom.view and v.kind is self.swapped else self.terms[v]
            for v in atom.arguments
        ]

    def _are_present(self, atom: Atom) -> str:
        pairs = zip(atom.arguments, self._nodes(atom), strict=True)
        return all_of(*(present(self._network(atom.view), variable.kind, node) for variable, node in pairs))

    def _related(self, atom: Related) -> str:
        network, nodes = self._network(atom.view), self._nodes(atom)
        match atom.predicate:
            case Predicate.SAME:
                return call("=", *nodes)
            case Predicate.PRESENT:
                return self._are_present(atom)
            case Predicate.CLAIMS:
                return call("claims", network, *nodes)
            case Predicate.RIVALS:
                objects = (call("about", network, node) for node in nodes)
                return all_of(self._are_present(atom), call("distinct", *nodes), call("=", *objects))
            case Predicate.CONNECTED:
                components = (call("component", network, node) for node in nodes)
                return all_of(self._are_present(atom), call("=", *components))

    def _compared(self, atom: Compared, surely: bool) -> str:
        nodes = self._nodes(atom)
        ranks = [call("rank", self._network(atom.view), node) for node in nodes]
        comparison = call(_SIGNS[atom.allowed], *ranks)
        if not self.has_new_nodes:
            return comparison
        is_decided = any_of(call("=", *nodes), self._are_present(atom))
        return call("and" if surely else "=>", is_decided, comparison)


def _numeral(number: int) -> str:
    return f"{number:d}" if number >= 0 else f"(- {-number})"
