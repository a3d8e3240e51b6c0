"""Building: what is redone, what is kept, and where nothing may be written."""

import json
import shutil

import pytest

import tdaxioms as td
from tdaxioms.catalog import building, settling, store
from tdaxioms.catalog.auditing import audit_theorems
from tdaxioms.catalog.own_code import OwnCode
from tdaxioms.cli.main import main
from tdaxioms.theorems import written

MINE = '''
import tdaxioms as td

BONUS = 1


def weight(graph):
    return graph.claims_made + BONUS


@td.direct_operator
def busy(graph):
    """Busy sources count for more."""
    return weight(graph), graph.sum_over_sources(weight(graph))


@td.direct_operator
def plain(graph):
    return 1, graph.support


@td.axiom
def silent_last(n: td.Ranked, s: td.Source, r: td.Source):
    """A silent source is above no other."""
    return td.implies(n.facts_of(s).is_empty, td.called("low", s, n.trust(s) <= n.trust(r)))
'''
QUICK = {"effort": 0.002, "jobs": 1}
OPERATORS, AXIOMS = ["mine.py:busy", "mine.py:plain"], ["mine.py:silent_last"]
COLUMNS = ["unanimity", "source-coherence", "monotonicity"]


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A file of a user's own, and a shipped catalog cut down to two rows and three columns."""
    monkeypatch.chdir(tmp_path)
    for module in ("building", "reading", "store"):
        monkeypatch.setattr(f"tdaxioms.catalog.{module}.AXIOMS", {name: td.AXIOMS[name] for name in COLUMNS})
        monkeypatch.setattr(f"tdaxioms.catalog.{module}.ROWS", ["voting", "sums@20"])
    rows = store.read_rows(store.SHIPPED)
    (shipped := tmp_path / "shipped").mkdir()
    for row in store.ROWS:
        store.write_row(shipped, row, {axiom: rows[row][axiom] for axiom in COLUMNS})
    theorem = td.read_catalog().theorems.certificates[0]
    (shipped / "theorems.json").write_text(json.dumps([theorem]))
    for module in ("building", "reading"):
        monkeypatch.setattr(f"tdaxioms.catalog.{module}.SHIPPED", shipped)
    (file := tmp_path / "mine.py").write_text(MINE)
    return file


def build(folder="own", **options):
    return td.build_catalog(folder, **{"operators": OPERATORS, "axioms": AXIOMS} | QUICK | options)


@pytest.fixture
def built(mine, first_build):
    """The files of `build()`, which is run once for all the tests."""
    if not first_build:
        build("first")
        first_build |= files(mine.parent / "first")
    (mine.parent / "own").mkdir()
    for name, content in first_build.items():
        (mine.parent / "own" / name).write_bytes(content)
    return first_build


@pytest.fixture(scope="module")
def first_build():
    return {}


def problems(folder="own", operators=OPERATORS, axioms=AXIOMS):
    replays = td.read_catalog(folder, operators=operators, axioms=axioms).verify(jobs=1).replays
    return {tuple(replay.claim.split(": ")[0].split()): replay.problem for replay in replays if not replay}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_shipped_cell_is_what_the_code_generates(tmp_path):
    wanted = ["monotonicity", "unanimity", "non-dictatorship"]

    catalog = td.build_catalog(tmp_path, operators="sums", axioms=wanted, jobs=1).catalog

    assert catalog.certificates == [
        cell for cell in td.read_catalog().only("sums").certificates if cell["axiom"] in wanted
    ]


def test_a_row_is_stored_a_cell_a_line_and_read_back_whole(tmp_path):
    results = td.profile("voting", limit=300, jobs=1)
    built = {"built": {"operator": "a", "axiom": "b", "limit": 300}}
    row = {result.axiom.id: td.certificate(result) | built for result in results}

    store.write_row(tmp_path, "voting", row)

    text = (tmp_path / "voting.json").read_text()
    assert store.read_rows(tmp_path) == {"voting": row}
    assert len(text.splitlines()) == 27 + 2
    assert len(text) < 0.7 * len(json.dumps(list(row.values())))


