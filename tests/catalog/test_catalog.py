"""The shipped catalog, and the questions that it answers."""

import csv
import json
import shutil
import subprocess
from collections import Counter
from dataclasses import replace

import pytest

import tdaxioms as td
from tdaxioms.catalog import store
from tdaxioms.catalog.closure import with_deduced_failures
from tdaxioms.catalog.published import Standing, published
from tdaxioms.catalog.tally import ALGORITHMS, EASY_AXIOMS
from tdaxioms.cli.main import main
from tests.axioms.test_published_results import PUBLISHED, THESIS_OPERATORS, THESIS_TABLE
from tests.programs import program

CATALOG = td.read_catalog()
VERDICTS = {(cell["operator"], cell["axiom"]): cell["verdict"] for cell in CATALOG.certificates}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(store.SHIPPED, tmp_path / "catalog")


def printed(capsys, *arguments, status=0):
    assert main(["catalog", *map(str, arguments)]) == status
    captured = capsys.readouterr()
    return captured.err if status == 2 else captured.out


def test_the_rows_of_the_thesis_operators_are_fresh_and_replay():
    verification = CATALOG.only(THESIS_OPERATORS).verify(jobs=1)

    assert [(bool(replay), replay.has_evidence) for replay in verification.replays] == [(True, True)] * 4 * 27


@pytest.mark.thorough
def test_the_shipped_catalog_is_whole_and_fresh_and_replays():
    verification = CATALOG.verify(jobs=1)

    assert [replay for replay in verification.replays if not replay] == []
    assert len(verification.replays) == len(store.ROWS) * 27 + len(CATALOG.theorems.certificates)


def test_the_shipped_catalog_agrees_with_the_published_results():
    assert [cell for cell in PUBLISHED if VERDICTS[cell[:2]] != {"yes": "holds", "no": "fails"}[cell[2]]] == []


def test_the_comparison_has_the_thesis_table_and_puts_the_news_first():
    claims = published(CATALOG)
    words = {"yes": "holds", "no": "fails", "no!": "fails", "?": "conjectured to hold"}

    assert {(c.operator, c.axiom): c.claim for c in claims if c.source == "Thesis, table"} == {
        (operator, axiom): words[answer]
        for axiom, row in THESIS_TABLE.items()
        for operator, answer in zip(THESIS_OPERATORS, row.split(), strict=True)
    }
    assert [(claim.operator, claim.axiom, claim.standing) for claim in claims[:6]] == [
        ("voting", "anti-coherence", Standing.DISAGREES),
        ("unbounded-sums", "disjoint-independence", Standing.DISAGREES),
        ("unbounded-sums", "source-responsiveness", Standing.REFUTES),
        ("unbounded-sums", "fresh-responsiveness", Standing.CONFIRMS),
        ("sums", "coherence", Standing.ANSWERS),
        ("sums", "monotonicity", Standing.ANSWERS),
    ]
    assert {claim.standing for claim in claims[6:]} == {Standing.AGREES}


def test_most_of_the_hard_cells_of_the_algorithms_are_settled():
    hard = Counter(VERDICTS[row, axiom] for row in ALGORITHMS for axiom in td.AXIOMS.keys() - EASY_AXIOMS)

    assert len({td.get_operator(row).definition for row in ALGORITHMS}) >= 28
    assert len(EASY_AXIOMS) == 9
    assert hard["holds"] + hard["fails"] >= 0.8 * hard.total()


def test_every_open_cell_was_swept_to_a_shape_and_climbed():
    results = [CATALOG.result(*cell) for cell, verdict in VERDICTS.items() if verdict == "open"]

    assert results
    assert [result for result in results if not (result.swept and result.effort.climbed)] == []
    assert all(result.swept.shape in str(result) for result in results)


def test_every_proved_cell_was_also_searched_and_the_thesis_operators_have_no_open_one():
    written = [cell for cell in CATALOG.certificates if cell["basis"] == "written"]

    assert min(cell["built"]["limit"] for cell in written) >= 1000
    assert all(cell["examined"] > 0 for cell in CATALOG.certificates if cell["verdict"] != "not-applicable")
    assert [cell for cell, verdict in VERDICTS.items() if cell[0] in THESIS_OPERATORS and verdict == "open"] == []


