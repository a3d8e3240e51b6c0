"""The Report's and the Thesis's results, against what a search finds."""

from functools import cache

import pytest

import tdaxioms as td
from tests.examples import FIGURE_4_4, FIGURE_4_5

pytestmark = pytest.mark.usefixtures("unhurried")
THESIS_OPERATORS = ["voting", "weighted-agreement", "sums", "unbounded-sums"]
# "?" is conjectured, and "no!" is disputed: each of those has a test of its own below.
THESIS_TABLE = {
    "fact-coherence": "yes yes yes yes",
    "source-coherence": "no no yes yes",
    "symmetry": "yes yes yes yes",
    "fresh-responsiveness": "yes yes no ?",
    "source-responsiveness": "no yes no ?",
    "marginal-trustworthiness": "yes yes yes yes",
    "trust-based-monotonicity": "yes yes yes yes",
    "classical-independence": "yes no no no",
    "disjoint-independence": "yes yes no no!",
    "conflict-coherence": "no no no no",
    "anti-coherence": "no! no no no",
}
PUBLISHED = [
    (operator, axiom, answer)
    for axiom, row in THESIS_TABLE.items()
    for operator, answer in zip(THESIS_OPERATORS, row.split(), strict=True)
    if answer in ("yes", "no")
]
PUBLISHED += [("sums", axiom, "yes") for axiom in ("unanimity", "groundedness", "weak-independence")]
PUBLISHED += [("sums", "independence", "no")]


@cache
def results(operator):
    axioms = [axiom for name, axiom, _ in PUBLISHED if name == operator]
    return dict(zip(axioms, td.profile(operator, axioms, strategy="exhaustive", limit=8000, jobs=1), strict=True))


@pytest.mark.parametrize(("operator", "axiom", "answer"), PUBLISHED)
def test_each_no_is_found_and_each_yes_is_proved_and_survives_a_search(operator, axiom, answer):
    result = results(operator)[axiom]

    assert (result.verdict, result.effort.undecided) == ("holds" if answer == "yes" else "fails", 0)
    assert td.verify(td.certificate(result))


def test_voting_cannot_fail_anti_coherence_though_the_table_says_it_does():
    # Voting's sources all tie, so no set of them strictly precedes another.
    result = td.check("voting", "anti-coherence", strategy="all", limit=50_000)

    assert (result.verdict, result.effort.applicable, result.effort.undecided) == ("holds", 0, 0)


def test_search_sides_with_the_theorem_on_the_disjoint_independence_of_unbounded_sums():
    # The Thesis's table says no, and its theorem yes.
    result = td.check("unbounded-sums", "disjoint-independence", strategy="exhaustive", limit=8000)

    assert (result.verdict, result.effort.undecided) == ("holds", 0)
    assert result.effort.applicable > 0


def test_sums_is_no_dictatorship():
    assert td.check("sums", "non-dictatorship").verdict == "holds"


def test_sums_fails_monotonicity_which_the_report_left_open():
    result = td.check("sums", "monotonicity")

    before, after = result.networks
    s, f, g = result.witness.s, result.witness.f, result.witness.g
    belief, new_belief = (td.OPERATORS["sums"].scores(network)[1] for network in (before, after))
    assert after == before.with_claim(s, f) != before
    assert belief[g] <= belief[f]
    assert new_belief[g] > new_belief[f]
    assert (before.total_size, result.smallest) == (14, "proved")


def test_only_the_limit_of_sums_fails_independence():
    finite = td.check("sums@20", "independence", strategy="all", limit=20_000)

    assert td.check("sums", "independence").verdict == "fails"
    assert (finite.verdict, finite.effort.undecided) == ("holds", 0)
    assert finite.effort.exhausted_size >= 15
    assert finite.effort.applicable > 0


@pytest.mark.parametrize("networks", [[FIGURE_4_4, FIGURE_4_5], [FIGURE_4_5]])
def test_the_reports_own_counterexample_is_one(networks):
    result = td.check("sums", "independence", on=networks)

    assert result.networks == (FIGURE_4_4, FIGURE_4_5)
    assert "A" in (result.witness.x, result.witness.y)
    assert td.check("sums@20", "independence", on=networks).verdict == "open"


def test_unbounded_sums_fails_source_responsiveness_against_the_conjecture():
    result = td.check("unbounded-sums", "source-responsiveness", strategy="guided", limit=500_000)

    def trust_in_round_300(network):
        trust = dict.fromkeys(network.sources, 1)
        for _ in range(300):
            trust = {s: sum(trust[r] for f in network.facts_of(s) for r in network.sources_of(f)) for s in trust}
        return trust

    (before, after), w = result.networks, result.witness
    old, new = map(trust_in_round_300, result.networks)
    assert (len(before.facts_of(w.u)), after) == (0, before.with_claim(w.u, w.f))
    assert (w.s in before.opponents_of(w.f), w.r in before.sources_of(w.f)) == (True, True)
    assert old[w.s] <= old[w.r]
    assert new[w.s] >= new[w.r]
