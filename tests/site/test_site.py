import json
import re
import shlex
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from itertools import combinations

import networkx as nx
import pytest
from playwright.sync_api import sync_playwright

import tdaxioms as td
from tdaxioms.catalog import store
from tdaxioms.cli.main import main
from tdaxioms.site import graph
from tests.programs import program

ROWS = ["voting", "sums", "unbounded-sums", "truthfinder@20", "dawid-skene", "all-tie"]
COLUMNS = ["non-dictatorship", "independence", "anti-coherence", "monotonicity", "fresh-responsiveness"]
PART = td.read_catalog().only(ROWS, COLUMNS)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self._text = [], [], set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src") and not value.startswith("data:")]
        self.ids |= {value for name, value in attrs if name == "id"}

    def handle_endtag(self, tag):
        self._text.append(" " * (tag == "td"))

    def handle_data(self, data):
        self._text.append(data)

    @property
    def text(self):
        return " ".join("".join(self._text).split())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return td.write_site(tmp_path_factory.mktemp("site"), PART, jobs=1).parent


@pytest.fixture
def small(tmp_path):
    """A catalog of one cell and one theorem."""
    (folder := tmp_path / "catalog").mkdir()
    shutil.copy(store.SHIPPED / "voting.json", folder)
    (folder / "theorems.json").write_text(json.dumps(PART.theorems.certificates[:1]))
    return td.read_catalog(folder).only("voting", "source-coherence")


def test_every_link_leads_somewhere_and_every_file_is_linked(site):
    pages = {path: Page(path) for path in site.rglob("*.html")}
    reached = set()
    for path, page in pages.items():
        for address, _, anchor in (link.partition("#") for link in page.links):
            reached.add(target := (path.parent / address).resolve() if address else path)
            assert not anchor or anchor in pages[target].ids

    assert reached == {path for path in site.rglob("*.*") if not path.name.startswith(".")}
    assert len(list(site.glob("cells/*/*.html"))) == len(ROWS) * len(COLUMNS)


@pytest.mark.parametrize(
    ("page", "phrases"),
    [
        (
            "cells/sums/independence",
            ["sums fails independence", "f2 is less believable than f1 in N", "proved smallest"],
        ),
        ("cells/sums/non-dictatorship", ["holds for sums", "A source is authoritative if", "The witness"]),
        ("cells/voting/anti-coherence", ["fails (Thesis, table). This cell says otherwise.", "flat-sources holds"]),
        ("cells/unbounded-sums/fresh-responsiveness", ["conjectured to hold", "model-written and not machine-checked"]),
        ("cells/truthfinder@20/fresh-responsiveness", ["is open", "fits in the shape", "Guided search also scored"]),
        ("cells/dawid-skene/monotonicity", ["does not apply to dawid-skene"]),
        ("operators/sums", ["sums (prior=fixed)", "counterexample of size 14, smallest"]),
        ("axioms/independence", ["disjoint-independence ⇒ independence", "fails 1 sums"]),
        ("published", ["without fresh-responsiveness", "voting anti-coherence fails (Thesis, table) holds"]),
        ("open", ["For 1 of the cells", "truthfinder@20"]),
    ],
)
def test_a_page_says_what_is_known(site, page, phrases):
    text = Page(site / f"{page}.html").text

    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_counterexample_has_its_picture_and_its_exact_scores(site):
    page, result = Page(site / "cells/sums/monotonicity.html"), PART.result("sums", "monotonicity")

    assert "svg" in page.tags
    for network in result.networks:
        for fact, belief in result.operator.scores(network)[1].items():
            assert f"{fact} about {network.object_of(fact)} {belief} " in page.text


def test_disagreements_come_before_agreements(site):
    headings = re.findall("<h2>(.*)</h2>", (site / "published.html").read_text(encoding="utf-8"))

    assert (headings[0], headings[-1]) == ("Disagreements", "Agreements")


