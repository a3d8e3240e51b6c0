"""Reading a formula on float scores, as a margin: positive where it holds, and the nearer 0 the closer the call.

A comparison's margin is the relative gap between two scores, so at most 1 in size. `and` takes the least
margin and `or` the greatest. A tie is no close call, or a node and its twin would always be the closest.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch, BatchOrder, Flags, Indices
from tdaxioms.logic.batch_reading import BatchReader, Side
from tdaxioms.logic.formulas import (
    And,
    Compared,
    Formula,
    Iff,
    Implies,
    Members,
    NoMore,
    Not,
    Or,
    Precedence,
    Quantified,
    Said,
    Variable,
    View,
)
from tdaxioms.ranking import Comparison
from tdaxioms_engine.arithmetic import Kind

Margins: TypeAlias = NDArray[np.float32]
FloatScores: TypeAlias = Mapping[Kind, NDArray[np.float64]]

_TIE = np.float32(1)
_STRUCTURE = np.float32(2)  # A count that is off by more than one lies further out still.
_UNMOVED = 1e-6  # A gap that the change leaves alone is no close call either.
_AT_MOST = frozenset({Comparison.LESS, Comparison.EQUAL})


@dataclass(frozen=True, eq=False)
class Scored:
    """A batch with finite scores, by node and network, which are taken at face value."""

    batch: Batch
    scores: FloatScores

    @cached_property
    def side(self) -> Side:
        return Side(self.batch, {kind: BatchOrder.of_levels(s) for kind, s in self.scores.items()}, is_decided=True)

    def take(self, columns: Indices) -> Scored:
        return Scored(self.batch.take(columns), {kind: s.take(columns, axis=-1) for kind, s in self.scores.items()})


class MarginReader(BatchReader):
    """Margins in a batch of cases. What does not depend on scores is left to the reading in booleans.

    With `contrast`, a gap counts as its share of the two gaps that its nodes have, in the first network and in
    the changed one. It is then small only if the change does much to close it, and not when the nodes are so
    alike, or the change so slight, that nothing can reverse them.
    """

    def __init__(
        self,
        first: Scored,
        changed: Scored | None = None,
        fixed: Mapping[Variable, Indices] | None = None,
        *,
        contrast: bool = False,
    ) -> None:
        super().__init__(first.side, changed.side if changed else None, fixed)
        self._scores = first.scores, (changed or first).scores
        self._contrast = contrast
        self._margins: dict[Formula, Margins] = {}

    def margins(self, formula: Formula, variables: Sequence[Variable], keep: Sequence[Variable] = ()) -> Margins:
        """The greatest margin over the first network's nodes for `variables`, with the axes of `satisfying`."""
        axes = [*keep, *(v for v in self._axes(formula.free.union(variables)) if v not in keep)]
        table = self._margin_over(axes, formula)
        for variable in reversed(axes):
            present = self._aligned(self._first.batch.present(variable.kind), [variable], axes)
            table = np.minimum(table, _signed(present, np.float32(np.inf)))
            if variable not in keep:
                table, axes = table.max(axis=-2), axes[:-1]
        return table

    def _margin_over(self, axes: Sequence[Variable], formula: Formula) -> Margins:
        own = self._axes(formula.free)
        if formula not in self._margins:
            self._margins[formula] = self._margin(formula, own)
        return self._aligned(self._margins[formula], own, axes)

    def _margin(self, formula: Formula, axes: list[Variable]) -> Margins:
        match formula:
            case Compared():
                return _compared(self._atom_gap(formula, axes), formula.allowed)
            case Not(body):
                return -self._margin_over(axes, body)
            case And((left, right)):
                return np.minimum(self._margin_over(axes, left), self._margin_over(axes, right))
            case Or((left, right)):
                return np.maximum(self._margin_over(axes, left), self._margin_over(axes, right))
            case Implies((left, right)):
                return np.maximum(-self._margin_over(axes, left), self._margin_over(axes, right))
            case Iff((left, right)):
                one, another = self._margin_over(axes, left), self._margin_over(axes, right)
                return np.maximum(np.minimum(one, another), -np.maximum(one, another))
            case Quantified(every, domain, body) if asks_ranking(formula):
                inner = [domain.variable, *axes]
                member, passes = self._margin_over(inner, domain.condition), self._margin_over(inner, body)
                if every:
                    return np.asarray(np.maximum(-member, passes).min(axis=0))
                return np.asarray(np.minimum(member, passes).max(axis=0))
            case NoMore(left, right):
                least, most = (np.asarray(self._count(count, axes, True), np.int64) for count in (left, right))
                return _counted(most - least)
            case Precedence():
                return self._precedence(formula, axes)
            case Said(body):
                return self._margin_over(axes, body)
        return _signed(self._over(axes, formula, True), _STRUCTURE)

    def _atom_gap(self, atom: Compared, axes: list[Variable]) -> Margins:
        def gap(is_changed: bool) -> Margins:
            return _gap(*(self._score_over(axes, is_changed, variable) for variable in atom.arguments))

        own = gap(atom.view is not None)
        if not self._contrast:
            return own
        other = gap(atom.view is None)
        return _relative(own, own, other * (np.abs(own - other) > _UNMOVED))

    def _score_over(self, axes: list[Variable], is_changed: bool, variable: Variable) -> NDArray[np.float64]:
        scores = self._scores[is_changed][variable.kind]
        if variable in self._fixed:
            return self._aligned(scores[self._fixed[variable], np.arange(scores.shape[-1])], [], axes)
        return self._aligned(scores, [variable], axes)

    def _precedence(self, formula: Precedence, axes: list[Variable]) -> Margins:
        (lower, fewer), (upper, more) = (
            self._sorted(members, formula.phrase.view, axes) for members in (formula.lower, formula.upper)
        )
        margin = _counted(-np.abs(fewer - more))
        for place in range(min(fewer.max(), more.max())):
            paired = _compared(_gap(lower[place], upper[place]), _AT_MOST)
            margin = np.minimum(margin, np.maximum(paired, _signed(fewer <= place, _STRUCTURE)))
        return margin

    def _sorted(self, members: Members, view: View, axes: list[Variable]) -> tuple[NDArray[np.float64], Indices]:
        """The members' scores, lowest first and then zeros, and how many members there are."""
        inner = [members.variable, *axes]
        is_member = self._over(inner, members.condition, True)
        scores = np.sort(
            np.where(is_member, self._score_over(inner, view is not None, members.variable), np.inf), axis=0
        )
        return np.where(scores < np.inf, scores, 0), is_member.sum(axis=0)


