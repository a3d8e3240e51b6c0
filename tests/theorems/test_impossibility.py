import copy
import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest
import z3

import tdaxioms as td
from tdaxioms.axioms import AXIOMS, get_axiom
from tdaxioms.cli.main import main
from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Witness
from tdaxioms.ranking import Order, Ranking
from tdaxioms.search.clock import Clock
from tdaxioms.theorems.bounded.consequences import bounded_implication, forces
from tdaxioms.theorems.bounded.impossibility import impossible
from tdaxioms.theorems.bounded.layers import Limits, Stage
from tdaxioms.theorems.bounded.minimal_sets import is_published, minimal_impossible_sets
from tdaxioms.theorems.bounded.proof import Proof
from tdaxioms.theorems.bounded.published import THESIS_THEOREMS
from tdaxioms.theorems.bounded.refutation import refute
from tdaxioms.theorems.bounded.replay import proof_to_json, replay_impossibility
from tdaxioms.theorems.bounded.searching import DEFAULT_BOUNDS, Search
from tdaxioms.theorems.bounded.steps import Instance
from tdaxioms.verdicts.scope import Scope

SMALL = {"max_sources": 2, "max_objects": 1, "max_values": 2}
SHARED = "symmetry source-symmetry fact-coherence marginal-trustworthiness trust-based-monotonicity "
SATISFIED = {
    "voting": SHARED + "fresh-responsiveness classical-independence disjoint-independence flat-sources "
    "object-irrelevance unanimity groundedness subset-support monotonicity independence",
    "weighted-agreement": SHARED + "fresh-responsiveness source-responsiveness disjoint-independence",
    "sums": SHARED + "source-coherence unanimity groundedness weak-independence",
}
VOTING = ["symmetry", "fresh-responsiveness", "classical-independence", "flat-sources", "object-irrelevance"]


@td.axiom
def minorities_win(n: td.Ranked, f: td.Fact, g: td.Fact):
    return td.implies(2 * n.sources_of(f).size <= n.sources_of(g).size, n.belief(f) >= n.belief(g))


@td.axiom
def no_ties(n: td.Ranked, s: td.Source, r: td.Source):
    return td.implies(s != r, n.trust(s) != n.trust(r))


@td.axiom
def fact_names_do_not_move_sources(n: td.Ranked, s: td.Source, r: td.Source):
    return td.compare_alike(n, n.renamed(), s, r)


@cache
def first_theorem():
    return impossible(THESIS_THEOREMS[0])


def ids(axioms):
    return {axiom.id for axiom in axioms}


def test_the_first_published_theorem_does_not_need_fresh_responsiveness():
    result = first_theorem()

    assert result.verdict == "impossible"
    assert ids(result.core) == set(THESIS_THEOREMS[0]) - {"fresh-responsiveness"}
    assert "with fresh-responsiveness as well, which it does not need" in " ".join(str(result).split())
    assert is_published(result.core)


@cache
def shared_search():
    return Search(DEFAULT_BOUNDS, Limits(small=900, full=1000), Clock())


@pytest.mark.thorough_except("* anti-coherence")
@pytest.mark.parametrize("theorem", THESIS_THEOREMS[1:], ids=" ".join)
def test_a_published_theorem_is_derived_and_replays(theorem):
    proof = shared_search().settle(list(map(get_axiom, theorem)), Stage.FULL).proof()

    entry = {"format_version": 1, "verdict": "impossible", "axioms": list(theorem), "where": [], **proof_to_json(proof)}
    replay_impossibility(json.loads(json.dumps(entry)), get_axiom)


@pytest.mark.thorough_except("weighted-agreement")
@pytest.mark.parametrize("operator", SATISFIED)
def test_axioms_that_an_operator_satisfies_are_never_impossible(operator):
    random, axioms = Random(operator), list(map(get_axiom, SATISFIED[operator].split()))
    search = Search(Scope(3, 2, 2), Limits(small=200, named=150), Clock())

    for chosen in [axioms, *(random.sample(axioms, 4) for _ in range(5))]:
        assert search.settle(chosen).conflict is None


def test_an_existential_axiom_is_never_asserted():
    result = impossible(["non-dictatorship", "unanimity"], max_sources=1)

    assert (result.verdict, ids(result.left_out)) == ("open", {"non-dictatorship"})
    assert replace(result, satisfied_by="voting").verdict == "possible"


