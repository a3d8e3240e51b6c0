"""Answers other than one claimed value, the inputs that some methods take, and the measures of both."""

import math
import statistics

import pytest

import tdaxioms as td

BOOKS = [(source, book, author) for source in range(30) for book in range(8) for author in (f"x{book}", f"y{book}")]
BOOKS += [(0, 0, "stray")]
SCALES = [("a", "o", 10), ("b", "o", 12), ("c", "o", 17), ("a", "p", 1), ("b", "p", 2)]


def test_a_source_may_claim_several_values_for_the_methods_that_allow_it():
    claims = td.read_claims([*BOOKS, BOOKS[0]], on_conflict="keep", truths=[(0, "x0"), (0, "y0"), (1, "x1"), (1, "z")])

    assert (len(claims), claims.intake.repeated, claims.intake.conflicts) == (481, 1, 240)
    for algorithm in ("mle", "ltm", None):
        result = td.run(claims, algorithm)
        assert (sorted(result.winners[0]), sorted(result.winners[1])) == (["x0", "y0"], ["x1", "y1"])
        assert result.retrieval() == td.Retrieval(precision=3 / 4, recall=3 / 4, objects=2)
    with pytest.raises(td.InputError, match="which mle and ltm allow and sums does not"):
        td.run(claims, "sums")


def test_keeping_changes_nothing_where_there_is_no_conflict():
    assert td.run(td.read_claims(SCALES, on_conflict="keep"), "sums").belief == td.run(SCALES, "sums").belief


def test_tied_winners_share_one_answer():
    result = td.run([("a", "o", "x"), ("b", "o", "y"), ("a", "p", "u")], "voting")

    assert result.retrieval({"o": "x", "p": "u"}) == td.Retrieval(3 / 4, 3 / 4, 2)


def test_an_object_with_no_true_value_has_an_empty_row():
    rows = [(source, about, "x") for source in range(6) for about in range(20)] + [(0, 20, "guess")]

    result = td.run(rows, "tem")

    assert (result.winners[0], result.winners[20]) == (["x"], [])
    assert result.winners_frame.rows()[-1] == (20, None, None, None, None, 0)
    assert result.filter(objects=[20]).winners == {20: []}
    assert result.retrieval({0: "x", 20: "guess"}) == td.Retrieval(1, 1 / 2, 2)


def test_a_numeric_answer_need_not_be_claimed():
    result = td.run(SCALES, "crh-numeric", rounds=0)

    assert result.winners == {"o": [12], "p": [1.5]}
    assert result.belief == {"o": {10: -2, 12: 0, 17: -5}, "p": {1: -0.5, 2: -0.5}}
    assert result.winners_frame["value"].to_list() == [12, 1.5]
    assert result.errors({"o": 15, "p": 5.5}) == td.Errors(3.5, math.sqrt(12.5), 3.5, 2)


def test_errors_leave_out_what_is_no_number_and_tied_winners_share_an_object():
    result = td.run([("a", "o", "1"), ("b", "o", "4"), ("a", "p", "x")], "voting")

    assert result.errors({"o": "2", "p": "x"}) == td.Errors(1.5, math.sqrt(2.5), 1.5, 1)
    assert result.errors({"p": "x"}) is None


def test_mixed_records_get_a_number_or_a_value_by_attribute():
    rows = [{"source": s, "id": 1, "mass": m, "zip": z} for s, m, z in [("a", 1, 10), ("b", 2, 10), ("c", 9, 70)]]
    claims = td.read_claims(rows, layout="wide")

    result = td.run(claims, "catd-numeric", categories="zip", rounds=1)

    assert result.winners[1, "zip"] == [10]
    assert 1 < result.records_frame["mass"][0] < 3
    with pytest.raises(td.InputError, match="zip"):
        td.run(claims, "catd-numeric", categories="zap")


def test_a_value_that_spoils_a_numeric_object_is_named():
    result = td.run([("a", "o", "1.5"), ("b", "o", "1,5"), ("a", "p", "2")], "crh-numeric")

    assert "'1,5'" in result.notes[0]
    with pytest.raises(td.InputError, match="one value is 'x'"):
        td.run([("a", "o", "x")], "crh-numeric")


LIARS = [(source, about, "no" if source < 3 else "yes") for source in range(5) for about in range(10)]


@pytest.mark.parametrize(
    "algorithm", ["simple-lca", "guess-lca", "mistake-lca", "lie-lca", "one-coin", "dawid-skene", "mle", "tem", "sstf"]
)
def test_known_truths_overturn_a_lying_majority(algorithm):
    truths = dict.fromkeys(range(10), "yes")
    claims = td.read_claims(LIARS, known=dict.fromkeys(range(8), "yes"), truths=truths)

    result = td.run(claims, algorithm)

    assert all(result.winners[about] == ["yes"] for about in range(10))
    assert (result.accuracy().objects, result.accuracy().voting) == (2, 0)


