"""What an axiom asks of an unknown operator on a batch of networks, instance by instance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, prod

import numpy as np

from tdaxioms.batch import Batch, Flags, Indices, unknown_orders
from tdaxioms.errors import TooLargeError
from tdaxioms.labels import Label, default_name
from tdaxioms.logic.axiom import Axiom, FormulaAxiom, KeyedAxiom, Witness
from tdaxioms.logic.batch_reading import BatchReader, Side
from tdaxioms.logic.changes import BatchCases, Change, Swap, WithClaim
from tdaxioms.logic.formulas import Clause, Members, Part, Variable
from tdaxioms.network import NODE_KINDS
from tdaxioms.restrictions import Restriction, allowed
from tdaxioms.theorems.bounded.circuit import TRUE, Literals
from tdaxioms.theorems.bounded.grounding import Grounder, UnknownSide
from tdaxioms.theorems.bounded.layouts import distinct_layouts
from tdaxioms.theorems.bounded.unknown import UnknownOperator
from tdaxioms_engine.arithmetic import Kind

_CELLS_AT_ONCE = 2**21
_MOST_CELLS = 2**24


@dataclass(frozen=True, eq=False)
class Constraints:
    """Instance i requires `literals[i]`. It is about case `cases[i]` of the batches, and the nodes `binding[v][i]`.

    An instance of a keyed axiom is about one network. Its `sides` are the two formulas that may not both hold
    among the instances that share its `keys` input.
    """

    axiom: Axiom
    clause: Clause
    batches: tuple[Batch, ...]
    literals: Literals
    cases: Indices
    binding: Mapping[Variable, Indices]
    renaming: Mapping[Kind, Indices] = field(default_factory=dict)
    keys: Literals | None = None
    sides: tuple[Literals, ...] = ()

    def by_shape(self) -> Iterator[tuple[tuple[int, ...], Indices]]:
        """The instances for each shape of first network: its number of sources, and then each object's facts."""
        batch = self.batches[0]
        values = np.sort(np.where(batch.objects, batch.about.sum(axis=1), -1), axis=0)
        shapes, places = np.unique(np.vstack([batch.sources.sum(axis=0), values]), axis=1, return_inverse=True)
        for place, shape in enumerate(shapes.T):
            yield tuple(shape[shape >= 0].tolist()), np.flatnonzero(places.ravel()[self.cases] == place)

    def witness(self, instance: int) -> Witness:
        case = int(self.cases[instance])
        names = {v.name: default_name(v.kind, int(self.binding[v][instance])) for v in self.clause.variables}
        renaming: dict[Label, Label] = {
            default_name(kind, old): default_name(kind, new)
            for kind, moved in self.renaming.items()
            for old, new in enumerate(moved[:, case].tolist())
            if old != new
        }
        return Witness(tuple(batch.network(case) for batch in self.batches), (names,), renaming)


def links_shapes(axiom: Axiom) -> bool:
    """Whether one instance can be about networks of two shapes."""
    return not isinstance(axiom, FormulaAxiom) or not isinstance(axiom.change, WithClaim | Swap | None)


def constraints(
    axiom: Axiom, batch: Batch, operator: UnknownOperator, where: Sequence[Restriction]
) -> Iterator[Constraints]:
    """The instances that start from these networks, and in which every network meets the restrictions."""
    for clause in axiom.clauses:
        if isinstance(axiom, KeyedAxiom):
            assert clause.key
            for columns in _chunks(axiom, clause, batch):
                yield _keyed(axiom, clause, clause.key, batch.take(columns), operator)
        elif isinstance(axiom, FormulaAxiom) and axiom.change:
            for cases in _cases(axiom.change, clause, batch, operator, where):
                for columns in _chunks(axiom, clause, cases.others):
                    some = cases.filter(np.isin(np.arange(len(cases.others)), columns))
                    pair = batch.take(some.columns), some.others
                    yield _plain(axiom, clause, pair[::-1] if axiom.change.starts_from_result else pair, operator, some)
        else:
            for columns in _chunks(axiom, clause, batch):
                yield _plain(axiom, clause, (batch.take(columns),), operator, BatchCases(columns, batch))


def _chunks(axiom: Axiom, clause: Clause, batch: Batch) -> list[Indices]:
    frees = [clause.variables, *(free for side in KeyedAxiom.sides(clause) for free in side.free_within)]
    widest = max(prod(batch.width(variable.kind) for variable in free) for free in frees)
    if widest > _MOST_CELLS:
        raise TooLargeError(f"{axiom.id} has too many variables to encode at these bounds. Lower them.")
    return np.array_split(np.arange(len(batch)), min(len(batch), ceil(len(batch) * widest / _CELLS_AT_ONCE)))


