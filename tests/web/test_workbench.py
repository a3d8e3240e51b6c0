"""The served workbench: over HTTP, and in a browser."""

import json
import time
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import tdaxioms as td
from tests.programs import program
from tests.web.serving import serving

OWN = """
import os
import tdaxioms as td
from tdaxioms.web import limits

limits.ANSWER_SECONDS = 170  # A busy machine needs more than the usual time to make a GIF.

@td.numeric_operator
def minority(network, table="none", power=1):
    if "crash" in network.sources:
        os._exit(1)
    return dict.fromkeys(network.sources, 1), {f: -len(network.sources_of(f)) ** power for f in network.facts}
"""
SHEET = {"sources": ["s", "t", "u"], "objects": ["o"], "cells": [["a"], ["a"], ["b"]], "unclaimed": []}
SUMS = {"name": "sums"}
ENDLESS = {"operator": {"name": "plurality-c"}, "axiom": "fact-coherence", "seconds": 120}
BOLD, SIGNS = "<b>x</b>", "50%_a&b"
PATIENCE = 180_000  # milliseconds, enough for a busy machine
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "own.py").write_text(OWN)
    (folder / "trap.py").write_text("open('sprung', 'w').close()")
    return folder


@pytest.fixture(scope="module")
def bench(folder):
    with serving("--operator", "own.py:minority", folder=folder) as bench:
        assert bench.ask("setup")["presets"]
        yield bench


@pytest.fixture(scope="module")
def window():
    """The page keeps nothing outside its link, so tests can share a window, which is slow to open."""
    chromium = program("chromium", "chromium-browser", "google-chrome")
    options = {"executable_path": chromium, "args": ["--disable-gpu", "--disable-software-rasterizer"]}
    with sync_playwright() as playwright, closing(playwright.chromium.launch(**options)) as browser:
        window = browser.new_context()
        window.set_default_timeout(PATIENCE)
        window.new_page()  # The window would close with its last tab.
        yield window


@pytest.fixture
def page(bench, window):
    with closing(window.new_page()) as page:
        faults, requests = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(bench.address)
        settle(page)
        yield page
        assert not faults
        assert all(url.removeprefix("blob:").startswith(bench.address) for url in requests)


def settle(page):
    expect(page.locator(".panel").first).to_be_visible()
    expect(page.locator(".panel:not([aria-busy=false])")).to_have_count(0)


def matrix(page):
    return page.locator("#matrix input").evaluate_all("inputs => inputs.map(input => input.value)")


def downloaded(page, menu, choice):
    with page.expect_download() as download:
        menu.select_option(choice)
    return Path(download.value.path()).read_bytes()


def test_an_edit_from_the_keyboard_shows_a_violation_and_a_click_marks_it(page):
    voting = page.locator(".panel").nth(1)
    page.get_by_label("Load an example").select_option("Report, figure 4.4")
    settle(page)
    expect(voting.locator(".chip")).to_have_count(0)

    page.get_by_label("A on o1").focus()
    for key in ("ArrowDown", "Enter", "G"):
        page.keyboard.press(key)
    expect(page.get_by_label("C on o1")).to_have_value("G")
    page.get_by_label("C on o2").fill("")

    voting.get_by_role("button", name="source-coherence").click()
    expect(page.locator("#evidence h2")).to_have_text("voting fails source-coherence")
    assert page.locator("#matrix .marked input").evaluate_all("all => all.map(x => x.value)") == ["B", "C"]
    expect(voting.locator(".scores").nth(1).get_by_role("row", name="E 1")).to_contain_text("▼ 1")
    page.get_by_label("C on o1").fill("D")
    page.get_by_label("B on o2").fill("E")
    page.get_by_label("C on o2").fill("E")
    expect(page.locator("#evidence")).to_be_hidden()