def test_no_implication_is_refuted_by_a_catalog_operator_or_settles_an_open_cell():
    for theorem in CATALOG.theorems.implications:
        premises = [(premise["axiom"], premise["verdict"]) for premise in theorem["premises"]]
        conclusion = theorem["conclusion"]
        denial = conclusion["axiom"], "fails" if conclusion["verdict"] == "holds" else "holds"
        for row in ALGORITHMS:
            found = [(VERDICTS.get((row, axiom)), verdict) for axiom, verdict in [*premises, denial]]
            unmet = [verdict for verdict, wanted in found if verdict != wanted]
            assert unmet not in ([], ["open"]), (row, theorem)


def test_no_impossible_set_is_met_by_a_catalog_operator():
    cores = [theorem["core"] for theorem in CATALOG.theorems.impossibilities]

    assert cores
    assert [core for core in cores if CATALOG.satisfying(core, or_open=True)] == []


@pytest.mark.parametrize(
    ("row", "axiom", "kind"),
    [
        ("all-or-none", "subset-support", "implications"),
        ("sourcerank", "disjoint-independence", "implications"),
        ("unbounded-sums", "conflict-coherence", "impossibilities"),
    ],
)
def test_a_theorem_leads_to_a_counterexample_that_the_search_missed(row, axiom, kind):
    results = [CATALOG.result(row, name) for name in CATALOG.axioms]
    forgetful = [replace(r, witness=None, proof=None, smallest=None) if r.axiom.id == axiom else r for r in results]

    closed = with_deduced_failures(forgetful, getattr(CATALOG.theorems, kind))

    [deduced] = [result for result in closed if result.axiom.id == axiom]
    assert (deduced.verdict, deduced.proof.kind) == ("fails", "deduced")
    assert td.verify(td.certificate(deduced))


def test_verify_notices_forged_cells(folder, capsys):
    row = store.read_rows(folder)["voting"]
    row["source-coherence"]["bindings"] = [{"s": "s1", "r": "s1"}]
    row["conflict-coherence"] |= {"verdict": "holds", "networks": [], "bindings": []}
    row["unanimity"] |= {"verdict": "open", "basis": None}
    store.write_row(folder, "voting", row)

    out = printed(capsys, "verify", "voting", "--dir", folder, status=1)

    assert "NOT VERIFIED  voting source-coherence: fails: its networks and nodes do not violate the axiom" in out
    assert "NOT VERIFIED  voting conflict-coherence: holds: its verdict or basis does not fit its evidence" in out
    assert "NOT VERIFIED  voting unanimity: open: stale, as there is now a proof" in out
    assert out.count("NOT VERIFIED") == 3


def test_verify_notices_missing_rows_and_theorems(folder, capsys):
    for path in set(folder.glob("*.json")) - {folder / "voting.json"}:
        path.unlink()

    out = printed(capsys, "verify", "--dir", folder, "--jobs", 1, status=1)

    assert "NOT VERIFIED  all-tie symmetry: the catalog has no such cell" in out
    assert "NOT VERIFIED  theorems: Cannot read" in out
    assert "NOT VERIFIED  voting" not in out


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace('"voting"', '"sums"'), "is not one operator's row"),
        (lambda text: text.replace('"unanimity", "verdict"', '"symmetry", "verdict"'), "is not one operator's row"),
        (lambda text: text.replace('"verdict": "holds"', '"verdict": "yes"'), "is not one operator's row"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 2'), "format_version is 2"),
        (lambda text: text[:500], "not valid JSON"),
        (lambda text: "[]", "is not one operator's row"),
    ],
)
def test_a_damaged_row_is_named(damage, cause, folder, capsys):
    (folder / "voting.json").write_text(damage((folder / "voting.json").read_text()))

    error = printed(capsys, "show", "--dir", folder, status=2)

    assert "voting.json" in error
    assert cause in error


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ([], "independence holds holds fails holds"),
        (["sums"], "monotonicity fails counterexample of size 14, smallest"),
        (["Sums", "Independence"], "N and N' share the connected component"),
        (["voting", "unanimity"], "z3 proves that subset-support implies unanimity"),
        (["unbounded-sums", "fresh-responsiveness"], "model-written and not machine-checked"),
        (["dawid-skene"], "not-applicable"),
        (["monotonicity"], "44 operators against 1 axiom"),
        (["--only", "sums", "unanimity", "--satisfying", "coherence"], "1 operator shown to satisfy coherence sums"),
        (["--only", "sums", "voting", "independence"], "sums voting independence fails holds 2 operators"),
    ],
)
def test_show_gives_the_grid_a_row_or_a_cell(selection, expected, capsys):
    assert expected in " ".join(printed(capsys, "show", *selection).split())


