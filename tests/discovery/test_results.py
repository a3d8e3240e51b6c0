import math

import polars as pl
import pytest

import tdaxioms as td
from tests.examples import FIGURE_A_4, THESIS, reversed_voting, split_vote

TRIPLES = [("a", "o", "x"), ("b", "o", "x"), ("c", "o", "y"), ("a", "p", "u"), ("c", "p", "v"), ("b", "q", "w")]
CLAIMS = td.read_claims(TRIPLES, truths={"o": "x", "p": "u", "q": "never claimed", "unknown": "z"})


def test_the_reports_figures():
    results = td.run(FIGURE_A_4.to_claims(), ["sums", "average-log"])

    trust = [[round(result.trust[f"s{i}"], 7) for i in (1, 2, 3, 4)] for result in results.values()]
    assert trust == [[0.8019386, 0.4450415, 0, 1], [0.8173704, 0.4060653, 0, 1]]


@pytest.mark.parametrize(
    ("until", "distance"), [("l1", 2 / 3), ("l2", math.sqrt(2) / 3), ("linf", 1 / 3), ("cosine", 1 - 7 / math.sqrt(51))]
)
def test_each_distance_by_hand(until, distance):
    # Trust goes from 1, 1, 1 to the numbers of claims over their maximum: 1, 2/3, 2/3.
    result = td.run([*TRIPLES, ("a", "r", "z")], "sums", rounds=1, until=until)

    assert result.distances == pytest.approx([distance])


def test_a_result_says_why_it_stopped():
    converged, capped = (td.run(THESIS.to_claims(), "sums", until="l2", tolerance=1e-4, max_rounds=n) for n in (99, 3))

    assert (converged.stopped, converged.rounds) == ("converged", len(converged.distances))
    assert converged.distances[-1] <= 1e-4 < converged.distances[-2]
    assert (capped.stopped, capped.rounds, "had not converged" in capped.notes[0]) == ("cap", 3, True)


def test_each_algorithm_stops_as_its_paper_does_and_takes_its_own_parameters():
    results = td.run(CLAIMS, ["voting", "sums@3", "pooled-investment", "truthfinder"], prior="voted", g=2)

    assert {name: (r.stopped, r.parameters.get("rounds")) for name, r in results.items()} == {
        "voting": ("direct", None),
        "sums@3": ("rounds", 3),
        "pooled-investment": ("rounds", 10),
        "truthfinder": ("converged", None),
    }
    assert results["pooled-investment"].parameters == {"g": "2", "prior": "voted", "rounds": 10}
    assert (results["truthfinder"].parameters["until"], results["truthfinder"].parameters["tolerance"]) == (
        "cosine",
        0.001,
    )


def test_winners_have_their_margin_and_support():
    assert td.run(CLAIMS, "voting").winners_frame.rows() == [
        ("o", "x", 2, 2, 1, 1),
        ("p", "u", 1, 1, 0, 2),
        ("p", "v", 1, 1, 0, 2),
        ("q", "w", 1, 1, None, 1),
    ]


def test_negative_beliefs_have_winners_too():
    assert td.run(CLAIMS, reversed_voting).winners == {"o": ["y"], "p": ["u", "v"], "q": ["w"]}


def test_accuracy_has_its_denominator_ceiling_and_baseline():
    accuracy = td.run(CLAIMS, reversed_voting).accuracy()

    assert accuracy == td.Accuracy(value=0.5 / 3, objects=3, ceiling=2 / 3, voting=1.5 / 3)


def test_a_users_metric_is_shared_among_tied_winners():
    result = td.run([("a", "o", 10), ("b", "o", 14), ("a", "p", 5)], "voting")

    assert result.evaluate(lambda winner, truth: abs(winner - truth), {"o": 10, "p": 6}) == (2 + 1) / 2


def test_a_filter_narrows_every_view():
    result = td.run(CLAIMS, "voting").filter(sources=["a"], objects=["o", "p"]).filter(objects=["o", "q"])

    assert (result.trust, result.belief, result.winners) == ({"a": 1}, {"o": {"x": 2, "y": 1}}, {"o": ["x"]})
    assert result.belief_frame.rows() == [("o", "x", 2, 2), ("o", "y", 1, 1)]
    assert result.statistics["belief"] == {"mean": 1.5, "std": 0.5, "min": 1, "max": 2}
    assert result.accuracy() == td.Accuracy(1, 1, 1, 1)
    with pytest.raises(td.InputError, match="no source 'z'"):
        result.filter(sources=["z"])


