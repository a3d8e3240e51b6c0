"""Reading a formula on a batch whose rankings are unknown, which gives a circuit's literals in place of truth."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch, Indices, identity
from tdaxioms.logic.batch_reading import BatchReader, Side
from tdaxioms.logic.formulas import (
    And,
    Compared,
    Count,
    Formula,
    Iff,
    Implies,
    NoMore,
    Not,
    Or,
    Quantified,
    Said,
    Variable,
)
from tdaxioms.ranking import Comparison
from tdaxioms.theorems.bounded.circuit import FALSE, TRUE, Circuit, Literals
from tdaxioms.theorems.bounded.unknown import AtMost


class UnknownSide(NamedTuple):
    batch: Batch
    at_most: AtMost


class Grounder(BatchReader):
    """As for the other readers, a comparison with a node that its network lacks is undecided."""

    def __init__(
        self, circuit: Circuit, first: UnknownSide, changed: UnknownSide, fixed: Mapping[Variable, Indices]
    ) -> None:
        super().__init__(Side(first.batch, {}), Side(changed.batch, {}), fixed)
        self._circuit = circuit
        self._sides = first, changed
        self._has_same_nodes = all((first.batch.present(k) == changed.batch.present(k)).all() for k in RANKED_KINDS)
        self._grounded: dict[tuple[Formula, bool], Literals] = {}

    def literals(self, axes: Sequence[Variable], formula: Formula, surely: bool) -> Literals:
        """The formula's literal for each choice of nodes for `axes`, and each case. It may need broadcasting."""
        key, own = (formula, surely or self._has_same_nodes), self._axes(formula.free)
        if key not in self._grounded:
            self._grounded[key] = self._ground(formula, own, key[1])
        return self._aligned(self._grounded[key], own, axes)

    def _ground(self, formula: Formula, axes: list[Variable], surely: bool) -> Literals:
        if not any(asks_ranking for _, asks_ranking in formula.reads):
            return self._over(axes, formula, surely).astype(np.int64)
        circuit = self._circuit
        match formula:
            case Compared():
                return self._comparison(formula, axes, surely)
            case Not(body):
                return self.literals(axes, body, not surely) ^ 1
            case And((left, right)):
                return circuit.both(self.literals(axes, left, surely), self.literals(axes, right, surely))
            case Or((left, right)):
                return circuit.either(self.literals(axes, left, surely), self.literals(axes, right, surely))
            case Implies((left, right)):
                return self.literals(axes, ~left | right, surely)
            case Iff((left, right)):
                return self.literals(axes, (left & right) | (~left & ~right), surely)
            case Quantified(every, domain, body):
                inner = [domain.variable, *axes]
                if every:
                    return circuit.every(self.literals(inner, ~domain.condition | body, surely))
                return circuit.some(self.literals(inner, domain.condition & body, surely))
            case NoMore(left, right):
                return self._no_more(left, right, axes, surely)
            case Said(body):
                return self.literals(axes, body, surely)
        raise TypeError(formula)

    def _no_more(self, left: Count, right: Count, axes: list[Variable], surely: bool) -> Literals:
        """However many the left has, the right has enough to match."""
        lefts, rights = self._at_least(left, axes, not surely), self._at_least(right, axes, surely)
        beyond = len(rights) - 1
        enough = [
            next((theirs for theirs in range(beyond) if theirs * right.times >= ours * left.times), beyond)
            for ours in range(len(lefts))
        ]
        return self._circuit.every(self._circuit.either(lefts ^ 1, rights[enough]))

    def _at_least(self, count: Count, axes: list[Variable], surely: bool) -> Literals:
        if count.members is None:
            return self._circuit.at_least(np.full((1,) * (len(axes) + 2), TRUE))
        return self._circuit.at_least(self.literals([count.members.variable, *axes], count.members.condition, surely))

    def _comparison(self, atom: Compared, axes: list[Variable], surely: bool) -> Literals:
        side, kind = self._sides[atom.view is not None], atom.arguments[0].kind
        at_most, present = side.at_most[kind], side.batch.present(kind)
        # An atom that forbids a tie is the negation of one that allows it.
        is_negated = Comparison.EQUAL not in atom.allowed
        table = np.full_like(at_most, TRUE)
        for strict, otherwise in ((Comparison.GREATER, at_most), (Comparison.LESS, at_most.swapaxes(0, 1))):
            if (strict in atom.allowed) == is_negated:
                table = self._circuit.both(table, otherwise)
        is_decided = (present[:, None] & present) | identity(len(present))
        table = np.where(is_decided, table ^ is_negated, FALSE if surely else TRUE)
        x, y = (self._nodes(variable, axes) for variable in atom.arguments)
        return np.asarray(table[x, y, np.arange(len(side.batch))])

    def _nodes(self, variable: Variable, axes: list[Variable]) -> Indices:
        if variable in self._fixed:
            return self._fixed[variable]
        return self._aligned(np.arange(self._width(variable))[:, None], [variable], axes)