def test_a_search_loads_its_counterexample_and_back_undoes_that(page):
    before, sums = matrix(page), page.locator(".panel").first
    sums.get_by_label("Axiom").select_option("independence")
    sums.get_by_label("Seconds").fill("100")

    sums.get_by_role("button", name="Find a counterexample").click()

    expect(page.locator("#evidence")).to_contain_text("size 11 (nodes plus claims), proved smallest")
    expect(page.locator("#evidence svg")).to_have_count(2)
    expect(sums.get_by_role("button", name="independence", exact=True)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save certificate").click()
    assert td.verify(download.value.path())
    assert matrix(page) != before
    page.go_back()
    expect(page.get_by_label("s on o1")).to_have_value("c")


@pytest.mark.thorough
def test_the_rounds_play(page):
    sums = page.locator(".panel").first

    sums.get_by_role("button", name="Play rounds").click()

    expect(sums.locator(".picture").first).to_contain_text("sums, round 2")
    expect(sums.locator(".charts svg")).to_have_count(3)
    sums.get_by_label("Round", exact=True).fill("20")
    expect(sums.locator(".picture").first).to_contain_text("0.707")
    assert downloaded(page, sums.get_by_label("Save the picture"), "gif").startswith(b"GIF89a")


def test_tables_sort_parameters_apply_and_the_link_holds_it_all(page):
    sums = page.locator(".panel").first
    names = sums.locator(".scores").first.locator("tbody th")
    expect(names).to_have_text(["t", "u", "v", "s"])
    expect(sums.locator(".scores").first).to_contain_text("√2/2")
    sums.get_by_role("button", name="source", exact=True).click()
    expect(names).to_have_text(["s", "t", "u", "v"])

    sums.get_by_label("round", exact=False).first.fill("many")
    expect(sums.get_by_role("alert")).to_contain_text("not 'many'")
    sums.get_by_label("round", exact=False).first.fill("1")
    page.get_by_label("Unclaimed value of o2").first.fill("spare")
    page.reload()

    expect(sums.locator(".scores").nth(1).get_by_role("row", name="spare")).to_contain_text("0")
    expect(sums.locator(".scores").first.get_by_role("row", name="u 1/2")).to_be_visible()
    page.goto(page.url[:-20])
    expect(page.locator("#message")).to_contain_text("damaged")


def test_a_catalog_cell_opens_in_the_editor_under_its_operator(page):
    page.get_by_role("button", name="Catalog").click()
    page.get_by_label("crh@20, coherence: fails", exact=True).click()

    expect(page.locator("#evidence h2")).to_contain_text("crh@20 (epsilon=1/100000) fails coherence")
    expect(page.locator(".panel").first.get_by_role("button", name="coherence", exact=True)).to_be_visible()


@pytest.mark.thorough
def test_labels_stay_text_on_the_page_and_through_files(page, tmp_path):
    page.get_by_label("Name of source 1").fill(BOLD)
    page.get_by_label("t on o1").fill(SIGNS)
    page.get_by_label("Unclaimed value of o1").first.fill("=1+1")
    page.get_by_role("button", name="+ Source").click()
    settle(page)
    page.get_by_role("button", name="flat-sources").click()

    for place in (".picture", ".tables"):
        for label in (BOLD, SIGNS):
            expect(page.locator(".panel").first.locator(place).first).to_contain_text(label)
            expect(page.locator("#evidence")).to_contain_text(label)
    expect(page.locator("main b")).to_have_count(0)
    for saved, opened in (("csv", "claims"), ("json", "json")):
        cells = sorted(matrix(page))
        (path := tmp_path / f"network.{saved}").write_bytes(
            downloaded(page, page.get_by_label("Save the network"), saved)
        )
        page.get_by_label("Load an example").select_option("Report, figure 4.4")
        with page.expect_file_chooser() as chooser:
            page.get_by_label("Open a file").select_option(opened)
        chooser.value.set_files(path)
        expect(page.get_by_label("t on o1")).to_have_value(SIGNS)
        assert sorted(matrix(page)) == cells


@pytest.mark.thorough
def test_a_search_shows_progress_leaves_edits_working_and_can_be_cancelled(page, bench):
    panel = page.locator(".panel").first
    panel.get_by_label("Operator", exact=True).select_option(ENDLESS["operator"]["name"])
    panel.get_by_label("Axiom").select_option(ENDLESS["axiom"])
    panel.get_by_label("Seconds").fill("120")
    panel.get_by_role("button", name="Find a counterexample").click()
    expect(panel.locator("progress[value]:not([value='0'])")).to_be_visible()

    page.get_by_label("u on o1").fill("other")
    expect(panel.locator(".tables")).to_contain_text("other")
    assert "running already" in bench.ask("search", **ENDLESS)
    panel.get_by_role("button", name="Cancel").click()

    expect(panel.get_by_role("status")).to_have_text("The search was cancelled.")
    for _ in range(100):  # The server learns of it a moment later.
        if not isinstance(found := bench.ask("search", operator=SUMS, axiom="unanimity", seconds=60), str):
            break
        time.sleep(0.1)
    assert found["verdict"] == "holds"


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.example"},
        {"host": "localhost.elsewhere.example"},
        {"host": "192.0.2.1"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site"},
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(bench, headers):
    assert bench.status("POST", "/api/setup", "{}", origin=f"http://{bench.host}") == 200
    assert bench.status("POST", "/api/setup", "{}", **headers) == 403


def test_what_is_no_question_is_refused(bench):
    assert bench.status("GET", "/", sec_fetch_site="cross-site") == 200
    assert bench.status("GET", "/../app.py") == bench.status("POST", "/api/_prove", "{}") == 404
    assert bench.status("POST", "/api/setup", "{}", content_type="text/plain") == 415
    assert bench.status("POST", "/api/scores", " " * 1_000_001) == 413
    assert {
        bench.status("POST", "/api/scores", body) for body in ("{", "[]", "{}", "[" * 100_000, '{"a": "\\ud800"}')
    } == {400}


def test_a_request_runs_no_file_and_sets_no_free_text(bench, folder):
    own = {"name": "own.py:minority"}

    assert "no operator" in bench.ask("scores", sheet=SHEET, operator={"name": "trap.py:x"})
    assert "Unknown axiom" in bench.ask("search", operator=SUMS, axiom="trap.py:x", seconds=1)
    assert "no cell" in bench.ask("cell", row="trap.py:x", axiom="symmetry")
    assert "Unknown parameter" in bench.ask("scores", sheet=SHEET, operator=own | {"parameters": {"table": "trap.py"}})
    assert bench.ask("scores", sheet=SHEET, operator=own | {"parameters": {"power": "2"}})["fact"][0]["score"] == "-4"
    assert not (folder / "sprung").exists()


def test_limits_are_stated(bench):
    crowd = SHEET | {"sources": list(map(str, range(31))), "cells": [["a"]] * 31}

    assert "up to 30 sources" in bench.ask("scores", sheet=crowd, operator=SUMS)
    assert "up to round 200" in bench.ask("scores", sheet=SHEET, operator=SUMS | {"stage": "201"})
    assert "up to 120 seconds" in bench.ask("search", **ENDLESS | {"seconds": 121})


def test_an_operator_that_ends_its_process_costs_one_answer(bench):
    own = {"name": "own.py:minority"}

    assert "crashed" in bench.ask("scores", sheet=SHEET | {"sources": ["s", "t", "crash"]}, operator=own)
    saved = bench.ask("download", sheet=SHEET, format="json")
    assert json.loads(b64decode(saved["content"]))["facts"] == {"a": "o", "b": "o"}
