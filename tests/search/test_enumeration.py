"""Enumeration gives one network of each renaming class, against published counts and a labelled brute force."""

from collections import Counter
from functools import cache

import pytest

import tdaxioms as td
from tdaxioms.restrictions import restrictions
from tdaxioms.search.enumeration import BATCH_SIZE, of_shape, of_size
from tdaxioms.verdicts.scope import Scope
from tests import twins
from tests.twins import Net, renaming_class

SIZES = range(4, 13)
RESTRICTIONS = {
    "connected": lambda n: len(n.components()) == 1,
    "binary": lambda n: set(values_of(n)) == {2},
    "complete": lambda n: len(n.claims) == len(n.sources) * len(n.objects),
    "no-silent-sources": lambda n: not n.silent(),
    "no-unclaimed-facts": lambda n: all(n.src(f) for f in n.facts),
}


def values_of(n):
    return [sum(about == o for _, about in n.about) for o in n.objects]


def classes(batches):
    return Counter(renaming_class(Net.of(batch.network(i))) for batch in batches for i in range(len(batch)))


def count(batches):
    return sum(map(len, batches))


@cache
def one_of_each_class(size):
    return {renaming_class(n): n for n in twins.sized(size)}


def assert_sizes_match(scope, keep, at_once=4096):
    found = 0
    for size in SIZES:
        expected = Counter(name for name, n in one_of_each_class(size).items() if keep(n))
        assert classes(of_size(size, scope, at_once)) == expected, size
        found += len(expected)
    assert found


@pytest.mark.parametrize(
    ("sources", "values", "expected"),
    [(3, (2, 2), 30), (4, (1, 1, 1, 1), 316), (4, (2, 2, 2), 791), (5, (2, 2, 2), 4225), (5, (2, 2, 2, 2), 98_892)],
)
def test_a_shape_has_as_many_networks_as_burnsides_lemma_counts(sources, values, expected):
    assert count(of_shape(sources, values)) == expected


@pytest.mark.parametrize(("side", "matrices"), [(3, 36), (5, 5624), (6, 251_610)])
def test_square_shapes_of_one_fact_each_are_the_binary_matrices_but_zero(side, matrices):
    """Binary matrices up to permutations of rows and columns are OEIS A002724."""
    assert count(of_shape(side, [1] * side)) == matrices - 1


@pytest.mark.parametrize(
    ("sources", "values"),
    [
        (1, (1,)),
        (1, (3, 2, 2, 1, 0)),
        (2, (1, 3, 2)),
        (2, (0, 2, 0, 2, 1)),
        (2, (1, 1, 1, 1, 1)),
        (2, (2, 2, 2)),
        (3, (1, 1, 1)),
        (3, (3, 3)),
        (3, (1, 2, 1)),
        (4, (2, 1)),
        (4, (4,)),
        (5, (2, 0)),
    ],
)
def test_a_shape_has_exactly_one_network_of_each_renaming_class(sources, values):
    expected = Counter(set(map(renaming_class, twins.shaped(sources, values))))

    assert classes(of_shape(sources, values)) == expected
    assert classes(of_shape(sources, values, at_once=1)) == expected


def test_a_shape_with_a_number_of_claims_has_just_the_networks_with_that_many():
    labelled = list(twins.shaped(3, (2, 2)))
    for claims in range(1, 8):
        expected = Counter({renaming_class(n) for n in labelled if len(n.claims) == claims})
        assert classes(of_shape(3, (2, 2), claims)) == expected


@pytest.mark.parametrize("at_once", [1, 3, 4096])
def test_a_size_has_exactly_one_network_of_each_renaming_class(at_once):
    assert_sizes_match(Scope(), lambda n: True, at_once)


@pytest.mark.parametrize("bounds", [(2, None, None), (None, 2, None), (None, None, 1), (3, 1, 3), (2, 3, 2)])
def test_bounds_keep_exactly_the_classes_within_them(bounds):
    def is_within(n):
        counts = len(n.sources), len(n.objects), max(values_of(n))
        return all(bound is None or count <= bound for count, bound in zip(counts, bounds, strict=True))

    assert_sizes_match(Scope(*bounds), is_within)


