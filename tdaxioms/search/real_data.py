"""Looking for a violation inside a real dataset, and cutting it down to a small certified example.

The data is ranked in floats, which only propose. Choices of nodes are sampled, so memory stays linear.
"""

import random
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from math import prod
from typing import TypeGuard

from tdaxioms.errors import InputError, NetworkError
from tdaxioms.labels import Label, Nodes, counted, label_text
from tdaxioms.logic.axiom import Axiom, FormulaAxiom, Witness, by_name
from tdaxioms.logic.changes import Binding
from tdaxioms.logic.exact_reading import ExactReader
from tdaxioms.logic.formulas import Clause, Variable
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.operators.rules import IterativeOperator
from tdaxioms.ranking import Ranking
from tdaxioms.search.clock import OutOfTimeError
from tdaxioms.search.float_ranking import float_ranking
from tdaxioms.search.ranker import Ranker
from tdaxioms.verdicts.result import Effort, Result
from tdaxioms.verdicts.scope import MAX_NODES

_ALL_CHOICES_UP_TO = 50_000
_EXACT_UP_TO = 16  # nodes
_ANY_CHOICE_UP_TO = 60  # nodes


def is_about_one_network(axiom: Axiom) -> TypeGuard[FormulaAxiom]:
    return isinstance(axiom, FormulaAxiom) and axiom.change is None


def is_small(network: Network) -> bool:
    return all(len(network.nodes_of_kind(kind)) <= MAX_NODES for kind in NODE_KINDS)


class DataSearch:
    """One dataset under one operator. It is ranked once, for all axioms."""

    def __init__(self, ranker: Ranker, network: Network, seed: int) -> None:
        operator = ranker.operator
        self._is_limit = isinstance(operator, IterativeOperator) and not isinstance(operator.stage, int)
        if self._is_limit and not is_small(network):
            raise InputError(f"Real data is checked at a finite round. Ask for one, as in {operator.name}@20.")
        self._ranker = ranker
        self._network = network
        self._seed = seed
        self._ranking = self._rank(network)

    def check(self, axiom: FormulaAxiom) -> Result:
        generator, reader = random.Random(self._seed), self._reader(self._network, self._ranking)
        tried, witness, first = 0, None, None
        with suppress(OutOfTimeError):
            for clause, binding in _choices(axiom, reader, generator):
                self._ranker.tick()
                is_violated = not reader.holds(clause.formula, binding, surely=False)
                tried += 1
                if is_violated:
                    first = first or binding
                    if witness := self._cut_down(axiom, clause, binding, generator):
                        first = binding
                        break
        effort = self._ranker.floats.added_to(Effort(int(tried > 0), applicable=None, interrupted=not tried))
        return Result(self._ranker.operator, axiom, witness, effort=effort, note=_note(tried, first, witness))

    def _rank(self, network: Network) -> Ranking:
        is_exact = self._is_limit or len(network.sources) + len(network.facts) <= _EXACT_UP_TO
        return self._ranker.recall(network) if is_exact else float_ranking(self._ranker.operator, network)

    def _reader(self, network: Network, ranking: Ranking | None = None) -> ExactReader:
        return ExactReader(self._rank if ranking is None else lambda _: ranking, network, self._ranker.tick)

    def _cut_down(
        self, axiom: FormulaAxiom, clause: Clause, binding: Binding, generator: random.Random
    ) -> Witness | None:
        def is_violated(network: Network) -> bool:
            reader = self._reader(network)
            is_few = len(network.sources) + len(network.facts) <= _ANY_CHOICE_UP_TO and len(clause.variables) <= 2
            here = [binding] if all(binding[v] in network.nodes_of_kind(v.kind) for v in binding) else []
            choices = reader.bindings(clause.variables) if is_few else here
            return any(not reader.holds(clause.formula, choice, surely=False) for choice in choices)

        near = filter(is_violated, _parts_around(self._network, list(binding.values()), generator))
        network = _minimised(next(near, self._network), is_violated, generator)
        if not is_small(network):
            return None
        return next(axiom.counterexamples(self._ranker.rank, [network], self._ranker.tick), None)


