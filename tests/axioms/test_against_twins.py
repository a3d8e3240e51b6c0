"""The exact reading of each axiom, and each operator's scores, against their brute-force twins."""

from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest

import tdaxioms as td
from tests import twins
from tests.twins import Net, random_claims, random_net

CASES = 150
REAL = ["voting", "weighted-agreement", "sums@3", "most-claims", "first-source", "all-or-none", "all-tie"]


def dice_for(n):
    return Random(repr([sorted(part) for part in n]))


def arbitrary(n):
    random = dice_for(n)
    levels = random.randint(1, 4)
    return {x: random.randrange(levels) for x in sorted(n.sources | n.facts)}


def nudged(twin):
    """`twin` with one node moved, so that it breaks axioms in few places."""

    def rank(n):
        random, scores = dice_for(n), twin(n)
        nodes = sorted(random.choice([n.sources, n.facts]))
        return scores | {random.choice(nodes): scores[random.choice(nodes)] + random.choice([-1, 0, 1])}

    return rank


def tiers(scores, nodes):
    return [[x for x in nodes if scores[x] == level] for level in sorted({scores[x] for x in nodes})]


def as_operator(twin):
    @td.ranking_operator
    def ranked_by_twin(network):
        scores = twin(Net.of(network))
        return tiers(scores, network.sources), tiers(scores, network.facts)

    return ranked_by_twin


MADE_UP = map(cache, [arbitrary, nudged(twins.weighted_agreement), nudged(twins.most_claims), nudged(twins.all_tie)])
CONTESTANTS = {
    "pseudo-random": [(as_operator(twin), twin) for twin in MADE_UP],
    "built-in": [(td.get_operator(name), cache(twins.OPERATORS[name])) for name in REAL],
}


def assert_agreement(outcome, cases=CASES):
    """`outcome(random, operator, twin)` gives the product's answer, the twin's, and the networks asked about."""
    random, seen = Random(0), {family: set() for family in CONTESTANTS}
    for _ in range(cases):
        for family, contestants in CONTESTANTS.items():
            operator, twin = random.choice(contestants)
            answer, expected, networks = outcome(random, operator, twin)
            assert answer == expected, (operator, networks)
            seen[family].add(expected)
    assert seen["pseudo-random"] == {True, False}


def obeys(axiom, operator, *nets):
    violations = td.AXIOMS[axiom].violations(operator, *(n.network() for n in nets))
    assert all(td.AXIOMS[axiom].confirms(operator.rank, witness) for witness in violations[:1])
    return not violations


def test_every_axiom_has_a_twin():
    assert len(twins.AXIOMS) == 27
    assert twins.AXIOMS.keys() <= td.AXIOMS.keys()


@pytest.mark.parametrize("axiom", [*twins.SINGLE, "object-irrelevance"])
def test_an_axiom_about_one_network_agrees_with_its_twin(axiom):
    def outcome(random, operator, twin):
        n = random_net(random)
        return obeys(axiom, operator, n), twins.AXIOMS[axiom](twin, n), n

    assert_agreement(outcome)


@pytest.mark.parametrize("axiom", twins.ADDING_A_CLAIM)
def test_an_axiom_about_a_new_claim_agrees_with_its_twin(axiom):
    def outcome(random, operator, twin):
        n = random_net(random, sources=3, facts=3, objects=2)
        if random.random() < 0.6:
            n = n._replace(sources=n.sources | {"u"})
        return obeys(axiom, operator, n), twins.AXIOMS[axiom](twin, n), n

    assert_agreement(outcome, cases=80)


def kinds_renamed_by(axiom, n):
    kinds = {"source-symmetry": n.sources, "fact-symmetry": n.facts, "object-symmetry": n.objects}
    return [sorted(nodes) for name, nodes in kinds.items() if axiom in (name, "symmetry")]


@pytest.mark.parametrize("axiom", twins.SYMMETRIES)
def test_a_symmetry_is_violated_by_exactly_the_swaps_that_change_a_ranking(axiom):
    def outcome(random, operator, twin):
        n = random_net(random, sources=3, facts=3, objects=3)
        swaps = [pair for nodes in kinds_renamed_by(axiom, n) for pair in combinations(nodes, 2)]
        breaking = {(x, y) for x, y in swaps if not twins.survives_renaming(twin, n, {x: y, y: x})}
        violations = td.AXIOMS[axiom].violations(operator, n.network())
        assert {tuple(sorted(witness.renaming)) for witness in violations} == breaking
        return not violations, not breaking, n

    assert_agreement(outcome, cases=50)


@pytest.mark.parametrize("axiom", twins.SYMMETRIES)
def test_swaps_over_all_namings_of_a_network_find_what_permutations_find(axiom):
    def outcome(random, operator, twin):
        n = random_net(random, *[2 if axiom == "symmetry" else 3] * 3)
        namings = [n]
        for nodes in kinds_renamed_by(axiom, n):
            namings = [m.renamed(dict(zip(nodes, new, strict=True))) for m in namings for new in permutations(nodes)]
        return obeys(axiom, operator, *namings), twins.AXIOMS[axiom](twin, n), n

    assert_agreement(outcome, cases=20)


