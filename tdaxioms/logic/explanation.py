"""Saying, of the very nodes in a witness, why it settles its axiom."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tdaxioms.labels import label_text
from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, FormulaAxiom, KeyedAxiom, Witness
from tdaxioms.logic.changes import Binding
from tdaxioms.logic.exact_reading import ExactReader, Rank
from tdaxioms.logic.formulas import And, Compared, Formula, Iff, Implies, Members, Not, Or, Quantified, Said, Variable
from tdaxioms.logic.words import Speaker

_MOST_REASONS = 4  # Beyond this, one general sentence reads better than a list.


def network_names(axiom: Axiom, witness: Witness) -> list[str]:
    """What an explanation calls each network of the witness. Equal networks share a name."""
    distinct = list(dict.fromkeys(witness.networks))
    if isinstance(axiom, ExistentialAxiom) and len(distinct) > 1:
        return [f"N{distinct.index(network) + 1}" for network in witness.networks]
    return (
        ["N"] * len(witness.networks) if isinstance(axiom, ExistentialAxiom) else ["N", "N'"][: len(witness.networks)]
    )


def explain(axiom: Axiom, rank: Rank, witness: Witness) -> list[str]:
    """Statements, each true of the witness, that together settle the axiom."""
    names = network_names(axiom, witness)
    if isinstance(axiom, ExistentialAxiom):
        return [
            reason
            for network, name, nodes in zip(witness.networks, names, witness.bindings, strict=True)
            for clause, binding in axiom.readings(nodes, network)
            for reason in _Witnessed.of(ExactReader(rank, network), binding, [name]).reasons(clause.formula, True)
        ]
    [(clause, binding)] = axiom.readings(witness.bindings[0], witness.networks[0])
    if isinstance(axiom, FormulaAxiom):
        speaker = _Witnessed.of(ExactReader(rank, axiom.case(witness, binding)), binding, names if axiom.change else [])
        opening = [f"N' is {speaker.say(axiom.change.phrase)}"] if axiom.change else []
        if witness.renaming:
            opening = ["N' is N with the names {} and {} swapped".format(*map(label_text, witness.renaming))]
        return opening + speaker.reasons(clause.formula, False)
    one, another = (
        _Witnessed.of(ExactReader(rank, network), binding, [name])
        for network, name in zip(witness.networks, names, strict=True)
    )
    first, second = KeyedAxiom.sides(clause)
    if not (one.is_surely(first, True) and another.is_surely(second, True)):
        first, second = second, first
    shared = replace(one, networks=()).say(clause.key.phrase) if clause.key else ""
    return [f"N and N' share {shared}", *one.reasons(first, True), *_but(another.reasons(second, True))]


def _but(reasons: list[str]) -> list[str]:
    return [*reasons[:-1], f"but {reasons[-1]}"] if reasons else []


@dataclass(frozen=True)
class NamingSpeaker(Speaker):
    """A speaker that names nodes in place of variables."""

    binding: Binding = field(kw_only=True)

    def name(self, variable: Variable) -> str:
        return label_text(self.binding[variable]) if variable in self.binding else super().name(variable)


@dataclass(frozen=True)
class _Witnessed(NamingSpeaker):
    """A speaker that also lists the members of sets, and can give reasons."""

    reader: ExactReader = field(kw_only=True)

    @classmethod
    def of(cls, reader: ExactReader, binding: Binding, networks: Sequence[str]) -> _Witnessed:
        return cls(networks=networks, reader=reader, binding=binding)

    def describe(self, members: Members) -> str:
        words = NamingSpeaker(networks=self.networks, in_scope=self.in_scope, binding=self.binding).say(members)
        if not members.condition.free - {members.variable} <= self.binding.keys():
            return words
        listing = list(map(label_text, self.reader.members(members, self.binding)))
        return words if words == " and ".join(listing) else f"{words} ({', '.join(listing) or 'none'})"

    def is_surely(self, formula: Formula, value: bool) -> bool:
        return self.reader.holds(formula, self.binding, surely=value) == value

    def reasons(self, formula: Formula, value: bool) -> list[str]:
        """Why `formula` surely has the truth value `value`."""
        plainly = self.say(formula if value else ~formula)
        match formula:
            case Compared():
                return [self._comparison(formula)]
            case Not(body):
                return self.reasons(body, not value)
            case And(parts) | Or(parts):
                deciding = [part for part in parts if self.is_surely(part, value)]
                needed = deciding if isinstance(formula, And) == value else deciding[:1]
                return [reason for part in needed for reason in self.reasons(part, value)]
            case Implies((premise, conclusion)) if not value:
                failure = self.reasons(conclusion, False)
                has_but = any(reason.startswith("but ") for reason in failure)
                return self.reasons(premise, True) + (failure if has_but else _but(failure))
            case Implies((premise, conclusion)):
                return self.reasons(~premise | conclusion, True)
            case Iff((left, right)):
                left_value = self.is_surely(left, True)
                other = self.reasons(right, left_value == value)
                return self.reasons(left, left_value) + (other if value else _but(other))
            case Quantified(every, domain, body):
                members = self.reader.members(domain, self.binding, surely=every != value)
                speakers = [replace(self, binding={**self.binding, domain.variable: node}) for node in members]
                if every != value:
                    example = next(speaker for speaker in speakers if speaker.is_surely(body, value))
                    return example.reasons(body, value)
                reasons = [reason for speaker in speakers for reason in speaker.reasons(body, value)]
                return reasons if 0 < len(reasons) <= _MOST_REASONS else [plainly]
            case Said(body, give_reasons=True):
                return [f"{plainly}: {'; '.join(self.reasons(body, value))}"]
        return [plainly]

    def _comparison(self, atom: Compared) -> str:
        actual = replace(atom, allowed=frozenset({self.reader.comparison(atom, self.binding)}))
        renaming = self.reader.case.renaming if atom.view else {}
        moved = {variable: renaming.get(node, node) for variable, node in self.binding.items()}
        return replace(self, binding=moved).say(actual)
