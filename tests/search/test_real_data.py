import pytest

import tdaxioms as td
from tests.examples import THESIS, reversed_voting

DATA = td.synthesize_scenario(sources=30, objects=400, coverage="u25", values=3).claims


@pytest.mark.parametrize(
    ("operator", "axiom"),
    [("voting", "source-coherence"), ("pooled-investment@3", "subset-support"), (reversed_voting, "subset-support")],
)
def test_a_violation_in_large_data_is_cut_down_to_a_certified_part_of_it(operator, axiom):
    result = td.check(operator, axiom, on=DATA, budget=120)

    [example] = result.networks
    assert example.total_size <= 25
    assert {(source[1], *fact) for source, fact in example.claims} <= set(DATA.triples())
    assert "a small part of the data" in " ".join(str(result).split())
    assert td.verify(td.certificate(result), operators=[result.operator])


def test_finding_nothing_is_open_and_says_how_much_was_tried():
    result = td.check("sums@20", "source-coherence", on=DATA, budget=120)

    assert (result.verdict, result.note[:40]) == ("open", "No violation was seen in 900 choices of ")


def test_a_violation_that_only_floats_make_is_no_failure():
    @td.direct_operator
    def saturating(graph):
        return graph.claims_made, 1 + graph.sum_over_sources(graph.claims_made) / 10**30

    result = td.check(saturating, "fact-coherence", on=td.read_claims(THESIS.to_claims()))
    crowd = [(s, o, 0) for s in range(12) for o in range(s + 1)] + [(s, -s, 0) for s in range(1, 12)]

    assert (
        result.verdict == td.check(saturating, "fact-coherence", on=td.read_claims(crowd), budget=2).verdict == "open"
    )


def test_small_data_may_meet_any_axiom_and_any_stage():
    claims = td.read_claims(
        [("a", "o", "x"), ("a", "p", "x"), ("b", "o", "x"), ("c", "q", "y"), ("d", "q", "z"), ("d", "r", "z")]
    )

    assert td.check("sums", "independence", on=claims).verdict == "fails"


@pytest.mark.parametrize(
    ("operator", "axiom", "cause"),
    [("sums", "unanimity", "as in sums@20"), ("voting", "monotonicity", "about one network")],
)
def test_large_data_needs_a_finite_round_and_one_network(operator, axiom, cause):
    with pytest.raises(td.InputError, match=cause):
        td.check(operator, axiom, on=DATA)
