import json
import random
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms.cli.main import main
from tdaxioms.discovery import newcomers, overturning, running
from tdaxioms.discovery.choosing import Choice
from tdaxioms_engine.rules import RULES

DOOR = [("ann", "door", "red"), ("bob", "door", "red"), ("cy", "door", "blue"), ("bob", "roof", "flat")]


def poll(**support):
    return [(f"{value}{number}", "o", value) for value, count in support.items() for number in range(count)]


def noisy(seed):
    generator = random.Random(seed)
    return [
        (
            f"s{source}",
            f"o{about}",
            str(about % 3 if generator.random() < 0.9 - source / 12 else generator.randrange(3)),
        )
        for source in range(8)
        for about in range(12)
        if generator.random() < 0.8
    ]


def words(found):
    return " ".join(str(found).split())


def test_one_round_of_sums_by_hand():
    found = td.explain(DOOR, "door", "sums@1")

    assert (found.winners, found.runner_up, found.margin) == (["red"], "blue", pytest.approx(2 / 3))
    assert found.sources.rows() == [
        ("red", "bob", 1, 1, 0.5),
        ("red", "ann", 0.5, 0.5, 0.25),
        ("blue", "cy", 0.5, 0.5, 0.25),
    ]
    assert found.values["share"].to_list() == [0.75, 0.25]


def test_shares_keep_the_sign_of_their_votes():
    found = td.explain(poll(x=1, y=3), "o", "one-coin@1", initial_trust=0.2, most=0)

    assert found.sources["vote"].to_list() == pytest.approx([np.log(1 / 4)] * 4)
    assert found.values["value", "share"].rows() == [("x", -0.25), ("y", -0.75)]


def test_votes_of_zero_have_no_share():
    found = td.explain(poll(x=2, y=1), "o", "average-log")

    assert (found.kind, found.sources["share"].to_list()) == ("tie", [0, 0, 0])
    assert "come to 0" in words(found)


@pytest.mark.parametrize("margin", [1, 2, 7, 36])
def test_voting_needs_one_more_than_the_margin(margin):
    overturn = td.explain(poll(x=margin + 2, y=2, z=1), "o", "voting").overturn

    assert (overturn.count, overturn.by, overturn.winners) == (margin + 1, td.Attempt("alone", "y", 0, margin), ["y"])


def test_a_chosen_value_must_win_alone():
    data = poll(x=5, y=4, z=1)

    assert td.explain(data, "o", "voting", value="z").overturn.count == 5
    assert td.explain(data, "o", "voting", value="x").overturn.status == "already"


def test_one_source_breaks_a_tie():
    found = td.explain(poll(x=2, y=2, z=1), "o", "voting")

    assert (found.kind, found.winners, found.margin, found.overturn.count) == ("tie", ["x", "y"], 0, 1)
    assert "'x' and 'y' tie" in words(found)


@pytest.mark.parametrize("algorithm", ["sums@3", "truthfinder", "crh@3"])
def test_bisection_agrees_with_a_linear_scan(algorithm):
    data = noisy(1)
    before = td.run(data, algorithm)
    agreed = [(about, values[0]) for about, values in before.winners.items() if about != "o0" and len(values) == 1]
    copied = [(o, v) for s, o, v in data if s == max(before.trust, key=before.trust.get) and o != "o0"]
    rival = min(before.belief["o0"], key=before.belief["o0"].get)

    def wins(count, others):
        added = [(f"n{number}", *fact) for number in range(count) for fact in [("o0", rival), *others]]
        return td.run(data + added, algorithm).winners["o0"] == [rival]

    fewest = next(count for count in range(1, 50) if any(wins(count, others) for others in ([], agreed, copied)))
    assert td.explain(data, "o0", algorithm, value=rival).overturn.count == fewest > 1


@pytest.mark.parametrize("algorithm", RULES)
def test_every_algorithm_is_explained_and_its_overturn_replays(algorithm):
    known, parameters = {"o1": "1"}, {"sweeps": 10} if algorithm == "ltm" else {"rounds": 2}
    claims = td.read_claims(noisy(1), known=known)

    found = td.explain(claims, "o0", algorithm, most=8, **parameters)

    assert found.winners == td.run(claims, algorithm, **parameters).winners["o0"]
    assert found.sources["share"].abs().sum() == pytest.approx(1)
    assert json.loads(json.dumps(found.to_json(), allow_nan=False))["algorithm"] in str(found)
    is_approximate = algorithm in ("3-estimates", "dawid-skene", "ltm", "sstf")
    assert ("only approximate" in words(found)) == (is_approximate or algorithm == "accu-sim")
    if not is_approximate and found.kind != "number":
        assert found.values["vote"].is_sorted(descending=True)
    if found.overturn.count:
        again = td.run(td.read_claims(found.overturn.claims.triples(), known=known), algorithm, **parameters)
        assert again.winners["o0"] == found.overturn.winners != found.winners
        assert found.overturn.by.failed == found.overturn.count - 1


def test_it_says_when_the_votes_point_the_other_way():
    data = [("a", "o", "10"), ("b", "o", "11"), ("c", "o", "90"), ("d", "o", "90")]
    claims = td.read_claims(data, implications=lambda about, value, rival: -1 if rival == "90" else 1)

    found = td.explain(claims, "o", "truthfinder@1", most=0)

    assert found.winners == ["10", "11"]
    assert "only approximate" in words(found)
    assert "do not account for the answer" in words(found)


def test_no_value_may_be_true():
    data = [(source, about, "x") for source in "abcde" for about in range(8)] + [("f", "o", "y")]

    found = td.explain(data, "o", "tem")

    assert (found.kind, found.winners, found.runner_up, found.overturn.winners) == ("none", [], "y", ["y"])
    assert found.belief_in_none == pytest.approx(1 - found.values["belief"][0])
    assert "no value is true" in words(found)


