"""Asking z3 whether statements contradict each other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import z3

from tdaxioms.theorems.first_order.background import DECLARATIONS, VARY, laws_for
from tdaxioms.theorems.first_order.small_networks import SMALL_NETWORKS
from tdaxioms.theorems.first_order.statements import sentence
from tdaxioms.theorems.statement import Statement

_RESOURCES = 200_000
_MOST_RESOURCES = 2**32 - 1  # z3 reads its limit as 32 bits.


@lru_cache(maxsize=16_384)
def refute(statements: tuple[Statement, ...], effort: int) -> tuple[Statement, ...] | None:
    """Some of the statements that are not all true of any operator, or None if no proof was found."""
    for group, steering in _attempts(statements):
        if (core := _core(group, steering, effort)) is not None:
            return core
    return None


def _attempts(statements: Sequence[Statement]) -> Iterator[tuple[Sequence[Statement], str]]:
    """Each applies the general statements to the networks that one statement gives, and then to their changes.

    The first statement is the one in question, so if it gives networks then no others are of use.
    """
    general = [statement for statement in statements if not statement.gives_network]
    givers = [statement for statement in statements if statement.gives_network]
    starts = [([giver, *general], "") for giver in givers] + [(general, small) for small in SMALL_NETWORKS]
    if statements and statements[0].gives_network:
        del starts[1:]
    yield from starts
    if any(statement.governs_changes for statement in general):
        yield from ((group, start + VARY) for group, start in starts)


def _core(statements: Sequence[Statement], steering: str, effort: int) -> tuple[Statement, ...] | None:
    sentences = {f"statement_{place}": sentence(statement) for place, statement in enumerate(statements)}
    definitions = dict.fromkeys(definition for each in sentences.values() for definition in each.definitions)
    guarded = (f"(declare-const {name} Bool) (assert (=> {name} {each.formula}))" for name, each in sentences.items())
    problem = "\n".join([*definitions, *guarded, steering])
    context = z3.Context()
    # The default solver runs tactics that have timers of their own.
    solver = z3.SimpleSolver(ctx=context)
    # Left to catch an interrupt, z3 would answer `unknown`, and the command would go on.
    solver.set(rlimit=min(_RESOURCES * effort, _MOST_RESOURCES), auto_config=False, mbqi=False, ctrl_c=False)
    solver.from_string(DECLARATIONS + laws_for(problem) + problem)
    if solver.check(*(z3.Bool(name, context) for name in sentences)) != z3.unsat:
        return None
    core = {guard.decl().name() for guard in solver.unsat_core()}
    return tuple(statement for name, statement in zip(sentences, statements, strict=True) if name in core)
