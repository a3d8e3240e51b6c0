"""Axioms in their three logical forms, and the witnesses that settle them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, islice, product
from typing import Any, Protocol

import networkx as nx

from tdaxioms.labels import Label
from tdaxioms.logic.changes import Binding, Case, Change
from tdaxioms.logic.exact_reading import ExactReader, Rank, Tick
from tdaxioms.logic.formulas import Clause, Formula, Part
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.ranking import Ranking

_MOST_NAMINGS = 2100  # Enough for every swap of 64 sources.


class Ranker(Protocol):
    def rank(self, network: Network) -> Ranking: ...


@dataclass(frozen=True)
class Witness:
    """Networks, the unchanged one first, and the nodes that an axiom's variables stand for in them.

    A counterexample has one binding, whose variables are also attributes: `witness.f`. The witness of an
    existential axiom has one for each network.
    """

    networks: tuple[Network, ...]
    bindings: tuple[Mapping[str, Label], ...]
    renaming: Mapping[Label, Label] = field(default_factory=dict)

    def __getattr__(self, name: str) -> Any:
        for binding in vars(self).get("bindings", ())[:1]:
            if name in binding:
                return binding[name]
        raise AttributeError(f"The witness has no variable {name!r}.")


@dataclass(frozen=True, eq=False)
class Axiom(ABC):
    """A property of operators. `@axiom` makes one from a function."""

    id: str
    statement: str
    cites: str
    clauses: tuple[Clause, ...] = field(repr=False)
    details: str = field(default="", repr=False, kw_only=True)
    """The rest of the docstring, after the statement."""

    @abstractmethod
    def confirms(self, rank: Rank, witness: Witness) -> bool:
        """Whether the witness refutes this axiom or, if the axiom is existential, establishes it."""

    def readings(self, names: Mapping[str, Label], network: Network) -> Iterator[tuple[Clause, Binding]]:
        """The clauses that `names` binds to nodes of `network`."""
        for clause in self.clauses:
            if set(names) == {v.name for v in clause.variables} and all(
                names[v.name] in network.nodes_of_kind(v.kind) for v in clause.variables
            ):
                yield clause, {variable: names[variable.name] for variable in clause.variables}


def by_name(binding: Binding) -> dict[str, Label]:
    return {variable.name: node for variable, node in binding.items()}


def _remembering(rank: Rank) -> Rank:
    return lru_cache(maxsize=8)(rank)


class UniversalAxiom(Axiom):
    """An axiom that one counterexample refutes."""

    def violations(self, operator: Ranker, *networks: Network) -> list[Witness]:
        """Every certain violation in the networks. Undecided comparisons never make one."""
        return list(self.counterexamples(operator.rank, networks))

    def counterexamples(self, rank: Rank, networks: Sequence[Network], tick: Tick = lambda: None) -> Iterator[Witness]:
        """The certain violations, as they are found."""
        return (witness for witness, is_certain in self.suspects(rank, networks, tick) if is_certain)

    @abstractmethod
    def suspects(self, rank: Rank, networks: Sequence[Network], tick: Tick) -> Iterator[tuple[Witness, bool]]:
        """Each instance that may be violated, and whether it surely is."""

    @abstractmethod
    def searched(self, witness: Witness) -> tuple[Network, ...]:
        """The networks from which a search finds the witness."""

    def size(self, witness: Witness) -> int:
        """The nodes and claims of the largest network that a search must reach to find the witness."""
        return max(network.total_size for network in self.searched(witness))


@dataclass(frozen=True, eq=False)
class FormulaAxiom(UniversalAxiom):
    """A formula about one network, or about a network and a change to it."""

    change: Change | None = None

    def suspects(self, rank: Rank, networks: Sequence[Network], tick: Tick) -> Iterator[tuple[Witness, bool]]:
        rank = _remembering(rank)
        for network in networks:
            for case in self.change.cases(network) if self.change else [Case(network, network)]:
                yield from self.suspects_in(rank, case, tick)

    def suspects_in(self, rank: Rank, case: Case, tick: Tick) -> Iterator[tuple[Witness, bool]]:
        reader, shown = ExactReader(rank, case, tick), (case.before, case.after) if self.change else (case.before,)
        for clause in self.clauses:
            for binding in reader.bindings(clause.variables):
                tick()
                if not reader.holds(clause.formula, binding):
                    is_certain = not reader.holds(clause.formula, binding, surely=False)
                    yield Witness(shown, (by_name(binding),), case.renaming), is_certain

    def searched(self, witness: Witness) -> tuple[Network, ...]:
        return (witness.networks[-1 if self.change and self.change.starts_from_result else 0],)

    def case(self, witness: Witness, binding: Binding) -> Case:
        named = {variable: binding[variable] for variable in self.change.variables} if self.change else {}
        return Case(witness.networks[0], witness.networks[-1], named, witness.renaming)

    def confirms(self, rank: Rank, witness: Witness) -> bool:
        if (len(witness.networks), len(witness.bindings)) != (2 if self.change else 1, 1):
            return False
        for clause, binding in self.readings(witness.bindings[0], witness.networks[0]):
            case = self.case(witness, binding)
            is_case = self.change.is_case(case) if self.change else not case.renaming
            if is_case and not ExactReader(rank, case).holds(clause.formula, binding, surely=False):
                return True
        return False


@dataclass(frozen=True)
class Piece:
    """A key as it is in one network. It need not have a claim."""

    sources: frozenset[Label]
    fact_objects: frozenset[tuple[Label, Label]]
    claims: frozenset[tuple[Label, Label]]

    @classmethod
    def of(cls, key: Part, reader: ExactReader, binding: Binding) -> Piece | None:
        """None if a variable lies outside the key."""
        network = reader.case.before
        sources, facts, claimed = (set(reader.members(s, binding)) for s in (key.sources, key.facts, key.claimed))
        if not set(binding.values()) <= sources | facts:
            return None
        return cls(
            frozenset(sources),
            frozenset((fact, network.object_of(fact)) for fact in facts),
            frozenset(
                (source, fact) for source, fact in network.claims if source in sources and fact in facts & claimed
            ),
        )

    def graph(self, network: Network, nodes: Mapping[str, Label]) -> nx.DiGraph:
        """The piece of `network`. A node's `role` is its kind, and the variables that stand for it."""
        kept, edges = self.sources.union(*self.fact_objects), self.claims | self.fact_objects
        graph = nx.DiGraph()
        for node, kind in network.nodes(data="kind"):
            if node in kept:
                graph.add_node(node, role=(kind, *(name for name in nodes if nodes[name] == node)))
        graph.add_edges_from(edge for edge in network.edges if edge in edges)
        return graph


