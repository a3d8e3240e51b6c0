"""The small operators that the Report uses to tell its axioms apart."""

from tdaxioms.labels import Label
from tdaxioms.network import Network
from tdaxioms.operators.functions import numeric_operator
from tdaxioms.operators.rules import direct_operator
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.vector import Operand, Vector


@direct_operator
def all_tie(graph: ClaimGraph) -> tuple[Operand, Operand]:
    """Everything ties (Report, example 1)."""
    return 1, 1


@direct_operator
def claimed_first(graph: ClaimGraph) -> tuple[Operand, Operand]:
    """Sources tie, and claimed facts tie above unclaimed ones (Report, example 1)."""
    return 1, graph.support > 0


@direct_operator
def most_claims(graph: ClaimGraph) -> tuple[Operand, Operand]:
    """The sources with most claims, and their facts, tie above the rest (Report, example 2)."""
    leads = graph.claims_made == graph.maximum(graph.claims_made)
    return leads, graph.sum_over_sources(leads) > 0


@numeric_operator
def first_source(network: Network) -> tuple[dict[Label, int], dict[Label, int]]:
    """The first source by name dictates, and the second is next (Report, proposition 4)."""
    trust = {source: max(2 - place, 0) for place, source in enumerate(network.sources)}
    return trust, {fact: int(network.sources[0] in network.sources_of(fact)) for fact in network.facts}


def _is_undisputed(graph: ClaimGraph) -> Vector:
    return (graph.support == 0) + (graph.support == graph.source_count)


@direct_operator
def all_or_none(graph: ClaimGraph) -> tuple[Operand, Operand]:
    """Sources tie, and facts that all or none claim tie above the rest (Report, proposition 5)."""
    return 1, _is_undisputed(graph)


@direct_operator
def all_or_none_reversed(graph: ClaimGraph) -> tuple[Operand, Operand]:
    """Sources tie, and facts that all or none claim tie below the rest (Report, proposition 5)."""
    return 1, 1 - _is_undisputed(graph)
