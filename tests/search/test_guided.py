"""Guided search: its floats against certified rankings, and its candidates against the exact reading."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms import Fact, Ranked, Source, implies
from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.errors import OperatorError
from tdaxioms.operators import get_operator
from tdaxioms.restrictions import Restriction, all_allowed, restrictions
from tdaxioms.search.guided.climbing import climb
from tdaxioms.search.guided.grids import Room, random_grids
from tdaxioms.search.guided.landscapes import landscape_for
from tdaxioms.search.guided.moves import DICE, move
from tdaxioms.search.guided.scoring import scored
from tdaxioms.search.guided.sizing import size_of_run
from tdaxioms.verdicts.scope import MAX_NODES, Scope
from tests.examples import FIGURE_4_5, THESIS, TUTORIAL, network, scrambled, split_vote

ANYWHERE = Scope()


def no_tick():
    pass


def networks_of(batch):
    return [batch.network(column) for column in range(len(batch))]


def candidates(operator, axiom, scope=ANYWHERE, seed=0, runs=range(1), steps=None):
    for run in runs:
        for batch, _ in islice(climb(get_operator(operator), td.get_axiom(axiom), scope, seed, run, no_tick), steps):
            yield networks_of(batch)


def first_violation(operator, axiom, scope=ANYWHERE, together=1):
    for found in candidates(operator, axiom, scope, runs=range(4)):
        for start in range(0, len(found), together):
            for witness in td.get_axiom(axiom).violations(get_operator(operator), *found[start : start + together]):
                if all_allowed(scope.where, witness.networks):
                    return witness
    return None


def assert_in_scope(batch, scope):
    """Making a `Network` checks its invariants, and `Batch.of` numbers its nodes without gaps."""
    for column, subject in enumerate(networks_of(batch)):
        assert scope.is_within_bounds(subject)
        assert all_allowed(scope.where, [subject])
        assert Batch.of([subject]).network(0) == subject
        assert batch.claims[..., column].sum() == len(subject.claims)


@pytest.mark.thorough_for("bounded")
@pytest.mark.parametrize("scope", [ANYWHERE, Scope(8, 6, 2)], ids=["unbounded", "bounded"])
def test_the_thesis_conjecture_on_source_responsiveness_is_refuted(scope):
    witness = first_violation("unbounded-sums", "source-responsiveness", scope)

    assert td.get_axiom("source-responsiveness").confirms(td.OPERATORS["unbounded-sums"].rank, witness)
    assert scope.is_within_bounds(witness.networks[0])


@td.numeric_operator
def by_name(network):
    return dict.fromkeys(network.sources, 1), {fact: place for place, fact in enumerate(network.facts)}


@td.ranking_operator
def talkers_first(network):
    most = max(len(network.facts_of(s)) for s in network.sources)
    tiers = [[s for s in network.sources if (len(network.facts_of(s)) == most) == top] for top in (False, True)]
    return tiers, [network.facts]


@td.axiom
def no_crowd_is_last(n: Ranked, f: Fact):
    return implies(n.sources_of(f).size >= 5, n.facts.any(lambda g: n.belief(g) < n.belief(f)))


@pytest.mark.parametrize(
    ("operator", "axiom", "where"),
    [
        ("sums@5", "source-coherence", ""),
        ("sums", "monotonicity", "connected, no-unclaimed-facts"),
        ("sums", "disjoint-independence", ""),
        ("pooled-investment@2", "object-irrelevance", ""),
        ("voting", no_crowd_is_last, "binary, complete"),
        (by_name, "fact-symmetry", ""),
        (split_vote, "source-responsiveness", ""),
        (talkers_first, "flat-sources", ""),
    ],
)
def test_a_counterexample_is_found_for_each_change_and_kind_of_operator(operator, axiom, where):
    assert first_violation(operator, axiom, Scope(where=restrictions(where)))


@pytest.mark.parametrize("axiom", ["independence", "classical-independence"])
def test_a_keyed_axiom_gets_pairs_that_share_the_key(axiom):
    assert len(first_violation("sums", axiom, together=2).networks) == 2


def test_an_existential_axiom_gets_a_network_that_satisfies_it():
    @td.axiom
    def sources_can_all_differ(n: Ranked):
        def stands_alone(s: Source):
            return (n.sources - {s}).all(lambda r: n.trust(r) != n.trust(s))

        return td.in_some_network((n.sources.size >= 6) & n.sources.all(stands_alone))

    operator = td.OPERATORS["weighted-agreement"]
    [found, *_] = next(filter(None, candidates(operator, sources_can_all_differ)))

    assert len(operator.rank(found).sources) >= 6


@pytest.mark.parametrize("axiom", ["independence", "weak-independence", "classical-independence"])
def test_a_pair_is_above_zero_just_where_it_is_a_counterexample(axiom):
    axiom, room, generator = td.get_axiom(axiom), Room(4, 3, 2), np.random.default_rng(0)
    one = random_grids(room, 60, generator)
    another = one.copy()
    move(another, room, generator.random((DICE, 60)), np.arange(60))
    batches = [one.batch(6), another.batch(6)]

    heights = landscape_for(scrambled, axiom, (), no_tick).heights(batches, np.zeros(60))

    valid = np.flatnonzero(np.all([batch.claims.any(axis=(0, 1)) for batch in batches], axis=0))
    fails = [bool(axiom.violations(scrambled, *(batch.network(int(c)) for batch in batches))) for c in valid]
    assert (heights[valid] > 0).tolist() == fails
    assert any(fails)


@pytest.mark.parametrize(
    "name", [*(name for name, o in td.OPERATORS.items() if not o.obstacle), "sums@20", "average-log@limit"]
)
def test_floats_rank_as_certified_numbers_do(name):
    name = {"2-estimates": "2-estimates@3"}.get(name, name)  # By round 20 it has gaps of 1e-30.
    operator, subjects = get_operator(name), [THESIS, FIGURE_4_5, network("s: a c", "t: b c", "u:", objects="a b d")]
    subjects += [TUTORIAL] if "sums" in name else []

    floats, in_range = scored(operator, Batch.of(subjects), no_tick)

    assert in_range.any()
    for column in np.flatnonzero(in_range):
        ranking = operator.rank(subjects[column])
        for kind in RANKED_KINDS:
            levels = [ranking.order(kind).levels[node] for node in subjects[column].nodes_of_kind(kind)]
            scores = floats.scores[kind][: len(levels), column]
            assert np.unique(scores, return_inverse=True)[1].tolist() == levels


def test_networks_that_overflow_floats_are_left_out():
    @td.numeric_operator
    def towering(network):
        return dict.fromkeys(network.sources, Fraction(10) ** (100 * len(network.sources))), dict.fromkeys(
            network.facts, 1
        )

    batch = Batch.of([network("s: f"), network(*(f"s{i}: f" for i in range(12)))])

    for operator in (td.OPERATORS["truthfinder"], get_operator("unbounded-sums@400"), towering):
        assert scored(operator, batch, no_tick)[1].tolist() == [True, False]


@pytest.mark.parametrize("where", ["", "binary, complete"])
def test_moves_keep_networks_valid_and_reach_every_shape(where):
    scope, generator = Scope(4, 3, 3, restrictions(where)), np.random.default_rng(0)
    room = Room(4, 3, scope.most_values, scope.where)
    grids, shapes = random_grids(room, 40, generator), set()

    for step in range(200):
        move(grids, room, generator.random((DICE, 40)), np.arange(40))
        shapes.update(zip(grids.source_count.tolist(), grids.object_count.tolist(), strict=True))
        if step % 20 == 0:
            batch = grids.batch(grids.most_facts)
            assert_in_scope(batch.filter(batch.claims.any(axis=(0, 1))), scope)

    assert len(shapes) == 4 * 3


@pytest.mark.parametrize(
    "scope",
    [Scope(1, 1, 1), Scope(3, 2, 2), Scope(20, 20), *(Scope(where=(restriction,)) for restriction in Restriction)],
    ids=str,
)
def test_candidates_are_in_scope(scope):
    axiom = td.get_axiom("source-coherence")
    for batch, _ in islice(climb(td.OPERATORS["voting"], axiom, scope, 0, 11, no_tick), 5):
        assert_in_scope(batch, scope)


@pytest.mark.parametrize("scope", [Scope(40, 30, 2), Scope(max_objects=64), Scope(max_values=64)], ids=str)
def test_later_runs_reach_the_bounds(scope):
    room = size_of_run(td.OPERATORS["voting"], td.get_axiom("coherence"), scope, 11).room

    reached = {"max_sources": room.sources, "max_objects": room.objects, "max_values": room.values}
    assert scope.bounds.items() <= reached.items()
    assert room.objects * room.values <= MAX_NODES


def test_the_arguments_decide_a_run():
    def start(seed, run):
        return list(candidates("sums", "conflict-coherence", seed=seed, runs=[run], steps=3))

    assert start(1, 0) == start(1, 0)
    assert start(-1, 0) != start(1, 0) != start(1, 6)


def test_a_run_ends_with_its_best_and_rations_its_candidates():
    *_, best = candidates("voting", "subset-support")
    alarms = list(candidates("voting", "source-coherence"))

    assert best
    assert sum(map(len, alarms)) < len(alarms)


def test_a_faulty_operator_is_reported_with_the_network():
    @td.numeric_operator
    def faulty_function(network):
        return {s: 1 / len(network.facts_of(s)) for s in network.sources}, dict.fromkeys(network.facts, 1)

    @td.direct_operator
    def faulty_rule(graph):
        return graph.support, graph.support

    for operator in (faulty_function, faulty_rule):
        with pytest.raises(OperatorError, match="On this network"):
            list(candidates(operator, "coherence"))


def test_a_tick_can_stop_a_run():
    def tick():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        next(climb(split_vote, td.get_axiom("coherence"), ANYWHERE, 0, 0, tick))
