"""Asking z3 whether statements contradict each other."""

from collections.abc import Sequence

import z3

from tdaxioms.theorems.first_order.background import DECLARATIONS, SMALL_NETWORK, VARY, laws_for
from tdaxioms.theorems.first_order.statements import Statement, sentence

_RESOURCES = 100_000


def refute(statements: Sequence[Statement], effort: int) -> tuple[Statement, ...] | None:
    """Some of the statements that are not all true of any operator, or None if no proof was found."""
    start = "" if any(statement.gives_network for statement in statements) else SMALL_NETWORK
    for steering in (start, start + VARY):
        if (core := _core(statements, steering, effort)) is not None:
            return core
    return None


def _core(statements: Sequence[Statement], steering: str, effort: int) -> tuple[Statement, ...] | None:
    sentences = {f"statement_{place}": sentence(statement) for place, statement in enumerate(statements)}
    definitions = dict.fromkeys(definition for each in sentences.values() for definition in each.definitions)
    guarded = (f"(declare-const {name} Bool) (assert (=> {name} {each.formula}))" for name, each in sentences.items())
    problem = "\n".join([*definitions, *guarded, steering])
    context = z3.Context()
    # The default solver runs tactics that have timers of their own.
    solver = z3.SimpleSolver(ctx=context)
    solver.set(rlimit=_RESOURCES * effort, auto_config=False, mbqi=False)
    solver.from_string(DECLARATIONS + laws_for(problem) + problem)
    if solver.check(*(z3.Bool(name, context) for name in sentences)) != z3.unsat:
        return None
    core = {guard.decl().name() for guard in solver.unsat_core()}
    return tuple(statement for name, statement in zip(sentences, statements, strict=True) if name in core)
