import json

import pytest

import tdaxioms as td
from tests.examples import THESIS

CLEAN = '{"sources": ["s", "t"], "facts": {"c": "o1", "d": "o1"}, "claims": [["s", "c"]]}'


def read(tmp_path, content):
    path = tmp_path / "network.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return td.read_network(path)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        json.dumps(json.loads(CLEAN), indent=2).replace("\n", "\r\n"),
        CLEAN.replace("sources", "Sources").replace("claims", "CLAIMS"),
        CLEAN.replace('["s", "c"]', '["s", "c"], ["s", "c"]'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert read(tmp_path, content) == td.Network("st", {"c": "o1", "d": "o1"}, [("s", "c")])


def test_whole_numbers_are_names(tmp_path):
    subject = read(tmp_path, '{"sources": [1], "facts": {"2": 3}, "claims": [[1, 2]]}')

    assert subject == td.Network(["1"], {"2": "3"}, [("1", "2")])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "line 1: not valid JSON"),
        ("__import__('os').getcwd()", "not valid JSON"),
        ("[" * 100_000, "recursion"),
        ("[]", "a JSON object"),
        (CLEAN.replace("s", "é").encode("latin-1"), "Save it as UTF-8"),
        (CLEAN.replace('"d"', '"c"').replace('"o1"}', '"o2"}'), "'c' is given twice, as 'o1' and as 'o2'"),
        (CLEAN.replace("claims", "claim"), "Did you mean 'claims'"),
        (CLEAN.replace('["s", "t"]', '"st"'), 'needs "sources"'),
        (CLEAN.replace('"o1"}', '["o1", "o2"]}'), "the one object of fact 'd'"),
        (CLEAN.replace('["s", "c"]', '"sc"'), "not a pair"),
        (CLEAN.replace('["s", "c"]', '["s", "c"], ["s", "d"]'), "network.json: Source 's' claims both"),
    ],
    ids=lambda value: None if len(value) < 40 else "long",
)
def test_a_bad_file_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(td.InputError, match=cause):
        read(tmp_path, content)


def test_a_written_file_reads_back(tmp_path):
    td.write_network(THESIS, tmp_path / "n.json")

    assert td.read_network(tmp_path / "n.json") == THESIS
    assert [path.name for path in tmp_path.iterdir()] == ["n.json"]


def test_labels_that_would_merge_as_text_leave_the_file_as_it_was(tmp_path):
    (tmp_path / "n.json").write_text("before")

    with pytest.raises(td.NetworkError, match="two nodes one name"):
        td.write_network(td.Network([1, "1"], {"c": "o"}, [(1, "c")]), tmp_path / "n.json")

    assert (tmp_path / "n.json").read_text() == "before"
