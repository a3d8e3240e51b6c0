"""Networks for a proof to start from when no statement gives one. Each is described from a real network."""

from tdaxioms.labels import Label
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.theorems.first_order.syntax import (
    NETWORK,
    all_of,
    any_of,
    call,
    for_all,
    for_some,
    present,
    sort_of,
)


def _exist(*networks: Network) -> str:
    """That these networks exist. They all have the same nodes, whose names serve as variables."""
    terms = {f"n{place}": network for place, network in enumerate(networks)}
    sorts = dict.fromkeys(terms, NETWORK)
    parts = [call("same_names", "n0", term) for term in terms]
    for kind in NODE_KINDS:
        names = [str(node) for node in networks[0].nodes_of_kind(kind)]
        sorts |= dict.fromkeys(names, sort_of(kind))
        parts += [call("distinct", *names), *(all_of(call("named", x), present("n0", kind, x)) for x in names)]
        is_present = present("n0", kind, "x")
        is_listed = any_of(*(call("=", "x", name) for name in names))
        parts.append(for_all({"x": sort_of(kind)}, call("=>", is_present, is_listed), is_present))
    for term, network in terms.items():
        parts += [call("given", term), *(_edges_at(term, network, fact) for fact in network.facts)]
    return call("assert", for_some(sorts, all_of(*parts)))


def _edges_at(term: str, network: Network, fact: Label) -> str:
    claims = (
        f"(= (claims {term} {source} {fact}) {'true' if source in network.sources_of(fact) else 'false'})"
        for source in network.sources
    )
    return all_of(f"(= (about {term} {fact}) {network.object_of(fact)})", *claims)


_DISAGREEMENT = Network("sru", {"f": "o", "g": "o"}, [("s", "f"), ("r", "g")])
_EITHER_CLAIMS_ALL = [Network("sr", {"f": "o", "g": "p"}, [(source, "f"), (source, "g")]) for source in "sr"]
_AGREEMENT = Network("sr", {"f": "o"}, [("s", "f"), ("r", "f")])
SMALL_NETWORKS = (_exist(_AGREEMENT), _exist(_DISAGREEMENT), _exist(*_EITHER_CLAIMS_ALL))