def _choices(axiom: Axiom, reader: ExactReader, generator: random.Random) -> Iterator[tuple[Clause, Binding]]:
    """All choices of nodes if they are few, and otherwise random ones without end."""
    network = reader.case.before
    sizes = [prod(len(network.nodes_of_kind(v.kind)) for v in clause.variables) for clause in axiom.clauses]
    if sum(sizes) <= _ALL_CHOICES_UP_TO:
        yield from ((clause, binding) for clause in axiom.clauses for binding in reader.bindings(clause.variables))
        return
    while True:
        clause = generator.choice(axiom.clauses)
        binding: dict[Variable, Label] = {}
        for variable in clause.variables:
            nodes = network.nodes_of_kind(variable.kind)
            # Premises mostly concern nodes that are linked, which uniform choices almost never are.
            node = generator.choice([*binding.values()]) if binding and generator.random() < 0.6 else None
            for step in range(4):
                if node is None or (step and node in nodes) or not (linked := _linked(network, node, generator)):
                    break
                node = generator.choice(linked)
            binding[variable] = node if node in nodes else generator.choice(nodes)
        yield clause, binding


def _linked(network: Network, node: Label, generator: random.Random) -> Nodes:
    if node in network.sources:
        return network.facts_of(node)
    return network.facts_about(network.object_of(node)) if generator.random() < 0.25 else network.sources_of(node)


def _parts_around(network: Network, start: list[Label], generator: random.Random) -> Iterator[Network]:
    """Random parts of the network that hold some nodes: many small ones, and then a few ever larger."""
    for size in [_ANY_CHOICE_UP_TO // 3] * 20 + [_ANY_CHOICE_UP_TO] * 10 + [250, 1000, 4000]:
        nodes = list(start)
        for _ in range(size - len(start)):
            # Half the steps leave from the nodes given, as the axiom is mostly about their neighbours.
            linked = _linked(network, generator.choice(start if generator.random() < 0.5 else nodes), generator)
            nodes += [generator.choice(linked)] if linked else []
        with suppress(NetworkError):
            yield network.restricted_to([*nodes, *(network.object_of(x) for x in nodes if x in network.facts)])


def _minimised(network: Network, is_violated: Callable[[Network], bool], generator: random.Random) -> Network:
    """Drop nodes and claims in ever smaller chunks, until no single one can go."""

    def without(items: Collection[Label]) -> Network:
        kept = network.restricted_to({node for kind in NODE_KINDS for node in network.nodes_of_kind(kind)} - set(items))
        claims = set(kept.claims).difference(items)
        return (
            kept if len(claims) == len(kept.claims) else Network(kept.sources, kept.fact_objects, claims, kept.objects)
        )

    size = 0
    while size != (size := network.total_size):
        for field_name in ("objects", "sources", "facts", "claims"):
            chunk = len(getattr(network, field_name))
            while chunk > 1 and (field_name != "claims" or is_small(network)):
                items = generator.sample(list(getattr(network, field_name)), len(getattr(network, field_name)))
                chunk = max(min(chunk, len(items)) // 2, 1)
                for start in range(0, len(items), chunk):
                    with suppress(NetworkError):
                        smaller = without(items[start : start + chunk])
                        network = smaller if is_violated(smaller) else network
    return network


def _note(tried: int, seen: Binding | None, witness: Witness | None) -> str:
    if seen is None:
        return f"No violation was seen in {counted(tried, 'choice')} of nodes in the data, which proves nothing more."
    nodes = ", ".join(f"{name} is {label_text(node)}" for name, node in by_name(seen).items())
    if witness:
        return f"In floats, the data violates the axiom where {nodes}. This is a small part of the data that fails too."
    return f"A violation was seen only in floats, where {nodes}. No small part of the data was found that certifies it."
