"""The screen for a linear rule's long run, against exact arithmetic, on networks chosen for their ties."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import nan

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.screen import integers
from tdaxioms.screen.recurrences import dominant_term
from tdaxioms.search.enumeration import of_shape
from tests.screen.test_soundness import batches, scaled, share_decided


def network(*parts):
    """Each part lists its sources, as the numbers of the facts that each claims. No fact has a rival."""
    claims = [
        (f"s{part}-{source}", f"f{part}-{fact}")
        for part, sources in enumerate(parts)
        for source, facts in enumerate(sources)
        for fact in facts
    ]
    return td.Network(dict(claims), {fact: f"about-{fact}" for _, fact in claims}, claims)


def path(claims):
    return [range(source, min(source + 2, claims - source)) for source in range((claims + 1) // 2)]


def cycle(sources):
    return [(source, (source + 1) % sources) for source in range(sources)]


def complete(sources, facts):
    return [range(facts)] * sources


def barbell(sources, length, extra):
    """Two dense ends far apart, whose top two eigenvalues are almost equal."""
    return [
        *complete(sources, 3),
        *[(2 + i, 3 + i) for i in range(length)],
        *[range(2 + length, 5 + length)] * sources,
        *extra,
    ]


# Sums has top eigenvalue 4 on each.
EQUAL_TOPS = [
    complete(1, 4),
    complete(4, 1),
    complete(2, 2),
    cycle(3),
    cycle(4),
    [(0, 1, 2), (2,), (2,)],
    [(0, 1), (1, 2, 3), (3, 4)],
    [(0, 1, 2), (2, 3, 4)],
    [(0, 1), (0, 2), (0, 3)],
]


@cache
def hard_batches():
    groups = [
        [network(*pair) for pair in combinations_with_replacement(EQUAL_TOPS, 2)],
        [network(path(claims), path(claims + more)) for claims in range(2, 10) for more in (0, 1)],
        [network(path(claims), [(0,), *path(claims - 1)][:claims]) for claims in (4, 6, 8)],
        [network(path(claims)) for claims in (17, 22, 27)],
        [network(barbell(n, length, extra)) for n in (2, 4) for length in (2, 6) for extra in ([], [(3,)], [(4,)])],
    ]
    return [Batch.of(group) for group in groups]


@cache
def tied_only_in_the_limit():
    """Networks of a whole shape in which the limit of Sums ties two nodes that score above 0 and apart in round 20."""
    limit, round_20, found = td.get_operator("sums"), td.get_operator("sums@20"), []
    for batch in of_shape(5, (2, 2, 2, 2)):
        late, early = limit.screen(batch), round_20.screen(batch)
        ties = [late[k].tied & ~early[k].tied & late[k].below.any(axis=0) for k in RANKED_KINDS]
        if len(columns := np.flatnonzero(np.any([tie.any(axis=(0, 1)) for tie in ties], axis=0))[::12]):
            found.append(batch.take(columns))
    return found


@pytest.mark.thorough_except("sums")
@pytest.mark.parametrize("name", ["sums", "unbounded-sums"])
def test_the_screen_ranks_every_network_of_a_shape_as_exact_arithmetic_does(name):
    assert share_decided(td.get_operator(name), of_shape(4, (2, 2, 2))) == 1


@pytest.mark.thorough_except("unbounded-sums")
@pytest.mark.parametrize("name", ["sums", "sums@eventual", "unbounded-sums"])
def test_the_screen_settles_leading_terms_that_tie(name):
    assert sum(map(len, tied_only_in_the_limit())) > 50
    assert share_decided(td.get_operator(name), tied_only_in_the_limit()) == 1


@pytest.mark.parametrize("prior", ["fixed", "support"])
@pytest.mark.parametrize("stage", ["limit", "eventual"])
def test_the_screen_settles_equal_and_nearly_equal_eigenvalues(stage, prior):
    assert share_decided(td.get_operator(f"sums@{stage}", {"prior": prior}), hard_batches()) == 1


def leans_on_old_belief(graph, scores):
    """Its eigenvalues are all close together."""
    trust = graph.sum_over_facts(scores.belief)
    return scaled(graph, trust, graph.sum_over_sources(trust) + 1000 * scores.belief)


def weighs_each_source(graph, scores):
    trust = graph.mean_over_facts(scores.belief) * (graph.claims_made + 2)
    return scaled(graph, trust, graph.sum_over_sources(trust))


def is_not_symmetric(graph, scores):
    trust = graph.sum_over_facts(scores.belief)
    return scaled(graph, trust, graph.sum_over_sources(trust) / (graph.support + 1))


def has_negative_entries(graph, scores):
    trust = graph.sum_over_facts(scores.belief)
    return scaled(graph, trust, 40 * scores.belief - graph.sum_over_sources(trust))


def has_weights_that_floats_confuse(graph, scores):
    trust = graph.sum_over_facts(scores.belief) * (1 + Fraction(1, 10**30) * graph.claims_made)
    return scaled(graph, trust, graph.sum_over_sources(trust))


@pytest.mark.thorough_except("*-limit", "is_not_symmetric-*")
@pytest.mark.parametrize("stage", ["limit", "eventual"])
@pytest.mark.parametrize(
    ("rule", "least"),
    [
        (leans_on_old_belief, 1),
        (weighs_each_source, 1),
        (is_not_symmetric, 1),
        (has_negative_entries, 0),
        (has_weights_that_floats_confuse, 0.1),
    ],
)
def test_the_screen_of_a_users_linear_rule_is_sound_where_eigenvalues_meet(rule, least, stage):
    assert share_decided(td.iterative_operator(rule).at(stage), hard_batches()[:3]) >= least


@pytest.mark.parametrize("stage", ["limit", "eventual"])
def test_the_screen_covers_irrational_weights(stage):
    assert share_decided(td.get_operator(f"average-log@{stage}"), [*batches(), *of_shape(3, (2, 2, 2))]) > 0.9


@pytest.mark.parametrize(
    ("term", "radius", "base", "sign"),
    [
        (lambda n: 0, 0, None, 0),
        (lambda n: 5 * (n < 2), 0, None, 0),
        (lambda n: 10**30 * 1000**n - 1001**n, 1001, (-1001, 1), -1),
        (lambda n: 3**n - 99 * n * (-2) ** n, 3, (-3, 1), 1),
        (lambda n: [2, 1, 3, 4, 7, 11, 18, 29][n] - 50, (1 + 5**0.5) / 2, (-1, -1, 1), 1),
        (lambda n: (-2) ** n + 9, 2, None, nan),
        (lambda n: 2**n + 3 * (-2) ** n, 2, None, nan),
        (lambda n: (n - 50) * 2**n, 2, None, nan),
        (lambda n: [1, 0, -1, 0][n % 4], 1, None, nan),
    ],
)
def test_a_sequence_has_a_late_sign_only_if_one_positive_root_dominates(term, radius, base, sign):
    found = dominant_term(tuple(map(term, range(8))))

    assert (found.radius, found.base, found.sign) == (pytest.approx(radius), base, pytest.approx(sign, nan_ok=True))
    assert found.radius >= radius


def test_sequences_of_full_limbs_add_up_as_whole_numbers_do():
    generator, columns = np.random.default_rng(0), np.array([2, 0, 2, 1])
    shapes = [(limbs, 64, 3) for limbs in (1, 3, 2)]
    rounds = [integers.Scaled(generator.integers(-(2**62) + 1, 2**62, shape), 2**62) for shape in shapes]

    def total(x, column):
        return sum(limb << 32 * place for place, limbs in enumerate(x.limbs[:, :, column].tolist()) for limb in limbs)

    totals, places = integers.distinct(integers.sequences(rounds, columns).sum(axis=2))

    assert len(totals) == 3
    assert [totals[place] for place in places] == [tuple(total(x, column) for x in rounds) for column in columns]
