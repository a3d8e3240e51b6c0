"""A circuit's requirements as clauses, in DIMACS or SMT-LIB."""

from collections.abc import Iterable, Iterator

from tdaxioms.theorems.bounded.circuit import FALSE, TRUE, Circuit, UnknownOrder


class Clauses:
    """Only the gates and orders that a requirement reaches get clauses, and a gate only in the direction used."""

    def __init__(self, circuit: Circuit) -> None:
        self.variables: dict[int, int] = {0: 1}
        """The DIMACS number of each node in use."""
        self._circuit = circuit
        self._lines = ["-1 0"]
        self._defined: set[int | UnknownOrder] = set()

    def require(self, literals: Iterable[int], guard: int = TRUE) -> None:
        """Make the guard imply each literal."""
        waiting = [(guard, literal) for literal in literals]
        while waiting:
            premise, literal = waiting.pop()
            for conjunct in self._conjuncts(literal):
                disjuncts = [part ^ 1 for part in self._conjuncts(conjunct ^ 1)]
                self._add(disjuncts if premise == TRUE else [premise ^ 1, *disjuncts])
                for part in disjuncts:
                    node = self._circuit.nodes[part >> 1]
                    if isinstance(node, UnknownOrder):
                        self._define_order(node)
                    elif node and part not in self._defined:
                        self._defined.add(part)
                        waiting.append((part, part))

    def number(self, literal: int) -> int:
        variable = self.variables.setdefault(literal >> 1, len(self.variables) + 1)
        return -variable if literal & 1 else variable

    def take_dimacs(self) -> str:
        """The clauses added since the last call."""
        lines, self._lines = self._lines, []
        return "\n".join([f"p cnf {len(self.variables)} {len(lines)}", *lines, ""])

    def take_smtlib(self) -> str:
        def term(number: str) -> str:
            return f"(not v{number[1:]})" if number.startswith("-") else f"v{number}"

        clauses = (" ".join(map(term, line.split()[:-1])) for line in self.take_dimacs().splitlines()[1:])
        declarations = (f"(declare-const v{variable} Bool)" for variable in self.variables.values())
        assertions = (f"(assert (or false {clause}))" for clause in clauses)
        return "\n".join(["(set-logic QF_UF)", *declarations, *assertions, "(check-sat)", ""])

    def _conjuncts(self, literal: int) -> Iterator[int]:
        waiting, seen = [literal], {literal}
        while waiting:
            part = waiting.pop()
            if part & 1 or (operands := self._circuit.operands(part)) is None:
                yield part
                continue
            for operand in operands:
                if operand not in seen:
                    seen.add(operand)
                    waiting.append(operand)

    def _define_order(self, order: UnknownOrder) -> None:
        if order not in self._defined:
            self._defined.add(order)
            for law in order.laws():
                self._add(law)

    def _add(self, clause: list[int]) -> None:
        self._lines.append(" ".join([*map(str, map(self.number, clause or [FALSE])), "0"]))
