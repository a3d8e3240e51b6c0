import math

import numpy as np
import pytest

from tdaxioms_engine.summation import aligned_sum, sliced_sum


def in_order(terms):
    return terms.cumsum()[-1:]


@pytest.mark.parametrize("spread", [1, 40, 150])
@pytest.mark.parametrize("count", [3, 1000, 200_000])
def test_a_sum_is_the_same_in_any_order_and_as_accurate_as_fsum(count, spread):
    generator = np.random.default_rng(count)
    terms = generator.uniform(-0.5, 1, count) * 2.0 ** -generator.integers(spread, size=count)
    terms[0] = 0.9

    for add in (sliced_sum, aligned_sum):
        sums = {float(add(in_order, generator.permutation(terms), count)[0]) for _ in range(5)}
        assert list(sums) == [pytest.approx(math.fsum(terms), rel=1e-15)]


def test_each_sum_keeps_its_own_precision_or_the_range_is_refused():
    terms = np.array([1 / 3, 1e-40 / 3, 1e-200 / 3])

    assert sliced_sum(np.copy, terms, 1).tolist() == terms.tolist()
    assert sliced_sum(np.copy, 10.0 ** -np.arange(0, 200, 20) / 3, 1) is None