def test_what_show_gives_as_json_has_the_fields_of_check_and_replays(capsys):
    cells = json.loads(printed(capsys, "show", "voting", "--format", "json"))

    assert [cell["axiom"] for cell in cells] == list(td.AXIOMS)
    assert all(cell.keys() >= td.certificate(td.check("voting", "monotonicity")).keys() - {"proof"} for cell in cells)
    assert td.verify(cells)


def test_the_operators_that_satisfy_some_axioms_are_those_of_the_thesis_table(capsys):
    part = CATALOG.only(THESIS_OPERATORS)

    assert part.satisfying(["fact-coherence", "source-coherence"]) == ["sums", "unbounded-sums"]
    assert part.satisfying("symmetry", failing="source-coherence") == ["voting", "weighted-agreement"]
    out = printed(capsys, "show", "--only", *THESIS_OPERATORS, "--satisfying", "fresh-responsiveness", "coherence")
    assert out.splitlines() == [
        "2 operators shown to satisfy fresh-responsiveness and coherence",
        "  voting",
        "  unbounded-sums  (by a written proof, not machine-checked)",
    ]


def test_an_open_cell_never_counts_as_satisfied(capsys):
    row, axiom = next(cell for cell, verdict in VERDICTS.items() if verdict == "open")

    shown, unsettled = printed(capsys, "show", "--satisfying", axiom).split("Neither shown nor ruled out")

    assert row not in shown.split()
    assert f"{row}  (open: {axiom})" in unsettled
    assert row not in CATALOG.satisfying(axiom) + CATALOG.satisfying(failing=axiom)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "sumz"], "Did you mean 'sums'"),
        (["show", "sums@7"], "Unknown operator in the catalog: 'sums@7'"),
        (["show", "--only", "monotonic"], "Did you mean 'monotonicity'"),
        (["show", "--satisfying", "symmetry", "--failing", "symmetry"], "both satisfies and fails"),
        (["show", "--operator", "sums"], "--only"),
        (["show", "--dir", "nowhere"], "holds no catalog"),
    ],
)
def test_a_bad_question_names_its_cause(arguments, cause, capsys):
    assert cause in printed(capsys, *arguments, status=2)


def test_csv_and_markdown_have_every_verdict_and_mark_written_proofs(capsys):
    rows = list(csv.DictReader(printed(capsys, "show", "--format", "csv").splitlines()))
    lines = printed(capsys, "show", "--format", "markdown").splitlines()
    header, _, *body = ([entry.strip() for entry in line.split("|")[1:-1]] for line in lines if line.startswith("|"))

    written = {(cell["operator"], cell["axiom"]) for cell in CATALOG.certificates if cell["basis"] == "written"}
    for table, mark in ((rows, " (written)"), ([dict(zip(header, row, strict=True)) for row in body], r"\*")):
        entries = {(row["operator"], axiom): row[axiom] for row in table for axiom in td.AXIOMS}
        assert entries == {cell: verdict + mark * (cell in written) for cell, verdict in VERDICTS.items()}


def test_the_latex_table_fits_a_page_and_keeps_names_as_text(tmp_path):
    odd = r"=a_b&c%\input{x}.py:[op]"
    row = {axiom: cell | {"operator": odd} for axiom, cell in CATALOG.rows["voting"].items()}
    catalog = replace(CATALOG, operators=(*CATALOG.operators, odd), rows=CATALOG.rows | {odd: row}, as_stored=True)
    document = r"\documentclass{article}\usepackage{graphicx}\begin{document}"
    (tmp_path / "a.tex").write_text(f"{document}\n{catalog.table('latex')}\n\\end{{document}}")

    log = subprocess.run(
        [program("pdflatex"), "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, check=True
    )
    text = subprocess.check_output([program("pdftotext"), "-layout", "a.pdf", "-"], cwd=tmp_path, text=True)

    assert b"Overfull" not in log.stdout
    assert r"b&c%\input{x}.py:[op]" in text
    assert text.count("×") == sum(cell["verdict"] == "fails" for cell in catalog.certificates) + 1  # and the legend
    assert catalog.table("csv").splitlines()[-1].startswith("'=a_b")
