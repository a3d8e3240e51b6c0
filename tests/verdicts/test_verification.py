import json
import subprocess
import sys
from functools import cache

import pytest

import tdaxioms as td
from tests.examples import reversed_voting

pytestmark = pytest.mark.usefixtures("unhurried")


@cache
def _text(operator, axiom):
    return json.dumps(td.certificate(td.check(operator, axiom, limit=5000, jobs=1)))


def certificate(operator, axiom):
    return json.loads(_text(operator, axiom))


EACH_FORM = [
    ("voting", "conflict-coherence"),
    ("sums", "monotonicity"),
    ("sums", "independence"),
    ("sums", "classical-independence"),
    ("sums", "disjoint-independence"),
    ("first-source", "symmetry"),
    ("sums", "non-dictatorship"),
]
TAMPERINGS = {
    "operator": lambda c: c.update(operator="all-tie", parameters={}),
    "axiom": lambda c: c.update(axiom="groundedness"),
    "verdict": lambda c: c.update(verdict="holds" if c["verdict"] == "fails" else "fails"),
    "to open": lambda c: c.update(verdict="open", basis=None),
    "basis": lambda c: c.update(basis="deduced"),
    "version": lambda c: c.update(format_version=2),
    "parameter": lambda c: c["parameters"].update(g=2),
    "a claim less": lambda c: c["networks"][-1]["claims"].pop(),
    "a source more": lambda c: c["networks"][0]["sources"].append("extra"),
    "a network less": lambda c: c["networks"].pop(),
    "no evidence": lambda c: c.update(networks=[], bindings=[], rankings=[]),
    "one node for all": lambda c: c.update(bindings=[dict.fromkeys(b, "s1") for b in c["bindings"]]),
    "renaming": lambda c: c.update(renaming={"f1": "f1"}),
    "ranking": lambda c: c["rankings"][0]["facts"].append(c["rankings"][0]["sources"].pop()),
    "restriction": lambda c: c["search"].update(where=["binary", "complete", "no-unclaimed-facts"]),
    "bounds": lambda c: c["search"].update(max_sources=1, max_values=1),
    "missing field": lambda c: c.pop("bindings"),
    "malformed field": lambda c: c.update(bindings=[["f1"]]),
}


@pytest.mark.parametrize("cell", EACH_FORM, ids=" ".join)
def test_a_certificate_replays(cell):
    [replay] = td.verify(certificate(*cell)).replays

    assert (replay.problem, replay.has_evidence) == (None, True)


@pytest.mark.parametrize("tampering", TAMPERINGS)
@pytest.mark.parametrize("cell", EACH_FORM, ids=" ".join)
def test_a_tampered_certificate_does_not(cell, tampering):
    forged = certificate(*cell)
    TAMPERINGS[tampering](forged)

    assert not td.verify(forged)


def test_two_networks_must_really_be_related_by_the_axioms_change():
    forged = certificate("sums", "independence")
    forged["axiom"] = "disjoint-independence"
    assert td.verify(forged)

    # The crowd now disputes the first network's object. The rankings stay as they were.
    forged["networks"][1]["facts"]["f3"] = "o1"
    for axiom in ("disjoint-independence", "independence"):
        assert "do not violate" in str(td.verify({**forged, "axiom": axiom}))


def test_rankings_in_the_wrong_order_are_caught():
    forged = certificate("sums", "independence")
    forged["rankings"][1]["sources"].reverse()

    assert "rankings are not the operator's" in str(td.verify(forged))


def test_a_counterexample_for_the_limit_is_none_for_a_round():
    assert not td.verify({**certificate("sums", "independence"), "operator": "sums@20"})


def test_a_dictatorship_needs_a_witness_for_every_source():
    forged = certificate("sums", "non-dictatorship")
    for field in ("networks", "bindings", "rankings"):
        forged[field].pop()

    assert "do not establish" in str(td.verify(forged))


def test_an_open_cell_claims_nothing_and_cannot_be_promoted():
    cell = certificate("truthfinder", "fresh-responsiveness")

    assert "no claim" in str(td.verify(cell))
    assert not td.verify({**cell, "verdict": "holds", "basis": "machine-checked"})


def test_a_users_operator_replays_only_when_it_is_given():
    cell = td.certificate(td.check(reversed_voting, "groundedness"))

    assert "pass --operator FILE.py:reversed_voting" in str(td.verify(cell))
    assert td.verify(cell, operators=[reversed_voting])


@pytest.mark.parametrize("field", ["operator", "axiom"])
def test_a_file_named_in_a_certificate_is_never_run(tmp_path, field):
    (tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")

    assert not td.verify({**certificate("sums", "independence"), field: f"{tmp_path / 'code.py'}:anything"})
    assert not (tmp_path / "ran").exists()


def test_verification_loads_neither_the_search_nor_a_screen(tmp_path):
    (tmp_path / "c.json").write_text(json.dumps([certificate(*cell) for cell in EACH_FORM]))
    code = "import sys, tdaxioms as td; assert td.verify(sys.argv[1]); print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path / "c.json"], text=True).split()

    assert "tdaxioms.exact.limits" in loaded
    assert not [name for name in loaded if name.startswith(("tdaxioms.search", "tdaxioms.screen"))]


@pytest.mark.parametrize("document", [[], {}, [3], {"sources": ["s"]}])
def test_something_else_is_not_mistaken_for_certificates(document):
    with pytest.raises(td.InputError, match="no certificates"):
        td.verify(document)


def test_one_answer_or_several_of_any_kind_are_written_for_verify(tmp_path):
    path, result = tmp_path / "answers.json", td.check("voting", "unanimity")
    td.write_certificates(result, path)
    assert json.loads(path.read_text())[0]["operator"] == "voting"

    td.write_certificates([td.certificate(result), td.entails("subset-support", "unanimity")], path)
    assert td.verify(path)
    assert "subset-support => unanimity: holds" in str(td.verify(path))

    with pytest.raises(td.InputError, match="not a dict"):
        td.write_certificates({"my": "notes"}, path)
    assert len(json.loads(path.read_text())) == 2
