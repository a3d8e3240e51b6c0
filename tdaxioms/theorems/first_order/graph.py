"""The implications that can be proved among some axioms."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

import networkx as nx

from tdaxioms.logic.axiom import Axiom
from tdaxioms.theorems.first_order.entailment import Statement, entails
from tdaxioms.theorems.first_order.refutation import refute

Premises: TypeAlias = tuple[Statement, ...]
_GROUP = 4
_MOST_PREMISES = 3


def implications(
    axioms: Sequence[Axiom], progress: Callable[[float], None] = lambda done: None
) -> list[tuple[tuple[Axiom, ...], Axiom]]:
    """Premises and their conclusion: fewest premises first, and then in the order of `axioms`.

    Every premise is tried alone. Minimal sets of two or three come from proofs with more, so some may be missed.
    Sets that are found to be contradictory are left out. An axiom that every operator satisfies has no premises.
    """
    statements = [Statement(axiom) for axiom in dict.fromkeys(axioms)]
    alone = _sufficient_alone(statements, lambda done: progress(done / 4))
    found = []
    for done, conclusion in enumerate(statements, start=1):
        others = [statement for statement in statements if statement != conclusion]
        found += [
            (premises, conclusion)
            for premises in _minimal_premises(others, conclusion, alone[conclusion])
            if len(premises) <= _MOST_PREMISES and refute(premises, 1) is None
        ]
        progress((1 + 3 * done / len(statements)) / 4)
    found.sort(key=lambda pair: (len(pair[0]), [statements.index(premise) for premise in pair[0]]))
    return [(tuple(premise.axiom for premise in premises), conclusion.axiom) for premises, conclusion in found]


def _sufficient_alone(
    statements: Sequence[Statement], progress: Callable[[float], None]
) -> dict[Statement, set[Statement]]:
    """For each statement, the others that give it by a proof or by a chain of them."""
    graph = nx.DiGraph()
    graph.add_nodes_from(statements)
    for done, conclusion in enumerate(statements, start=1):
        graph.add_edges_from((premise, conclusion) for premise in statements if entails([premise], conclusion))
        progress(done / len(statements))
    return {conclusion: nx.ancestors(graph, conclusion) for conclusion in statements}


def _minimal_premises(others: Sequence[Statement], conclusion: Statement, alone: set[Statement]) -> list[Premises]:
    if entails([], conclusion) is not None:
        return [()]
    found: list[Premises] = [(other,) for other in others if other in alone]
    for pool in _pools([other for other in others if other not in alone]):
        _search(pool, conclusion, found)
    return [premises for premises in found if not any(set(fewer) < set(premises) for fewer in found)]


def _pools(statements: Sequence[Statement]) -> Iterator[Premises]:
    """Sets that are small enough for z3, among which every two statements meet; and then the whole."""
    groups = [tuple(statements[start : start + _GROUP]) for start in range(0, len(statements), _GROUP)]
    yield from (one + another for one, another in combinations(groups, 2))
    yield tuple(statements)


def _search(pool: Premises, conclusion: Statement, found: list[Premises]) -> None:
    """Any other minimal set in the pool lacks a member of the first that is found."""
    premises = next((known for known in found if set(known) <= set(pool)), None)
    if premises is None and (premises := entails(pool, conclusion)):
        found.append(premises)
    for premise in premises or ():
        _search(tuple(other for other in pool if other != premise), conclusion, found)
