"""Reading an axiom out, in words or in LaTeX."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, FormulaAxiom, KeyedAxiom
from tdaxioms.logic.formulas import (
    And,
    Clause,
    Compared,
    Connective,
    Formula,
    Iff,
    Implies,
    Members,
    NoMore,
    Not,
    Or,
    Phrase,
    Predicate,
    Quantified,
    Related,
    Said,
    Variable,
)
from tdaxioms.ranking import Comparison
from tdaxioms_engine.arithmetic import Kind

_LESS, _EQUAL, _GREATER = Comparison.LESS, Comparison.EQUAL, Comparison.GREATER
# The words, and the symbols for sources and for facts.
_COMPARISONS = {
    frozenset({_LESS}): ("less {} than", r"\sqsubset", r"\prec"),
    frozenset({_LESS, _EQUAL}): ("no more {} than", r"\sqsubseteq", r"\preceq"),
    frozenset({_EQUAL}): ("exactly as {} as", r"\simeq", r"\approx"),
    frozenset({_GREATER, _EQUAL}): ("at least as {} as", r"\sqsupseteq", r"\succeq"),
    frozenset({_GREATER}): ("more {} than", r"\sqsupset", r"\succ"),
    frozenset({_LESS, _GREATER}): ("not exactly as {} as", r"\not\simeq", r"\not\approx"),
}
# The words, their denial, and the LaTeX.
_RELATIONS = {
    Predicate.PRESENT: ("{0} is a node{at}", "{0} is not a node{at}", r"{0} \in V{at}"),
    Predicate.CLAIMS: ("{0} claims {1}{at}", "{0} does not claim {1}{at}", r"({0}, {1}) \in E{at}"),
    Predicate.RIVALS: ("{0} is a rival of {1}{at}", "{0} is not a rival of {1}{at}", r"{0} \bowtie{at} {1}"),
    Predicate.SAME: ("{0} is {1}", "{0} is not {1}", "{0} = {1}"),
    Predicate.CONNECTED: ("{0} is connected to {1}{at}", "{0} is not connected to {1}{at}", r"{0} \sim{at} {1}"),
}
_CONNECTIVES: dict[type[Connective], tuple[str, str]] = {
    And: ("{0} and {1}", r"{0} \land {1}"),
    Or: ("{0} or {1}", r"{0} \lor {1}"),
    Implies: ("if {0}, then {1}", r"{0} \Rightarrow {1}"),
    Iff: ("{0} exactly when {1}", r"{0} \Leftrightarrow {1}"),
}


@dataclass(frozen=True)
class Speaker:
    """Says formulas. `networks` names the first and the changed network, if there are two to tell apart."""

    in_latex: bool = False
    networks: Sequence[str] = ()
    in_scope: tuple[Variable, ...] = ()

    def say(self, item: Variable | Members | Formula | Phrase) -> str:
        match item:
            case Variable():
                return self.name(item)
            case Members():
                return self.describe(item)
            case Formula():
                return self.say(phrase_of(item))
        bound = [argument for argument in item.arguments if isinstance(argument, Variable) and argument.serial]
        inner = replace(self, in_scope=(*self.in_scope, *(v for v in bound if v not in self.in_scope)))
        where = self.networks[item.view is not None] if self.networks else ""
        at = where and (f"_{{{where}}}" if self.in_latex else f" in {where}")
        return (item.latex if self.in_latex else item.words).format(*map(inner.say, item.arguments), at=at)

    def describe(self, members: Members) -> str:
        return self.say(members.phrase)

    def name(self, variable: Variable) -> str:
        """Primes keep a variable apart from outer ones of the same name."""
        outer = self.in_scope[: self.in_scope.index(variable)] if variable in self.in_scope else ()
        name = variable.name
        if self.in_latex and len(name) > 1:
            name = r"\mathit{" + name.replace("_", r"\_") + "}"
        return name + "'" * sum(other.name == variable.name for other in outer)


def phrase_of(formula: Formula) -> Phrase:
    match formula:
        case Related(view, arguments, predicate):
            return Phrase(_RELATIONS[predicate][0], _RELATIONS[predicate][2], arguments, view)
        case Compared(view, arguments, allowed):
            words, *symbols = _COMPARISONS[allowed]
            is_fact = arguments[0].kind is Kind.FACT
            quality = words.format("believable" if is_fact else "trustworthy")
            return Phrase("{0} is " + quality + " {1}{at}", "{0} " + symbols[is_fact] + "{at} {1}", arguments, view)
        case Not(body):
            return denial_of(body)
        case Connective(operands):
            return Phrase(*_CONNECTIVES[type(formula)], tuple(_operand(part, formula) for part in operands))
        case Quantified(every, domain, body):
            words, symbol = ("every", r"\forall") if every else ("some", r"\exists")
            arguments_ = domain.variable, domain, _operand(body, formula)
            return Phrase(f"for {words} {{0}} among {{1}}, {{2}}", symbol + r" {0} \in {1}.\ {2}", arguments_)
        case NoMore(left, right):
            return Phrase("{0} is at most {1}", r"{0} \le {1}", (left.phrase, right.phrase))
        case Said(_, phrase):
            return phrase
    raise TypeError(formula)


def denial_of(formula: Formula) -> Phrase:
    if isinstance(formula, Not):
        return phrase_of(formula.body)
    if isinstance(formula, Compared):
        return phrase_of(replace(formula, allowed=frozenset({_LESS, _EQUAL, _GREATER}) - formula.allowed))
    phrase = phrase_of(formula)
    words = None
    match formula:
        case Related(_, _, predicate):
            words = _RELATIONS[predicate][1]
        case NoMore():
            words = "{0} is more than {1}"
        case Said(_, _, denial):
            words = denial
    return replace(phrase, words=words or f"it is false that ({phrase.words})", latex=rf"\lnot ({phrase.latex})")


def _operand(part: Formula, whole: Formula) -> Formula | Phrase:
    chains = type(part) is type(whole) and not isinstance(part, Implies | Iff)
    reads_on = isinstance(whole, Implies) and isinstance(part, And | Or)
    if isinstance(part, Connective | Quantified) and not chains and not reads_on:
        return Phrase("({0})", "({0})", (part,))
    return part


def _clause_phrase(axiom: Axiom, clause: Clause) -> Phrase:
    slots = [f"{{{place}}}" for place in range(len(clause.variables))]
    every = Phrase(
        "".join(f" and every {v.kind} {slot}" for v, slot in zip(clause.variables, slots, strict=True)),
        "".join(rf"\forall {slot} \in {v.kind[0].upper()}.\ " for v, slot in zip(clause.variables, slots, strict=True)),
        clause.variables,
    )
    if isinstance(axiom, ExistentialAxiom):
        words = "For some sources, facts and objects{0}: there is a network on them in which {1}."
        return Phrase(words, r"\exists S, F, O.\ {0}\exists N.\ {1}", (every, clause.formula))
    if clause.key is not None:
        first, second = KeyedAxiom.sides(clause)
        words = "For every two networks{0} in a part of both ({1}): if {2} in one, then {4} in the other."
        latex = r"\forall N_1, N_2.\ {0}{1}^{{N_1}} = {1}^{{N_2}} \Rightarrow \lnot ([{2}]^{{N_1}} \land [{3}]^{{N_2}})"
        return Phrase(words, latex, (every, clause.key.phrase, first, second, ~second))
    if isinstance(axiom, FormulaAxiom) and axiom.change:
        words = "For every network N{0}, where N' is {1}: {2}."
        return Phrase(words, r"\forall N.\ {0}\forall N' = {1}.\ {2}", (every, axiom.change.phrase, clause.formula))
    return Phrase("For every network{0}: {1}.", r"\forall N.\ {0}{1}", (every, clause.formula))


def in_words(axiom: Axiom, *, latex: bool = False) -> list[str]:
    """A sentence for each clause of the axiom, generated from the formula that searches use."""
    has_change = isinstance(axiom, FormulaAxiom) and axiom.change is not None
    networks = ("N", "N'") if has_change else ()
    return [Speaker(latex, networks, c.variables).say(_clause_phrase(axiom, c)) for c in axiom.clauses]