def test_the_rankings_of_an_open_verdict_meet_the_axioms():
    result = impossible(["fact-coherence", "source-coherence", "independence", no_ties], max_sources=2, max_objects=2)
    rankings = dict(result.rankings)

    assert result.verdict == "open"
    assert result.met_on.is_whole
    for axiom in result.axioms:
        assert not list(axiom.counterexamples(rankings.__getitem__, list(rankings)[::3]))


def test_symmetry_is_used_only_when_it_is_given():
    partial = ["source-symmetry", "fact-symmetry", "object-symmetry"]

    assert impossible([no_ties, "fact-symmetry"], **SMALL).verdict == "open"
    assert impossible([no_ties, "symmetry"], **SMALL).verdict == "impossible"
    assert ids(impossible([no_ties, *partial], **SMALL).core) == {no_ties.id, "source-symmetry"}


def test_an_axiom_about_one_ranking_is_not_taken_for_symmetry():
    assert impossible([fact_names_do_not_move_sources, no_ties], **SMALL).verdict == "impossible"
    entry = impossible([no_ties, "symmetry"], **SMALL).to_json()

    with pytest.raises(InputError, match="uses symmetry"):
        replay_impossibility(entry, lambda name: fact_names_do_not_move_sources if name == "symmetry" else no_ties)


def test_a_users_axiom_with_counts_clashes_and_restrictions_are_kept():
    result = impossible([minorities_win, "symmetry", "fresh-responsiveness"], where="binary", max_objects=1)

    assert result.verdict == "impossible"
    assert all(len(network.facts) == 2 for network in result.networks)
    assert "binary" in str(result)


def test_the_refuter_agrees_with_trying_every_ranking():
    random, network = Random(0), td.Network(["s", "r"], {"f": "o", "g": "o", "h": "p"}, [("s", "f"), ("r", "h")])
    pool = [
        Instance.of(axiom, Witness((network,), (dict(zip(names, nodes, strict=True)),)))
        for axiom, names, among in [
            *((AXIOMS[name], "fg", "fgh") for name in ("fact-coherence", "anti-coherence", "groundedness")),
            (minorities_win, "fg", "fgh"),
            *((axiom, "sr", "sr") for axiom in (AXIOMS["source-coherence"], no_ties)),
        ]
        for nodes in product(among, repeat=2)
    ]
    orders = (
        [Order(dict(zip(x, v, strict=True))) for v in product(range(len(x)), repeat=len(x))] for x in ("sr", "fgh")
    )
    rankings = [Ranking(*pair) for pair in product(*orders)]
    broken = {x: {i for i, r in enumerate(rankings) if x.axiom.confirms(lambda _, r=r: r, x.witness)} for x in pool}
    more = Instance.of(AXIOMS["flat-sources"], Witness((network,), ({"s": "s", "r": "r"},)))
    broken[more] = {i for i, r in enumerate(rankings) if len(set(r.source_order.levels.values())) > 1}

    answers = set()
    for _ in range(100):
        steps = random.sample(list(broken), 28)
        answers.add(is_refuted := refute(steps) is not None)
        assert is_refuted == (len(set().union(*map(broken.get, steps))) == len(rankings))
    assert answers == {True, False}


def tamperings(entry):
    yield entry | {"format_version": 2}
    yield entry | {"verdict": "open"}
    yield entry | {"where": ["complete"]}
    yield entry | {"steps": []}
    yield entry | {"axioms": ["unanimity"]}
    for field in ("core", "networks", "steps"):
        yield entry | {field: None}
    for place in range(len(entry["core"])):
        yield entry | {"core": entry["core"][:place] + entry["core"][place + 1 :]}
    for place in range(len(entry["networks"])):
        changed = copy.deepcopy(entry)
        changed["networks"][place]["claims"].pop()
        yield changed
    for place, step in enumerate(entry["steps"]):
        for edit in ({"networks": [-1]}, {"axiom": "unanimity"}, {"renaming": {"s1": "nobody"}}, {"axiom": []}):
            yield entry | {"steps": [*entry["steps"][:place], step | edit, *entry["steps"][place + 1 :]]}
    for name in {step["axiom"] for step in entry["steps"]}:
        yield entry | {"steps": [step for step in entry["steps"] if step["axiom"] != name]}


