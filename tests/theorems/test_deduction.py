"""Proofs as users meet them: in `check`, in certificates, and between axioms."""

import json
from fractions import Fraction
from itertools import islice

import pytest

import tdaxioms as td
from tdaxioms.cli.main import main
from tdaxioms.theorems.written import written_proofs
from tests.examples import GROWING_BUDGETS, split_vote

pytestmark = pytest.mark.usefixtures("unhurried")
PARTIAL_SYMMETRIES = ["source-symmetry", "fact-symmetry", "object-symmetry"]


@td.direct_operator
def busy_sources(graph):
    return graph.claims_made**2, graph.sum_over_sources(graph.claims_made**2)


@td.axiom
def like_sources_tie(n: td.Ranked, s: td.Source, r: td.Source):
    return td.implies(n.facts_of(s) == n.facts_of(r), n.trust(s) == n.trust(r))


@td.axiom
def like_facts_tie(n: td.Ranked, f: td.Fact, g: td.Fact):
    return td.implies((n.sources_of(f) == n.sources_of(g)) & n.rivals_of(f).contains(g), n.belief(f) == n.belief(g))


@td.axiom
def claimed_facts_lead(n: td.Ranked, s: td.Source, f: td.Fact, g: td.Fact):
    return td.implies(n.claims(s, f), n.belief(g) <= n.belief(f))


@pytest.mark.parametrize(
    ("operator", "axiom", "verdict", "basis"),
    [
        ("sums", "subset-support", "holds", "machine-checked"),
        ("sums", "unanimity", "holds", "deduced"),
        ("unbounded-sums", "fresh-responsiveness", "holds", "written"),
        ("all-tie", "non-dictatorship", "fails", "deduced"),
        ("first-source", "non-dictatorship", "fails", "written"),
    ],
)
def test_a_proof_needs_no_search_and_replays_under_no_stronger_label(operator, axiom, verdict, basis):
    cell = json.loads(json.dumps(td.certificate(td.check(operator, axiom))))

    assert (cell["verdict"], cell["basis"], cell["examined"], cell["proof"][-1]["axiom"]) == (verdict, basis, 0, axiom)
    assert td.verify(cell).replays[0].is_written == (basis == "written")
    assert td.verify(cell)
    assert bool(td.verify(cell | {"basis": "machine-checked"})) == (basis == "machine-checked")
    assert not td.verify(cell | {"verdict": "fails" if verdict == "holds" else "holds"})


def test_a_proof_does_not_carry_over_to_another_stage_or_operator():
    cell = td.certificate(td.check("unbounded-sums", "fresh-responsiveness"))

    assert not td.verify(cell | {"operator": "unbounded-sums@20"})
    assert not td.verify(cell | {"operator": "sums"})


def test_a_chain_takes_its_weakest_label():
    written = td.Proof("a", True, td.Basis.WRITTEN, ())
    checked = td.Proof("b", True, td.Basis.MACHINE_CHECKED, ())

    chain = td.Proof("c", True, td.Basis.DEDUCED, (), (checked, written))

    assert (chain.basis, td.Proof.from_json(chain.to_json())) == ("written", chain)


def test_a_users_rule_and_a_users_axiom_get_proofs_and_a_plain_function_does_not():
    results = td.profile(busy_sources, ["fact-coherence", like_sources_tie])

    assert [(result.verdict, result.basis) for result in results] == [
        ("holds", "machine-checked"),
        ("holds", "deduced"),
    ]
    assert td.verify(list(map(td.certificate, results)), operators=[busy_sources], axioms=[like_sources_tie])
    assert td.check(split_vote, "unanimity", limit=50).verdict == "open"


def test_a_rule_that_is_undefined_on_small_networks_gets_its_error_and_no_proof():
    logs = td.direct_operator(lambda graph: (graph.log(graph.claims_made), graph.support))

    with pytest.raises(td.OperatorError, match="is silent"):
        td.check(logs, "symmetry")


def test_a_rule_that_is_undefined_where_an_axiom_applies_is_not_said_to_satisfy_it():
    falling = td.direct_operator(lambda graph: (1, -graph.log(graph.support)))

    assert td.check(falling, "groundedness", where="no-unclaimed-facts", limit=50).verdict == "open"


def test_the_budget_holds_against_a_rule_that_hangs_while_it_is_traced():
    @td.direct_operator
    def stuck(graph):
        while True:
            pass

    for budget in GROWING_BUDGETS:
        if (result := td.check(stuck, "unanimity", budget=budget)).effort.stalled:
            break

    assert (result.verdict, bool(result.effort.stalled)) == ("open", True)


