"""A proof as numbered steps for a person."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from tdaxioms.labels import Label, label_text
from tdaxioms.logic.axiom import FormulaAxiom
from tdaxioms.logic.explanation import NamingSpeaker
from tdaxioms.network import Network
from tdaxioms.text import paragraph
from tdaxioms.theorems.bounded.proof import Proof
from tdaxioms.theorems.bounded.refutation import EQUAL, GREATER, LESS, Deduction, Refutation
from tdaxioms.theorems.bounded.steps import Instance, Renaming

_RELATIONS = {
    frozenset({LESS}): "is below",
    frozenset({EQUAL}): "ties with",
    frozenset({GREATER}): "is above",
    frozenset({LESS, EQUAL}): "is not above",
    frozenset({GREATER, EQUAL}): "is not below",
    frozenset({LESS, GREATER}): "does not tie with",
    frozenset(): "cannot be compared in any way with",
}


def narrate(proof: Proof) -> list[str]:
    """Blocks of text: each network, and then the steps."""
    narrator = _Narrator({network: f"N{place}" for place, network in enumerate(proof.networks, start=1)}, {})
    networks = [f"Network {name}\n{textwrap.indent(str(n), '  ')}" for n, name in narrator.names.items()]
    return [*networks, "\n".join(narrator.lines(proof.refutation, ""))]


@dataclass(frozen=True)
class _Narrator:
    names: dict[Network, str]
    numbers: dict[Deduction, int]

    def lines(self, refutation: Refutation, indent: str) -> Iterator[str]:
        """A deduction comes before a split unless it rests on one of that split's assumptions."""
        assumptions = {d for d in refutation.support if d.by == "assumption"} - self.numbers.keys()
        for deduction in refutation.support:
            if deduction not in self.numbers and assumptions.isdisjoint(deduction.support):
                yield self._numbered(deduction, indent)
        if not isinstance(refutation, Deduction):
            left = f" that step {self.numbers[refutation.earlier]} leaves" if refutation.earlier else ""
            yield f"{indent}Each of the {len(refutation.cases)} cases{left} ends in a contradiction:"
            for assumption, case in refutation.cases:
                yield self._numbered(assumption, indent + "  ")
                yield from self.lines(case, indent + "    ")

    def _numbered(self, deduction: Deduction, indent: str) -> str:
        self.numbers[deduction] = len(self.numbers) + 1
        return paragraph(self._sentence(deduction), f"{indent}{len(self.numbers)}. ")

    def _sentence(self, deduction: Deduction) -> str:
        if deduction.pair is None:
            return f"Whatever the rankings, there is a violation of {self._reason(deduction)}."
        network, x, y = deduction.pair
        claim = f"{label_text(x)} {_RELATIONS[deduction.shown]} {label_text(y)}"
        if deduction.by == "assumption":
            return f"Suppose that in {self.names[network]}, {claim}."
        numbers = sorted(self.numbers[premise] for premise in deduction.premises)
        grounds = f"step{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))} and " * bool(numbers)
        sentence = f"In {self.names[network]}, {claim}, by {grounds}{self._reason(deduction)}."
        if deduction.earlier is None:
            return sentence
        earlier = f"step {self.numbers[deduction.earlier]}"
        if not deduction.allowed:
            return f"{sentence} This contradicts {earlier}."
        return f"{sentence} With {earlier}, it {_RELATIONS[deduction.allowed]} {label_text(y)}."

    def _reason(self, deduction: Deduction) -> str:
        step = deduction.by
        if isinstance(step, str):
            return step
        first, last = self.names[step.networks[0]], self.names[step.networks[-1]]
        if isinstance(step, Renaming):
            effect = f"leaves {first} as it is" if first == last else f"turns {first} into {last}"
            return f"symmetry: {_moves(dict(step.names))} {effect}"
        nodes = ", ".join(f"{name} = {label_text(node)}" for name, node in step.witness.bindings[0].items())
        return f"{step.axiom.id}{f' for {nodes}' * bool(nodes)}{_link(step, first, last)}"


def _link(step: Instance, first: str, last: str) -> str:
    speaker = NamingSpeaker(binding=step.binding)
    if step.witness.renaming:
        return f": {_moves(dict(step.witness.renaming))} turns {first} into {last}"
    if isinstance(step.axiom, FormulaAxiom) and step.axiom.change:
        return f": {last} is {first}{speaker.say(step.axiom.change.phrase).removeprefix('N')}"
    return f": {first} and {last} share {speaker.say(step.clause.key.phrase)}" if step.clause.key else ""


def _moves(names: dict[Label, Label]) -> str:
    moves = [
        f"{label_text(old)}{'<->' if names.get(new) == old else '->'}{label_text(new)}"
        for place, (old, new) in enumerate(names.items())
        if names.get(new) != old or new not in list(names)[:place]
    ]
    return f"the renaming {', '.join(moves)}"