def test_an_own_catalog_has_just_the_new_cells_and_is_read_with_the_shipped_one(mine):
    before = files(mine.parent / "shipped")

    catalog = build().catalog

    assert files(mine.parent / "shipped") == before
    assert {row: list(cells) for row, cells in store.read_rows(mine.parent / "own").items()} == {
        **dict.fromkeys(("voting", "sums@20"), AXIOMS),
        **dict.fromkeys(OPERATORS, COLUMNS + AXIOMS),
    }
    assert catalog.satisfying(["unanimity", "silent_last"], failing="source-coherence")[0] == "voting"
    assert catalog.result("plain", "source-coherence").verdict == "fails"  # It is Voting.
    assert problems() == {}


def test_the_files_are_the_same_on_any_number_of_cores_and_a_second_build_does_nothing(mine, built):
    build("two", jobs=2)
    again = build()

    assert files(mine.parent / "own") == files(mine.parent / "two") == built
    assert (again.built, again.kept) == ((), 10)


def test_an_interrupted_build_resumes_and_ends_the_same(mine, built):
    def interrupt(done):
        if done > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build("halted", progress=interrupt)
    missing = problems("halted")
    rest = build("halted")

    assert min(len(rest.built), rest.kept) > 0
    assert missing == dict.fromkeys(rest.built, "the catalog has no such cell.")
    assert files(mine.parent / "halted") == built


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("BONUS = 1", "BONUS = 2", "mine.py:busy"),
        ("claims_made + BONUS", "claims_made + BONUS + (graph.claims_made > 30)", "mine.py:busy"),
        ("n.trust(s) <= n.trust(r)", "n.trust(s) < n.trust(r)", "mine.py:silent_last"),
        ('"""Busy sources count for more."""', '"""Other words."""\n    # and a comment\n', None),
    ],
)
def test_an_edit_makes_just_its_own_cells_stale_and_only_those_are_redone(old, new, changed, mine, built):
    cells = [(row, axiom) for row, cells in store.read_rows(mine.parent / "own").items() for axiom in cells]
    mine.write_text(MINE.replace(old, new))

    stale = problems()
    redone = build().built

    assert set(stale) == set(redone) == {cell for cell in cells if changed in cell}
    assert all("has changed" in problem for problem in stale.values())
    assert problems() == {}


def test_a_change_outside_the_code_shows_in_the_operators_answers(mine, monkeypatch):
    mine.write_text(
        MINE.replace("return 1, graph.support", "import os\n    return 1, graph.support * int(os.environ['SIGN'])")
    )
    monkeypatch.setenv("SIGN", "1")
    build(axioms=[])
    monkeypatch.setenv("SIGN", "-1")

    assert set(problems(axioms=[])) == {("mine.py:plain", axiom) for axiom in COLUMNS}


def test_more_effort_redoes_only_open_cells(built):
    catalog = td.read_catalog("own", as_stored=True)
    left = {(cell["operator"], cell["axiom"]) for cell in catalog.certificates if cell["verdict"] == "open"}

    assert set(build(effort=0.004).built) == left != set()
    assert build(effort=0.001).built == ()


def test_an_open_cell_is_swept_to_a_shape_which_can_settle_it():
    [first] = td.profile("sums", ["monotonicity"], limit=1, strategy="all")
    [result] = settling.settled(td.get_operator("sums"), [td.AXIOMS["monotonicity"]], 900)
    [still] = settling.settled(td.get_operator("truthfinder"), [td.AXIOMS["fresh-responsiveness"]], 140)

    assert (first.verdict, result.verdict) == ("open", "fails")
    assert (still.verdict, still.swept.shape) == ("open", "3×(2,2)")
    assert still.effort.examined > 138


def test_a_catalog_is_read_without_its_code_but_never_runs_the_file_it_names(mine, built, capsys):
    mine.write_text("raise SystemExit('it was run')")

    assert main(["catalog", "show", "mine.py:plain", "--dir", "own", "--as-stored"]) == 0
    assert "source-coherence fails" in " ".join(capsys.readouterr().out.split())
    assert main(["catalog", "verify", "--dir", "own", "--jobs", "1"]) == 1
    assert "pass --operator mine.py:busy" in capsys.readouterr().out
    assert main(["catalog", "show", "plain", "source-coherence", "--dir", "own"]) == 2
    assert "pass --operator mine.py:plain" in capsys.readouterr().err


