"""From a conflict in the encoding to a few instances, with the renamings that the encoding left unsaid."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from tdaxioms.batch import RANKED_KINDS
from tdaxioms.errors import InputError
from tdaxioms.labels import Label
from tdaxioms.logic.axiom import Axiom, Witness
from tdaxioms.network import Network
from tdaxioms.search.clock import Clock
from tdaxioms.theorems.bounded.circuit import TRUE
from tdaxioms.theorems.bounded.constraints import Constraints
from tdaxioms.theorems.bounded.encoding import Conflict, Encoding
from tdaxioms.theorems.bounded.matching import Names, extended, key_graph, matching
from tdaxioms.theorems.bounded.solver import Solver
from tdaxioms.theorems.bounded.steps import Instance, Renaming, Step


class _Chosen(NamedTuple):
    constraints: Constraints
    instance: int

    @property
    def literal(self) -> int:
        return int(self.constraints.literals[self.instance])


def steps_of(conflict: Conflict, encoding: Encoding) -> list[Step]:
    """Steps that should contradict each other. Nothing here is trusted: `Proof.of` checks them."""
    is_symmetric = encoding.operator.is_symmetric
    chosen = _fewest(list(_candidates(conflict, encoding)), encoding)
    instances = [Instance.of(*use) for use in _uses(chosen, is_symmetric)]
    return list(_with_renamings(instances) if is_symmetric else instances)


def _candidates(conflict: Conflict, encoding: Encoding) -> Iterator[_Chosen]:
    for layer, axiom in product(conflict.layers, conflict.axioms):
        for each in encoding.constraints(axiom, layer):
            places = dict(each.by_shape()).get(conflict.shape, ()) if conflict.shape else range(len(each.literals))
            yield from (_Chosen(each, int(place)) for place in places if each.literals[place] != TRUE)


def _fewest(chosen: list[_Chosen], encoding: Encoding) -> list[_Chosen]:
    """Narrow down by z3's cores, and then drop whole networks' instances, and then single ones."""

    def narrowed(labels: Iterable[Hashable], minimal: bool) -> list[_Chosen]:
        groups = defaultdict(list)
        for label, each in zip(labels, chosen, strict=True):
            groups[label].append(each)
        solver = Solver(encoding.operator.circuit, Clock())
        guards = {solver.guarded(each.literal for each in group): group for group in groups.values()}
        core = solver.conflict(list(guards))
        assert core is not None
        return [each for guard in (solver.minimal_conflict(core) if minimal else core) for each in guards[guard]]

    for minimal in (False, True):
        chosen = narrowed(((each.constraints, each.constraints.cases[each.instance]) for each in chosen), minimal)
    return narrowed(chosen, minimal=True)


def _uses(chosen: Sequence[_Chosen], is_symmetric: bool) -> Iterator[tuple[Axiom, Witness]]:
    """The encoding has a keyed axiom's networks one at a time. Here those with one key are paired."""
    by_key = defaultdict(list)
    for each, instance in chosen:
        if each.keys is None:
            yield each.axiom, each.witness(instance)
        else:
            by_key[each.axiom, each.clause, int(each.keys[instance])].append(each.witness(instance))
    for (axiom, clause, _), halves in by_key.items():
        for one, another in list(combinations(halves, 2)) + [(half, half) for half in halves]:
            second = another.networks[0]
            if is_symmetric and one is not another:
                names = matching(key_graph(clause, another), key_graph(clause, one))
                assert names is not None
                second = second.renamed(extended(names, second))
            yield axiom, Witness((one.networks[0], second), one.bindings)


def _with_renamings(instances: Sequence[Instance]) -> Iterator[Step]:
    """Keep one network of each class, move instances onto those where they can go, and link the rest to them."""
    homes: list[Network] = []

    def way_home(network: Network) -> Names | None:
        return next((names for home in homes if (names := matching(network, home)) is not None), None)

    waiting, linked = sorted(instances, key=lambda instance: -len(instance.networks)), set()
    while waiting:
        housed = ((x, names) for x in waiting for n in x.networks if (names := way_home(n)) is not None)
        instance, names = next(housed, (waiting[0], Names()))
        waiting.remove(instance)
        yield (instance := _moved(instance, names))
        for network in instance.networks:
            if (back := way_home(network)) is None:
                homes.append(network)
                yield from _self_renamings(network)
            elif network not in homes and network not in linked:
                linked.add(network)
                yield Renaming((network, network.renamed(back)), _changed(back))


def _moved(instance: Instance, names: Names) -> Instance:
    if not names:
        return instance
    witness = instance.witness
    for network in witness.networks:
        names = extended(names, network)
    networks = tuple(n.renamed({node: names[node] for node in n}) for n in witness.networks)
    nodes = {variable: names[node] for variable, node in witness.bindings[0].items()}
    renaming = {names[old]: names[new] for old, new in witness.renaming.items()}
    try:
        return Instance.of(instance.axiom, Witness(networks, (nodes,), renaming))
    except InputError:  # A change that makes up names of its own has only the one naming.
        return instance


def _self_renamings(network: Network) -> Iterator[Renaming]:
    """Enough to tie each node to the first that a renaming can exchange it with."""
    tied = set[Label]()
    for x, y in (pair for kind in RANKED_KINDS for pair in combinations(network.nodes_of_kind(kind), 2)):
        if x not in tied and (names := matching(network, network, (x, y))) is not None:
            tied.add(y)
            yield Renaming((network, network), _changed(names))


def _changed(names: Names) -> Names:
    return {old: new for old, new in names.items() if old != new}
