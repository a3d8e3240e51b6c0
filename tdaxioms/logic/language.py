"""The vocabulary of axioms: a ranked network, and the ways to put formulas together."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tdaxioms.errors import AxiomError, unknown_name
from tdaxioms.latex import escaped
from tdaxioms.logic.changes import Change, Join, OwnObjects, Swap, WithClaim
from tdaxioms.logic.formulas import (
    Formula,
    Iff,
    Implies,
    Part,
    Phrase,
    Precedence,
    Predicate,
    Related,
    Said,
    View,
    as_formula,
)
from tdaxioms.logic.terms import Fact, N, Node, NodeSet, Place, Source, variable_of
from tdaxioms.network import NODE_KINDS
from tdaxioms_engine.arithmetic import Kind


class Ranked:
    """A network together with the operator's rankings of it: the first argument of every axiom."""

    def __init__(self, view: View = None) -> None:
        self._view = view

    def trust(self, source: Source) -> Place:
        """The source's place in the ranking."""
        return Place(self._view, variable_of(source, Kind.SOURCE))

    def belief(self, fact: Fact) -> Place:
        """The fact's place in the ranking."""
        return Place(self._view, variable_of(fact, Kind.FACT))

    def rank(self, node: Node) -> Place:
        """`trust` for a source and `belief` for a fact."""
        return Place(self._view, variable_of(node))

    def claims(self, source: Source, fact: Fact) -> Formula:
        pair = variable_of(source, Kind.SOURCE), variable_of(fact, Kind.FACT)
        return Related(self._view, pair, Predicate.CLAIMS)

    def is_silent(self, source: Source) -> Formula:
        claimed = self.facts_of(source)
        phrase = Phrase("{0} is silent{at}", r"{1} = \emptyset", (source.variable, claimed.phrase), self._view)
        return Said(claimed.is_empty, phrase, "{0} is not silent{at}")

    @property
    def sources(self) -> NodeSet[Source]:
        return self._all(Kind.SOURCE)

    @property
    def facts(self) -> NodeSet[Fact]:
        return self._all(Kind.FACT)

    def facts_of(self, source: Source) -> NodeSet[Fact]:
        """The facts that `source` claims."""
        phrase = self._function("the facts of", "facts", source, Kind.SOURCE)
        return NodeSet(Kind.FACT, lambda x: self.claims(source, Fact(x)), phrase)

    def sources_of(self, fact: Fact) -> NodeSet[Source]:
        """The sources that claim `fact`."""
        phrase = self._function("the sources of", "src", fact, Kind.FACT)
        return NodeSet(Kind.SOURCE, lambda x: self.claims(Source(x), fact), phrase)

    def linked_to(self, node: Node) -> NodeSet[Any]:
        """`facts_of` for a source and `sources_of` for a fact."""
        variable = variable_of(node)
        return self.facts_of(Source(variable)) if variable.kind is Kind.SOURCE else self.sources_of(Fact(variable))

    def rivals_of(self, fact: Fact) -> NodeSet[Fact]:
        """The other facts of the same object."""
        phrase = self._function("the rivals of", "rivals", fact, Kind.FACT)
        return NodeSet(Kind.FACT, lambda x: Related(self._view, (fact.variable, x), Predicate.RIVALS), phrase)

    def opponents_of(self, fact: Fact) -> NodeSet[Source]:
        """The sources that claim a rival of `fact`."""
        phrase = self._function("the opponents of", "anti", fact, Kind.FACT)
        return NodeSet(Kind.SOURCE, lambda x: self.rivals_of(fact).any(lambda g: self.claims(Source(x), g)), phrase)

    def precedes(self, lower: NodeSet[N], upper: NodeSet[N]) -> Formula:
        """The sets pair off so that no member of `lower` ranks above its partner."""
        upper = lower.alike(upper)

        def fewer_from(x: N) -> Formula:
            def is_as_high(y: N) -> Formula:
                return self.rank(x) <= self.rank(y)

            return lower.where(is_as_high).size <= upper.where(is_as_high).size

        phrase = Phrase(
            "{0} precede {1}{at}", r"{0} \trianglelefteq{at} {1}", (lower.members(), upper.members()), self._view
        )
        body = (lower.size == upper.size) & lower.all(fewer_from)
        return Precedence(body, phrase, "{0} do not precede {1}{at}", lower=lower.members(), upper=upper.members())

    def strictly_precedes(self, lower: NodeSet[N], upper: NodeSet[N]) -> Formula:
        """`lower` precedes `upper`, and not the other way round."""
        formula = self.precedes(lower, upper) & ~self.precedes(upper, lower)
        sets = lower.members(), upper.members()
        phrase = Phrase("{0} strictly precede {1}{at}", r"{0} \lhd{at} {1}", sets, self._view)
        return Said(formula, phrase, "{0} do not strictly precede {1}{at}")

    def with_claim(self, source: Source, fact: Fact) -> Ranked:
        """The network in which `source` claims `fact`, in place of any claim of its on a rival."""
        return self._changed(WithClaim(variable_of(source, Kind.SOURCE), variable_of(fact, Kind.FACT)))

    def renamed(self, *kinds: str) -> Ranked:
        """Any network got by swapping two names of one of these kinds. Variables follow their nodes."""
        for kind in kinds:
            if kind not in NODE_KINDS:
                raise unknown_name("kind of node", kind, map(str, NODE_KINDS))
        return self._changed(Swap(tuple(kind for kind in NODE_KINDS if kind in kinds or not kinds)))

    def joined(self) -> Ranked:
        """This network beside any other that has no node in common with it."""
        return self._changed(Join())

    def with_own_objects(self) -> Ranked:
        """The network in which every fact has an object of its own, and there are no other objects."""
        return self._changed(OwnObjects())

    def component_of(self, node: Node) -> Part:
        """The connected component of `node`, as a key."""
        phrase = self._function("the connected component of", "component", node, None)
        sources, facts = (
            NodeSet[Node](kind, lambda x: Related(None, (node.variable, x), Predicate.CONNECTED), phrase).members()
            for kind in (Kind.SOURCE, Kind.FACT)
        )
        return Part(sources, facts, facts, phrase)

    def part(self, *, sources: NodeSet[Source], facts: NodeSet[Fact], claims_on: NodeSet[Fact] | set[Fact]) -> Part:
        """A key: these sources, these facts with their objects, and the sources' claims on `claims_on`."""
        sets = self.sources.alike(sources), self.facts.alike(facts), self.facts.alike(claims_on)
        chosen, kept, claimed = (nodes.members() for nodes in sets)
        phrase = Phrase(
            "{1} with their objects, {0}, and the claims of those on {2}",
            r"({0}, {1}, \mathrm{{claims}}|_{{{2}}})",
            (chosen, kept, claimed),
        )
        return Part(chosen, kept, claimed, phrase)

    def _all(self, kind: Kind) -> NodeSet[Any]:
        phrase = Phrase(f"all {kind}s{{at}}", kind[0].upper() + "{at}", (), self._view)
        return NodeSet(kind, lambda x: Related(self._view, (x,), Predicate.PRESENT), phrase)

    def _function(self, words: str, symbol: str, node: Node, kind: Kind | None) -> Phrase:
        latex = r"\mathrm{{" + symbol + "}}{at}({0})"
        return Phrase(words + " {0}{at}", latex, (variable_of(node, kind),), self._view)

    def _changed(self, change: Change) -> Ranked:
        if self._view is not None:
            raise AxiomError("An axiom may change its network once, and this one changes the changed network.")
        return Ranked(change)