@pytest.mark.parametrize(
    "where", [*RESTRICTIONS, "connected binary", "complete no-unclaimed-facts", " ".join(RESTRICTIONS)]
)
def test_restrictions_keep_exactly_the_classes_that_meet_them(where):
    scope = Scope(where=restrictions(where))

    assert_sizes_match(scope, lambda n: all(RESTRICTIONS[name](n) for name in where.split()), at_once=5)


def test_bounds_and_restrictions_apply_together():
    scope = Scope(max_sources=2, max_values=3, where=restrictions("binary no-silent-sources"))

    assert_sizes_match(scope, lambda n: len(n.sources) <= 2 and set(values_of(n)) == {2} and not n.silent())


def test_the_sizes_of_a_bounded_scope_add_up_to_its_shapes():
    scope = Scope(max_sources=4, max_objects=3, where=restrictions("binary"))
    by_shape = sum(count(of_shape(sources, [2] * objects)) for sources in range(1, 5) for objects in range(1, 4))

    assert sum(count(of_size(size, scope)) for size in range(4, scope.largest_size + 1)) == by_shape
    assert count(of_size(scope.largest_size, scope))
    assert not count(of_size(scope.largest_size + 1, scope))


@pytest.mark.parametrize(
    ("sources", "values", "expected"),
    [
        (3, (2, 2), 30),
        (4, (1, 1, 1, 1), 316),
        (4, (2, 2, 2), 791),
        (5, (2, 2, 2), 4225),
        (5, (2, 2, 2, 2), 98_892),
        (6, (2, 2, 2, 2), 1_307_071),
        (7, (2, 2, 2, 2), 15_677_963),
        (8, (1,) * 8, 14_685_630_688 - 1),  # OEIS A002724
    ],
)
def test_the_formula_gives_the_published_counts(sources, values, expected):
    assert td.count_networks(sources, values) == expected


@pytest.mark.thorough_for("5-*")
@pytest.mark.parametrize(("sources", "values"), [(1, (3, 0)), (2, (4, 3, 3)), (3, (2, 1, 1)), (4, (3, 1)), (5, (5,))])
def test_the_formula_counts_the_classes_of_a_brute_force_by_claims(sources, values):
    by_class = {renaming_class(n): len(n.claims) for n in twins.shaped(sources, values)}

    counted = Counter({claims: td.count_networks(sources, values, claims=claims) for claims in range(1, 10)})

    assert counted == Counter(by_class.values())


def test_the_parts_of_a_large_shape_are_bounded_and_miss_nothing():
    scope = Scope(max_sources=6, max_objects=4, where=restrictions("binary"))
    sizes = range(4, scope.largest_size + 1)

    batches = [(len(b), (b.sources.sum(0) + b.objects.sum(0) == 10).sum()) for n in sizes for b in of_size(n, scope)]

    assert sum(largest for _, largest in batches) == 1_307_071
    assert max(length for length, _ in batches) <= 4 * BATCH_SIZE


def test_users_list_and_count_the_same_restricted_networks():
    expected = Counter({renaming_class(n) for n in twins.shaped(3, (2, 2)) if len(n.components()) == 1})

    listed = Counter(renaming_class(Net.of(n)) for n in td.networks(3, [2, 2], where="connected"))

    assert listed == expected
    assert td.count_networks(3, [2, 2], where="connected") == len(expected)


def test_listing_a_vast_shape_starts_at_once():
    assert len(next(td.networks(40, [3] * 20)).claims) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, [2]), "from 1 to 64"),
        ((2, [0]), "from 1 to 64 facts"),
        ((2, "22"), "lists each"),
        ((40, [2] * 9), "at least"),
    ],
)
def test_a_bad_shape_gets_the_cause(arguments, cause):
    with pytest.raises(td.InputError, match=cause):
        td.count_networks(*arguments)
