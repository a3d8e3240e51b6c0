"""Making a counterexample locally smallest."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import TypeAlias

from tdaxioms.errors import NetworkError
from tdaxioms.labels import Label, Nodes, fresh_names
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.restrictions import Restriction, all_allowed
from tdaxioms.verdicts.scope import Scope

Networks: TypeAlias = tuple[Network, ...]
Cut: TypeAlias = Callable[[Network], Network]


def smaller(networks: Networks, scope: Scope) -> list[Networks]:
    """The results in scope of one cut, made in one of the networks or in all, smallest first."""
    candidates: dict[Networks, None] = {}
    choices = {tuple(range(len(networks))), *((place,) for place in range(len(networks)))}
    for cut in (cut for network in networks for cut in _cuts(network)):
        for places in sorted(choices):
            with suppress(NetworkError):
                results = [pruned(cut(n), scope.where) if i in places else n for i, n in enumerate(networks)]
                kept = tuple(result for result in results if result is not None and scope.is_within_bounds(result))
                if len(kept) == len(networks) and _sizes(kept) < _sizes(networks):
                    candidates[kept] = None
    return sorted(candidates, key=_sizes)


def pruned(network: Network, where: Collection[Restriction]) -> Network | None:
    """The network less what the restrictions forbid, or None if no pruning makes it meet them."""
    if not where:
        return network
    unwanted: set[Label] = set()
    if Restriction.NO_UNCLAIMED_FACTS in where:
        unwanted.update(fact for fact in network.facts if not network.sources_of(fact))
    if Restriction.BINARY in where:
        unwanted.update([x for x in network.objects if len(network.facts_about(x) - unwanted) != 2])
    if Restriction.NO_SILENT_SOURCES in where:
        unwanted.update(source for source in network.sources if not network.facts_of(source))
    if Restriction.CONNECTED in where:
        unwanted.update(set(network) - network.component_of(network.claims[0][0]))
    if not unwanted:
        return network if all_allowed(where, [network]) else None
    try:
        return pruned(network.restricted_to(set(network) - unwanted), where)
    except NetworkError:
        return None


def tidied(networks: Networks) -> Networks:
    """The networks with their nodes numbered from 1 without gaps, in the same order."""
    names: dict[Label, str] = {}
    for kind in NODE_KINDS:
        nodes = Nodes.sorting(node for network in networks for node in network.nodes_of_kind(kind))
        names.update(zip(nodes, fresh_names(kind, ()), strict=False))
    return tuple(network.renamed({node: names[node] for node in network}) for network in networks)


def _sizes(networks: Sequence[Network]) -> list[int]:
    return sorted((network.total_size for network in networks), reverse=True)


def _cuts(network: Network) -> Iterator[Cut]:
    def without(nodes: Collection[Label]) -> Cut:
        return lambda n: n.restricted_to(set(n).difference(nodes))

    def without_claim(claim: tuple[Label, Label]) -> Cut:
        return lambda n: Network(n.sources, n.fact_objects, set(n.claims) - {claim}, n.objects)

    def merging(kept: Label, gone: Label) -> Cut:
        def merge(n: Network) -> Network:
            facts = {fact: kept if about == gone else about for fact, about in n.fact_objects.items()}
            return Network(n.sources, facts, n.claims, n.objects - {gone})

        return merge

    yield from map(without, [*network.components, *([node] for node in network)])
    yield from map(without_claim, network.claims)
    yield from (merging(*pair) for pair in combinations(network.objects, 2))
