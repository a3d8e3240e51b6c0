"""Exact limits and eventual rankings, against an eigen-decomposition and against very late whole-number rounds."""

from fractions import Fraction
from random import Random

import mpmath
import pytest
import sympy

import tdaxioms as td
from tests import twins
from tests.twins import DIGITS, NOISE, Net, limit_of_sums, projections, random_net


@pytest.fixture(autouse=True)
def _high_precision():
    with mpmath.workdps(DIGITS):
        yield


def from_rows(*rows, prefix=""):
    """A source for each row of 0s and 1s, and a fact with an object of its own for each column."""
    about = {f"{prefix}f{j}": f"{prefix}o{j}" for j in range(len(rows[0]))}
    claims = [(f"{prefix}s{i}", f"{prefix}f{j}") for i, row in enumerate(rows) for j, c in enumerate(row) if c == "1"]
    return Net.make(twins.names(f"{prefix}s", len(rows)), about, claims)


def side_by_side(*matrices):
    first, *others = (from_rows(*rows.split(), prefix=f"c{i}") for i, rows in enumerate(matrices))
    for other in others:
        first = first.beside(other)
    return first


def beside_its_transpose(n):
    """M and its transpose have the same non-zero eigenvalues, but seldom the same eigenvectors."""
    rows = ["".join(str(int((s, f) in n.claims)) for s in sorted(n.sources)) for f in sorted(n.facts)]
    return n.beside(from_rows(*rows, prefix="t"))


RUNNING_EXAMPLE = Net.make("stuv", {"c": "p", "d": "p", "e": "q", "f": "q"}, zip("ssttuv", "cedfff", strict=True))
EQUAL_TOP_EIGENVALUES = [
    side_by_side("11", "1 1"),
    side_by_side("111", "1 1 1", "110 011", "10 11 01"),
    side_by_side("1111", "1 1 1 1", "11 11", "110 011 101", "1"),
    side_by_side("11 01", "11 01", "11"),
    side_by_side("1100 0110 0011", "100 110 011 001"),
    side_by_side("110 011 001", "110 011 001", "11 10"),
    side_by_side("111 100", "1100 0110 0011"),
]


def examples():
    random = Random(0)
    return [
        RUNNING_EXAMPLE,
        *EQUAL_TOP_EIGENVALUES,
        *(random_net(random, 6, 7, 5) for _ in range(40)),
        *(random_net(random, 3, 4, 3).beside(random_net(random, 3, 4, 3, prefix="x")) for _ in range(15)),
        *(beside_its_transpose(random_net(random, 4, 4, 4)) for _ in range(15)),
    ]


def first_difference(parts, x, y):
    return next((twins.sign(part, x, y) for part in parts if abs(part[x] - part[y]) > NOISE), 0)


def assert_ranks_by(ranking, n, parts):
    for order, nodes in ((ranking.source_order, n.sources), (ranking.fact_order, n.facts)):
        for x, y in twins.pairs(nodes):
            assert order.compare(x, y).value == first_difference(parts, x, y), (x, y, n)


@pytest.mark.parametrize("prior", twins.PRIORS)
def test_sums_ranks_by_the_projection_on_the_top_eigenspace(prior):
    sums = td.get_operator("sums", {"prior": prior})
    for n in examples():
        assert_ranks_by(sums.rank(n.network()), n, [limit_of_sums(n, prior)])


def test_the_scores_of_sums_are_exact_sympy_numbers_equal_to_that_projection():
    for n in examples()[:20]:
        trust, belief = td.get_operator("sums").scores(n.network())
        scores = trust | belief
        roots = {root: root.eval_approx(DIGITS) for score in scores.values() for root in score.atoms(sympy.CRootOf)}
        for x, expected in limit_of_sums(n, "fixed").items():
            assert scores[x].is_number
            assert not scores[x].has(sympy.Float)
            assert abs(mpmath.mpf(scores[x].xreplace(roots).evalf(DIGITS)) - expected) < NOISE, (x, n)


def test_sums_gives_the_limit_that_the_thesis_prints():
    trust, belief = td.get_operator("sums").scores(RUNNING_EXAMPLE.network())

    assert trust == {"s": 0, "t": 1, "u": sympy.sqrt(2) / 2, "v": sympy.sqrt(2) / 2}
    assert belief == {"c": 0, "d": sympy.sqrt(2) - 1, "e": 0, "f": 1}


def test_components_with_equal_top_eigenvalues_both_survive_the_limit():
    trust, belief = td.get_operator("sums").scores(side_by_side("11", "1 1", "1").network())

    assert trust == {"c0s0": 1, "c1s0": Fraction(1, 2), "c1s1": Fraction(1, 2), "c2s0": 0}
    assert belief == {"c0f0": 1, "c0f1": 1, "c1f0": 1, "c2f0": 0}


def test_unbounded_sums_compares_projections_eigenspace_by_eigenspace():
    for n in examples():
        ranking = td.get_operator("unbounded-sums").rank(n.network())

        assert_ranks_by(ranking, n, projections(n, dict.fromkeys(n.sources, 1)))


def test_unbounded_sums_ranks_as_very_late_rounds_do():
    for n in examples()[:30]:
        ranking = td.get_operator("unbounded-sums").rank(n.network())

        assert_ranks_by(ranking, n, [twins.unbounded_sums(n, 400)])


def test_the_scores_of_unbounded_sums_give_every_round_in_closed_form():
    for n in [RUNNING_EXAMPLE, *EQUAL_TOP_EIGENVALUES[:5]]:
        trust, belief = td.get_operator("unbounded-sums").scores(n.network())
        for number in (1, 2, 7):
            at_round = {x: sympy.expand(score.subs("n", number)) for x, score in (trust | belief).items()}

            assert at_round == twins.unbounded_sums(n, number)
