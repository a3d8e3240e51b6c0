"""The uses of axioms that an impossibility proof is made of. Each is checked, and read, by the exact reader."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, NoReturn, TypeAlias

from tdaxioms.errors import InputError
from tdaxioms.labels import Label
from tdaxioms.logic.axiom import Axiom, FormulaAxiom, KeyedAxiom, Witness
from tdaxioms.logic.changes import Binding, Case
from tdaxioms.logic.exact_reading import ExactReader
from tdaxioms.logic.formulas import Clause, Compared, Formula, Precedence
from tdaxioms.network import Network
from tdaxioms.ranking import Comparison

Comparisons: TypeAlias = frozenset[Comparison]


class Pair(NamedTuple):
    """Two sources, or two facts, of a network."""

    network: Network
    x: Label
    y: Label


Possible: TypeAlias = Callable[[Pair], Comparisons]
"""How the unknown operator may still compare x with y."""


@dataclass(frozen=True, eq=False)
class Renaming:
    """A use of symmetry. `names` gives the new names, and leaves out those that stay."""

    networks: tuple[Network, Network]
    names: Mapping[Label, Label]

    def __post_init__(self) -> None:
        if self.networks[0].renamed(self.names) != self.networks[1]:
            raise InputError("a renaming does not turn its first network into its second.")


@dataclass(frozen=True, eq=False)
class Instance:
    """One clause of an axiom, for particular networks and nodes."""

    axiom: Axiom
    witness: Witness
    clause: Clause
    binding: Binding

    @classmethod
    def of(cls, axiom: Axiom, witness: Witness) -> Instance:
        """Raises InputError unless the axiom does speak of these networks and nodes."""
        for clause, binding in axiom.readings(witness.bindings[0], witness.networks[0]):
            if (instance := cls(axiom, witness, clause, binding))._is_genuine():
                return instance
        raise InputError(f"a step's networks and nodes are not an instance of {axiom.id}.")

    @property
    def networks(self) -> tuple[Network, ...]:
        return self.witness.networks

    def is_violated(self, possible: Possible, surely: bool = True) -> bool:
        if isinstance(self.axiom, FormulaAxiom):
            reader = _PartialReader(possible, self.axiom.case(self.witness, self.binding))
            return not reader.holds(self.clause.formula, self.binding, not surely)
        one, another = (_PartialReader(possible, network) for network in self.networks)
        first, second = KeyedAxiom.sides(self.clause)
        return any(
            this.holds(first, self.binding, surely) and that.holds(second, self.binding, surely)
            for this, that in ((one, another), (another, one))
        )

    def _is_genuine(self) -> bool:
        axiom, count, renames = self.axiom, len(self.networks), bool(self.witness.renaming)
        if isinstance(axiom, FormulaAxiom):
            if axiom.change is None:
                return count == 1 and not renames
            return count == 2 and axiom.change.is_case(axiom.case(self.witness, self.binding))
        if not isinstance(axiom, KeyedAxiom) or count != 2 or renames:
            return False
        one, another = (axiom.piece(self.clause, ExactReader(no_ranking, n), self.binding) for n in self.networks)
        return one is not None and one == another


Step: TypeAlias = Instance | Renaming


class _PartialReader(ExactReader):
    """The exact reader, for an operator of which only some things are known."""

    def __init__(self, possible: Possible, case: Case | Network) -> None:
        super().__init__(no_ranking, case)
        self._possible = possible

    def holds(self, formula: Formula, binding: Binding, surely: bool = True) -> bool:
        if isinstance(formula, Precedence):
            return self.holds(formula.body, binding, surely)
        if isinstance(formula, Compared):
            side, (x, y) = self._resolve(formula, binding)
            if x != y and {x, y} <= side.network.nodes_of_kind(formula.arguments[0].kind):
                possible = self._possible(Pair(side.network, x, y))
                return possible <= formula.allowed if surely else not possible.isdisjoint(formula.allowed)
        return super().holds(formula, binding, surely)


def no_ranking(network: Network) -> NoReturn:
    raise AssertionError("The operator is unknown.")