def asks_ranking(formula: Formula) -> bool:
    return any(asks for _, asks in formula.reads)


def _signed(holds: Flags, size: np.float32) -> Margins:
    return np.asarray((holds.astype(np.float32) - np.float32(0.5)) * (2 * size))


def _counted(spare: NDArray[Any]) -> Margins:
    """The margin of `spare >= 0`."""
    return np.asarray(_signed(spare >= 0, _STRUCTURE) + (spare + (spare < 0)).astype(np.float32))


def _gap(x: NDArray[np.float64], y: NDArray[np.float64]) -> Margins:
    """How far y is above x, for their size."""
    return _relative(y - x, x, y)


def _relative(value: NDArray[Any], one: NDArray[Any], another: NDArray[Any]) -> Margins:
    return np.asarray(value / (np.abs(one) + np.finfo(value.dtype).tiny + np.abs(another)), np.float32)


def _compared(rise: Margins, allowed: frozenset[Comparison]) -> Margins:
    if_less, if_equal, if_greater = (
        np.float32(1 if comparison in allowed else -1)
        for comparison in (Comparison.LESS, Comparison.EQUAL, Comparison.GREATER)
    )
    untied = if_less * (np.abs(rise) if if_less == if_greater else rise)
    return np.asarray(untied + (rise == 0) * (if_equal * _TIE))
