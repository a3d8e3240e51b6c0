import json
import os
import subprocess
import sys

import pytest

import tdaxioms as td
from tdaxioms.cli.main import main
from tests.examples import FIGURE_4_5, THESIS, network

pytestmark = pytest.mark.usefixtures("unhurried")
MINE = """
import os, signal, time
import tdaxioms as td

print("loading")
COMMAND = os.getpid()

@td.numeric_operator
def sums(network, sign=-1):
    return {s: 1 for s in network.sources}, {f: sign * len(network.sources_of(f)) for f in network.facts}

@td.numeric_operator
def impatient(network):
    if network.total_size == 9:
        os.kill(COMMAND, signal.SIGINT)
        time.sleep(60)
    return sums(network)

@td.numeric_operator
def broken(network):
    return network.trust

@td.iterative_operator
def averages(graph, scores):
    trust = graph.mean_over_facts(scores.belief)
    return trust, graph.sum_over_sources(trust)

@td.axiom
def flat_facts(n: td.Ranked, f: td.Fact, g: td.Fact):
    return n.belief(f) == n.belief(g)

def plain(network):
    pass
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "typo.py").write_text("def f(:\n")
    td.write_network(THESIS, "thesis.json")

    def run(command):
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_check_explains_a_smallest_counterexample(run):
    status, out, _ = run("check sums independence")

    assert status == 0
    assert out.startswith("sums (prior=fixed) fails independence\n")
    assert "- but f2 is exactly as believable as f1 in N'" in out
    assert "size 11 (nodes plus claims), proved smallest" in out


def test_check_alone_gives_the_whole_profile(run):
    status, out, _ = run("check voting --limit 2000")

    verdicts = {line.split()[0]: line.split()[1] for line in out.splitlines() if line.startswith("  ")}
    assert (status, list(verdicts)) == (0, list(td.AXIOMS))
    assert (verdicts["unanimity"], verdicts["conflict-coherence"]) == ("holds", "fails")


def test_json_is_a_certificate_that_verify_replays(run, tmp_path):
    _, out, _ = run("check sums@5 -p prior=voted flat-sources --limit 100 --jobs 1 monotonicity --format json")
    (tmp_path / "good.json").write_text(out)
    (tmp_path / "bad.json").write_text(out.replace("flat-sources", "groundedness"))

    fails, is_open = json.loads(out)
    assert {name: fails[name] for name in ("format_version", "operator", "parameters", "verdict", "basis")} == {
        "format_version": 1,
        "operator": "sums@5",
        "parameters": {"prior": "voted"},
        "verdict": "fails",
        "basis": "machine-checked",
    }
    assert (is_open["verdict"], is_open["networks"], is_open["undecided"]) == ("open", [], 0)
    assert is_open["examined"] >= 100
    assert (run("verify good.json")[0], run("verify bad.json")[0]) == (0, 1)


def test_expect_sets_the_exit_status(run):
    assert run("check sums flat-sources --expect fails")[0] == 0
    assert run("check sums flat-sources --expect holds")[::2] == (
        1,
        "Expected holds, but the verdict on flat-sources is 'fails'.\n",
    )


def test_a_check_that_ran_out_of_time_meets_no_expectation(run):
    status, out, err = run("check voting symmetry --on thesis.json --budget 1e-9 --expect open")

    assert (status, err) == (1, "Expected open, but the check of symmetry did not finish.\n")
    assert "needs a larger budget" in out


def test_where_takes_several_restrictions(run):
    _, out, _ = run("check voting source-coherence --where connected binary --where complete --format json")

    assert json.loads(out)[0]["search"]["where"] == ["connected", "binary", "complete"]


def test_on_checks_a_papers_network(run):
    td.write_network(FIGURE_4_5, "figure.json")

    _, out, _ = run("check sums independence --on figure.json --format json")

    assert td.network_from_json(json.loads(out)[0]["networks"][1]) == FIGURE_4_5


def test_a_users_operator_and_axiom_go_through_check_and_verify(run, tmp_path):
    _, out, err = run("check mine.py:sums groundedness mine.py:flat_facts -p sign=-2 --format json")
    (tmp_path / "c.json").write_text(out)

    assert [(c["operator"], c["verdict"]) for c in json.loads(out)] == [("mine.py:sums", "fails")] * 2
    assert "loading" in err
    assert run("verify c.json")[0] == run("verify c.json --operator mine.py:sums")[0] == 1
    assert run("verify c.json --operator mine.py:sums --axiom mine.py:flat_facts")[0] == 0


def test_a_users_rule_takes_a_round(run):
    _, out, _ = run("rank mine.py:averages@1 thesis.json --format json")

    assert (json.loads(out)["operator"], json.loads(out)["belief"]["f"]) == ("mine.py:averages@1", "3/2")


def test_ctrl_c_prints_what_is_known(run):
    status, out, _ = run("check mine.py:impatient groundedness flat-sources --jobs 1 --format json")

    assert status == 130
    assert [(c["verdict"], c["interrupted"]) for c in json.loads(out)] == [("fails", True), ("open", True)]


def test_networks_are_listed_and_counted(run):
    listed = json.loads(run("networks --sources 3 --values 2,2 --format json")[1])

    assert len(set(map(td.network_from_json, listed))) == 30
    assert json.loads(run("networks --sources 5 --values 2,2,2 --count --format json")[1]) == 4225
    assert run("networks --sources 2 --values 2 --claims 2")[1] == "(f1 f2)  s1: f1; s2: f1\n(f1 f2)  s1: f1; s2: f2\n"
    assert "44,935,768,541,381 networks" in run("networks --sources 8 --values 2,2,2,2,2,2")[2]
    assert run("networks --sources 8 --values 2,2,2,2,2,2 --limit 3")[1].count("\n") == 3


def test_compare_shows_the_network_and_the_axioms(run):
    status, out, _ = run("compare voting mine.py:sums groundedness flat-sources --limit 100")
    document = json.loads(
        run("compare voting mine.py:sums groundedness -p sign=2 --limit 100 --jobs 1 --format json")[1]
    )

    assert status == 0
    assert "f1 is above f2 under voting, but below f2 under mine.py:sums" in out
    assert ("groundedness" in out, "flat-sources" in out) == (True, False)
    assert (document["network"], document["axioms"]) == (None, [])


def test_rank_gives_tiers_and_exact_scores(run):
    ranking = json.loads(run("rank sums thesis.json --format json")[1])

    assert (ranking["sources"], ranking["facts"]) == ([["s"], ["u", "v"], ["t"]], [["c", "e"], ["d"], ["f"]])
    assert "u       claims f     sqrt(2)/2" in run("rank sums thesis.json")[1]


def test_labels_cannot_command_the_terminal(run):
    td.write_network(network("\x1b[2J: [red]a"), "odd.json")

    _, out, _ = run("rank voting odd.json")

    assert "\x1b" not in out
    assert "\\x1b[2J claims [red]a" in " ".join(out.split())


def test_list_names_everything(run):
    listing = json.loads(run("list --format json")[1])

    assert [axiom["id"] for axiom in listing["axioms"]] == list(td.AXIOMS)
    assert all(entry["description"] for entries in listing.values() for entry in entries)
    assert "weighted-agreement" in run("list operators")[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check summs", "Did you mean 'sums'"),
        ("check sums independance", "Did you mean 'independence'"),
        ("check sums -p prior", "not KEY=VALUE"),
        ("check sums --frobnicate", "unrecognized arguments: --frobnicate"),
        ("check mine.py", "mine.py:my_operator"),
        ("check absent.py:f", "no file 'absent.py'"),
        ("check typo.py:f", "SyntaxError"),
        ("check mine.py:averges", "Did you mean 'averages'"),
        ("check mine.py:plain", "is no operator. Decorate it with @td.numeric_operator"),
        ("check mine.py:broken", "no attribute 'trust' (mine.py, line 21)"),
        ("rank sums absent.json", "Cannot read absent.json"),
        ("rank sums mine.py", "not valid JSON"),
        ("verify thesis.json", "holds no certificates"),
        ("catalog show summs", "Did you mean 'sums'"),
        ("catalog verify --dir nowhere", "holds no catalog"),
        ("catalog verify --dir .", "is not one operator's row of a catalog"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, command, cause):
    status, out, err = run(command)

    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_the_folder_gets_no_litter(tmp_path):
    import pty

    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "tdaxioms", "check", "voting", "unanimity", "--strategy=all", "--limit=3000"]
    command += ["--format=json"]

    out = subprocess.check_output(command, stderr=terminal, cwd=tmp_path, env={**os.environ, "TERM": "xterm"})
    shown = os.read(screen, 2**16).decode()
    os.close(screen)
    os.close(terminal)

    assert json.loads(out)[0]["search"]["sampled"] > 0
    assert "checking voting" in shown
    assert not list(tmp_path.iterdir())