@pytest.mark.parametrize(
    "pattern", ["cells/sums/independence.html", "cells/voting/anti-coherence.html", "theorems/*.html"]
)
def test_the_commands_on_a_page_work(site, pattern, monkeypatch, capsys):
    page = min(site.glob(pattern))
    monkeypatch.chdir(page.parent)
    commands = re.findall("<code>tdaxioms (.*?)</code>", page.read_text(encoding="utf-8"))

    assert {main(shlex.split(command)) for command in commands} == {0}
    assert "1 verified, 0 not verified" in capsys.readouterr().out


def test_the_graph_keeps_every_implication_and_no_spare_arrow():
    given = [("a", "b"), ("b", "c"), ("a", "c"), ("d", "c"), ("e", "f"), ("f", "e")]

    diagram = graph.diagram(given)

    assert set(diagram.arrows) == set(given) - {("a", "c")}
    assert nx.transitive_closure(nx.DiGraph(diagram.arrows)).edges == nx.transitive_closure(nx.DiGraph(given)).edges
    assert diagram.corners["a"][0] < diagram.corners["b"][0] == diagram.corners["d"][0] < diagram.corners["c"][0]
    for (x1, y1), (x2, y2) in combinations(diagram.corners.values(), 2):
        assert abs(x1 - x2) > graph.WIDTH or abs(y1 - y2) > graph.HEIGHT


def test_the_filters_work_in_a_browser_and_survive_a_reload(site):
    with sync_playwright() as playwright:
        page, errors = playwright.chromium.launch(executable_path=program("chromium")).new_page(), []
        page.on("pageerror", errors.append)
        page.goto((site / "index.html").as_uri())

        def shown():
            return page.locator("tbody tr:visible th").all_inner_texts()

        assert shown() == ROWS
        page.get_by_label("must satisfy monotonicity").check()
        assert shown() == PART.satisfying("monotonicity") == ["voting", "all-tie"]
        page.get_by_label("Hide teaching").check()
        page.get_by_label("Hide the easy").check()
        page.reload()
        assert shown() == ["voting"]
        assert page.locator("th[scope=col]:visible").all_inner_texts() == COLUMNS[1:]
        page.get_by_text("Reset").click()
        page.get_by_label("Verdict").select_option("open")
        assert shown() == ["truthfinder@20"]
        assert errors == []


def test_users_text_stays_text(small, tmp_path, monkeypatch):
    monkeypatch.setattr("tdaxioms.catalog.building.ROWS", ["voting"])

    @td.axiom(cites="<script>1</script>")
    def level(n: td.Ranked, f: td.Fact, g: td.Fact):
        """<script>2</script>"""
        return td.called("<script>3</script>", f, n.belief(f) <= n.belief(g))

    axiom = replace(level, id="../<script>4</script>.py:level")
    catalog = td.build_catalog(small.folder, axioms=axiom, effort=0.002, jobs=1).catalog.only("voting", axiom)

    site = td.write_site(tmp_path / "site", catalog, jobs=1).parent

    pages = [Page(path) for path in site.rglob("*.html")]
    assert sum(page.tags.count("script") for page in pages) == 1  # the grid's own
    assert all(any(f"<script>{number}</script>" in page.text for page in pages) for number in range(1, 5))
    assert {path.name for path in tmp_path.iterdir()} == {"site", "catalog"}


def test_a_site_is_rewritten_the_same_and_keeps_only_what_is_current_or_the_users(small, tmp_path):
    def files():
        return {str(path.relative_to(site)): path.read_bytes() for path in site.rglob("*") if path.is_file()}

    site = td.write_site(tmp_path / "site", small, jobs=1).parent
    (site / "CNAME").write_text("mine")
    first = files()
    td.write_site(site, small.where(["voting"], ["unanimity"]), jobs=1)
    second = files()
    td.write_site(site, small, jobs=1)

    assert files() == first
    assert "cells/voting/source-coherence.html" in first.keys() - second.keys()


def test_no_page_is_written_over_other_files_or_from_a_cell_that_does_not_replay(small, tmp_path):
    with pytest.raises(td.InputError, match="has other things in it"):
        td.write_site(small.folder, small)
    small.rows["voting"]["source-coherence"]["verdict"] = "holds"

    with pytest.raises(td.InputError, match="NOT VERIFIED  voting source-coherence"):
        td.write_site(tmp_path / "site", small, jobs=1)

    assert not (tmp_path / "site").exists()
