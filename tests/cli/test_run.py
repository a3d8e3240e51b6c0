import json
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
import yaml

from tdaxioms.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("claims.csv").write_text("source,object,value\na,o,007\nb,o,007\nc,o,no\na,p,=x\nc,p,-5\nd,p,\n")
    Path("truth.csv").write_text("object,value\no,007\np,-5\n")
    Path("tidy.py").write_text("def initial(value):\n    return value[0]\n")

    def run(command):
        return main(command.split()), *capsys.readouterr()

    return run


def test_the_summary_for_a_person(run):
    status, out, _ = run("run claims.csv -a voting --truth truth.csv")

    assert status == 0
    assert out.startswith("5 claims by 4 sources about 2 objects.\nMissing values, which are no claims: 1.\n")
    assert "accuracy 0.7500 on 2 objects (Voting 0.7500, ceiling 1.0000)\n  1 object with tied winners" in out


def test_json_has_accuracy_trust_and_belief_by_algorithm(run):
    _, out, err = run("run claims.csv -a voting sums --truth truth.csv -p rounds=1 --format json")

    voting, sums = json.loads(out).values()
    assert (voting["accuracy"], voting["belief"]["o"]) == (0.75, {"007": 2, "no": 1})
    assert (sums["trust"], sums["rounds"], sums["stopped"]) == ({"a": 1, "b": 0.5, "c": 1, "d": 0}, 1, "rounds")
    assert "Missing values" in err


def test_output_fields_print_as_yaml_in_which_text_stays_text(run):
    _, out, _ = run("run claims.csv -a voting --output winners belief --only-objects o")

    assert yaml.safe_load(out) == {"voting": {"winners": {"o": ["007"]}, "belief": {"o": {"007": 2, "no": 1}}}}


def test_yaml_reads_back_with_any_label(run):
    Path("odd.csv").write_text("source,object,value\na,o,x\u00a0\x1b\n", encoding="utf-8")

    assert yaml.safe_load(run("run odd.csv -a voting --output winners")[1])["voting"]["winners"] == {
        "o": ["x\u00a0\x1b"]
    }


def test_the_reports_command_on_synthetic_data(run):
    run("synth --trust 0.2 0.6 1 --objects 50 --claim-probability 1 --out synth-data.csv")

    _, out, _ = run("run synth-data.csv --algorithm sums --supervised --output time accuracy trust")

    sums = yaml.safe_load(out)["sums"]
    assert (list(sums), list(sums["trust"])) == (["time", "accuracy", "trust"], [0, 1, 2])
    assert sums["trust"][0] < sums["trust"][2]


def test_synth_writes_claims_and_truths_apart(run):
    run("synth --sources 5 --objects 8 --reliability fo --out c.parquet --truth-out t.csv")

    _, out, _ = run("run c.parquet --truth t.csv -a voting --output input accuracy_details --format json")

    assert json.loads(out)["voting"]["input"]["claims"] == 30
    assert json.loads(out)["voting"]["accuracy_details"]["objects"] == 8


def test_out_writes_the_winners(run):
    run("run claims.csv -a voting --out w.csv")
    run("run claims.csv -a voting sums --out w.parquet")

    assert Path("w.csv").read_text().splitlines() == [
        "object,value,belief,support,margin,tied",
        "o,007,2.0,2,1.0,1",
        "p,'=x,1.0,1,0.0,2",
        "p,-5,1.0,1,0.0,2",
    ]
    assert pl.read_parquet("w.parquet").filter(algorithm="sums")["value"].to_list() == ["007", "=x"]


def test_wide_records_are_written_back_merged(run):
    Path("wide.csv").write_text("source,id,name,price\na,1,pen,3\nb,1,Pen ,3\nc,1,ink,4\n")

    run("run wide.csv --wide --trim --fold-case -a voting --out merged.csv")

    assert Path("merged.csv").read_text() == "id,name,price,ties\n1,pen,3,\n"


def test_a_users_function_cleans_the_values(run):
    _, out, _ = run("run claims.csv -a voting --map-value tidy.py:initial --output winners")

    assert yaml.safe_load(out)["voting"]["winners"]["o"] == ["0"]


def test_truths_that_are_spelled_otherwise_are_pointed_out(run):
    Path("other.csv").write_text("object,value\no,7.0\n")

    assert "For 'o' it is '7.0', and the winner '007'" in " ".join(
        run("run claims.csv -a voting --truth other.csv")[1].split()
    )


def test_check_looks_inside_a_file_of_claims(run):
    _, out, _ = run("check voting source-coherence --on claims.csv --format json")

    assert json.loads(out)[0]["verdict"] == "fails"
    assert (
        json.loads(out)[0]["networks"][0]["facts"].items()
        <= {"o=007": "o", "o=no": "o", "p==x": "p", "p=-5": "p"}.items()
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run absent.csv -a sums", "Cannot read absent.csv"),
        ("run claims.csv -a sums --output accuracy", "needs true values"),
        ("run claims.csv -a sums --out claims.csv", "would overwrite the input"),
        ("run claims.csv -a sums --out w.xlsx", "Name it .csv"),
        ("run claims.csv -a sums --out absent/w.csv", "Cannot write"),
        ("run claims.csv -a sums --source site", "no column 'site'"),
        ("run claims.csv -a sums --only-sources z", "no source 'z'"),
        ("run claims.csv -a sums --map-value tidy.py:inital", "Did you mean 'initial'"),
        ("synth --trust 0.5 --coverage exp", "--coverage does not go with --trust"),
        ("synth --truth-out t.csv", "needs --out"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, command, cause):
    status, out, err = run(command)

    assert (status, out) == (2, "")
    assert cause in err


def test_run_reads_a_pipe_and_loads_no_library_of_the_theory():
    code = "import sys; from tdaxioms.cli.main import main; main(['run', '-', '-a', 'sums']); print(*sys.modules)"

    out = subprocess.check_output([sys.executable, "-c", code], input="source,object,value\na,o,x\n", text=True)

    assert out.startswith("1 claim by 1 source")
    assert not set(out.split()) & {"networkx", "sympy", "z3", "hypothesis", "matplotlib", "numba", "pandas"}


def test_a_misspelt_object_to_show_gets_a_suggestion(run):
    Path("doors.csv").write_text("source,object,value\na,roof,flat\na,door,red\n")

    assert "no object 'dor'. Did you mean 'door'?" in run("run doors.csv --only-objects dor")[2]


def test_the_file_may_follow_an_option_that_takes_several_words(run):
    assert run("run --output winners -a sums voting claims.csv") == run(
        "run claims.csv -a sums voting --output winners"
    )
    assert run("explain --about o --most 0 --object object claims.csv") == run("explain claims.csv --about o --most 0")
    assert "Name it first" in run("run -a sums absent.csv")[2]
    assert "overwrite the input" in run("run --out claims.csv -a sums claims.csv")[2]


def test_a_name_in_an_option_is_cleaned_as_the_data_was(run):
    Path("messy.csv").write_text("source,object,value\na,Roof,Flat\nb,Roof,flat\nc,roof,Tiled\na,Door,Red\n")
    cleaned = "messy.csv -a voting --tidy-labels --fold-case --format json"

    _, out, _ = run(f"run {cleaned} --only-objects roof --output winners")
    assert json.loads(out) == {"voting": {"winners": {"Roof": ["flat"]}}}
    _, out, _ = run(f"explain {cleaned} --about ROOF --for Tiled")
    assert (json.loads(out)["object"], json.loads(out)["target"]) == ("Roof", "tiled")
    assert "Did you mean 'Door'" in run("explain messy.csv --about door")[2]
