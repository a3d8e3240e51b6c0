import re
from pathlib import Path

import pytest

import tdaxioms as td

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "code", [pytest.param(code, id=page.name) for page in PAGES for code in blocks(page, "python")]
)
def test_an_example_runs_and_its_assertions_hold(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}

    exec(code, names)

    for name, function in names.items():
        if name.startswith("test_"):
            function()


def test_the_readme_shows_what_its_command_prints():
    assert blocks(PAGES[0], "text") == [f"{td.check('sums', 'independence')}\n"]