def test_a_known_truth_that_nobody_claims_wins_and_other_methods_say_that_they_ignore_it():
    results = td.run(td.read_claims(LIARS, known={0: "maybe"}), ["simple-lca", "voting"])

    assert [result.winners[0] for result in results.values()] == [["maybe"], ["no"]]
    assert results["voting"].claims.report[0].startswith("Known truths that no source claims")
    assert results["voting"].notes == ["It makes no use of the truths that are known beforehand."]


def test_truths_for_measuring_are_never_learned_from():
    with_truths = td.read_claims(LIARS, truths=dict.fromkeys(range(10), "yes"))

    assert td.run(with_truths, "one-coin").belief == td.run(LIARS, "one-coin").belief


@pytest.mark.parametrize(
    ("similarity", "values", "expected"),
    [
        ("distance", [1, 3], math.exp(-2)),
        ("distance", [1e300, 3e300], math.exp(-2)),
        ("distance", ["1", "x"], 0),
        ("ratio", ["80", "100"], 0.8),
        ("ratio", [-1, 1], 0),
        ("words", ["Knuth, Donald E.", "donald knuth"], 2 / 3),
        ("text", ["abcd", "ABCE"], 2 / 6),
        ("text", ["?", "!"], 0),
        ("auto", [1, 3], math.exp(-2)),
        ("auto", ["12", "12x"], 1 / 4),
    ],
)
def test_each_ready_made_similarity(similarity, values, expected):
    rows = [(0, "o", values[0]), (1, "o", values[1]), (0, "other", values[0])]

    found = td.read_claims(rows, similarity=similarity).implications.toarray()

    assert found.ravel() == pytest.approx([0, expected, 0, expected, 0, 0, 0, 0, 0])


def test_copying_is_reported_once_for_each_pair():
    rows = [(source, about, "true") for source in "abc" for about in range(10)]
    rows += [(source, about, "true" if about < 6 else "false") for source in "xy" for about in range(10)]

    report = td.run(rows, "accu").estimates["copying"]

    assert report.row(0) == ("x", "y", pytest.approx(1), 0.5, 6, 4, 0)
    assert len({frozenset(pair) for pair in report.select("copier", "original").rows()}) == len(report)


def test_pairs_are_tallied_across_blocks_of_claims(monkeypatch):
    data = td.synthesize([0.9, 0.7, 0.6, 0.5], objects=300, values=3).frame.rows()
    data += [(4, about, value) for source, about, value in data if source == 3]
    whole = td.run(data, "accu", n=100)
    monkeypatch.setattr("tdaxioms_engine.overlaps._BLOCK", 1)

    in_blocks = td.run(data, "accu", n=100)

    assert in_blocks.belief == whole.belief
    assert in_blocks.estimates["copying"].rows() == whole.estimates["copying"].rows() != []


def test_too_many_overlapping_sources_are_refused():
    with pytest.raises(td.InputError, match="Too many sources overlap"):
        td.run([(source, "o", "x") for source in range(8000)], "accu")


def test_a_built_in_operator_runs_on_data_as_its_id_does():
    operator = td.get_operator("simple-lca", {"initial_trust": 0.6})

    assert td.run(LIARS, operator).trust == td.run(LIARS, "simple-lca@3", initial_trust=0.6).trust


def test_distance_keeps_its_precision_for_close_numbers_beside_far_ones():
    times = [1_700_000_000_000, 1_700_000_000_001, 1_700_000_000_005]
    rows = [(source, "time", time) for source, time in enumerate(times)] + [(0, "size", 1), (1, "size", 900)]

    similar = td.read_claims(rows, similarity="distance").implications.toarray()

    assert similar[0, 1:3] == pytest.approx([math.exp(-gap / statistics.pstdev(times)) for gap in (1, 5)], rel=1e-6)


@pytest.mark.parametrize(
    ("name", "tokens"), [("words", str.split), ("text", lambda x: [f" {x} "[i : i + 3] for i in range(len(x))])]
)
def test_text_similarities_are_the_shares_of_tokens_in_common(name, tokens):
    values = ["ab ab abé", "abé c", "c", "ababab"]
    claims = td.read_claims(
        [(i, i % 2 * o, x) for o in (0, 1) for i, x in enumerate(values)] + [(0, 2, "c")], similarity=name
    )

    def share(f, g):
        one, other = set(tokens(f[1])), set(tokens(g[1]))
        return (f != g and f[0] == g[0]) * len(one & other) / len(one | other)

    assert claims.implications.toarray().tolist() == [[share(f, g) for g in claims.facts] for f in claims.facts]
    assert not td.read_claims([(0, 0, "no rival")], similarity=name).implications.nnz