@pytest.mark.parametrize("question", ["", "--format csv", "--format json", "--satisfying unanimity", "plain"])
def test_no_verdict_is_given_on_code_that_may_have_changed_unseen(question, mine, built, capsys):
    assert main(["catalog", "show", *question.split(), "--dir", "own", "--axiom", *AXIOMS]) == 2

    out, err = capsys.readouterr()
    assert not out
    assert "--operator mine.py:plain" in " ".join(err.split())
    assert td.read_catalog("own").only("voting", "unanimity").satisfying("unanimity") == ["voting"]


@pytest.mark.parametrize("question", ["plain unanimity", "--format csv", "--satisfying unanimity"])
def test_verdicts_read_as_stored_say_so(question, built, capsys):
    assert main(["catalog", "show", *question.split(), "--dir", "own", "--as-stored"]) == 0

    said = " ".join(" ".join(capsys.readouterr()).split())
    assert "mine.py:plain" in said
    assert said.count("as stored, and unchecked") == 1


def test_a_catalog_in_hand_does_not_answer_for_code_defined_anew(mine, built):
    catalog = td.read_catalog("own", operators=OPERATORS, axioms=AXIOMS)
    assert catalog.result(td.get_operator("mine.py:busy"), "unanimity").verdict == "holds"
    mine.write_text(MINE.replace("BONUS = 1", "BONUS = -9").replace("<= n.trust(r)", "< n.trust(r)"))

    with pytest.raises(td.InputError, match="busy has changed since"):
        catalog.result(td.get_operator("mine.py:busy"), "unanimity")
    with pytest.raises(td.InputError, match="silent_last has changed since"):
        catalog.satisfying(td.get_axiom("mine.py:silent_last"))
    assert catalog.only(td.get_operator("mine.py:plain")).operators == ("mine.py:plain",)


def test_a_build_names_the_code_that_it_lacked(mine, built, capsys):
    assert main(["catalog", "build", "--dir", "own", "--axiom", *AXIOMS, "--effort", "0.002", "--jobs", "1"]) == 0

    assert "need --operator mine.py:busy --operator mine.py:plain." in " ".join(capsys.readouterr().out.split())


def test_removing_leaves_the_catalog_as_if_those_had_never_been_added(mine, built, capsys):
    build("fewer", operators="mine.py:plain", axioms=[])
    mine.write_text("raise SystemExit('it was run')")

    assert main(["catalog", "remove", "busy", "unanimity", "--dir", "own"]) == 2
    assert files(mine.parent / "own") == built
    assert main(["catalog", "remove", "busy", "mine.py:silent_last", "--dir", "own"]) == 0

    assert "Removed 7 cells" in capsys.readouterr().out
    assert files(mine.parent / "own") == files(mine.parent / "fewer")


def test_show_refuses_cells_that_the_given_code_has_outdated(mine, built, capsys):
    mine.write_text(MINE.replace("BONUS = 1", "BONUS = 2"))

    assert main(["catalog", "show", "--dir", "own", "--operator", "mine.py:busy", "--as-stored"]) == 2
    assert "stale" in capsys.readouterr().err


def test_no_question_gets_a_stale_verdict_though_only_the_operator_is_given(mine, built):
    mine.write_text(MINE.replace("BONUS = 1", "BONUS = 2"))
    given = td.build_catalog("own", operators="mine.py:busy", **QUICK).catalog

    for code in ({"operators": "mine.py:busy"}, {}):
        catalog = td.read_catalog("own", as_stored=True, **code)
        with pytest.raises(td.InputError, match=r"mine\.py:busy \S+ is stale"):
            catalog.satisfying("silent_last")
        with pytest.raises(td.InputError, match="stale"):
            catalog.table("csv")
    with pytest.raises(td.InputError, match=r"--axiom mine\.py:silent_last"):
        given.satisfying("silent_last")
    assert given.result("busy", "unanimity").verdict == "holds"