def _cases(
    change: Change, clause: Clause, batch: Batch, operator: UnknownOperator, where: Sequence[Restriction]
) -> Iterator[BatchCases]:
    wanted = np.ones(len(batch), bool)
    if not change.starts_from_result:
        reader = BatchReader(Side(batch, unknown_orders(batch)))
        wanted = reader.satisfying(clause.denial, clause.variables, surely=False, keep=change.variables)
    needs_every_split = change.starts_from_result and not operator.is_symmetric
    for cases in _every_split(change, batch) if needs_every_split else change.batch_cases(batch, wanted):
        if (is_allowed := allowed(where, cases.others)).any():
            yield cases.filter(is_allowed)


def _every_split(change: Change, batch: Batch) -> Iterator[BatchCases]:
    """The batch's own cases treat silent sources as interchangeable, which only symmetry allows."""
    parts = [(column, case.before) for column in range(len(batch)) for case in change.cases(batch.network(column))]
    if parts:
        columns = np.array([column for column, _ in parts])
        sources, facts, objects = (
            np.array([[default_name(k, i) in n.nodes_of_kind(k) for _, n in parts] for i in range(batch.width(k))])
            for k in NODE_KINDS
        )
        whole = batch.take(columns)
        yield BatchCases(columns, Batch(whole.claims & sources[:, None], whole.object_of, sources, facts, objects))


def _plain(
    axiom: Axiom, clause: Clause, batches: tuple[Batch, ...], operator: UnknownOperator, cases: BatchCases
) -> Constraints:
    sides = [UnknownSide(batch, operator.at_most(batch)) for batch in batches]
    first, changed = sides[0], sides[-1]
    if cases.renaming:  # Variables follow their nodes, so only the rankings can differ.
        at_most, each = dict(changed.at_most), np.arange(len(first.batch))
        for kind in at_most.keys() & cases.renaming.keys():
            at_most[kind] = at_most[kind][cases.renaming[kind][:, None], cases.renaming[kind], each]
        changed = UnknownSide(first.batch, at_most)
    axes = [variable for variable in clause.variables if variable not in cases.binding]
    table = Grounder(operator.circuit, first, changed, cases.binding).literals(axes, clause.formula, surely=False)
    table = np.where(_are_present(first.batch, axes), table, TRUE)
    literals, firsts = np.unique(table, return_index=True)
    *nodes, columns = np.unravel_index(firsts[literals != TRUE], table.shape)
    binding = dict(zip(axes, nodes, strict=True)) | {v: named[columns] for v, named in cases.binding.items()}
    return Constraints(axiom, clause, batches, literals[literals != TRUE], columns, binding, cases.renaming)


def _keyed(axiom: Axiom, clause: Clause, key: Part, batch: Batch, operator: UnknownOperator) -> Constraints:
    """A key's input is true if a network with that key has the first formula, and false if one has the second."""
    side, circuit, axes = UnknownSide(batch, operator.at_most(batch)), operator.circuit, list(clause.variables)
    grounder, present = Grounder(circuit, side, side, {}), _are_present(batch, axes)
    *nodes, columns = np.nonzero(present)

    def members(of: Members) -> Flags:
        table = grounder.literals([of.variable, *axes], of.condition, surely=True) == TRUE
        return np.broadcast_to(table, (batch.width(of.variable.kind), *present.shape))[:, present]

    sources, facts, whole = members(key.sources), members(key.facts), batch.take(columns)
    claims = whole.claims & sources[:, None] & facts & members(key.claimed)
    pieces = replace(whole, claims=claims, object_of=whole.object_of * facts, sources=sources, facts=facts)
    pieces = replace(pieces, objects=np.asarray(pieces.about.any(axis=1)))
    is_inside = np.ones(len(columns), bool)
    for variable, node in zip(axes, nodes, strict=True):
        is_inside &= pieces.present(variable.kind)[node, np.arange(len(columns))]
    *nodes, columns = (axis[is_inside] for axis in (*nodes, columns))

    layouts, places = distinct_layouts(pieces.filter(is_inside))
    kinds = [variable.kind for variable in axes]
    inputs = (
        operator.input_for_key(clause, layouts[place], tuple(zip(kinds, marked, strict=True)))
        for place, *marked in np.array([places, *nodes]).T.tolist()
    )
    keys = np.fromiter(inputs, np.int64)
    first, second = (
        np.broadcast_to(grounder.literals(axes, formula, surely=True), present.shape)[(*nodes, columns)]
        for formula in KeyedAxiom.sides(clause)
    )
    literals = circuit.both(circuit.either(first ^ 1, keys), circuit.either(second ^ 1, keys ^ 1))
    binding = dict(zip(axes, nodes, strict=True))
    return Constraints(axiom, clause, (batch,), literals, columns, binding, keys=keys, sides=(first, second))


def _are_present(batch: Batch, axes: Sequence[Variable]) -> Flags:
    table = np.ones(len(batch), bool)
    for variable in axes:
        table = table[..., None, :] & batch.present(variable.kind)
    return table
