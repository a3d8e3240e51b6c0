"""What every built-in algorithm must do on data."""

import math
import random
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms_engine.rules import RULES

DEGENERATE = {
    "one claim": [("a", "o", 1)],
    "one source": [("a", "o", 1), ("a", "p", 2)],
    "unanimous": [(source, about, 1) for source in "abc" for about in "opq"],
    "all differ": [(source, "o", value) for value, source in enumerate("abc")],
    "a tie": [("a", "o", 1), ("b", "o", 2), ("a", "p", 1), ("b", "p", 2)],
    "apart": [("a", "o", 1), ("b", "p", 1), ("c", "p", 1), ("d", "p", 2)],
    "a silent source and object": [("a", "o", 1), ("b", "o", 2), ("c", "o", 1), ("d", "p", None)],
    "one always wrong": [(source, about, int(source == 0)) for source in range(4) for about in range(30)],
    "a crowd": [(source, "o", int(source < 400)) for source in range(1000)],
    "huge and tiny": [("a", "o", 1e300), ("b", "o", -1e300), ("c", "o", 1e-300), ("a", "p", 0.1), ("b", "p", 0.1)],
}
MADE = td.synthesize(np.linspace(0.3, 0.9, 12), objects=40, seed=1).frame.rows()
# These compare sources or values two by two.
BY_PAIRS = {"depen", "accu", "accu-sim"}


def read(rows, algorithm):
    """Read once for all algorithms. A copy has none of what an earlier run worked out and kept."""
    return replace(read_once(tuple(rows), has_known=algorithm == "sstf"))


@cache
def read_once(rows, has_known):
    first = min(rows, key=lambda row: (row[2] is None, abs(row[1]) if isinstance(row[1], int) else 0, str(row[2])))
    return td.read_claims(rows, known={first[1]: first[2]} if has_known else None)


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("algorithm", RULES)
def test_scores_are_finite_on_degenerate_data(algorithm):
    for name, rows in DEGENERATE.items():
        if name == "a crowd" and algorithm in BY_PAIRS:
            rows = rows[::10]
        result = td.run(read(rows, algorithm), algorithm, **{"sweeps": 20} if algorithm == "ltm" else {})

        numbers = [*result.trust.values(), *result.belief_frame["belief"], *result.distances]
        assert all(map(math.isfinite, numbers)), name
        assert result.winners.keys() == {about for _, about, value in rows if value is not None}, name


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("algorithm", RULES)
def test_scores_are_finite_with_extreme_weights(algorithm):
    rows = [
        ("a", "o", 1, 0),
        ("b", "o", 2, 1e6),
        ("a", "p", 1, 0),
        ("c", "p", 1, 0.001),
        ("c", "o", 1, 2),
        ("d", "q", 3, 0),
    ]

    if RULES[algorithm].takes_weights:
        result = td.run(rows, algorithm)
        assert all(map(math.isfinite, [*result.trust.values(), *result.belief_frame["belief"]]))
    else:
        with pytest.raises(td.InputError, match="no form with weights"):
            td.run(rows, algorithm)


@pytest.mark.thorough_except("*-True")
@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("algorithm", RULES)
def test_scores_ignore_the_order_of_rows(algorithm, weighted):
    rows = [(s, o, v, 1 + s / 7)[: 3 + (weighted and RULES[algorithm].takes_weights)] for s, o, v in MADE]
    shuffled = random.Random(0).sample(rows, len(rows))
    settings = {"sweeps": 20} if algorithm == "ltm" else {"rounds": 8}

    one, another = (td.run(read(data, algorithm), algorithm, **settings) for data in (rows, shuffled))

    assert (one.trust, one.belief) == (another.trust, another.belief)
    assert {o: set(values) for o, values in one.winners.items()} == {o: set(v) for o, v in another.winners.items()}


@pytest.mark.thorough_for("*-False")
@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("algorithm", [name for name, rule in RULES.items() if not rule.needs and name != "ltm"])
def test_mirrored_data_ties_exactly_and_scores_ignore_names(algorithm, weighted):
    rows = [((side, s), o, (side, v), 1 + weighted * s / 7) for s, o, v in MADE for side in (0, 1)]
    rows = [row[: 3 + (weighted and RULES[algorithm].takes_weights)] for row in rows]
    renamed = [(repr(source), -about, repr(value), *weight) for source, about, value, *weight in rows]
    random.Random(0).shuffle(renamed)

    one, another = (td.run(data, algorithm, rounds=40) for data in (rows, renamed))

    assert {repr(source): trust for source, trust in one.trust.items()} == another.trust
    assert {-o: set(map(repr, values)) for o, values in one.winners.items()} == {
        o: set(v) for o, v in another.winners.items()
    }
    assert all(set(values) == {(1 - side, v) for side, v in values} for values in one.winners.values())


SHAPES = {
    "many facts": lambda count: [(i % 10, i // 10, i % 7 + i // 10 % 3) for i in range(count)],
    "many sources": lambda count: [(i // 2, i, 0) for i in range(count)],
    "one object": lambda count: [(i, 0, i // 10) for i in range(count)],
    "open values": lambda count: [(i % 1000 // 5 * 5 + i % 5, i // 5, i // 2) for i in range(count)],
}


@pytest.mark.thorough_except("*-many facts", "sums-*", "dawid-skene-*", "accu-sim-one object")
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("algorithm", RULES)
def test_memory_is_linear_in_the_claims(algorithm, shape):
    settings = {"sweeps": 2} if algorithm == "ltm" else {"rounds": 2}
    if shape == "one object" and algorithm in ("dawid-skene", "accu-sim"):
        with pytest.raises(td.InputError, match="over the limit"):
            td.run(SHAPES[shape](50_000), algorithm)
        return
    small, large = (td.run(read(SHAPES[shape](count), algorithm), algorithm, **settings) for count in (2000, 8000))

    assert 0 < large.peak_memory < min(4.5 * small.peak_memory, 2500 * len(large.claims))
    assert large.peak_memory < 400 * len(large.claims) or algorithm in {*BY_PAIRS, "dawid-skene"}
    assert not tracemalloc.is_tracing()


def test_a_library_that_a_rule_loads_is_no_part_of_its_memory():
    code = "import tdaxioms as td; print(td.run([('a', 'o', 1), ('b', 'o', 1)], 'catd').peak_memory)"

    assert int(subprocess.check_output([sys.executable, "-c", code])) < 200_000
