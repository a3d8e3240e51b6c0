import hypothesis
import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import tdaxioms as td
from tdaxioms.restrictions import Restriction
from tests.examples import THESIS, network, reversed_voting, split_vote

pytestmark = pytest.mark.usefixtures("unhurried")
MEETS = {
    "connected": nx.is_weakly_connected,
    "binary": lambda n: all(len(n.facts_about(o)) == 2 for o in n.objects),
    "complete": lambda n: len(n.claims) == len(n.sources) * len(n.objects),
    "no-silent-sources": lambda n: all(map(n.facts_of, n.sources)),
    "no-unclaimed-facts": lambda n: all(map(n.sources_of, n.facts)),
}


def test_a_search_that_finds_nothing_says_open_and_what_it_tried():
    result = td.check(split_vote, "unanimity", strategy="exhaustive", max_sources=2, max_objects=1, max_values=2)

    # By hand. One source: a fact, with or without a rival. Two: the same with one or both claiming, or a dispute.
    assert (result.verdict, result.effort.examined, result.effort.applicable) == ("open", 7, 4)
    assert "every one within the bounds" in " ".join(str(result).split())


@pytest.mark.thorough_for("*-1", "*-2")
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("operator", "axiom"), [("sums", "monotonicity"), ("voting", "source-coherence")])
def test_random_search_ends_at_a_locally_smallest_counterexample(operator, axiom, seed):
    result = td.check(operator, axiom, strategy="random", seed=seed, limit=50_000, jobs=1)

    subject = result.networks[0]
    assert (result.verdict, result.smallest, result.effort.exhausted_size) == ("fails", "local", 0)
    assert "only locally smallest" in " ".join(str(result).split())
    cuts = [subject.restricted_to(set(subject) - {node}) for node in [*subject.sources, *subject.facts]]
    cuts += [td.Network(subject.sources, subject.fact_objects, set(subject.claims) - {c}) for c in subject.claims]
    assert not any(result.axiom.violations(result.operator, cut) for cut in cuts)


@pytest.mark.parametrize("axiom", ["independence", "classical-independence", "disjoint-independence"])
def test_random_search_shrinks_both_networks_of_a_pair(axiom):
    result = td.check("sums", axiom, strategy="random", limit=50_000)

    assert result.smallest == "local"
    assert max(subject.total_size for subject in result.networks) <= 16
    assert td.verify(td.certificate(result))


def test_a_seed_and_a_limit_fix_the_answer():
    def run(seed):
        return td.certificate(td.check("voting", "coherence", strategy="random", seed=seed, limit=3000))

    assert run(1) == run(1) != run(2)


def test_smallest_is_conditional_for_an_operator_that_can_see_names():
    result = td.check(reversed_voting, "groundedness")

    assert (result.smallest, result.networks[0].total_size) == ("if-symmetric", 5)
    assert "if the operator is symmetric" in " ".join(str(result).split())


def test_smallest_is_not_proved_past_an_undecided_network():
    @td.numeric_operator
    def floats_when_small(n):
        number = np.float64 if len(n.sources) == 1 else int
        return dict.fromkeys(n.sources, 1), {f: number(len(n.sources) > 1 and not n.sources_of(f)) for f in n.facts}

    with pytest.warns(td.RoundingWarning):
        result = td.check(floats_when_small, "groundedness", limit=100)

    assert (result.verdict, result.smallest) == ("fails", "local")


def test_sampling_reaches_namings_that_the_sweep_leaves_out():
    @td.numeric_operator
    def distrusts_late_starters(n):
        return {s: bool(n.facts_of(s)) and not n.facts_of("s1") for s in n.sources}, dict.fromkeys(n.facts, 1)

    verdicts = [
        td.check(distrusts_late_starters, "flat-sources", limit=500, strategy=s, jobs=1) for s in ("exhaustive", None)
    ]

    assert [result.verdict for result in verdicts] == ["open", "fails"]
    assert verdicts[1].smallest == "local"


@pytest.mark.thorough_for("binary-random", "complete-random", "no-*-random")
@pytest.mark.parametrize("strategy", ["exhaustive", "random"])
@pytest.mark.parametrize("where", [*MEETS, "connected,binary,complete,no-unclaimed-facts"])
def test_every_network_of_a_restricted_counterexample_is_restricted(where, strategy):
    result = td.check(
        "weighted-agreement", "classical-independence", where=where, strategy=strategy, limit=50_000, jobs=1
    )

    assert result.verdict == "fails"
    assert all(MEETS[name](subject) for name in where.split(",") for subject in result.networks)


@pytest.mark.parametrize("axiom", ["fresh-responsiveness", "independence"])
def test_a_restriction_that_rules_out_the_premise_is_reported(axiom):
    result = td.check(split_vote, axiom, where="connected", limit=300, jobs=1)

    assert (result.verdict, result.effort.applicable) == ("open", 0)
    assert "premise never applied" in " ".join(str(result).split())


