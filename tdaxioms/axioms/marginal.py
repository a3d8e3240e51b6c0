"""What one more source does to a fact shows how far that source is trusted."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import Ranked, called, implies
from tdaxioms.logic.terms import Fact, Source


def _adds(n: Ranked, s: Source, f: Fact, g: Fact) -> Formula:
    return ~n.claims(s, f) & (n.sources_of(g) == n.sources_of(f) | {s})


def _is_trustworthy(n: Ranked, s: Source) -> Formula:
    helps = n.facts.any(lambda f: n.facts.any(lambda g: _adds(n, s, f, g) & (n.belief(f) <= n.belief(g))))
    return called("marginally trustworthy", s, helps)


def _is_untrustworthy(n: Ranked, s: Source) -> Formula:
    harms = n.facts.any(lambda f: n.facts.any(lambda g: _adds(n, s, f, g) & (n.belief(g) <= n.belief(f))))
    return called("marginally untrustworthy", s, harms)


@axiom(cites="Thesis")
def marginal_trustworthiness(n: Ranked, s: Source, r: Source) -> Formula:
    """A marginally untrustworthy source is not above a marginally trustworthy one.

    A source is marginally trustworthy if adding it to some fact's sources gives those of a fact that is no
    lower, and marginally untrustworthy if no higher.
    """
    return implies(_is_untrustworthy(n, s) & _is_trustworthy(n, r), n.trust(s) <= n.trust(r))


@axiom(cites="Thesis")
def trust_based_monotonicity(n: Ranked, f: Fact, g: Fact) -> Formula:
    """Extra sources that are all marginally trustworthy do not lower a fact, nor all untrustworthy raise it."""
    extra = n.sources_of(g) - n.sources_of(f)
    no_lower = implies(extra.all(lambda s: _is_trustworthy(n, s)), n.belief(f) <= n.belief(g))
    no_higher = implies(extra.all(lambda s: _is_untrustworthy(n, s)), n.belief(g) <= n.belief(f))
    return implies(n.sources_of(f) <= n.sources_of(g), no_lower & no_higher)
