"""Asking z3 whether guarded requirements can be met together."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from time import monotonic

import z3

from tdaxioms.search.clock import Clock, OutOfTimeError
from tdaxioms.theorems.bounded.circuit import FALSE, Circuit
from tdaxioms.theorems.bounded.clauses import Clauses

_NO_TIMEOUT = 2**32 - 1


class Solver:
    def __init__(self, circuit: Circuit, clock: Clock, context: z3.Context | None = None) -> None:
        self._circuit = circuit
        self._clock = clock
        self._clauses = clauses = Clauses(circuit)
        self._has_news = True
        # Outside z3's global context, its answers do not depend on what else the process has solved.
        context = context or z3.Context()
        self._z3 = z3.SolverFor("QF_FD", ctx=context)
        # These problems are large and have few conflicts, so restarts and simplification only cost time.
        self._z3.set("restart", "geometric", "restart.initial", 100_000, "simplify.delay", 10**9, "burst_search", 0)
        # z3 names the variables of DIMACS text by their numbers.
        self._term = cache(lambda guard: z3.Bool(clauses.number(guard), context))

    def guarded(self, literals: Iterable[int]) -> int:
        """A new guard, under which all the literals hold."""
        self._clock.tick()
        guard = self._circuit.new_input()
        self._clauses.require(literals, guard)
        self._has_news = True
        return guard

    def conflict(self, guards: Sequence[int]) -> list[int] | None:
        """Some of the guards that cannot hold together, or None if all can."""
        self._clock.tick()
        terms = [self._term(guard) for guard in guards]
        if self._has_news:
            self._z3.from_string(self._clauses.take_dimacs())
            self._has_news = False
        self._z3.set(timeout=int(min(_NO_TIMEOUT, max(1, 1000 * (self._clock.deadline - monotonic())))))
        answer = self._z3.check(*terms)
        if answer == z3.unknown:
            # z3 catches Ctrl-C itself, and then only gives up.
            raise OutOfTimeError if monotonic() > self._clock.deadline - 0.1 else KeyboardInterrupt
        if answer == z3.sat:
            return None
        core = {term.get_id() for term in self._z3.unsat_core()}
        return [guard for guard, term in zip(guards, terms, strict=True) if term.get_id() in core]

    def minimal_conflict(self, guards: Sequence[int]) -> list[int]:
        """Of guards that conflict, some that do so with none to spare. Later ones are dropped first."""
        untried, needed = list(guards), list[int]()
        while untried:
            last = untried.pop()
            if (core := self.conflict([*untried, *needed])) is None:
                needed.insert(0, last)
            else:
                untried = [guard for guard in core if guard not in needed]
        return needed

    def model(self) -> Callable[[int], bool]:
        """The truth of each literal, after a check that found no conflict. An order never mentioned is flat."""
        # Reading the model's text is far quicker than a call for each variable.
        false = set(map(int, re.findall(r"k!(\d+) \(\) Bool\s+false", self._z3.model().sexpr())))

        @cache
        def is_true(literal: int) -> bool:
            if literal & 1:
                return not is_true(literal ^ 1)
            if operands := self._circuit.operands(literal):
                return all(map(is_true, operands))
            return literal != FALSE and self._clauses.variables.get(literal >> 1) not in false

        return is_true