def variants(operator):
    """Under each prior or, if it has none, with all its fractions changed. The catalog has tried the defaults."""
    if "prior" in operator.parameters:
        return [operator.with_parameters(prior=prior) for prior in td.Prior]
    changed = {name: x / 2 or 1 for name, x in operator.parameters.items() if isinstance(x, Fraction)}
    return [operator.with_parameters(**changed)]


@pytest.mark.thorough_except("first-source-dictates", "sums-coherence", "pagerank-is-local")
@pytest.mark.parametrize("name", written_proofs())
def test_no_written_proof_is_contradicted_under_other_parameters(name):
    written = written_proofs()[name]
    for operator in map(td.get_operator, written.operators):
        for variant in variants(operator):
            results = td.profile(variant, [*written.holds, *written.fails], strategy="exhaustive", limit=600, jobs=1)
            assert [r.verdict for r in results] == ["holds"] * len(written.holds) + ["fails"] * len(written.fails)


def test_sums_converges_to_its_exact_limit():
    for network in islice(td.networks(4, [2, 2, 1]), 0, None, 20):
        late, limit = (td.get_operator(name).rank(network).scores for name in ("sums@150", "sums"))
        assert all(abs(float(late[node]) - float(limit[node])) < 1e-6 for node in limit)


@pytest.mark.parametrize(
    ("premises", "failing", "conclusion"),
    [
        *((["symmetry"], [], partial) for partial in PARTIAL_SYMMETRIES),
        (PARTIAL_SYMMETRIES, [], "symmetry"),
        (["source-symmetry"], [], like_sources_tie),
        (["fact-symmetry"], [], like_facts_tie),
        (["source-symmetry"], ["non-dictatorship"], "flat-sources"),
        (["source-symmetry"], ["non-dictatorship"], claimed_facts_lead),
        (["source-symmetry"], [], "non-strict-dictatorship"),
    ],
)
def test_the_reports_propositions_1_to_3(premises, failing, conclusion):
    answer = td.entails(premises, conclusion, failing=failing)

    assert (answer.verdict, len(answer.core)) == ("holds", len(premises) + len(failing))
    assert td.verify(answer.to_json(), axioms=[like_sources_tie, like_facts_tie, claimed_facts_lead])


@pytest.mark.parametrize(
    ("premise", "conclusion", "operator"),
    [
        ("non-dictatorship", "non-binary-dictatorship", "most-claims"),
        ("non-binary-dictatorship", "non-dictatorship", "first-source"),
        ("unanimity", "groundedness", "all-or-none"),
        ("groundedness", "unanimity", "all-or-none-reversed"),
    ],
)
def test_the_reports_propositions_4_and_5(premise, conclusion, operator):
    answer = td.entails(premise, conclusion)

    assert (answer.verdict, answer.example[0].operator.id) == ("fails", operator)
    assert td.verify(answer.to_json())
    assert not td.verify(answer.to_json() | {"verdict": "holds"})
    assert not td.verify(answer.to_json() | {"certificates": answer.to_json()["certificates"][1:]})


def test_an_implication_with_no_proof_and_no_example_is_open_with_bounded_evidence():
    answer = td.entails("independence", "disjoint-independence", max_sources=3, max_objects=2, max_values=1)

    assert (answer.verdict, answer.evidence.holds_within_bounds) == ("open", False)


def test_premises_that_contradict_each_other_imply_anything():
    answer = td.entails("subset-support", "flat-sources", failing="unanimity")

    assert (answer.verdict, len(answer.core)) == ("holds", 2)
    assert td.verify(answer.to_json())


def test_an_implication_is_not_passed_off_as_one_about_restricted_networks():
    axioms, where = ["fresh-responsiveness", "non-dictatorship"], "no-silent-sources"

    with pytest.raises(td.InputError, match="about all networks"):
        td.entails(*axioms, where=where)
    assert td.explore(axioms, where=where, max_sources=2, max_objects=1).implications == []


def test_a_catalog_operator_shows_that_axioms_are_possible():
    answer = td.impossible(["non-dictatorship", "unanimity"], max_sources=1)

    assert (answer.verdict, answer.satisfied_by) == ("possible", "voting")


def test_the_commands_print_what_verify_replays(capsys):
    def printed(command):
        assert main([*command.split(), "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    implication = printed("implies flat-sources subset-support --then unanimity")
    explored = printed("explore flat-sources source-responsiveness anti-coherence --max-sources 3 --max-objects 1")

    assert [premise["axiom"] for premise in implication["core"]] == ["subset-support"]
    assert [sorted(entry["core"]) for entry in explored if entry["verdict"] == "impossible"] == [
        ["flat-sources", "source-responsiveness"]
    ]
    assert [entry["conclusion"]["axiom"] for entry in explored if entry["verdict"] == "holds"] == ["anti-coherence"]
    assert td.verify([implication, *explored])
