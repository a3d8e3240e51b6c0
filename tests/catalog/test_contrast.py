import pytest

import tdaxioms as td
from tdaxioms.search.enumeration import of_size
from tdaxioms.verdicts.scope import Scope
from tests.examples import split_vote


def smallest_difference(first, second):
    for size in range(4, 15):
        for batch in of_size(size, Scope()):
            if any(first.rank(n) != second.rank(n) for n in map(batch.network, range(len(batch)))):
                return size
    return None


@pytest.mark.parametrize("names", [("voting", "sums"), ("sums", "sums@20"), ("sums@2", "weighted-agreement")], ids=str)
def test_the_network_is_as_small_as_a_loop_over_exact_rankings_finds(names):
    first, second = map(td.get_operator, names)

    contrast = td.compare(first, second, ["unanimity"], limit=3000)

    assert first.rank(contrast.network) != second.rank(contrast.network)
    assert (contrast.network.total_size, contrast.search.smallest) == (smallest_difference(first, second), "proved")


def test_the_axioms_that_tell_them_apart_are_those_of_the_thesis_table_with_certificates():
    axioms = ["fact-coherence", "source-coherence", "classical-independence", "conflict-coherence"]

    document = td.compare("voting", "sums", axioms).to_json()

    assert document["axioms"] == ["source-coherence", "classical-independence"]
    assert [cell["verdict"] for cell in document["certificates"]] == ["fails", "holds", "holds", "fails"]
    assert td.verify(document["certificates"])


def test_operators_that_differ_only_in_scale_are_not_told_apart():
    contrast = td.compare("sums@3", "unbounded-sums@3", ["flat-sources"], parameters={"b.prior": "fixed"}, limit=2000)

    assert (contrast.network, contrast.apart) == (None, [])
    assert "proves nothing" in " ".join(str(contrast).split())


def test_smallest_is_conditional_if_either_operator_can_see_names():
    assert td.compare("voting", split_vote, ["unanimity"], limit=100).search.smallest == "if-symmetric"


def test_a_sampled_difference_is_shrunk():
    contrast = td.compare("voting", "sums", ["unanimity"], strategy="random", limit=100)

    assert (contrast.search.smallest, contrast.network.total_size) == ("local", 5)


def test_a_parameter_that_neither_has_is_an_error():
    with pytest.raises(td.InputError, match="Did you mean 'prior'"):
        td.compare("voting", "sums", parameters={"priors": "voted"})