def test_a_certificate_replays_and_no_tampered_one_does():
    entry = json.loads(json.dumps(first_theorem().to_json()))

    replay_impossibility(entry, get_axiom)
    for tampered in tamperings(entry):
        with pytest.raises(InputError):
            replay_impossibility(tampered, get_axiom)


def test_a_proof_may_not_use_an_axiom_that_it_was_not_given():
    proof = first_theorem().proof

    with pytest.raises(InputError, match="not in its core"):
        Proof.of(proof.axioms[:-1], proof.steps)


@pytest.mark.parametrize("suffix", ["cnf", "smt2"])
@pytest.mark.parametrize(("axiom", "expected"), [("symmetry", z3.unsat), ("unanimity", z3.sat)])
def test_an_exported_encoding_has_the_same_answer(tmp_path, suffix, axiom, expected):
    impossible([no_ties, axiom], **SMALL, export=tmp_path / f"e.{suffix}")

    solver = z3.Solver()
    solver.from_file(str(tmp_path / f"e.{suffix}"))
    assert solver.check() == expected


def test_an_exhausted_budget_is_open_and_says_so():
    result = impossible(THESIS_THEOREMS[3], max_sources=64, max_objects=8, max_values=8, budget=1e-9)

    assert (result.verdict, result.ran_out_of_time) == ("open", True)
    assert "No network was examined" in str(result)


@pytest.mark.parametrize(
    "arguments", ["nonsense", "symmetry --budget 0", "symmetry --max-sources 0", "symmetry --export e.txt"]
)
def test_bad_input_exits_2(arguments):
    assert main(["impossible", *arguments.split()]) == 2


def test_the_command_prints_a_certificate(capfd):
    assert main(["impossible", "flat-sources", "--format", "json", "source-responsiveness"]) == 0

    entry = json.loads(capfd.readouterr().out)
    assert (entry["verdict"], entry["core"]) == ("impossible", ["flat-sources", "source-responsiveness"])
    replay_impossibility(entry, get_axiom)


def test_replay_and_the_other_commands_do_not_import_z3():
    modules = "tdaxioms.cli.main, tdaxioms.cli.commands.check, tdaxioms.theorems.bounded.replay"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'z3' not in sys.modules"], check=True)


def test_the_thesis_characterisation_forces_voting_and_no_less_does():
    evidence = forces(VOTING, "voting")

    assert (evidence.holds_within_bounds, len(evidence.forced)) == (True, 138)
    assert forces(VOTING[:-1], "voting", Scope(2)).holds_within_bounds is False
    assert forces(VOTING, "weighted-agreement", Scope(2)).holds_within_bounds is False


@pytest.mark.thorough_for("*-symmetry-False")
@pytest.mark.parametrize(
    ("premises", "conclusion", "expected"),
    [
        (["subset-support"], "unanimity", True),
        (["independence"], "weak-independence", True),
        (["source-symmetry", "fact-symmetry", "object-symmetry"], "symmetry", True),
        (["weak-independence"], "independence", False),
        (["unanimity"], "groundedness", False),
        (["source-symmetry"], "symmetry", False),
        (["unanimity"], "non-dictatorship", None),
    ],
)
def test_bounded_implication(premises, conclusion, expected):
    evidence = bounded_implication(premises, conclusion, Scope(2, 2, 2))

    assert evidence.holds_within_bounds is expected
    if expected is False:
        rankings = dict(evidence.rankings)
        flat = lambda n: Ranking(*(Order(dict.fromkeys(x, 0)) for x in (n.sources, n.facts)))  # noqa: E731
        assert list(get_axiom(conclusion).counterexamples(lambda n: rankings.get(n) or flat(n), list(rankings)))


def test_minimal_sets_are_found_with_and_without_symmetry():
    axioms = ["symmetry", "flat-sources", "source-responsiveness", "unanimity", "non-dictatorship", no_ties]

    found = minimal_impossible_sets(axioms, Scope(3, 1, 2))

    assert [ids(result.core) for result in found] == [
        {"symmetry", no_ties.id},
        {"flat-sources", "source-responsiveness"},
        {"flat-sources", no_ties.id},
    ]
