"""That an operator satisfies an axiom, or fails it, as a first-order sentence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tdaxioms.logic.axiom import ExistentialAxiom, FormulaAxiom, KeyedAxiom
from tdaxioms.logic.changes import Change, Join, OwnObjects, Swap, WithClaim
from tdaxioms.logic.formulas import Clause, Part, Variable
from tdaxioms.theorems.first_order.reading import Reader
from tdaxioms.theorems.first_order.syntax import (
    NETWORK,
    all_of,
    any_of,
    call,
    for_all,
    for_some,
    negated,
    present,
    sort_of,
)
from tdaxioms.theorems.statement import Statement
from tdaxioms_engine.arithmetic import Kind


@dataclass(frozen=True)
class Sentence:
    """A formula that is true if a statement is, and the definitions of its sets."""

    formula: str
    definitions: tuple[str, ...]


@dataclass(frozen=True)
class _Cases:
    """The networks and swapped nodes, `sorts`, that meet `condition`. z3 tries those that `triggers` find."""

    reader: Reader
    sorts: dict[str, str]
    condition: str
    triggers: tuple[str, ...]


@lru_cache(maxsize=512)
def sentence(statement: Statement) -> Sentence:
    axiom, reader = statement.axiom, Reader({}, names_witnesses=statement.gives_network)
    match axiom:
        case ExistentialAxiom():
            parts = [_existential(reader, clause, statement.holds) for clause in axiom.clauses]
        case KeyedAxiom():
            parts = [_keyed(reader, clause, statement.holds) for clause in axiom.clauses]
        case FormulaAxiom():
            parts = [
                _universal(cases, clause, statement.holds)
                for clause in axiom.clauses
                for cases in _cases(reader, axiom.change)
            ]
        case _:
            raise TypeError(axiom)
    return Sentence((all_of if statement.holds else any_of)(*parts), tuple(reader.definitions))


def _cases(reader: Reader, change: Change | None) -> Iterator[_Cases]:
    first = {"n": NETWORK}
    match change:
        case None:
            yield _Cases(reader, first, "true", ("(sources n)",))
        case WithClaim(source, fact):
            reader, sorts = reader.bind([source, fact])
            yield _at_nodes(reader, "with_claim", dict(zip(sorts, (Kind.SOURCE, Kind.FACT), strict=True)))
        case Swap(kinds):
            for kind in kinds:
                cases = _at_nodes(replace(reader, swapped=kind), "swap", {"a": kind, "b": kind})
                yield replace(cases, condition=all_of(cases.condition, "(distinct a b)"))
        case OwnObjects():
            yield _at_nodes(reader, "own_objects", {})
        case Join():
            reader = replace(reader, after="m", has_new_nodes=True)
            yield _Cases(reader, first | {"m": NETWORK}, "(joins n m)", ("(joins n m)",))
        case _:
            raise TypeError(change)


def _at_nodes(reader: Reader, change: str, nodes: dict[str, Kind]) -> _Cases:
    after = call(change, "n", *nodes)
    sorts = {"n": NETWORK} | {node: sort_of(kind) for node, kind in nodes.items()}
    condition = all_of(*(present("n", kind, node) for node, kind in nodes.items()))
    tried = " ".join(["(varied n)", *(call("named", node) for node in nodes)])
    return _Cases(replace(reader, after=after), sorts, condition, (after, tried))


def _for_every_choice(reader: Reader, variables: Sequence[Variable], body: str, *, only_named: bool = False) -> str:
    terms = {reader.terms[variable]: variable.kind for variable in variables}
    are_present = [present(reader.before, kind, term) for term, kind in terms.items()]
    sorts = {term: sort_of(kind) for term, kind in terms.items()}
    trigger = [call("named", term) for term in terms] if only_named else are_present
    return for_all(sorts, call("=>", all_of(*are_present), body), " ".join(trigger))


def _for_some_choice(reader: Reader, variables: Sequence[Variable], body: str) -> str:
    marks = (call("named", reader.terms[variable]) for variable in variables)
    return negated(_for_every_choice(reader, variables, negated(all_of(*marks, body))))


def _universal(cases: _Cases, clause: Clause, holds: bool) -> str:
    variables = [variable for variable in clause.variables if variable not in cases.reader.terms]
    reader, _ = cases.reader.bind(variables)
    formula = reader.holds(clause.formula, surely=not holds)
    if holds:
        body = call("=>", cases.condition, _for_every_choice(reader, variables, formula))
        return for_all(cases.sorts, body, *cases.triggers)
    marks = [call("given", network) for network in dict.fromkeys([reader.before, reader.after])]
    marks += [call("named", name) for name, sort in cases.sorts.items() if sort != NETWORK]
    violation = _for_some_choice(reader, variables, negated(formula))
    return for_some(cases.sorts, all_of(*marks, cases.condition, violation))


def _keyed(reader: Reader, clause: Clause, holds: bool) -> str:
    assert clause.key is not None
    one, _ = reader.bind(clause.variables)
    another = replace(one, before="m", after="m")
    first, second = KeyedAxiom.sides(clause)
    clash = all_of(
        one.holds(first, surely=holds),
        another.holds(second, surely=holds),
        *(_is_in_key(side, clause.key, variable) for side in (one, another) for variable in clause.variables),
        _share(one, another, clause.key),
    )
    networks = {"n": NETWORK, "m": NETWORK}
    if holds:
        # A search never pairs a network with itself, so nothing is assumed of such a pair.
        # Each try brings new nodes, where the keys may differ, so z3 tries only the named ones.
        never = _for_every_choice(one, clause.variables, negated(clash), only_named=True)
        return for_all(networks, any_of("(= n m)", never), "(given n) (sources m)", "(sources n) (given m)")
    return for_some(networks, all_of("(given n) (given m)", _for_some_choice(one, clause.variables, clash)))


def _is_in_key(reader: Reader, key: Part, variable: Variable) -> str:
    members = key.sources if variable.kind is Kind.SOURCE else key.facts
    return replace(reader, names_witnesses=False).is_member(members, reader.terms[variable], surely=True)


def _share(one: Reader, another: Reader, key: Part) -> str:
    """The key is the same piece of both networks. It does not depend on the rankings, so nothing is undecided."""
    readers = [replace(reader, names_witnesses=False) for reader in (one, another)]
    sources = [reader.is_member(key.sources, "s", surely=True) for reader in readers]
    facts = [reader.is_member(key.facts, "f", surely=True) for reader in readers]
    claims = [call("claims", reader.before, "s", "f") for reader in readers]
    kept = [
        all_of(sources[0], facts[0], reader.is_member(key.claimed, "f", surely=True), claim)
        for reader, claim in zip(readers, claims, strict=True)
    ]
    same_fact = all_of(call("=", *facts), call("=>", facts[0], "(= (about n f) (about m f))"))
    return all_of(
        for_all({"s": "Source"}, call("=", *sources), *(present(network, Kind.SOURCE, "s") for network in "nm")),
        for_all({"f": "Fact"}, same_fact, *(present(network, Kind.FACT, "f") for network in "nm")),
        for_all({"s": "Source", "f": "Fact"}, call("=", *kept), *claims),
    )


def _existential(reader: Reader, clause: Clause, holds: bool) -> str:
    """The network n stands for the sources, facts and objects, as some network must be on them."""
    names, _ = replace(reader, names_witnesses=False).bind(clause.variables)
    formula = replace(names, before="m", after="m").holds(clause.formula, surely=not holds)
    if holds:
        # To give a network for every node would let a dictator of each call for yet another.
        marks = [] if clause.variables else ["(given m)"]
        witness = for_some({"m": NETWORK}, all_of(*marks, "(same_names n m)", formula))
        return for_some({"n": NETWORK}, all_of("(given n)", _for_every_choice(names, clause.variables, witness)))
    never = for_all({"m": NETWORK}, call("=>", "(same_names n m)", negated(formula)), "(sources m)")
    return for_all({"n": NETWORK}, _for_some_choice(names, clause.variables, never), "(given n)")