def test_a_change_that_no_digest_sees_still_outdates_a_proof_and_a_counterexample(mine, monkeypatch):
    crowded = "import os\n    crowd = int(os.environ['CROWD'])\n    return 1, "
    crowded += "graph.where(graph.support > crowd, 0, graph.support) if crowd else graph.support"
    mine.write_text(MINE.replace("return 1, graph.support", crowded))

    def verdict_after(crowd):
        monkeypatch.setenv("CROWD", str(crowd))
        if crowd:
            with pytest.raises(td.InputError, match="no longer replays"):
                td.read_catalog("own", operators="mine.py:plain").satisfying("unanimity")
        return build(operators="mine.py:plain", axioms=[], effort=0.02).catalog.result("plain", "unanimity").verdict

    assert list(map(verdict_after, (0, 4, 60))) == ["holds", "fails", "open"]


def test_an_operator_is_added_without_naming_the_others(mine):
    build(operators=OPERATORS[0], axioms=[])

    added = build(operators=[OPERATORS[1], "sums@2"], axioms=[])

    assert {row for row, _ in added.built} == {"mine.py:plain", "sums@2"}
    assert added.catalog.operators == ("voting", "sums@20", "mine.py:busy", "mine.py:plain", "sums@2")
    with pytest.raises(td.InputError, match=r"pass --operator mine\.py:busy"):
        build(operators=[])


def test_a_whole_build_finds_the_theorems_once(mine, monkeypatch, capsys):
    asked = []

    def explore(progress):
        asked.append(progress)
        return td.explore(["subset-support", "unanimity"], max_sources=2)

    monkeypatch.setattr(building, "explore", explore)
    command = ["catalog", "build", "--dir", "new", "--effort", "0.002", "--jobs", "1", "--format", "json"]

    assert (main(command), main(command)) == (0, 0)

    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (len(first["built"]), second["kept"], len(asked)) == (6, 6, 1)
    assert problems("new", [], []) == {}


def test_theorems_are_stale_once_any_axiom_changes(mine, monkeypatch):
    monkeypatch.setitem(td.AXIOMS, "unanimity", td.AXIOMS["groundedness"])

    assert "stale" in audit_theorems(mine.parent / "shipped" / "theorems.json", OwnCode())[-1].problem


def test_a_search_that_contradicts_a_proof_fails_the_build(tmp_path, monkeypatch):
    shutil.copy(store.SHIPPED / "sums.json", tmp_path)
    wrong = written.Written("Sums is monotone", ["sums"], ["Surely."], holds=["monotonicity"])
    monkeypatch.setattr(written, "written_proofs", lambda: {"wrong": wrong})

    with pytest.raises(td.ContradictionError, match="both to satisfy and to fail monotonicity"):
        td.build_catalog(tmp_path, operators="sums", axioms="monotonicity", jobs=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"folder": None}, "does not write into the installation"),
        ({"folder": None, "operators": [], "axioms": []}, "does not write into the installation"),
        ({"folder": "."}, "holds no other JSON files"),
        ({"folder": "mine.py"}, "Cannot make the folder"),
        ({"effort": 0}, "effort must be a positive"),
        ({"jobs": 0}, "jobs must be a positive"),
        ({"operators": td.get_operator("sums", {"prior": "voted"})}, "usual parameters"),
        ({"operators": td.direct_operator(lambda g, k=1: (k, 1)).with_parameters(k=2)}, "usual parameters"),
        ({"folder": "saved"}, "is not one operator's row"),
        ({"folder": "explored"}, "was not written by"),
    ],
)
def test_a_build_is_refused_before_it_writes(options, cause, mine):
    (mine.parent / "voting.json").write_text('{"my": "notes"}')
    for name in ("saved/voting.json", "explored/theorems.json"):
        (mine.parent / name).parent.mkdir()
        td.write_certificates([td.check("voting", "unanimity")], name)
    before = {path: path.read_bytes() for path in mine.parent.rglob("*") if path.is_file()}

    with pytest.raises(td.InputError, match=cause):
        build(**options)

    assert {path: path.read_bytes() for path in mine.parent.rglob("*") if path.is_file()} == before