def implies(premise: Formula, conclusion: Formula) -> Formula:
    """If the premise, then the conclusion. A search counts how often an axiom's outermost premise applies."""
    return Implies((as_formula(premise), as_formula(conclusion)))


def iff(left: Formula, right: Formula) -> Formula:
    """Both formulas hold, or neither does."""
    return Iff((as_formula(left), as_formula(right)))


def compare_alike(n: Ranked, m: Ranked, x: Node, y: Node) -> Formula:
    """x is below y in both networks or in neither. Asserted of every pair, the two rankings agree."""
    return iff(n.rank(x) < n.rank(y), m.rank(x) < m.rank(y))


def called(name: str, node: Node, formula: Formula, *, give_reasons: bool = True) -> Formula:
    """`formula`, to be read out as "`node` is `name`"."""
    text, latex = (each.replace("{", "{{").replace("}", "}}") for each in (name, escaped(name)))
    phrase = Phrase("{0} is " + text, r"\text{{" + latex + "}}({0})", (variable_of(node),))
    return Said(as_formula(formula), phrase, "{0} is not " + text, give_reasons)


@dataclass(frozen=True, eq=False)
class NeverBoth:
    key: Part
    first: Formula
    second: Formula


def never_both(first: Formula, second: Formula, *, key: Part) -> NeverBoth:
    """Of two networks that share `key`, it never happens that one has `first` and the other `second`.

    The axiom's variables range over the key's nodes.
    """
    if not isinstance(key, Part):
        raise AxiomError(f"A key is n.component_of(x) or n.part(...), not {key!r}.")
    return NeverBoth(key, as_formula(first), as_formula(second))


def decided_by(key: Part, formula: Formula) -> NeverBoth:
    """Two networks that share `key` agree on `formula`."""
    return never_both(formula, ~as_formula(formula), key=key)


@dataclass(frozen=True, eq=False)
class InSomeNetwork:
    formula: Formula


def in_some_network(formula: Formula) -> InSomeNetwork:
    """There are sources, facts and objects such that, whatever the variables, some network on them has this."""
    return InSomeNetwork(as_formula(formula))
