"""All that can be proved of an operator for every size: from its rule, from written proofs, and by deduction."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tdaxioms.axioms import AXIOMS
from tdaxioms.errors import ContradictionError, TdaxiomsError
from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, UniversalAxiom
from tdaxioms.naming import is_users
from tdaxioms.operators.base import Operator
from tdaxioms.probes import PROBES
from tdaxioms.theorems.first_order.flat import flat_facts
from tdaxioms.theorems.known import known_implications
from tdaxioms.theorems.statement import Implication, Statement
from tdaxioms.theorems.traced.proofs import traced
from tdaxioms.theorems.written import written_about
from tdaxioms.verdicts.proof import Basis, Proof
from tdaxioms_engine.arithmetic import Kind

_SMALL_PROBE = 14  # nodes and claims


def provable(axiom: Axiom) -> Statement:
    """The verdict that takes an argument. The other takes a witness."""
    return Statement(axiom, not isinstance(axiom, ExistentialAxiom))


def proofs(operator: Operator, axioms: Sequence[Axiom], *, afresh: bool = False) -> list[Proof | None]:
    """For each axiom, a proof with the strongest label found. With `afresh`, z3 proves each stored theorem used."""
    known: dict[Statement, Proof] = {}
    for statement, proof in _direct(operator):
        if _is_better(known, statement, proof):
            known[statement] = proof
    _close(known, afresh=afresh)
    for statement in known:
        if statement.opposite in known:
            raise ContradictionError(operator.id, statement.axiom.id)
    return [known.get(provable(axiom)) or _for_users_axiom(operator, known, axiom) for axiom in axioms]


def _close(known: dict[Statement, Proof], *, afresh: bool = False) -> None:
    """Add what the stored implications give, forwards and backwards."""
    rules = [(rule, theorem) for theorem in known_implications() for rule in theorem.readings()]
    is_growing = True
    while is_growing:
        is_growing = False
        for rule, theorem in rules:
            if all(premise in known for premise in rule.premises):
                proof = _deduced(rule.conclusion, theorem, [known[premise] for premise in rule.premises])
                if _is_better(known, rule.conclusion, proof) and (not afresh or _replays(theorem)):
                    known[rule.conclusion], is_growing = proof, True


def _deduced(conclusion: Statement, theorem: object, premises: Sequence[Proof]) -> Proof:
    step = f"For every operator and every size, z3 proves that {theorem}."
    return Proof(conclusion.axiom.id, conclusion.holds, Basis.DEDUCED, (step,), tuple(premises))


def _direct(operator: Operator) -> Iterator[tuple[Statement, Proof]]:
    trace = traced(operator)
    for name, steps in trace.proofs.items():
        yield Statement(AXIOMS[name]), Proof(name, True, Basis.MACHINE_CHECKED, steps)
    if Kind.FACT in trace.flat_kinds:
        step = "The rule gives every fact the same belief."
        yield Statement(flat_facts), Proof(flat_facts.id, True, Basis.MACHINE_CHECKED, (step,))
    yield from written_about(operator)


def _is_better(known: dict[Statement, Proof], statement: Statement, proof: Proof) -> bool:
    return statement not in known or proof.basis.weakness < known[statement].basis.weakness


def _for_users_axiom(operator: Operator, known: dict[Statement, Proof], axiom: Axiom) -> Proof | None:
    if not (is_users(axiom.id) and axiom.clauses) or _plainly_fails(operator, axiom):
        return None
    machine_made = [statement for statement in known if known[statement].basis is not Basis.WRITTEN]
    for premises in dict.fromkeys([tuple(machine_made), tuple(known)]):
        if (core := _entails(premises, provable(axiom))) is not None:
            return _deduced(provable(axiom), Implication(core, provable(axiom)), [known[premise] for premise in core])
    return None


@lru_cache(maxsize=256)  # A catalog asks again for each of its steps, and for operators that have the same proofs.
def _entails(premises: tuple[Statement, ...], conclusion: Statement) -> tuple[Statement, ...] | None:
    from tdaxioms.theorems.first_order.entailment import entails  # It loads z3.

    return entails(premises, conclusion)


def _plainly_fails(operator: Operator, axiom: Axiom) -> bool:
    """z3 takes seconds to give up, and a few small networks often show that it must."""
    if operator.may_stall or not isinstance(axiom, UniversalAxiom):
        return False
    try:
        return any(axiom.counterexamples(operator.rank, [p for p in PROBES if p.total_size <= _SMALL_PROBE]))
    except TdaxiomsError:  # The search will meet it too, and say so.
        return False


def _replays(theorem: Implication) -> bool:
    from tdaxioms.theorems.replaying import core_of  # It loads z3.

    return core_of(theorem) is not None
