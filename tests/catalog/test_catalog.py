import json
import shutil

import pytest

import tdaxioms as td
from tdaxioms.catalog import store
from tdaxioms.cli.main import main
from tests.axioms.test_published_results import PUBLISHED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(store.SHIPPED, tmp_path / "catalog")


def test_the_shipped_catalog_is_whole_and_replays():
    verification = store.verify_catalog()

    assert verification
    assert len(verification.replays) == len(store.ROWS) * 27


def test_the_shipped_catalog_agrees_with_the_published_results():
    verdicts = {(cell["operator"], cell["axiom"]): cell["verdict"] for cell in store.load()}

    assert [cell for cell in PUBLISHED if (verdicts[cell[:2]] == "fails") != (cell[2] == "no")] == []


def test_a_shipped_cell_is_what_the_code_generates():
    [cell] = [c for c in store.load() if (c["operator"], c["axiom"]) == ("sums", "monotonicity")]

    assert cell == td.certificate(
        td.check("sums", "monotonicity", limit=store.cell_limit("sums", td.AXIOMS["monotonicity"]))
    )


def test_verify_notices_a_forged_cell_and_a_missing_row(folder, capsys):
    (folder / "all-tie.json").unlink()
    (folder / "voting.json").write_text((folder / "sums.json").read_text().replace('"sums"', '"voting"'))

    assert main(["catalog", "verify", "--dir", str(folder)]) == 1
    out = capsys.readouterr().out
    assert "NOT VERIFIED  all-tie symmetry: the catalog has no such cell" in out
    assert "NOT VERIFIED  voting independence: fails" in out


def test_build_writes_a_catalog_that_verifies(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(store, "ROWS", ["voting", "sums@20"])

    assert main(["catalog", "build", "--dir", str(tmp_path / "new"), "--limit", "100", "--format", "json"]) == 0

    assert len(json.loads(capsys.readouterr().out)) == 54
    assert store.verify_catalog(tmp_path / "new")


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ([], "independence open open fails open"),
        (["sums"], "monotonicity fails counterexample of size 14, smallest"),
        (["sums", "independence"], "N and N' share the connected component"),
        (["voting", "unanimity"], "The search examined"),
    ],
)
def test_show_gives_the_grid_a_row_or_a_cell(selection, expected, capsys):
    assert main(["catalog", "show", *selection]) == 0
    assert expected in " ".join(capsys.readouterr().out.split())
