"""A counterexample that is called smallest is as small as any that brute force finds."""

from functools import cache

import pytest

import tdaxioms as td
from tests import twins
from tests.twins import Net

LARGEST = 13


@cache
def limit_on_claims(claims):
    """Sums reads only the claims. At these sizes, limits that agree to 12 places are equal."""
    n = Net.make({s for s, _ in claims}, {f: f"about {f}" for _, f in claims}, claims)
    return {x: round(float(score), 12) for x, score in twins.limit_of_sums(n).items()}


TWINS = twins.OPERATORS | {
    "sums": lambda n: twins.all_tie(n) | limit_on_claims(n.claims),
    "unbounded-sums": lambda n: twins.unbounded_sums(n, 30),
}


def splits(union):
    for kept in twins.subsets(union.components()):
        side = frozenset().union(*(part.nodes for part in kept))
        n, m = union.on(side), union.on(union.nodes - side)
        if n.claims and m.claims:
            yield n, m


def by_component(n):
    """`n` once for each component, which takes standard names so that other networks can share it."""
    for part in n.components():
        kinds = {"S": part.sources, "F": part.facts, "O": part.objects}
        names = {x: f"{letter}{i}" for letter, nodes in kinds.items() for i, x in enumerate(sorted(nodes))}
        if len(part.sources) > 1 or len(part.facts) > 1:
            yield part.renamed(names), n.renamed(names)


def by_sources_of_two_facts(n):
    for f, g in twins.pairs(n.facts):
        if f < g:
            yield (n.about, f, g, n.src(f), n.src(g)), n


def smallest_by_brute_force(axiom, rank, keep=lambda n: True):
    obeys, earlier = twins.AXIOMS[axiom], {}

    def clashes(n):
        keyed = by_sources_of_two_facts(n) if axiom == "classical-independence" else by_component(n)
        for key, m in keyed:
            if not all(obeys(rank, other, m) for other in earlier.setdefault(key, {}).values()):
                return True
            compared = twins.pairs(key[1:3]) if axiom == "classical-independence" else twins.shared_pairs(key, key)
            earlier[key][frozenset((x, y, twins.sign(rank(m), x, y)) for x, y in compared)] = m
        return False

    def violates(n):
        if axiom in twins.KEYED:
            return clashes(n)
        if axiom == "disjoint-independence":
            return not all(obeys(rank, *split) for split in splits(n))
        return not obeys(rank, n)

    return next((size for size in range(4, LARGEST + 1) if any(map(violates, filter(keep, twins.sized(size))))), None)


def size_of_confirmed(result, rank):
    """The size of the result's counterexample, once the twin has agreed that it is one."""
    axiom, nets = result.axiom.id, [Net.of(network) for network in result.networks]
    if axiom == "disjoint-independence":
        part, union = nets
        assert not twins.disjoint_independence(rank, part, union.on(union.nodes - part.nodes))
        return union.size
    asked = nets if axiom in twins.KEYED else nets[:1]
    assert not twins.AXIOMS[axiom](rank, *asked)
    return max(n.size for n in asked)


CELLS = [
    ("voting", "source-coherence"),
    ("all-or-none", "groundedness"),
    ("all-or-none", "conflict-coherence"),
    ("all-or-none-reversed", "unanimity"),
    ("all-or-none-reversed", "subset-support"),
    ("most-claims", "source-coherence"),
    ("claimed-first", "trust-based-monotonicity"),
    ("weighted-agreement", "flat-sources"),
    ("sums", "conflict-coherence"),
    ("all-or-none-reversed", "monotonicity"),
    ("voting", "source-responsiveness"),
    ("most-claims", "fresh-responsiveness"),
    ("sums", "fresh-responsiveness"),
    ("all-or-none", "disjoint-independence"),
    ("sums", "disjoint-independence"),
    ("all-or-none", "independence"),
    ("most-claims", "independence"),
    ("sums", "independence"),
    ("weighted-agreement", "classical-independence"),
    ("unbounded-sums", "classical-independence"),
    ("sums", "classical-independence"),
]


@pytest.mark.thorough_for("most-claims-independence", "weighted-agreement-classical-*")
@pytest.mark.parametrize(("operator", "axiom"), CELLS)
def test_a_counterexample_proved_smallest_has_the_size_that_brute_force_finds(operator, axiom):
    rank = cache(TWINS[operator])

    result = td.check(operator, axiom, strategy="exhaustive", limit=50_000, jobs=1)

    assert result.smallest is td.Smallest.PROVED
    assert size_of_confirmed(result, rank) == smallest_by_brute_force(axiom, rank)


@td.direct_operator
def contrary(graph):
    """Rivals count against a fact, and support counts for it only while the sources are few."""
    return graph.claims_made, graph.support * (2.5 - graph.source_count) - graph.sum_over_rivals(1)


def twin_of_contrary(n):
    belief = {f: len(n.src(f)) * (2.5 - len(n.sources)) - len(n.rivals(f)) for f in n.facts}
    return {s: len(n.facts_of(s)) for s in n.sources} | belief


@pytest.mark.parametrize("axiom", ["weak-independence", "object-irrelevance", "coherence", "marginal-trustworthiness"])
def test_a_users_rule_has_counterexamples_of_the_size_that_brute_force_finds(axiom):
    rank = cache(twin_of_contrary)

    result = td.check(contrary, axiom, strategy="exhaustive", limit=50_000)

    assert result.smallest is td.Smallest.PROVED
    assert size_of_confirmed(result, rank) == smallest_by_brute_force(axiom, rank)


@pytest.mark.parametrize(
    ("operator", "axiom"), [("all-or-none", "fresh-responsiveness"), ("weighted-agreement", "flat-sources")]
)
def test_smallest_under_a_restriction_is_smallest_among_the_networks_that_meet_it(operator, axiom):
    rank = cache(TWINS[operator])

    result = td.check(operator, axiom, strategy="exhaustive", where="no-unclaimed-facts", max_values=1, limit=50_000)

    assert result.smallest is td.Smallest.PROVED
    assert size_of_confirmed(result, rank) == smallest_by_brute_force(
        axiom, rank, keep=lambda n: all(n.src(f) and not n.rivals(f) for f in n.facts)
    )


def test_an_operator_that_sees_names_is_never_said_to_have_a_proved_smallest_counterexample():
    results = td.profile("first-source", strategy="exhaustive", limit=100, jobs=1)

    assert any(result.verdict is td.Verdict.FAILS for result in results)
    assert all(result.smallest is not td.Smallest.PROVED for result in results)


def test_source_symmetry_fails_for_first_source_at_the_size_that_brute_force_finds():
    result = td.check("first-source", "source-symmetry", strategy="exhaustive", limit=100)

    assert size_of_confirmed(result, twins.first_source) == smallest_by_brute_force(
        "source-symmetry", twins.first_source
    )
