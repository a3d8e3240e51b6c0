"""What follows from some axioms within bounds: another axiom, or an operator's rankings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeAlias

import numpy as np

from tdaxioms.axioms import get_axiom
from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.errors import TooLargeError
from tdaxioms.labels import counted
from tdaxioms.logic.axiom import Axiom
from tdaxioms.operators import get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.ranking import Comparison
from tdaxioms.search.clock import Clock, OutOfTimeError
from tdaxioms.theorems.bounded.circuit import FALSE
from tdaxioms.theorems.bounded.constraints import Constraints, constraints
from tdaxioms.theorems.bounded.evidence import Evidence
from tdaxioms.theorems.bounded.layers import Limits, bounded, layers
from tdaxioms.theorems.bounded.layouts import batch_of
from tdaxioms.theorems.bounded.requests import clock_for, distinct_axioms, universal
from tdaxioms.theorems.bounded.solver import Solver
from tdaxioms.theorems.bounded.symmetries import swapped_kinds, symmetries_among
from tdaxioms.theorems.bounded.unknown import UnknownOperator
from tdaxioms.verdicts.scope import MAX_NODES, Scope

DEFAULT_BUDGET = 30
_MOST_NETWORKS = 15_000
_CLASH = "The premises cannot be met together, as `tdaxioms impossible` can show"
_Place: TypeAlias = tuple[Constraints, int]


class _Premises:
    """Axioms asserted on every network in scope, and on every one that a change leads to from those, and so on."""

    def __init__(self, axioms: Sequence[Axiom], clock: Clock) -> None:
        self.unknown = UnknownOperator(bool(symmetries_among(axioms)), clock.tick)
        self.solver = Solver(self.unknown.circuit, clock)
        self._axioms, self._clock, self._guards = axioms, clock, list[int]()

    def batches(self, scope: Scope) -> list[Batch]:
        limits = Limits(small=_MOST_NETWORKS, named=_MOST_NETWORKS)
        found = list(layers(scope, self.unknown.is_symmetric, limits, self._clock.tick))
        if not found or not found[-1].coverage.is_whole:
            raise _too_many()
        return [batch for layer in found for batch in layer.batches]

    def assert_on(self, scope: Scope) -> None:
        for batch in self.batches(scope):
            self.unknown.at_most(batch)
        done, layouts = 0, self.unknown.layouts
        while done < len(layouts):
            if len(layouts) > _MOST_NETWORKS:
                raise _too_many()
            batch, done = batch_of(layouts[done:]), len(layouts)
            for axiom in universal(self._axioms):
                if not (self.unknown.is_symmetric and swapped_kinds(axiom)):
                    found = constraints(axiom, batch, self.unknown, scope.where)
                    self._guards.append(self.solver.guarded(x for each in found for x in each.literals.tolist()))

    def allow(self, *literals: int) -> bool:
        return self.solver.conflict([*self._guards, self.solver.guarded(literals)]) is None

    def model_with_any(self, literals: Iterable[int]) -> Callable[[int], bool] | None:
        some = self.unknown.circuit.some(np.array([FALSE, *literals])[:, None])
        return self.solver.model() if self.allow(int(some[0])) else None

    def __str__(self) -> str:
        names = "up to renaming" if self.unknown.is_symmetric else "on the names s1, f1, o1 and so on"
        left_out = ", ".join(axiom.id for axiom in self._axioms if not universal([axiom]))
        used = f"The premises were asserted on {counted(len(self.unknown.layouts), 'network')}, {names}."
        return used + f" Existential ones were left out: {left_out}." * bool(left_out)


def _too_many() -> TooLargeError:
    return TooLargeError(f"The bounds need more than {_MOST_NETWORKS:,} networks. Lower them.")


def _unsettled(scope: Scope, error: Exception) -> Evidence:
    return Evidence(None, scope, f"Not settled on networks with {scope}. {str(error) or 'The budget ran out.'}")


def bounded_implication(
    premises: Iterable[Axiom | str], conclusion: Axiom | str, scope: Scope | None = None, budget: float | None = None
) -> Evidence:
    """Whether all rankings that meet the premises also meet the conclusion, on the networks in scope."""
    given, conclusion = distinct_axioms(premises), get_axiom(conclusion)
    # Without symmetry every naming is a network of its own, and swaps of names multiply them again.
    is_crowded = not symmetries_among(given) and any(map(swapped_kinds, (*given, conclusion)))
    scope = bounded(scope or Scope(), Scope(2 if is_crowded else 3, 2, 2))
    assumed = _Premises(given, clock_for(budget, DEFAULT_BUDGET))
    if not universal([conclusion]):
        return Evidence(None, scope, f"{conclusion.id} is existential, so no bounds can show it to fail or to follow.")
    try:
        return _implication(assumed, conclusion, scope)
    except (OutOfTimeError, TooLargeError) as error:
        return _unsettled(scope, error)


def _implication(premises: _Premises, conclusion: Axiom, scope: Scope) -> Evidence:
    unknown = premises.unknown
    found = [each for batch in premises.batches(scope) for each in constraints(conclusion, batch, unknown, scope.where)]
    premises.assert_on(scope)
    if not premises.allow():
        return Evidence(True, scope, f"{_CLASH}, so anything follows. {premises}")
    violations = list(_violations(found, unknown))
    if (is_true := premises.model_with_any(literal for literal, _ in violations)) is None:
        account = f"On every network with {scope}, {conclusion.id} follows. That proves nothing about larger ones."
        return Evidence(True, scope, f"{account} {premises}")
    sides = next(sides for literal, sides in violations if is_true(literal))
    places = [next(place for literal, place in side if is_true(literal)) for side in sides]
    batches = (batch.take(each.cases[[i]]) for each, i in places for batch in each.batches)
    rankings = tuple(answer for batch in batches for answer in unknown.answers(batch, is_true))
    nodes = [", ".join(f"{v} = {x}" for v, x in each.witness(i).bindings[0].items()) for each, i in places]
    account = (
        f"Some rankings of the networks with {scope} meet the premises and violate {conclusion.id}, as below"
        f"{f' (for {nodes[0]} in N1 and {nodes[1]} in N2)' if len(nodes) > 1 else f' (for {nodes[0]})' * any(nodes)}. "
        "They may not extend to larger networks, so this is no counterexample."
    )
    return Evidence(False, scope, f"{account} {premises}", rankings)


def _violations(
    found: Sequence[Constraints], unknown: UnknownOperator
) -> Iterator[tuple[int, list[list[tuple[int, _Place]]]]]:
    """A literal for each way to fail. It holds if, in each of its lists, some instance's literal does."""
    by_key: defaultdict[int, list[list[tuple[int, _Place]]]] = defaultdict(lambda: [[], []])
    for each in found:
        if each.keys is None:
            yield from ((x ^ 1, [[(x ^ 1, (each, i))]]) for i, x in enumerate(each.literals.tolist()))
            continue
        for side, literals in enumerate(each.sides):
            for i in np.flatnonzero(literals != FALSE).tolist():
                by_key[int(each.keys[i])][side].append((int(literals[i]), (each, i)))
    shared = [sides for sides in by_key.values() if all(sides)]
    table = np.full((max((len(side) for sides in shared for side in sides), default=1), 2, len(shared)), FALSE)
    for column, sides in enumerate(shared):
        for side, members in enumerate(sides):
            table[: len(members), side, column] = [literal for literal, _ in members]
    yield from zip(unknown.circuit.every(unknown.circuit.some(table)).tolist(), shared, strict=True)