def test_the_difference_between_two_results():
    change = td.run([*TRIPLES[1:], ("d", "p", "v")], "voting") - td.run(TRIPLES, "voting")

    assert change.belief == {"o": {"x": -1, "y": 0}, "p": {"u": 0, "v": 1}, "q": {"w": 0}}
    assert change.winners == {"o": (["x"], ["x", "y"]), "p": (["u", "v"], ["v"])}
    assert (change.trust, change.rounds) == (dict.fromkeys("abc", 0), 0)


def test_users_operators_of_each_kind_run_on_data():
    @td.iterative_operator(stage=5)
    def mine(graph, scores):
        trust = graph.sum_over_facts(scores.belief)
        return graph.scale_to_max(trust), graph.scale_to_max(graph.sum_over_sources(trust))

    assert td.run(CLAIMS, mine).belief == td.run(CLAIMS, "sums@5").belief
    assert td.run([(1, 1, 1), (1, 2, 1), (2, 1, 2)], split_vote).belief == {1: {1: 0.5, 2: 1}, 2: {1: 0.5}}


def test_an_undefined_score_is_an_error_and_never_nan():
    with pytest.raises(td.OperatorError, match="undefined"):
        td.run(CLAIMS, td.direct_operator(lambda graph: (1, graph.log(graph.support - 1))))


def test_scores_beyond_floats_are_scaled_and_said_to_be():
    result = td.run(TRIPLES, "unbounded-sums", rounds=1000)

    assert 0.5 <= max(result.trust.values()) <= 1
    assert "common power of two" in result.notes[0]


@pytest.mark.parametrize(
    ("algorithm", "parameters", "cause"),
    [
        ("summs", {}, "Did you mean 'sums'"),
        ("sums@limit", {}, "does not apply"),
        (["sums", "sums"], {}, "each once"),
        ("sums", {"g": 2}, "Unknown parameter of sums"),
        ("sums", {"voting.prior": "voted"}, "Unknown algorithm in this run"),
        ("sums", {"rounds": -1}, "from 0 to 10,000"),
        ("sums", {"rounds": 5, "tolerance": 0.1}, "not both"),
        ("sums@5", {"until": "l2"}, "names its round"),
        ("sums", {"until": "l3"}, "Unknown distance"),
        ("sums", {"tolerance": "nan"}, "tolerance must be"),
        ("investment", {"g": 0}, "above 0"),
    ],
)
def test_a_bad_request_gets_its_cause_before_any_data_is_read(algorithm, parameters, cause):
    with pytest.raises(td.InputError, match=cause):
        td.run("no such file.csv", algorithm, **parameters)


def test_csv_guards_formulas_and_leaves_numbers_alone(tmp_path):
    values = ["=1+1", "@cmd", "+x", "-x", " =a", "-5", "+1.5e3", "a=b"]

    for name in ("out.csv", "out.parquet"):
        td.write_table(pl.DataFrame({"=title": values}).cast(pl.Categorical), tmp_path / name)

    guarded = ["'=title", "'=1+1", "'@cmd", "'+x", "'-x", "' =a", "-5", "+1.5e3", "a=b"]
    assert (tmp_path / "out.csv").read_text().splitlines() == guarded
    assert pl.read_parquet(tmp_path / "out.parquet")["=title"].to_list() == values


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def fail_midway(frame, path, **options):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr(pl.DataFrame, "write_csv", fail_midway)

    with pytest.raises(td.InputError, match="No space left"):
        td.write_table(pl.DataFrame({"x": [1]}), tmp_path / "out.csv")

    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "old"}


def test_a_lead_that_floats_cannot_show_is_not_taken_for_a_tie():
    triples = [(source, "o", "more" if source < 120 else "fewer") for source in range(200)]

    result = td.run(triples, "truthfinder")

    assert (result.belief["o"], result.winners["o"]) == ({"more": 1, "fewer": 1}, ["more"])
    assert "round to the same float: 1." in result.notes[0]
    assert not td.run(triples[110:130], "truthfinder").notes
