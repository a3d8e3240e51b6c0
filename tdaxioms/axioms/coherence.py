"""The two rankings agree with each other."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import Ranked, implies
from tdaxioms.logic.terms import Fact, Node, Source


@axiom(cites="Report, axiom 8")
def coherence(n: Ranked, x: Node, y: Node) -> Formula:
    """A source whose facts precede another's is not above it, nor a fact whose sources precede another's."""
    return implies(n.precedes(n.linked_to(x), n.linked_to(y)), n.rank(x) <= n.rank(y))


@axiom(cites="Thesis, Claim-coherence")
def fact_coherence(n: Ranked, f: Fact, g: Fact) -> Formula:
    """A fact whose sources strictly precede another's is below it."""
    return implies(n.strictly_precedes(n.sources_of(f), n.sources_of(g)), n.belief(f) < n.belief(g))


@axiom(cites="Thesis")
def source_coherence(n: Ranked, s: Source, r: Source) -> Formula:
    """A source whose facts strictly precede another's is below it."""
    return implies(n.strictly_precedes(n.facts_of(s), n.facts_of(r)), n.trust(s) < n.trust(r))


@axiom(cites="Thesis")
def conflict_coherence(n: Ranked, f: Fact, g: Fact) -> Formula:
    """A fact whose rivals strictly precede another's is above it."""
    return implies(n.strictly_precedes(n.rivals_of(f), n.rivals_of(g)), n.belief(g) < n.belief(f))


@axiom(cites="Thesis")
def anti_coherence(n: Ranked, f: Fact, g: Fact) -> Formula:
    """A fact whose opponents (the sources of its rivals) strictly precede another's is above it."""
    return implies(n.strictly_precedes(n.opponents_of(f), n.opponents_of(g)), n.belief(g) < n.belief(f))