@pytest.mark.parametrize("where", [[], *([name] for name in Restriction), list(Restriction)], ids=str)
def test_strategies_keep_to_their_bounds_and_restrictions(where):
    @given(td.strategies.networks(max_sources=4, max_objects=3, max_values=2, where=where))
    def check(subject):
        assert all(MEETS[name](subject) for name in where)
        assert len(subject.sources) <= 4
        assert len(subject.objects) <= 3
        assert all(len(subject.facts_about(o)) <= 2 for o in subject.objects)

    check()


@pytest.mark.parametrize(
    ("is_wanted", "size"),
    [
        (lambda n: not all(map(n.facts_of, n.sources)), 5),
        (lambda n: not all(map(n.sources_of, n.facts)), 5),
        (lambda n: not all(map(n.facts_about, n.objects)), 5),
        (lambda n: any(map(n.opponents_of, n.facts_of(n.sources[0]))), 7),
    ],
)
def test_strategies_reach_odd_networks_and_shrink(is_wanted, size):
    # The last of the default phases, which explains an example that is already found, takes many seconds.
    settings = hypothesis.settings(max_examples=500, phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink])

    assert hypothesis.find(td.strategies.networks(), is_wanted, settings=settings).total_size == size


def test_a_given_network_is_checked_as_it_is():
    result = td.check("voting", "source-coherence", on=THESIS)

    assert (result.networks, result.smallest, result.witness.s, result.witness.r) == ((THESIS,), None, "s", "t")
    assert td.check("sums", "source-coherence", on=THESIS).verdict == "open"
    assert td.check("sums", "non-dictatorship", on=THESIS).verdict == "holds"


def test_the_assertion_shows_the_counterexample():
    td.assert_no_counterexample(split_vote, "unanimity", "groundedness")
    with pytest.raises(AssertionError, match=r"(?s)fails groundedness.*s1 +claims f1"):
        td.assert_no_counterexample(reversed_voting, "flat-sources", "groundedness")


def test_the_assertion_does_not_pass_in_silence_when_it_could_not_have_failed():
    td.assert_no_counterexample("voting", "non-dictatorship")
    with pytest.raises(AssertionError, match="No witness was found"):
        td.assert_no_counterexample(
            td.numeric_operator(lambda n: td.OPERATORS["all-tie"](n)), "non-dictatorship", limit=50
        )
    with pytest.raises(AssertionError, match="fails non-dictatorship"):
        td.assert_no_counterexample("all-tie", "non-dictatorship")
    with pytest.warns(UserWarning, match="never applied"):
        td.assert_no_counterexample(split_vote, "fresh-responsiveness", where="connected", limit=300, jobs=1)


def test_given_networks_that_share_nothing_are_said_to():
    result = td.check("sums", "independence", on=[THESIS, network("x: y z")])

    assert "share no part" in str(result)


def test_a_result_cannot_be_mistaken_for_a_truth_value():
    with pytest.raises(TypeError, match="assert_no_counterexample"):
        bool(td.check("sums", "flat-sources"))


def test_an_interruption_keeps_what_is_known():
    @td.numeric_operator
    def impatient(n):
        if n.total_size == 9:
            raise KeyboardInterrupt
        return reversed_voting(n)

    with pytest.raises(td.Interrupted) as raised:
        td.profile(impatient, ["groundedness", "flat-sources"])

    known, unknown = raised.value.results
    assert (known.verdict, unknown.verdict, unknown.effort.exhausted_size) == ("fails", "open", 8)
    assert "interrupted" in str(unknown)


def test_the_budget_ends_a_search_that_has_no_other_end():
    done = []

    result = td.check(split_vote, "unanimity", budget=0.5, progress=done.append)

    assert result.verdict == "open"
    assert done == sorted(done)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_sources": 0}, "max_sources must be a whole number from 1 to 64"),
        ({"max_objects": 30, "max_values": 30}, "limit of 64 facts"),
        ({"where": "conected"}, "Did you mean 'connected'"),
        ({"where": "binary", "max_values": 1}, "max_values cannot be 1"),
        ({"strategy": "exhaustve"}, "Did you mean 'exhaustive'"),
        ({"budget": -1}, "positive number of seconds"),
        ({"budget": float("nan")}, "positive number of seconds"),
        ({"budget": float("inf")}, "never ends"),
        ({"limit": 0}, "positive whole number"),
        ({"seed": -1}, "seed"),
        ({"max_source": 3}, "Did you mean 'max_sources'"),
        ({"on": THESIS, "where": "binary"}, "checked as it is"),
        ({"on": network(*(f"s{i}: a" for i in range(65)))}, "65 sources"),
        ({"on": 3}, "takes a Network"),
    ],
)
def test_a_bad_option_gets_the_cause(options, cause):
    with pytest.raises(td.InputError, match=cause):
        td.check("voting", "unanimity", **options)


@pytest.mark.parametrize("operator", ["sums", "crh@2", "pooled-investment@2"])
def test_screens_do_not_change_the_verdicts_on_a_given_network(operator, monkeypatch):
    def checked():
        return [(r.verdict, r.effort.undecided, r.effort.examined) for r in td.profile(operator, on=THESIS)]

    exactly = checked()
    monkeypatch.setattr("tdaxioms.search.given._WORTH_SCREENS", 0)

    assert checked() == exactly
    assert ("fails", 0, 1) in exactly
