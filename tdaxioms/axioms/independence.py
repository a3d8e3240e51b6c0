"""What is irrelevant to a comparison does not change it."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import NeverBoth, Ranked, compare_alike, decided_by, never_both
from tdaxioms.logic.terms import Fact, Node


@axiom(cites="Report, axiom 6")
def independence(n: Ranked, x: Node, y: Node) -> NeverBoth:
    """Two networks that share a connected component rank its sources alike and its facts alike."""
    return decided_by(n.component_of(x), n.rank(x) < n.rank(y))


@axiom(cites="Report, axiom 7")
def weak_independence(n: Ranked, x: Node, y: Node) -> NeverBoth:
    """Two networks that share a connected component never rank two of its nodes in opposite ways."""
    return never_both(n.rank(x) < n.rank(y), n.rank(x) > n.rank(y), key=n.component_of(x))


@axiom(cites="Thesis")
def classical_independence(n: Ranked, f: Fact, g: Fact) -> NeverBoth:
    """Among networks with the same facts about the same objects, two facts' sources decide how they compare."""
    key = n.part(sources=n.sources_of(f) | n.sources_of(g), facts=n.facts, claims_on={f, g})
    return decided_by(key, n.belief(f) < n.belief(g))


@axiom(cites="Thesis")
def disjoint_independence(n: Ranked, x: Node, y: Node) -> Formula:
    """Adding a network with no node in common leaves the rankings of a network's own nodes as they were."""
    return compare_alike(n, n.joined(), x, y)


@axiom(cites="Thesis")
def object_irrelevance(n: Ranked, f: Fact, g: Fact) -> Formula:
    """Giving every fact an object of its own leaves the ranking of facts as it was."""
    return compare_alike(n, n.with_own_objects(), f, g)
