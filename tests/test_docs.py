"""The manual's examples, run as a reader would run them.

A page's blocks run in order, in one folder. A block that follows "Save this as `NAME`:" becomes that file. A `text`
block straight after a `python` block is what that prints. In a tutorial, a `console` block has commands after `$ `,
each with its output. In any output, a line of `...` stands for lines left out.
"""

import doctest
import re
import shlex
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image

import tdaxioms as td
from tdaxioms.cli.arguments import parse
from tdaxioms.cli.main import BAD_INPUT, main

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
TUTORIALS = sorted(DOCS.glob("tutorials/*.md"))
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md")), *sorted(DOCS.glob("reference/*.md"))]


@dataclass(frozen=True)
class Block:
    before: str
    language: str
    text: str

    @property
    def file(self):
        found = re.search(r"[Ss]ave\s+(?:this|it)\s+as\s+`([\w.-]+)`:\s*\Z", self.before)
        return found and found[1]


def blocks(page):
    parts = re.split(r"^```(\S+)\n(.*?)^```\n", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)
    return [Block(*parts[start : start + 3]) for start in range(0, len(parts) - 1, 3)]


def page_id(page):
    return page.relative_to(ROOT).as_posix()


def assert_shows(shown, printed):
    pattern = "".join("(?:.*\n)+?" if line.strip() == "..." else re.escape(line) for line in shown.splitlines(True))
    if not re.fullmatch(pattern, printed):
        assert shown == printed


def run_command(line, shown, capsys):
    program, *words = shlex.split(line, comments=True)
    if program == "cat":
        assert_shows(shown, Path(*words).read_text(encoding="utf-8"))
        return
    assert program == "tdaxioms"
    words, target = (words[:-2], words[-1]) if ">" in words else (words, None)
    status = main(words)
    out, errors = capsys.readouterr()
    if target:
        Path(target).write_text(out, encoding="utf-8")
    assert_shows(shown, errors if target else errors + out)
    assert status == (BAD_INPUT if shown.startswith("tdaxioms: ") else 0)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The reader's, from which Python imports. What it imports is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # More workers give the same answers, and these searches are short.
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for file in tmp_path.glob("*.py"):
        sys.modules.pop(file.stem, None)


def run_page(page, capsys):
    names, printed = {"__name__": "example"}, None
    for block in blocks(page):
        last_printed, printed = printed, None
        if block.file:
            Path(block.file).write_text(block.text, encoding="utf-8")
        elif block.language == "python":
            exec(block.text, names)
            for name in [name for name in names if name.startswith("test_")]:
                names.pop(name)()
            printed = capsys.readouterr().out
        elif block.language == "text" and last_printed is not None and not block.before.strip():
            assert_shows(block.text, last_printed)
        elif page in TUTORIALS:
            assert block.language == "console", f"Nothing would test this block:\n{block.text}"
            for step in re.split(r"^\$ ", block.text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                run_command(*step.split("\n", 1), capsys)


@pytest.mark.parametrize("page", TUTORIALS, ids=page_id)
def test_a_tutorial_prints_what_it_shows(page, folder, capsys):
    run_page(page, capsys)

    for picture in re.findall(r"!\[.*?]\((.*?)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / picture).read_text("utf-8") == (folder / Path(picture).name).read_text("utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if any(b.language == "python" for b in blocks(p))], ids=page_id)
def test_the_examples_of_a_page_run_and_their_assertions_hold(page, folder, capsys):
    run_page(page, capsys)


def test_the_commands_on_other_pages_have_real_options():
    text = "".join(block.text for page in PAGES for block in blocks(page) if block.language in ("sh", "console"))
    commands = re.findall(r"^(?:\$ |uv run )?tdaxioms ([^>|&\n]*)", text.replace("\\\n", ""), re.MULTILINE)
    commands = [command for command in commands if command.count('"') % 2 == 0]

    assert len(commands) > 20
    for command in commands:
        parse(shlex.split(command, comments=True))


def test_the_examples_in_public_docstrings_print_what_they_show(folder):
    runner = doctest.DocTestRunner()
    for name in td.__all__:
        if callable(member := getattr(td, name)):
            for example in doctest.DocTestFinder().find(member, name, globs={}):
                runner.run(example)

    assert runner.tries > 0
    assert runner.failures == 0


def test_the_readme_shows_what_its_command_prints():
    shown = [block.text for block in blocks(PAGES[0]) if block.language == "text"]

    assert shown == [f"{td.check('sums', 'independence')}\n"]


@pytest.fixture
def experiment(tmp_path, monkeypatch):
    """Runs a script of docs/examples, checks that it drew something, and returns what it measured."""
    monkeypatch.syspath_prepend(DOCS / "examples")

    def run(name, arguments):
        found = import_module(name).main([*arguments.split(), "--out", str(tmp_path / "plot.png")])
        with Image.open(tmp_path / "plot.png") as plot:
            colours = {f"#{bytes(colour).hex()}" for _, colour in plot.convert("RGB").getcolors(10**6)}
        assert import_module("common").LOOKS["sums"][0] in colours
        return found

    return run


def test_accuracy_rises_with_reliability_density_and_the_number_of_values(experiment):
    found = experiment("accuracy", "--trials 1 --points 2")

    assert len(found.by_reliability) == 6
    for name, by_reliability in found.by_reliability.items():
        assert by_reliability["mostly bad"] < by_reliability["uniform"]
        assert 0.8 < found.by_claim_probability[name][0.1] < found.by_claim_probability[name][1] == 1
        assert found.by_values[name][2] < 0.8 < found.by_values[name][20]


def test_sums_converges_at_once_and_investment_when_one_source_has_all_the_trust(experiment):
    runs = experiment("convergence", "--size 200 --claim-probability 0.2")

    assert {run.rounds for run in runs.values()} == {100}
    assert max(runs[name].distances[29] for name in ("sums", "average-log")) < 1e-13
    assert min(runs[name].distances[29] for name in ("investment", "pooled-investment")) > 1e-2
    assert runs["truthfinder"].distances[-1] < 1e-6
    assert runs["investment"].distances[-1] < 1e-6
    assert sum(runs["investment"].trust.values()) == pytest.approx(1)


def test_running_time_is_measured_for_every_algorithm_at_every_point(experiment):
    times = experiment("running_time", "--size 100 --points 2 --repeats 1")

    assert list(times) == ["sources", "objects", "claim probability"]
    assert {len(curve) for curves in times.values() for curve in curves.values()} == {2}
    assert [len(curves) for curves in times.values()] == [6, 6, 6]
    assert list(times["sources"]["sums"]) == list(times["objects"]["voting"]) == [5, 95]


@pytest.fixture
def generated(monkeypatch):
    monkeypatch.syspath_prepend(DOCS / "_ext")
    return lambda page: "\n".join(import_module("references").WRITERS[page]())


def test_the_reference_has_every_command_and_option(generated, capsys):
    with pytest.raises(SystemExit):
        parse(["--help"])
    names = re.findall(r"^    (\w+)", capsys.readouterr().out, re.MULTILINE)
    sections = dict(
        re.findall(r"^## tdaxioms (\w+)\n(.*?)(?=^## |\Z)", generated("commands"), re.DOTALL | re.MULTILINE)
    )

    assert list(sections) == names
    for name, section in sections.items():
        with pytest.raises(SystemExit):
            parse([name, "--help"])
        options = set(re.findall(r"^  (?:-\w.*?, )?(--?[\w-]+)", capsys.readouterr().out, re.MULTILINE)) - {"--help"}
        assert options <= set(re.findall(r"`(--?[\w-]+)", section))


def test_the_reference_has_every_operator_axiom_and_public_name(generated):
    operators, axioms = generated("operators"), generated("axioms")
    documented = re.findall(r"^\.\. auto\w+:: tdaxioms\.(\w+)$", generated("api"), re.MULTILINE)

    assert re.findall(r"^## (.*)", operators, re.MULTILINE) == list(td.OPERATORS)
    assert ":Id: `investment@20`\n:Stage: round 20\n:Parameters: `g=6/5`, `prior=voted`" in operators
    assert re.findall(r"^### (.*)", axioms, re.MULTILINE) == list(td.AXIOMS)
    assert td.in_words(td.AXIOMS["unanimity"])[0] in axioms
    assert set(td.__all__) - set(documented) == {"AXIOMS", "OPERATORS", "axioms", "operators", "strategies"}
