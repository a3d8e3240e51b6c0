"""Who claims a fact bounds where it can rank."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import Ranked, implies
from tdaxioms.logic.terms import Fact, Source


@axiom(cites="Report, axiom 4")
def unanimity(n: Ranked, f: Fact, g: Fact) -> Formula:
    """No fact is above one that every source claims."""
    return implies(n.sources_of(f) == n.sources, n.belief(g) <= n.belief(f))


@axiom(cites="Report, axiom 5")
def groundedness(n: Ranked, f: Fact, g: Fact) -> Formula:
    """No fact is below one that no source claims."""
    return implies(n.sources_of(f).is_empty, n.belief(f) <= n.belief(g))


@axiom(cites="Report, axiom 10")
def subset_support(n: Ranked, f: Fact, g: Fact) -> Formula:
    """A fact is at least as believable as one backed by a subset of its sources."""
    return implies(n.sources_of(f) <= n.sources_of(g), n.belief(f) <= n.belief(g))


@axiom(cites="Thesis")
def flat_sources(n: Ranked, s: Source, r: Source) -> Formula:
    """All sources tie."""
    return n.trust(s) == n.trust(r)
