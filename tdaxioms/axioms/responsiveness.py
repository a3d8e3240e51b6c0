"""A new claim helps the fact that it backs."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import Ranked, implies
from tdaxioms.logic.terms import Fact, Source


@axiom(cites="Report, axiom 9")
def monotonicity(n: Ranked, s: Source, f: Fact, g: Fact) -> Formula:
    """A fact that gains a source does not fall below any fact that it was level with or above."""
    m = n.with_claim(s, f)
    return implies(~n.claims(s, f) & (n.belief(g) <= n.belief(f)), m.belief(g) <= m.belief(f))


@axiom(cites="Thesis, Fresh-pos-resp")
def fresh_responsiveness(n: Ranked, u: Source, f: Fact, g: Fact) -> Formula:
    """A fact that gains a silent source ends strictly above every other that it was level with or above."""
    m = n.with_claim(u, f)
    return implies(n.is_silent(u) & (g != f) & (n.belief(g) <= n.belief(f)), m.belief(g) < m.belief(f))


@axiom(cites="Thesis, Source-pos-resp")
def source_responsiveness(n: Ranked, u: Source, f: Fact, s: Source, r: Source) -> Formula:
    """When a fact gains a silent source, its sources end strictly above the opponents that they were not below."""
    m = n.with_claim(u, f)
    disagree = n.opponents_of(f).contains(s) & n.claims(r, f)
    return implies(n.is_silent(u) & disagree & (n.trust(s) <= n.trust(r)), m.trust(s) < m.trust(r))
