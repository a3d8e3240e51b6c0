"""Truth-discovery networks and their invariants."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import combinations
from typing import Any, TypeAlias

import networkx as nx

from tdaxioms.errors import NetworkError
from tdaxioms.frozen_graph import FrozenDiGraph
from tdaxioms.labels import Label, Nodes, fresh_names, label_text
from tdaxioms_engine.arithmetic import Kind

Claim: TypeAlias = tuple[Label, Label]
NODE_KINDS = (Kind.SOURCE, Kind.FACT, Kind.OBJECT)


class Network(FrozenDiGraph):
    """Sources claim facts, and each fact is about one object.

    A network is an immutable networkx digraph, with edges from source to fact and from fact to object,
    and a `kind` on each node. Its sets of nodes iterate in order of name.

    Parameters
    ----------
    sources
        Every source, silent ones included.
    facts
        The object of every fact, unclaimed ones included.
    claims
        Pairs of a source and a fact. There must be at least one, and at most one per source and object.
    objects
        Needed only for objects without facts.

    Raises
    ------
    NetworkError
        If an invariant is broken.
    """

    sources: Nodes
    facts: Nodes
    objects: Nodes
    claims: tuple[Claim, ...]
    _object_of: dict[Label, Label]

    def __init__(
        self,
        sources: Iterable[Label],
        facts: Mapping[Any, Label],
        claims: Iterable[Claim],
        objects: Iterable[Label] = (),
    ) -> None:
        if vars(self):
            self._refuse()
        if not isinstance(facts, Mapping):
            raise NetworkError(f"`facts` must map each fact to its object, but it is {facts!r}.")
        try:
            self.__dict__.update(
                sources=Nodes.sorting(sources),
                facts=Nodes.sorting(facts),
                objects=Nodes.sorting([*facts.values(), *objects]),
                claims=tuple(dict.fromkeys((source, fact) for source, fact in claims)),
                _object_of=dict(facts),
            )
        except (TypeError, ValueError) as error:
            raise NetworkError(
                f"Names must be hashable, and each claim a pair of a source and a fact: {error}."
            ) from error
        self._check_kinds()
        self._check_claims()
        place = {node: index for nodes in (self.sources, self.facts) for index, node in enumerate(nodes)}
        self.__dict__["claims"] = tuple(sorted(self.claims, key=lambda claim: (place[claim[0]], place[claim[1]])))

    @classmethod
    def from_claims(cls, claims: Iterable[tuple[Label, Label, Label]]) -> Network:
        """The network of `(source, object, value)` triples. Its facts are the `(object, value)` pairs."""
        try:
            pairs = [(source, (about, value)) for source, about, value in claims]
            facts = {fact: fact[0] for _, fact in pairs}
        except (TypeError, ValueError) as error:
            raise NetworkError(f"Each claim must be a hashable (source, object, value): {error}.") from error
        return cls([source for source, _ in pairs], facts, pairs)

    def to_claims(self) -> list[tuple[Label, Label, Label]]:
        """The `(source, object, value)` triples, which leave out silent sources and unclaimed facts."""

        def value(fact: Label) -> Label:
            is_pair = isinstance(fact, tuple) and len(fact) == 2 and fact[0] == self.object_of(fact)
            return fact[1] if isinstance(fact, tuple) and is_pair else fact

        return [(source, self.object_of(fact), value(fact)) for source, fact in self.claims]

    @classmethod
    def from_networkx(cls, graph: nx.DiGraph) -> Network:
        """The network of a digraph whose nodes each have a `kind`: "source", "fact" or "object"."""
        if not isinstance(graph, nx.DiGraph):
            raise NetworkError(f"A network is a directed graph, not a {type(graph).__name__}.")
        kinds = dict(graph.nodes(data="kind"))
        for node, kind in kinds.items():
            if kind not in NODE_KINDS:
                raise NetworkError(f"Node {node!r} needs a `kind` of 'source', 'fact' or 'object'.")
        for tail, head in graph.edges():
            if (kinds[tail], kinds[head]) not in (NODE_KINDS[:2], NODE_KINDS[1:]):
                raise NetworkError(
                    f"There is an edge from {kinds[tail]} {tail!r} to {kinds[head]} {head!r}. "
                    "Edges go only from a source to a fact, and from a fact to an object."
                )
        sources, facts, objects = ([node for node in kinds if kinds[node] == kind] for kind in NODE_KINDS)
        for fact in facts:
            if len(graph[fact]) != 1:
                raise NetworkError(
                    f"Fact {fact!r} has the objects {list(graph[fact])}. Every fact has exactly one object."
                )
        return cls(sources, {fact: next(iter(graph[fact])) for fact in facts}, graph.edges(sources), objects)

    def to_networkx(self) -> nx.DiGraph:
        """A plain digraph that may be edited."""
        return self.copy()

    @property
    def total_size(self) -> int:
        """Nodes plus claims: the measure by which a counterexample is smallest."""
        return len(self.sources) + len(self.facts) + len(self.objects) + len(self.claims)

    @property
    def fact_objects(self) -> dict[Label, Label]:
        """A new dict from each fact to its object."""
        return {fact: self._object_of[fact] for fact in self.facts}

    def nodes_of_kind(self, kind: Kind) -> Nodes:
        return self.sources if kind is Kind.SOURCE else self.facts if kind is Kind.FACT else self.objects

    def object_of(self, fact: Label) -> Label:
        return self._object_of[fact]

    def facts_of(self, source: Label) -> Nodes:
        """The facts that `source` claims."""
        return self._facts_of[source]

    def sources_of(self, fact: Label) -> Nodes:
        """The sources that claim `fact`."""
        return self._sources_of[fact]

    def facts_about(self, about: Label) -> Nodes:
        """The facts of the object `about`."""
        return self._facts_about[about]

    def rivals_of(self, fact: Label) -> Nodes:
        """The other facts of the same object."""
        return self.facts_about(self.object_of(fact)) - {fact}

    def opponents_of(self, fact: Label) -> Nodes:
        """The sources that claim a rival of `fact`."""
        return Nodes.sorting(source for rival in self.rivals_of(fact) for source in self.sources_of(rival))

    @cached_property
    def components(self) -> tuple[Nodes, ...]:
        """The nodes of each connected component. One that has no claim is not itself a network."""
        return tuple(map(Nodes.sorting, nx.weakly_connected_components(self)))

    def component_of(self, node: Label) -> Nodes:
        return self._component_of[node]

    def with_claim(self, source: Label, fact: Label) -> Network:
        """This network with `source` claiming `fact`, in place of any claim of its on a rival."""
        self._check_claim(source, fact)
        rivals = self.rivals_of(fact)
        kept = [claim for claim in self.claims if claim[0] != source or claim[1] not in rivals]
        return Network(self.sources, self._object_of, [*kept, (source, fact)], self.objects)

    def renamed(self, names: Mapping[Any, Label]) -> Network:
        """This network with the nodes in `names` renamed. Two nodes may not end with one name."""
        new = {node: node for kind in NODE_KINDS for node in self.nodes_of_kind(kind)}
        if strangers := [node for node in names if node not in new]:
            raise NetworkError(f"Cannot rename {strangers[0]!r}: the network has no such node.")
        new.update(names)
        if len(set(new.values())) < len(new):
            raise NetworkError(f"The renaming {dict(names)!r} gives two nodes one name.")
        return Network(
            [new[source] for source in self.sources],
            {new[fact]: new[about] for fact, about in self._object_of.items()},
            [(new[source], new[fact]) for source, fact in self.claims],
            [new[about] for about in self.objects],
        )

    def joined(self, other: Network) -> Network:
        """This network beside another that has no node in common with it."""
        if common := [node for node in other if node in self]:
            raise NetworkError(f"Cannot join networks that share the node {common[0]!r}. Rename one first.")
        return Network(
            [*self.sources, *other.sources],
            self._object_of | other._object_of,
            self.claims + other.claims,
            [*self.objects, *other.objects],
        )

    def restricted_to(self, nodes: Iterable[Label]) -> Network:
        """The network on `nodes` alone. A fact stays only if its object does."""
        kept = set(nodes)
        facts = {fact: self._object_of[fact] for fact in kept if self._object_of.get(fact) in kept}
        claims = [(source, fact) for fact in facts for source in self.sources_of(fact) if source in kept]
        return Network(filter(self.sources.__contains__, kept), facts, claims, filter(self.objects.__contains__, kept))

    def with_own_objects(self) -> Network:
        """This network with an object for each fact, and no other objects."""
        names = fresh_names(Kind.OBJECT, self.sources | self.facts)
        return Network(self.sources, dict(zip(self.facts, names, strict=False)), self.claims)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (list(self.sources), self.fact_objects, list(self.claims), list(self.objects))

    def __repr__(self) -> str:
        return "Network(sources={}, facts={}, claims={}, objects={})".format(*self.__reduce__()[1])

    def __str__(self) -> str:
        lines = [f"{label_text(source)} {self.describe_claims(source)}" for source in self.sources]
        for about in self.objects:
            facts = ", ".join(map(label_text, self.facts_about(about)))
            lines.append(f"object {label_text(about)} has {facts or 'no facts'}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from tdaxioms.pictures.notebooks import network_html

        return network_html(self)

    def describe_claims(self, source: Label) -> str:
        facts = self.facts_of(source)
        return f"claims {', '.join(map(label_text, facts))}" if facts else "is silent"

    @cached_property
    def _content(self) -> tuple[Any, ...]:
        return self.sources, frozenset(self._object_of.items()), frozenset(self.claims), self.objects

    @cached_property
    def _component_of(self) -> dict[Label, Nodes]:
        return {node: component for component in self.components for node in component}

    @cached_property
    def _facts_of(self) -> dict[Label, Nodes]:
        return _group(self.sources, self.claims)

    @cached_property
    def _sources_of(self) -> dict[Label, Nodes]:
        return _group(self.facts, ((fact, source) for source, fact in self.claims))

    @cached_property
    def _facts_about(self) -> dict[Label, Nodes]:
        return _group(self.objects, ((self._object_of[fact], fact) for fact in self.facts))

    def _nodes_with_attributes(self) -> Iterator[tuple[Label, dict[Label, Any]]]:
        return ((node, {"kind": kind.value}) for kind in NODE_KINDS for node in self.nodes_of_kind(kind))

    def _edge_pairs(self) -> list[tuple[Label, Label]]:
        return [*self.claims, *self.fact_objects.items()]

    def _check_kinds(self) -> None:
        for one, another in combinations(NODE_KINDS, 2):
            if not self.nodes_of_kind(one).isdisjoint(self.nodes_of_kind(another)):
                shared = (self.nodes_of_kind(one) & self.nodes_of_kind(another))[0]
                raise NetworkError(
                    f"{shared!r} is among both the {one}s and the {another}s. "
                    "Sources, facts and objects need different names. Rename one of them."
                )
        if None in self.sources or None in self.facts or None in self.objects:
            raise NetworkError("None cannot name a node. Every fact needs an object, and every node a name.")

    def _check_claim(self, source: Label, fact: Label) -> None:
        if source not in self.sources or fact not in self.facts:
            stranger, kind = (fact, Kind.FACT) if source in self.sources else (source, Kind.SOURCE)
            raise NetworkError(
                f"The claim of {source!r} on {fact!r} names {stranger!r}, which is not among the {kind}s. "
                "A claim is a source and then a fact."
            )

    def _check_claims(self) -> None:
        if not self.claims:
            raise NetworkError("The network has no claim. A network needs at least one claim.")
        chosen: dict[tuple[Label, Label], Label] = {}
        for source, fact in self.claims:
            self._check_claim(source, fact)
            about = self._object_of[fact]
            if (first := chosen.setdefault((source, about), fact)) != fact:
                raise NetworkError(
                    f"Source {source!r} claims both {first!r} and {fact!r} of object {about!r}. "
                    "A source may claim at most one fact of each object. Remove one of the claims."
                )


def _group(keys: Nodes, pairs: Iterable[tuple[Label, Label]]) -> dict[Label, Nodes]:
    groups: dict[Label, list[Label]] = {key: [] for key in keys}
    for key, member in pairs:
        groups[key].append(member)
    return {key: Nodes(members) for key, members in groups.items()}
