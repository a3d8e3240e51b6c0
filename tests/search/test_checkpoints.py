import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import tdaxioms as td

pytestmark = pytest.mark.usefixtures("unhurried")
STORED = Path(__file__).with_name("checkpoint-1.json")
SWEEP = {"max_sources": 5, "max_objects": 4, "where": "binary", "strategy": "exhaustive"}
WITHIN_BOUNDS = sum(td.count_networks(sources, [2] * objects) for sources in range(1, 6) for objects in range(1, 5))

# It stalls midway while a file is there, so that the kill surely comes before the end.
OPERATOR = """
import os, time
import tdaxioms as td

@td.numeric_operator
def votes(network):
    if network.total_size > 18 and len(network.facts) != 5 and os.path.exists("stall"):
        time.sleep(600)
    if network.total_size < 10 and os.path.exists("resumed"):
        raise RuntimeError("It began afresh.")
    return dict.fromkeys(network.sources, 1), {f: len(network.sources_of(f)) for f in network.facts}
"""


def certificates(*arguments, **options):
    return [td.certificate(result) for result in td.profile(*arguments, **options)]


def test_a_killed_sweep_resumes_and_ends_as_if_it_never_stopped(tmp_path):
    (tmp_path / "mine.py").write_text(OPERATOR)
    command = [sys.executable, "-m", "tdaxioms", "check", "mine.py:votes", "fact-coherence", "--format=json"]
    command += ["--max-sources=4", "--max-objects=3", "--where=binary", "--strategy=exhaustive"]
    whole = subprocess.check_output(command, cwd=tmp_path)
    command, saved = [*command, "--checkpoint=saved.json", "--budget=120"], tmp_path / "saved.json"
    (tmp_path / "stall").touch()

    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (saved.exists() and _exhausted(saved) >= 10):
            time.sleep(0.05)
        process.kill()
        assert process.stdout.read() == b""  # The pipe closes only when the workers have gone too.
    (tmp_path / "stall").rename(tmp_path / "resumed")

    assert subprocess.check_output(command, cwd=tmp_path) == whole


def _exhausted(path):
    return json.loads(path.read_text())["progress"][0]["effort"]["exhausted_size"]


def test_a_resumed_sweep_remembers_the_keys_of_earlier_networks(tmp_path):
    axioms, options = ["independence", "weak-independence", "flat-sources"], {"strategy": "exhaustive"}
    before = td.profile("sums", axioms, limit=20, checkpoint=tmp_path / "saved.json", **options)

    resumed = certificates("sums", axioms, limit=2000, checkpoint=tmp_path / "saved.json", **options)

    assert [result.verdict for result in before] == ["open", "holds", "fails"]
    assert resumed == certificates("sums", axioms, limit=2000, **options)
    assert resumed[0]["verdict"] == "fails"


def test_a_checkpoint_of_format_1_resumes_with_nothing_lost_or_counted_twice(tmp_path):
    saved = shutil.copy(STORED, tmp_path)

    result = td.check("sums@20", "fact-coherence", checkpoint=saved, **SWEEP)

    assert json.loads(STORED.read_text())["progress"][0]["positions"]["exhaustive"][1] > 0
    assert result.effort == td.check("sums@20", "fact-coherence", **SWEEP).effort
    assert result.effort.examined == WITHIN_BOUNDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("my notes", "not valid JSON"),
        ('{"sources": []}', "not a checkpoint"),
        (STORED.read_text().replace("sums@20", "sums@2"), "differs in its operator"),
        (STORED.read_text().replace('"max_sources": 5', '"max_sources": 4'), "differs in its bounds"),
        (STORED.read_text().replace('"positions"', '"places"'), "damaged"),
        (STORED.read_text().replace('"sampled": 0', '"sampled": "0"'), "damaged"),
    ],
    ids=["text", "json", "operator", "bounds", "damaged", "mistyped"],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, content, cause):
    (path := tmp_path / "saved.json").write_text(content)

    with pytest.raises(td.InputError, match=cause):
        td.check("sums@20", "fact-coherence", checkpoint=path, **SWEEP)

    assert path.read_text() == content


def test_an_edited_operator_does_not_inherit_the_old_ones_progress(tmp_path):
    (file := tmp_path / "mine.py").write_text(OPERATOR)
    td.check(f"{file}:votes", "unanimity", limit=10, checkpoint=tmp_path / "saved.json")
    file.write_text(OPERATOR.replace("{f: len", "{f: -len"))

    with pytest.raises(td.InputError, match="differs in its operator code"):
        td.check(f"{file}:votes", "unanimity", limit=10, checkpoint=tmp_path / "saved.json")


def test_an_operator_with_the_same_source_and_other_answers_does_not_inherit_progress(tmp_path, monkeypatch):
    @td.numeric_operator
    def voting(n):
        return dict.fromkeys(n.sources, 1), {f: int(os.environ["SIGN"]) * len(n.sources_of(f)) for f in n.facts}

    monkeypatch.setenv("SIGN", "1")
    td.check(voting, "unanimity", limit=10, checkpoint=tmp_path / "saved.json")
    monkeypatch.setenv("SIGN", "-1")

    with pytest.raises(td.InputError, match="differs in its operator answers"):
        td.check(voting, "unanimity", limit=10, checkpoint=tmp_path / "saved.json")


def test_a_stored_witness_is_replayed_and_not_trusted(tmp_path):
    path = tmp_path / "saved.json"
    td.check("sums", "flat-sources", checkpoint=path)
    path.write_text(path.read_text().replace('"r": "s2"', '"r": "s1"'))

    with pytest.raises(td.InputError, match="does not replay"):
        td.check("sums", "flat-sources", checkpoint=path)