def forces(
    axioms: Iterable[Axiom | str], operator: Operator | str, scope: Scope | None = None, budget: float | None = None
) -> Evidence:
    """Whether every operator with the axioms ranks the networks in scope as this one does.

    The argument for a network may need larger ones, so the axioms are asserted with one more source too.
    """
    given = distinct_axioms(axioms)
    scope = bounded(scope or Scope(), Scope(3 if symmetries_among(given) else 2, 2, 2))
    assumed, operator = _Premises(given, clock_for(budget, DEFAULT_BUDGET)), get_operator(operator)
    try:
        return _forcing(assumed, operator, scope)
    except (OutOfTimeError, TooLargeError) as error:
        return _unsettled(scope, error)


def _forcing(premises: _Premises, operator: Operator, scope: Scope) -> Evidence:
    premises.assert_on(replace(scope, max_sources=min(MAX_NODES, (scope.max_sources or 0) + 1)))
    if not premises.allow():
        return Evidence(None, scope, f"{_CLASH}, so they characterise no operator. {premises}")
    singles = [batch.take(np.array([i])) for batch in premises.batches(scope) for i in range(len(batch))]
    differs = {single: _differs(single, operator, premises.unknown) for single in singles}
    remaining = {single: literal for single, literal in differs.items() if literal is not None}
    free = {}
    while is_true := premises.model_with_any(remaining.values()):
        for single in [single for single, literal in remaining.items() if is_true(literal)]:
            free[single] = is_true
            del remaining[single]
    forced, not_forced = (tuple(x.network(0) for x in singles if x in some) for some in (remaining, free))
    undecided = len(singles) - len(forced) - len(not_forced)
    account = [
        f"The axioms force the rankings of {operator} on {len(forced):,} of the {counted(len(singles), 'network')} "
        f"with {scope}. That proves nothing about larger ones.",
        f"On {undecided:,}, the operator leaves a comparison undecided." * bool(undecided),
        f"On {len(free):,} they allow others, such as those below, unless larger networks rule them out." * bool(free),
        f"{premises} These have up to one more source, and include all that a change leads to.",
        "The operator was run under one naming." * (premises.unknown.is_symmetric and not operator.is_symmetric),
    ]
    first = next((single for single in singles if single in free), None)
    rankings = tuple(premises.unknown.answers(first, free[first])) if first else ()
    holds = False if free else None if undecided or not forced else True
    return Evidence(holds, scope, " ".join(filter(None, account)), rankings, forced, not_forced)


def _differs(single: Batch, operator: Operator, unknown: UnknownOperator) -> int | None:
    """The literal that the unknown operator ranks this one network otherwise. None if the known one is undecided."""
    network, at_most = single.network(0), unknown.at_most(single)
    if (ranking := operator.rank(network)).undecided:
        return None
    mismatches = []
    for kind in RANKED_KINDS:
        nodes = zip(np.flatnonzero(single.present(kind)), network.nodes_of_kind(kind), strict=True)
        for (i, x), (j, y) in product(list(nodes), repeat=2):
            mismatches.append(at_most[kind][i, j] ^ (ranking.order(kind).compare(x, y) is not Comparison.GREATER))
    return int(unknown.circuit.some(np.array(mismatches))[0])