class KeyedAxiom(UniversalAxiom):
    """Same key, same comparison: an axiom about any two networks that share a part."""

    def suspects(self, rank: Rank, networks: Sequence[Network], tick: Tick) -> Iterator[tuple[Witness, bool]]:
        for clause, binding, one, another in self.meetings(_remembering(rank), networks, tick):
            if self._clash(clause, binding, one, another, surely=False):
                witness = Witness((one.case.before, another.case.before), (by_name(binding),))
                yield witness, self._clash(clause, binding, one, another, surely=True)

    def meetings(
        self, rank: Rank, networks: Sequence[Network], tick: Tick
    ) -> Iterator[tuple[Clause, Binding, ExactReader, ExactReader]]:
        """Where two different networks share a key. A lone network meets its own keys, as networks."""
        readers = [ExactReader(rank, network) for network in networks]
        for clause, (place, reader) in product(self.clauses, enumerate(readers)):
            for binding in reader.bindings(clause.variables):
                tick()
                if (piece := self.piece(clause, reader, binding)) is None:
                    continue
                others = readers[:place]
                if len(readers) == 1 and piece.claims:
                    others = [ExactReader(rank, Network(piece.sources, dict(piece.fact_objects), piece.claims))]
                for other in others:
                    if other.case != reader.case and self.piece(clause, other, binding) == piece:
                        yield clause, binding, other, reader

    def searched(self, witness: Witness) -> tuple[Network, ...]:
        return witness.networks

    def confirms(self, rank: Rank, witness: Witness) -> bool:
        if (len(witness.networks), len(witness.bindings)) != (2, 1) or witness.renaming:
            return False
        one, another = (ExactReader(rank, network) for network in witness.networks)
        readings = self.readings(witness.bindings[0], witness.networks[1])
        return any(
            (piece := self.piece(clause, one, binding)) is not None
            and piece == self.piece(clause, another, binding)
            and self._clash(clause, binding, one, another, surely=True)
            for clause, binding in readings
        )

    @staticmethod
    def piece(clause: Clause, reader: ExactReader, binding: Binding) -> Piece | None:
        network = reader.case.before
        if clause.key is None or any(node not in network.nodes_of_kind(v.kind) for v, node in binding.items()):
            return None
        return Piece.of(clause.key, reader, binding)

    @staticmethod
    def sides(clause: Clause) -> tuple[Formula, Formula]:
        """The two formulas that may not hold in two networks with one key."""
        return clause.formula, clause.denial if clause.clashes_with is None else clause.clashes_with

    def _clash(self, clause: Clause, binding: Binding, one: ExactReader, another: ExactReader, surely: bool) -> bool:
        first, second = self.sides(clause)
        return any(
            this.holds(first, binding, surely) and that.holds(second, binding, surely)
            for this, that in ((one, another), (another, one))
        )


class ExistentialAxiom(Axiom):
    """An axiom that witnesses establish and that no search refutes."""

    def namings(self, network: Network) -> Iterator[Network]:
        """The network with a swap of names, or none, for each kind of node that there is a variable for."""
        kinds = sorted({variable.kind for variable in self.clauses[0].variables})
        swaps = [[{}, *({x: y, y: x} for x, y in combinations(network.nodes_of_kind(kind), 2))] for kind in kinds]
        for choice in islice(product(*swaps), _MOST_NAMINGS):
            yield network.renamed({old: new for swap in choice for old, new in swap.items()})

    def witness_among(self, rank: Rank, networks: Sequence[Network]) -> Witness | None:
        """A witness drawn from `networks`, which must all have the same nodes."""
        [clause] = self.clauses
        readers = [ExactReader(rank, network) for network in networks]
        chosen = []
        for binding in readers[0].bindings(clause.variables):
            reader = next((reader for reader in readers if reader.holds(clause.formula, binding)), None)
            if reader is None:
                return None
            chosen.append((reader.case.before, by_name(binding)))
        return Witness(tuple(network for network, _ in chosen), tuple(names for _, names in chosen))

    def confirms(self, rank: Rank, witness: Witness) -> bool:
        nodes = {tuple(network.nodes_of_kind(kind) for kind in NODE_KINDS) for network in witness.networks}
        if len(nodes) != 1 or len(witness.networks) != len(witness.bindings) or witness.renaming:
            return False
        [clause] = self.clauses
        shown = [
            binding
            for network, names in zip(witness.networks, witness.bindings, strict=True)
            for _, binding in self.readings(names, network)
            if ExactReader(rank, network).holds(clause.formula, binding)
        ]
        needed = ExactReader(rank, witness.networks[0]).bindings(clause.variables)
        return len(shown) == len(witness.networks) and all(binding in shown for binding in needed)