def test_disjoint_independence_agrees_with_its_twin_over_every_split_of_a_union():
    def outcome(random, operator, twin):
        union = random_net(random, 2, 3, 2).beside(random_net(random, 2, 2, 2, prefix="x"))
        sides = [frozenset().union(*(part.nodes for part in kept)) for kept in twins.subsets(union.components())]
        splits = [(union.on(side), union.on(union.nodes - side)) for side in sides]
        expected = all(twins.disjoint_independence(twin, n, m) for n, m in splits if n.claims and m.claims)
        return obeys("disjoint-independence", operator, union), expected, union

    assert_agreement(outcome, cases=40)


def slightly_changed(random, n):
    """A network that shares much with `n`, or just fails to."""
    source, fact, about = (random.choice(sorted(nodes)) for nodes in (n.sources, n.facts, n.objects))
    unclaimed = frozenset(claim for claim in n.claims if claim[1] != fact)
    changes = [
        n.plus(source, fact),
        n._replace(sources=n.sources | {"u"}).plus("u", fact),
        n._replace(sources=n.sources | {"u"}),
        n._replace(objects=n.objects | {"bare"}),
        n._replace(about=n.about | {("extra", about)}),
        n._replace(claims=unclaimed),
        Net.make(n.sources, dict(n.about) | {fact: "elsewhere"}, n.claims, n.objects),
        n.beside(random_net(random, 3, 2, 2, prefix="y")),
        n.on(n.nodes - {source}),
    ]
    return random.choice([m for m in changes if m.claims])


@pytest.mark.parametrize("axiom", twins.KEYED)
def test_an_axiom_about_two_networks_agrees_with_its_twin(axiom):
    def outcome(random, operator, twin):
        shared = random_net(random, 3, 3, 2)
        n = shared.beside(random_net(random, 2, 2, 1, prefix="x")) if random.random() < 0.5 else shared
        m = slightly_changed(random, random.choice([n, shared]))
        return obeys(axiom, operator, n, m), twins.AXIOMS[axiom](twin, n, m), (n, m)

    assert_agreement(outcome)


@pytest.mark.parametrize("axiom", twins.EXISTENTIAL)
def test_an_existential_axiom_has_a_witness_exactly_where_its_twin_has(axiom):
    def outcome(random, operator, twin):
        n = random_net(random, 3, 4, 2)
        moved = Net.make(n.sources, {f: random.choice(sorted(n.objects)) for f in sorted(n.facts)}, [], n.objects)
        nets = [n, random_claims(random, n), random_claims(random, moved)][: random.randint(1, 3)]
        witness = td.AXIOMS[axiom].witness_among(operator.rank, [m.network() for m in nets])
        if witness:
            assert twins.AXIOMS[axiom](twin, [Net.of(network) for network in witness.networks])
        return witness is not None, twins.AXIOMS[axiom](twin, nets), nets

    assert_agreement(outcome)


def assert_same_scores(operator, twin):
    random = Random(1)
    for _ in range(40):
        n = random_net(random, 5, 6, 3)
        expected, ranking = twin(n), operator.rank(n.network())
        trust, belief = operator.scores(n.network())

        assert trust | belief == expected, n
        assert ranking.sources == tiers(expected, sorted(n.sources))
        assert ranking.facts == tiers(expected, sorted(n.facts))
        assert not ranking.undecided


@pytest.mark.parametrize("name", sorted(twins.OPERATORS))
def test_an_operator_ranks_as_its_twin(name):
    random = Random(2)
    for _ in range(60):
        n = random_net(random, 5, 6, 3)
        expected, ranking = twins.OPERATORS[name](n), td.get_operator(name).rank(n.network())

        assert ranking.sources == tiers(expected, sorted(n.sources)), n
        assert ranking.facts == tiers(expected, sorted(n.facts)), n
        assert not ranking.undecided


@pytest.mark.parametrize("name", ["voting", "weighted-agreement"])
def test_a_direct_operator_scores_as_its_twin(name):
    assert_same_scores(td.get_operator(name), twins.OPERATORS[name])


@pytest.mark.parametrize("prior", twins.PRIORS)
@pytest.mark.parametrize("rounds", [1, 2, 20])
def test_a_round_of_sums_scores_as_its_twin(rounds, prior):
    assert_same_scores(td.get_operator(f"sums@{rounds}", {"prior": prior}), lambda n: twins.sums(n, rounds, prior))


@pytest.mark.parametrize("rounds", [1, 2, 20])
def test_a_round_of_unbounded_sums_scores_as_its_twin(rounds):
    assert_same_scores(td.get_operator(f"unbounded-sums@{rounds}"), lambda n: twins.unbounded_sums(n, rounds))
