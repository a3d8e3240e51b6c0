import json

import pytest

import tdaxioms as td
from tdaxioms.cli.main import main
from tdaxioms.questions.scanning import pooled

pytestmark = pytest.mark.usefixtures("unhurried")


@td.direct_operator
def peaked(graph, slope=1):
    return 1, graph.support * (slope - 2)


def test_a_scan_finds_where_a_parameter_changes_the_verdict():
    [scan] = td.scan(peaked, "groundedness", "slope", [0, 1.5, 2, 3], limit=100)

    assert [result.verdict for result in scan.results] == ["fails", "fails", "holds", "holds"]
    assert scan.changes == [(1.5, 2)]
    assert "The verdict changes between 1.5 and 2." in str(scan)


def test_a_counterexample_from_one_value_is_tried_at_the_others():
    @td.numeric_operator
    def slow_to_fail(n, size=5):
        return dict.fromkeys(n.sources, 1), {f: n.total_size >= size and not n.sources_of(f) for f in n.facts}

    scan = td.scan(slow_to_fail, "groundedness", "size", [5, 8], limit=1000, strategy="exhaustive")[0]
    starved = [td.Result(result.operator, result.axiom) for result in scan.results]

    assert [r.verdict for r in pooled([starved[0], scan.results[1]])] == ["fails", "fails"]
    assert [r.verdict for r in pooled([scan.results[0], starved[1]])] == ["fails", "open"]


def test_a_range_of_rounds_on_the_command_line(capsys):
    assert main(["check", "sums@0..2", "flat-sources", "--limit", "50"]) == 0

    out = " ".join(capsys.readouterr().out.split())
    assert "rounds 0 holds" in out
    assert "rounds 1 to 2 fails" in out
    assert "changes between 0 and 1" in out


@pytest.mark.parametrize("values", ["1..1.5:0.25", "1,5/4,1.5"])
def test_a_range_of_values_gives_a_certificate_for_each(values, capsys):
    main(["check", "investment@2", "flat-sources", "-p", f"g={values}", "-p", "prior=fixed", "--format", "json"])

    cells = json.loads(capsys.readouterr().out)
    assert [cell["parameters"] for cell in cells] == [{"g": g, "prior": "fixed"} for g in ("1", "5/4", "3/2")]
    assert td.verify(cells)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sums@5..1"], "is not a range"),
        (["investment", "-p", "g=1..2:0"], "is not a range"),
        (["investment", "-p", "g=1..999999999999"], "from 1 to 200 values"),
        (["investment@1..3", "-p", "g=1,2"], "Only one thing can vary"),
        (["investment", "-p", "g=0..2"], "must be above 0"),
        (["voting@1..3"], "has no rounds"),
    ],
)
def test_a_bad_range_gets_the_cause(arguments, cause, capsys):
    assert main(["check", *arguments]) == 2
    assert cause in capsys.readouterr().err
