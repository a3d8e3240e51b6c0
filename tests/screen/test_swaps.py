"""A screen's tables for swapped networks can be read under the nodes' first names."""

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms.logic.changes import Swap
from tdaxioms.network import NODE_KINDS
from tests.screen.test_soundness import batches


@pytest.mark.parametrize("swapped", NODE_KINDS)
def test_undoing_a_swap_gives_back_the_ranking_of_a_symmetric_operator(swapped):
    operator, batch = td.get_operator("sums@3"), batches()[-1]

    [cases] = Swap((swapped,)).batch_cases(batch, np.ones(len(batch), bool))

    first = operator.screen(batch.take(cases.columns))
    for kind, order in operator.screen(cases.others).items():
        assert (order.below != first[kind].below).any() == (kind is swapped)
        assert (cases.under_first_names(kind, order.below) == first[kind].below).all()
