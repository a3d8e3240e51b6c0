"""A dataset as a network."""

from tdaxioms.errors import TooLargeError
from tdaxioms.labels import Label
from tdaxioms.network import Network
from tdaxioms_engine.data.claims import Claims

MAX_CLAIMS = 3_000_000


def network_of(claims: Claims) -> tuple[Network, list[Label], list[Label]]:
    """The network, and the nodes of the dataset's sources and of its facts, in their order."""
    if len(claims) > MAX_CLAIMS:
        raise TooLargeError(f"A dataset becomes a network only up to {MAX_CLAIMS:,} claims. A rule has no such limit.")
    sources, facts, objects = node_names(claims)
    object_of = dict(zip(facts, map(objects.__getitem__, claims.object_of.tolist()), strict=True))
    pairs = zip(claims.claim_sources.tolist(), claims.claim_facts.tolist(), strict=True)
    return Network(sources, object_of, [(sources[s], facts[f]) for s, f in pairs], objects), sources, facts


def node_names(claims: Claims) -> tuple[list[Label], list[Label], list[Label]]:
    """Sources, facts and objects. Where worker 1 answers question 1, each label gets its kind in front."""
    kinds: list[list[Label]] = [claims.sources, list(claims.facts), claims.objects]
    if len({str(label) for labels in kinds for label in labels}) < sum(map(len, kinds)):
        kinds[0] = [("source", label) for label in claims.sources]
        kinds[2] = [("object", label) for label in claims.objects]
    return kinds[0], kinds[1], kinds[2]
