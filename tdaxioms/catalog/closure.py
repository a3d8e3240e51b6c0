"""Carrying failures through the theorems, to cells that the search left open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdaxioms.labels import fresh_names
from tdaxioms.logic.axiom import FormulaAxiom, UniversalAxiom
from tdaxioms.logic.changes import Join
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.network_file import network_from_json
from tdaxioms.theorems.known import built_in_axiom
from tdaxioms.theorems.statement import Implication
from tdaxioms.verdicts.certificate import Certificate
from tdaxioms.verdicts.proof import Basis, Proof
from tdaxioms.verdicts.result import Result, Verdict


def with_deduced_failures(row: Sequence[Result], theorems: Sequence[Certificate]) -> list[Result]:
    """A deduction only says where to look: the theorem's networks are run, and must give a counterexample."""
    cells = {result.axiom.id: result for result in row}
    while True:
        deduced = (_refuted(cells[name], cells, theorems) for name in cells if cells[name].verdict is Verdict.OPEN)
        if (found := next((result for result in deduced if result is not None), None)) is None:
            return list(cells.values())
        cells[found.axiom.id] = found


def _refuted(cell: Result, cells: dict[str, Result], theorems: Sequence[Certificate]) -> Result | None:
    if not isinstance(cell.axiom, UniversalAxiom):
        return None
    is_join = isinstance(cell.axiom, FormulaAxiom) and isinstance(cell.axiom.change, Join)
    for others, networks, step in _reasons(cell.axiom.id, cells, theorems):
        premises = [cells[name].proof for name in others if name in cells and cells[name].verdict is Verdict.HOLDS]
        if len(premises) < len(others):
            continue
        candidates = [*networks, *map(_beside_a_claim, networks)] if is_join else networks
        if witnesses := cell.axiom.violations(cell.operator, *candidates):
            proof = Proof(cell.axiom.id, False, Basis.DEDUCED, (step,), tuple(filter(None, premises)))
            return replace(cell, witness=min(witnesses, key=cell.axiom.size), proof=proof)
    return None


def _beside_a_claim(network: Network) -> Network:
    """A join is read by splitting a network, and each part needs a claim."""
    source, fact, about = (next(fresh_names(kind, network)) for kind in NODE_KINDS)
    return network.joined(Network([source], {fact: about}, [(source, fact)]))


def _reasons(
    axiom: str, cells: dict[str, Result], theorems: Sequence[Certificate]
) -> Iterator[tuple[list[str], Sequence[Network], str]]:
    """The other axioms that must hold for this one to fail, the networks to run, and the theorem in words."""
    for entry in theorems:
        if "conclusion" not in entry:
            if axiom in entry["core"]:
                step = f"No operator satisfies {', '.join(entry['core'])}. This is one of that theorem's networks."
                others = [name for name in entry["core"] if name != axiom]
                yield others, list(map(network_from_json, entry["networks"])), step
            continue
        theorem = Implication.from_json(entry, built_in_axiom)
        names, failed = list(map(str, theorem.premises)), cells.get(str(theorem.conclusion))
        if axiom in names and failed is not None and failed.verdict is Verdict.FAILS:
            step = f"z3 proves that {theorem}, and that fails on these networks."
            yield [name for name in names if name != axiom], failed.networks, step
