"""No source, and no clique of sources, always has its way."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import InSomeNetwork, Ranked, called, iff, in_some_network
from tdaxioms.logic.terms import Fact, NodeSet, Source


def _is_top(n: Ranked, s: Source) -> Formula:
    return called("most trusted", s, n.sources.all(lambda r: n.trust(r) <= n.trust(s)), give_reasons=False)


def _dominates(n: Ranked, s: Source) -> Formula:
    no_fact_above = n.facts_of(s).all(lambda f: n.facts.all(lambda g: n.belief(g) <= n.belief(f)))
    return n.sources.all(lambda r: n.trust(r) <= n.trust(s)) & no_fact_above


def _is_authoritative(n: Ranked, s: Source) -> Formula:
    return called("authoritative", s, _dominates(n, s))


@axiom(cites="Report, axiom 2")
def non_dictatorship(n: Ranked, s: Source) -> InSomeNetwork:
    """On some sources, facts and objects, no one source is authoritative in every network.

    A source is authoritative if no source is above it, and no fact is above any that it claims.
    """
    return in_some_network(~_is_authoritative(n, s))


@axiom(cites="Report, definition 10")
def non_strict_dictatorship(n: Ranked, s: Source) -> InSomeNetwork:
    """On some sources, facts and objects, no one source is strictly authoritative in every network."""
    above_sources = (n.sources - {s}).all(lambda r: n.trust(r) < n.trust(s))
    above_facts = n.facts_of(s).all(lambda f: (n.facts - n.facts_of(s)).all(lambda g: n.belief(g) < n.belief(f)))
    return in_some_network(~called("strictly authoritative", s, _dominates(n, s) & above_sources & above_facts))


@axiom(cites="Report, definition 11")
def non_generalised_dictatorship(n: Ranked) -> InSomeNetwork:
    """Some network has no authoritative source."""
    return in_some_network(n.sources.all(lambda s: ~_is_authoritative(n, s)))


@axiom(cites="Report, axiom 3")
def non_binary_dictatorship(n: Ranked) -> InSomeNetwork:
    """In some network, the rankings are not just a set Q of sources and their facts, tied above the rest.

    A set Q that gives the rankings is either empty, and then everything ties, or the most trusted sources.
    """
    top = n.sources.where(lambda s: _is_top(n, s))

    def is_backed(f: Fact) -> Formula:
        return called("backed by a most trusted source", f, ~(n.sources_of(f) & top).is_empty, give_reasons=False)

    def tie(sources: NodeSet[Source]) -> Formula:
        return sources.all(lambda s: sources.all(lambda r: n.trust(s) == n.trust(r)))

    def follows_top(f: Fact, g: Fact) -> Formula:
        return iff(n.belief(f) < n.belief(g), ~is_backed(f) & is_backed(g))

    by_nobody = tie(n.sources) & n.facts.all(lambda f: n.facts.all(lambda g: n.belief(f) == n.belief(g)))
    by_top = tie(n.sources - top) & n.facts.all(lambda f: n.facts.all(lambda g: follows_top(f, g)))
    return in_some_network(~by_nobody & ~by_top)