def test_several_values_may_be_true():
    claims = td.read_claims([(source, "o", value) for source in "ab" for value in "xy"], on_conflict="keep")

    found = td.explain(claims, "o", "ltm")

    assert (found.kind, found.winners, found.margin, len(found.overturn.winners)) == ("accepted", ["x", "y"], None, 1)
    assert "'x' and 'y' are accepted as true" in words(found)


def test_a_numeric_answer_is_the_mean_that_the_shares_weigh():
    found = td.explain([("a", "o", 10), ("b", "o", 11), ("c", "o", 20)], "o", "catd-numeric@1", standardised=False)

    assert (found.kind, found.margin) == ("number", None)
    assert found.winners == [pytest.approx((found.sources["value"] * found.sources["share"]).sum())]
    assert "make another value the nearest" in words(found)


def test_a_known_truth_and_a_lone_value_are_not_searched():
    known = td.explain(td.read_claims(DOOR, known={"door": "green"}), "door", "one-coin")

    assert (known.winners, known.overturn.status) == (["green"], "known")
    assert td.explain(DOOR, "roof", "sums").overturn.status == "no-rival"


def test_each_limit_is_reported(monkeypatch):
    data = poll(x=9, y=1)

    assert "Tried in vain: - up to 6 claiming only 'y'." in words(td.explain(data, "o", "voting", most=6))
    assert "ran out of time after 0 reruns" in words(td.explain(data, "o", "voting", budget=1e-9))
    monkeypatch.setattr(overturning, "MOST_NEW_CLAIMS", 5)
    assert "up to 5 claiming only 'y'. The limit is 5 new claims." in words(td.explain(data, "o", "voting"))


@pytest.mark.parametrize("names", [("new-1", "new-3"), (1, 2), (date(2020, 1, 1), "new-1"), ((1, 2), 0.5)])
def test_new_sources_have_new_names_and_the_rest_is_kept(names):
    rows = [(names[0], "o", "x", 2.5), (names[1], "o", "y", 1)]
    claims = td.read_claims(rows, known={"o": "x"}, similarity="text")

    after = td.explain(claims, "o", "voting").overturn.claims

    assert (after.sources[:2], len(set(after.sources))) == (list(names), 4)
    assert after.weights.tolist() == [2.5, 1, 1, 1]
    assert after.known is claims.known
    assert after.implications is claims.implications


def test_a_new_source_makes_a_bounded_number_of_claims(monkeypatch):
    monkeypatch.setattr(newcomers, "MOST_OTHER_CLAIMS", 2)

    assert max(attempt.other_claims for attempt in td.explain(noisy(1), "o0", "voting").overturn.attempts) == 2


def test_the_algorithm_is_chosen_once(monkeypatch):
    choices = [Choice("sums", "It suits.", {"rounds": 1})]
    monkeypatch.setattr(running, "choose", lambda claims: choices.pop())

    found = td.explain(DOOR, "door")

    assert (found.algorithm, found.parameters["rounds"], found.overturn.status) == ("sums", 1, "found")
    assert "Chose sums. It suits." in str(found)


def test_trust_stands_in_for_the_votes_of_a_plain_function():
    @td.numeric_operator
    def counting(network):
        return dict.fromkeys(network.sources, 2), {fact: len(network.sources_of(fact)) for fact in network.facts}

    found = td.explain(DOOR, "door", counting)

    assert (found.sources["vote"].to_list(), found.overturn.count) == ([2, 2, 2], 2)
    assert "trust stands in" in words(found)


@pytest.fixture
def explain(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [f"s{number},1,zip,{'007' if number else '7'}" for number in range(9)]
    Path("claims.csv").write_text("\n".join(["source,object,attribute,said", *rows, "s1,2,zip,"]))

    def explain(*arguments):
        return main(["explain", "claims.csv", "--value", "said", "-a", "voting", *arguments]), *capsys.readouterr()

    return explain


def test_long_lists_are_cut_in_text_and_whole_in_json(explain):
    _, text, _ = explain("--about", "1 | zip", "--most", "0")
    document = json.loads(explain("--about", "1 | zip", "--for", "7", "--format", "json")[1])

    assert "and 3 more" in text
    assert text.endswith("No new sources were tried.\n")
    assert (document["winners"], len(document["values"][0]["sources"])) == (["007"], 8)
    assert (document["overturn"]["count"], document["overturn"]["each_claims"]) == (8, [["1 | zip", "7"]])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--about", "1 | ZIPP"], "Did you mean '1 | zip'"),
        (["--about", "1"], "Did you mean '1 | zip'?"),
        (["--about", "2 | zip"], "nothing to explain"),
        (["--for", "red"], "has no value 'red'. It has '007' and '7'."),
        (["--most", "-1"], "'most' must be"),
        (["--budget", "nan"], "'budget' must be"),
        (["-p", "g=2"], "Unknown parameter"),
        (["-a", "summs"], "Did you mean 'sums'"),
    ],
)
def test_bad_input_exits_2_with_the_cause(explain, arguments, cause):
    status, out, err = explain("--about", "1 | zip", *arguments)

    assert (status, out) == (2, "")
    assert cause in err


def test_explain_loads_no_library_of_the_theory():
    code = "import sys; from tdaxioms.cli.main import main; main(['explain', '-', '--about=o']); print(*sys.modules)"

    out = subprocess.check_output([sys.executable, "-c", code], input="source,object,value\na,o,x\nb,o,y\n", text=True)

    assert out.startswith("For 'o'")
    assert not set(out.split()) & {"networkx", "sympy", "z3", "hypothesis", "matplotlib"}
