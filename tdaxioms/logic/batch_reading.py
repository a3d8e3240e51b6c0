"""Reading a formula on a whole batch, as arrays with an axis for each free variable."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Batch, Flags, Indices, Orders, identity
from tdaxioms.logic.formulas import (
    And,
    Atom,
    Compared,
    Count,
    Formula,
    Iff,
    Implies,
    NoMore,
    Not,
    Or,
    Predicate,
    Quantified,
    Related,
    Said,
    Variable,
)
from tdaxioms.logic.patterns import pattern_of
from tdaxioms.ranking import Comparison

T = TypeVar("T", bound=Formula | Count)
_CELLS_AT_ONCE = 2**21  # Larger arrays fall out of the processor's cache.
_MAX_CELLS = 2**26
_ALL_COMPARISONS = frozenset({Comparison.LESS, Comparison.EQUAL, Comparison.GREATER})


@dataclass(frozen=True, eq=False)
class Side:
    batch: Batch
    orders: Orders
    is_decided: bool = False
    """Whether every comparison is known to be certain, so that what may hold surely does."""

    def take(self, columns: Indices) -> Side:
        orders = {kind: order.take(columns) for kind, order in self.orders.items()}
        return Side(self.batch.take(columns), orders, self.is_decided)


class BatchReader:
    """Truth in a batch of cases, in the two senses that `ExactReader` describes.

    If `changed` is None, nothing about the changed network is known. `fixed` gives some variables one
    node per case, in place of an axis.
    """

    def __init__(
        self, first: Side, changed: Side | None = None, fixed: Mapping[Variable, Indices] | None = None
    ) -> None:
        self._first = first
        self._changed = changed
        self._fixed = fixed or {}
        self._known: dict[Hashable, NDArray[Any]] = {}

    def satisfying(
        self, formula: Formula, variables: Sequence[Variable], surely: bool, keep: Sequence[Variable] = ()
    ) -> Flags:
        """Whether some choice of the first network's nodes for `variables` satisfies the formula.

        The result has an axis for each variable in `keep`, and then the batch axis.
        """
        count = len(self._first.batch)
        widest = max(prod(self._width(v) for v in self._axes(free)) for free in formula.free_within)
        # Short rows waste time on loop overhead, but memory has the last word.
        step = max(_CELLS_AT_ONCE // widest, min(256, _MAX_CELLS // widest), 1)
        if count >= 2 * step:
            pieces = np.array_split(np.arange(count), count // step)
            return np.concatenate([self.take(c).satisfying(formula, variables, surely, keep) for c in pieces], -1)
        axes = [*keep, *(v for v in self._axes(formula.free.union(variables)) if v not in keep)]
        table = self._over(axes, formula, surely)
        for variable in reversed(axes):
            table = table & self._aligned(self._first.batch.present(variable.kind), [variable], axes)
            if variable not in keep:
                table, axes = table.any(axis=-2), axes[:-1]
        return np.broadcast_to(table, (*map(self._width, keep), count))

    def take(self, columns: Indices) -> BatchReader:
        changed = self._changed and self._changed.take(columns)
        return BatchReader(self._first.take(columns), changed, {v: at[columns] for v, at in self._fixed.items()})

    def _width(self, variable: Variable) -> int:
        return self._first.batch.width(variable.kind)

    def _axes(self, variables: frozenset[Variable]) -> list[Variable]:
        return sorted(variable for variable in variables if variable not in self._fixed)

    def _aligned(self, table: NDArray[Any], has: Sequence[Variable], axes: Sequence[Variable]) -> NDArray[Any]:
        """A view of `table`, whose axes stand for `has`, that broadcasts along `axes`."""
        ordered = table.transpose(*(has.index(v) for v in axes if v in has), len(has))
        return ordered[tuple(slice(None) if v in has else None for v in axes)]

    def _over(self, axes: Sequence[Variable], formula: Formula, surely: bool) -> Flags:
        surely = surely or all(self._is_known(*reading) for reading in formula.reads)
        return self._recalled(self._read, formula, axes, surely)

    def _recalled(
        self, read: Callable[[T, list[Variable], bool], NDArray[Any]], part: T, axes: Sequence[Variable], surely: bool
    ) -> NDArray[Any]:
        """Parts that differ only in the names of variables with axes are read once."""
        pattern = pattern_of(part)
        own = [v for v in pattern.variables if v not in self._fixed]
        key = pattern.text, surely, *(v if v in self._fixed else None for v in pattern.variables)
        if key not in self._known:
            self._known[key] = read(part, own, surely)
        return self._aligned(self._known[key], own, axes)

    def _is_known(self, is_changed: bool, asks_ranking: bool) -> bool:
        side = self._changed if is_changed else self._first
        return side is not None and (side.is_decided or not asks_ranking)

    def _read(self, formula: Formula, axes: list[Variable], surely: bool) -> Flags:
        match formula:
            case Related() | Compared():
                return self._atom(formula, axes, surely)
            case Not(body):
                return ~self._over(axes, body, not surely)
            case And((left, right)):
                return self._over(axes, left, surely) & self._over(axes, right, surely)
            case Or((left, right)):
                return self._over(axes, left, surely) | self._over(axes, right, surely)
            case Implies((left, right)):
                return self._over(axes, left, not surely) <= self._over(axes, right, surely)
            case Iff((left, right)):
                both = self._over(axes, left, surely) & self._over(axes, right, surely)
                return both | ~(self._over(axes, left, not surely) | self._over(axes, right, not surely))
            case Quantified(every, domain, body):
                inner = [domain.variable, *axes]
                member = self._over(inner, domain.condition, surely != every)
                passes = self._over(inner, body, surely)
                return np.asarray((member <= passes).all(axis=0) if every else (member & passes).any(axis=0))
            case NoMore(left, right):
                return np.asarray(self._count(left, axes, not surely) <= self._count(right, axes, surely))
            case Said(body):
                return self._over(axes, body, surely)
        raise TypeError(formula)

    def _count(self, count: Count, axes: list[Variable], surely: bool) -> NDArray[np.integer] | int:
        return count.times if count.members is None else self._recalled(self._counted, count, axes, surely)

    def _counted(self, count: Count, axes: list[Variable], surely: bool) -> NDArray[np.integer]:
        assert count.members is not None
        members = self._over([count.members.variable, *axes], count.members.condition, surely)
        number = members.view(np.uint8).sum(axis=0, dtype=np.uint8)
        return np.asarray(number if count.times == 1 else number * np.int32(count.times))

    def _atom(self, atom: Related | Compared, axes: list[Variable], surely: bool) -> Flags:
        side = self._first if atom.view is None else self._changed
        if side is None:
            return np.full((*map(self._width, axes), len(self._first.batch)), not surely)
        if isinstance(atom, Related):
            table = _relation(side.batch, atom)
        else:
            table = (
                _compared(side, atom, atom.allowed)
                if surely
                else ~_compared(side, atom, _ALL_COMPARISONS - atom.allowed)
            )
        has = list(atom.arguments)
        if len(has) > len(atom.free):
            table, has = np.einsum("iin->in", table), has[:1]
        for variable in atom.free.intersection(self._fixed):
            table = _at(np.moveaxis(table, has.index(variable), 0), self._fixed[variable])
            has.remove(variable)
        return self._aligned(table, has, axes)


def _at(table: Flags, nodes: Indices) -> Flags:
    """For each case, the entries at its node on the first axis. A masked pass over them all beats indexing."""
    chosen = np.arange(len(table), dtype=np.uint8)[:, None] == nodes.astype(np.uint8)
    return np.asarray((table & np.expand_dims(chosen, tuple(range(1, table.ndim - 1)))).any(axis=0))


def _compared(side: Side, atom: Atom, allowed: frozenset[Comparison]) -> Flags:
    order = side.orders[atom.arguments[0].kind]
    tables = {
        Comparison.LESS: order.below,
        Comparison.EQUAL: order.tied,
        Comparison.GREATER: order.below.swapaxes(0, 1),
    }
    return reduce(np.logical_or, (tables[comparison] for comparison in allowed))


def _relation(batch: Batch, atom: Related) -> Flags:
    first, last = atom.arguments[0].kind, atom.arguments[-1].kind
    match atom.predicate:
        case Predicate.PRESENT:
            return batch.present(first)
        case Predicate.CLAIMS:
            return batch.claims
        case Predicate.RIVALS:
            return batch.rivals
        case Predicate.SAME:
            return np.repeat(identity(batch.width(first)), len(batch), axis=2)
        case Predicate.CONNECTED:
            return np.asarray((batch.component[first][:, None] == batch.component[last]) & batch.present(last))
