"""What a chain climbs, for each form of axiom: a margin that is positive on a witness."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

import numpy as np

from tdaxioms.batch import Batch, Flags
from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, FormulaAxiom, KeyedAxiom
from tdaxioms.logic.batch_reading import BatchReader
from tdaxioms.logic.changes import BatchCases, Change
from tdaxioms.logic.exact_reading import Tick
from tdaxioms.logic.formulas import And, Clause, Formula, Implies, Not
from tdaxioms.logic.margin_reading import MarginReader, Margins, Scored
from tdaxioms.operators.base import Operator
from tdaxioms.restrictions import Restriction, allowed
from tdaxioms.screen.intervals import Floats
from tdaxioms.search.guided.cases import favourite, one_case_each
from tdaxioms.search.guided.scoring import scored
from tdaxioms_engine.arithmetic import Kind

A = TypeVar("A", bound=Axiom)


@dataclass(frozen=True)
class Landscape(ABC, Generic[A]):
    operator: Operator
    axiom: A
    where: tuple[Restriction, ...]
    tick: Tick

    networks_per_chain: ClassVar[int] = 1

    def heights(self, batches: Sequence[Batch], tastes: Floats) -> Margins:
        """Chain i has network i of each batch. Its margin is -inf if they are out of scope, or make no case."""
        heights = np.full(len(tastes), -np.inf, np.float32)
        is_valid = np.all([batch.claims.any(axis=(0, 1)) & allowed(self.where, batch) for batch in batches], axis=0)
        if is_valid.any():
            sides, in_range = zip(*(scored(self.operator, b.filter(is_valid), self.tick) for b in batches), strict=True)
            heights[is_valid] = np.where(np.all(in_range, axis=0), self._margins(sides, tastes[is_valid]), -np.inf)
        return heights

    @abstractmethod
    def _margins(self, sides: Sequence[Scored], tastes: Floats) -> Margins: ...


class _Denial(Landscape[FormulaAxiom]):
    def _margins(self, sides: Sequence[Scored], tastes: Floats) -> Margins:
        [searched], change = sides, self.axiom.change
        if change is None:
            return self._denied(MarginReader(searched))
        margins = np.full(len(tastes), -np.inf, np.float32)
        wanted = favourite(searched.batch, change.variables, tastes, self._could_fail(searched, change))
        for chosen in one_case_each(change, searched.batch, wanted, tastes):
            self.tick()
            if len((cases := chosen.filter(allowed(self.where, chosen.others))).columns):
                margins[cases.columns] = self._of_cases(searched.take(cases.columns), change, cases)
        return margins

    def _could_fail(self, searched: Scored, change: Change) -> Flags | bool:
        """Where each condition for a violation can be met. All at once would take an axis for every variable."""
        if not change.variables:
            return True
        reader = BatchReader(searched.side)
        tables = [
            [reader.satisfying(part, (), False, keep=change.variables) for part in _conjuncts(clause.denial)]
            for clause in self.axiom.clauses
        ]
        return np.asarray(np.any([np.all(parts, axis=0) for parts in tables], axis=0))

    def _of_cases(self, searched: Scored, change: Change, cases: BatchCases) -> Margins:
        other, in_range = scored(self.operator, cases.others, self.tick)
        if cases.renaming:
            followed = {
                kind: np.take_along_axis(scores, cases.renaming[kind], axis=0) if kind in cases.renaming else scores
                for kind, scores in other.scores.items()
            }
            other = Scored(searched.batch, followed)
        first, changed = (other, searched) if change.starts_from_result else (searched, other)
        reader = MarginReader(first, changed, cases.binding, contrast=True)
        return np.where(in_range, self._denied(reader), -np.inf)

    def _denied(self, reader: MarginReader) -> Margins:
        return np.asarray(np.max([reader.margins(c.denial, c.variables) for c in self.axiom.clauses], axis=0))


def _conjuncts(formula: Formula) -> list[Formula]:
    match formula:
        case And((left, right)):
            return _conjuncts(left) + _conjuncts(right)
        case Not(Implies((premise, conclusion))):
            return _conjuncts(premise) + _conjuncts(~conclusion)
    return [formula]


class _Clash(Landscape[KeyedAxiom]):
    networks_per_chain: ClassVar[int] = 2

    def _margins(self, sides: Sequence[Scored], tastes: Floats) -> Margins:
        readers = [MarginReader(one, another, contrast=True) for one, another in (sides, sides[::-1])]
        margins = np.full(len(tastes), -np.inf, np.float32)
        for clause in self.axiom.clauses:
            (first, second), (other_first, other_second) = (
                [reader.margins(formula, clause.variables, clause.variables) for formula in KeyedAxiom.sides(clause)]
                for reader in readers
            )
            clash = np.maximum(np.minimum(first, other_second), np.minimum(second, other_first))
            shared = np.where(_share_key(clause, readers, *(side.batch for side in sides)), clash, -np.inf)
            margins = np.maximum(margins, shared.reshape(-1, len(tastes)).max(axis=0))
        return margins


def _share_key(clause: Clause, readers: Sequence[BatchReader], one: Batch, another: Batch) -> Flags:
    """For each choice of the variables, whether they lie in a key that both networks have, name for name."""
    assert clause.key is not None
    variables = clause.variables
    (sources, facts, claimed), (their_sources, their_facts, their_claimed) = (
        [
            reader.satisfying(members.condition, variables, True, keep=[members.variable, *variables])
            for members in (clause.key.sources, clause.key.facts, clause.key.claimed)
        ]
        for reader in readers
    )
    across = (..., *(None for _ in variables), slice(None))
    differs = (sources != their_sources).any(axis=0)
    differs |= ((facts != their_facts) | (facts & (one.object_of != another.object_of)[across])).any(axis=0)
    for source, is_inside in enumerate(sources):
        unequal = (one.claims[source][across] & claimed) != (another.claims[source][across] & their_claimed)
        differs |= is_inside & (unequal & facts).any(axis=0)
    for axis, variable in enumerate(variables):
        inside = sources if variable.kind is Kind.SOURCE else facts
        differs |= ~np.moveaxis(inside.diagonal(axis1=0, axis2=axis + 1), -1, axis)
    return np.asarray(~differs)


class _Example(Landscape[ExistentialAxiom]):
    """A witness needs a network for every choice of the variables, so each chain takes on one choice."""

    def _margins(self, sides: Sequence[Scored], tastes: Floats) -> Margins:
        [side], [clause] = sides, self.axiom.clauses
        table = MarginReader(side).margins(clause.formula, clause.variables, clause.variables)
        chosen = np.where(favourite(side.batch, clause.variables, tastes), table, -np.inf)
        return np.asarray(chosen.reshape(-1, len(tastes)).max(axis=0))


def landscape_for(
    operator: Operator, axiom: Axiom, where: tuple[Restriction, ...], tick: Tick
) -> Landscape[FormulaAxiom] | Landscape[KeyedAxiom] | Landscape[ExistentialAxiom]:
    if isinstance(axiom, FormulaAxiom):
        return _Denial(operator, axiom, where, tick)
    if isinstance(axiom, KeyedAxiom):
        return _Clash(operator, axiom, where, tick)
    assert isinstance(axiom, ExistentialAxiom)
    return _Example(operator, axiom, where, tick)
