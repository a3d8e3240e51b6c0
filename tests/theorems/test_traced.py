import itertools
import random
import subprocess
import sys
from fractions import Fraction

import pytest

import tdaxioms as td
from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.store import ROWS, load
from tdaxioms.errors import InputError, OperatorError
from tdaxioms.operators.rules import DirectOperator
from tdaxioms.theorems.traced import zones
from tdaxioms.theorems.traced.proofs import traced
from tdaxioms.theorems.traced.recording import record
from tdaxioms.theorems.traced.rounds import Round, round_at_stage
from tdaxioms_engine.arithmetic import Kind
from tests.theorems.random_rules import random_operator

SUPPORT = {"subset-support", "groundedness"}
MARGINAL = {"marginal-trustworthiness", "trust-based-monotonicity"}
THESIS = {"fact-coherence", *MARGINAL}
INDEPENDENCE = {"independence", "disjoint-independence"}
COUNTING = {"classical-independence", "monotonicity", "fresh-responsiveness"}


def refuted(operator, axioms, limit):
    results = td.profile(operator, axioms, strategy="exhaustive", limit=limit, jobs=1)
    return [result.axiom.id for result in results if result.witness]


def believing(belief, trust=lambda g: 1):
    return td.direct_operator(lambda graph: (trust(graph), belief(graph)))


def summing(trust, weight=lambda g, t: t):
    """Belief sums a weight, which by default is the reported trust."""
    return believing(lambda g: g.sum_over_sources(weight(g, trust(g))), trust)


def after_sums(finish, stage=2):
    """A round of Sums, with `finish` in place of scaling belief."""

    def step(graph, scores):
        trust = graph.sum_over_facts(scores.belief)
        return graph.scale_to_max(trust), finish(graph, graph.sum_over_sources(trust))

    return td.iterative_operator(step, stage=stage)


def claims(g):
    return g.claims_made


@td.iterative_operator(stage=1)
def sums_old_trust(graph, scores):
    return graph.sum_over_facts(scores.belief), graph.sum_over_sources(scores.trust)


@td.iterative_operator(stage="limit")
def silent_sources_win(graph, scores):
    """Where a source is silent, all others go to 0, and so does every sum of trust."""
    belief = graph.sum_over_sources(scores.trust)
    trust = graph.sum_over_facts(belief) + 99 * (graph.claims_made == 0) * graph.total(scores.trust)
    return graph.scale_to_max(trust), graph.scale_to_max(belief)


@td.iterative_operator(stage="limit")
def distrust(graph, scores):
    trust = -graph.sum_over_facts(scores.belief)
    return graph.scale_to_max(trust), graph.scale_to_max(graph.sum_over_sources(-trust))


@td.direct_operator
def keyed_in_reverse(graph):
    return td.Scores(graph.per_source(1), graph.support, trust_key=graph.claims_made, belief_key=-graph.support)


def share(g, x):
    return x / g.sum_over_object(x)


# For each: an axiom, a rule that meets the condition, and rules that just miss it.
CASES = {
    "no network-wide term": (
        "independence",
        believing(lambda g: g.support * (3 - g.support)),
        believing(lambda g: g.support * (g.source_count - g.support)),
    ),
    "a total that may vanish": (
        "independence",
        believing(lambda g: g.support / g.total(g.support)),
        believing(lambda g: g.support / g.total(g.support > 1)),
        believing(lambda g: (g.support - 2) / g.total(g.support - 2)),
    ),
    "a maximum that may be negative": (
        "independence",
        believing(lambda g: g.scale_to_max(g.support - 2)),
        believing(lambda g: (g.support - 2) / g.maximum(g.support - Fraction(3, 2))),
    ),
    "powers of a scaled vector": (
        "disjoint-independence",
        believing(lambda g: g.scale_to_max(g.support) ** 2 - g.scale_to_max(g.support) ** 2 * g.support / 2),
        believing(lambda g: g.scale_to_max(g.support) - g.scale_to_max(g.support) ** 2),
    ),
    "a scaled vector against a constant": (
        "independence",
        believing(lambda g: g.where(g.scale_to_max(g.support) > 0, 2, 1)),
        believing(lambda g: g.where(g.scale_to_max(g.support) > Fraction(1, 2), 2, 1)),
    ),
    "a factor in an earlier round": (
        "independence",
        after_sums(lambda g, x: g.scale_to_max(x)),
        after_sums(lambda g, x: g.scale_to_max(x) - Fraction(1, 2)),
    ),
    "independence in the limit": ("independence", td.get_operator("sums@20"), td.get_operator("sums")),
    "reported trust": ("fact-coherence", summing(claims), sums_old_trust, summing(claims, lambda g, t: t / claims(g))),
    "a positive multiple": (
        "fact-coherence",
        believing(lambda g: g.sum_over_sources(claims(g)) / g.maximum(claims(g)), claims),
        believing(lambda g: g.sum_over_sources(claims(g)) / g.total(claims(g) > 2), claims),
    ),
    "weights that follow trust": (
        "marginal-trustworthiness",
        summing(lambda g: claims(g) - 2),
        summing(claims, lambda g, t: 2 - t),
    ),
    "weights of one sign": (
        "marginal-trustworthiness",
        summing(claims, lambda g, t: 1 / t),
        summing(claims, lambda g, t: t < 2),
    ),
    "a strictly rising function": (
        "trust-based-monotonicity",
        believing(lambda g: g.support**3 + g.exp(g.support)),
        believing(lambda g: g.support > 0),
    ),
    "trust that is not negative": (
        "subset-support",
        summing(lambda g: claims(g) - 1),
        summing(lambda g: claims(g) - 2),
        keyed_in_reverse,
    ),
    "division by zero": (
        "groundedness",
        believing(lambda g: -1 / (1 + g.support)),
        believing(lambda g: -1 / g.support),
    ),
    "a share of the object": (
        "unanimity",
        believing(lambda g: share(g, g.support)),
        believing(lambda g: share(g, g.support + 1)),
    ),
    "no objects in the prior": (
        "object-irrelevance",
        td.get_operator("sums@2"),
        td.get_operator("sums@2", {"prior": "uniform"}),
    ),
    "no objects by a parameter": (
        "object-irrelevance",
        td.get_operator("truthfinder@1", {"lambda": "1/2", "rho": 0}),
        td.get_operator("truthfinder@1", {"lambda": "1/2"}),
    ),
    "flat trust": ("flat-sources", td.get_operator("sums@0"), td.get_operator("sums@1"), keyed_in_reverse),
    "a fact's own sources": ("classical-independence", td.get_operator("voting"), summing(claims)),
    "a count that never falls": (
        "monotonicity",
        believing(lambda g: g.support > 1),
        believing(lambda g: g.support == 1),
    ),
    "a count that rises": ("fresh-responsiveness", td.get_operator("crh@0"), believing(lambda g: g.support > 1)),
    "both halves": (
        "coherence",
        summing(claims),
        believing(lambda g: g.support, lambda g: g.sum_over_facts(-g.support)),
    ),
    "unclaimed facts too": (
        "coherence",
        believing(lambda g: g.support + (g.support == 0) * g.source_count),
        believing(lambda g: g.support + (g.support == 0) * g.sum_over_rivals(g.support)),
    ),
    "a sign that the limit loses": ("marginal-trustworthiness", distrust.round(3), distrust),
    "a settled ranking": ("source-coherence", td.get_operator("sums@eventual"), td.get_operator("sums@1")),
    "a weight that may be 0": ("source-coherence", td.get_operator("sums"), td.get_operator("average-log@limit")),
    "a fixed point": ("coherence", td.get_operator("sums"), silent_sources_win),
}


@pytest.mark.parametrize("case", CASES)
def test_a_rule_that_just_misses_a_condition_has_no_proof_and_fails(case):
    axiom, meets, *misses = CASES[case]
    assert axiom in traced(meets).proofs
    for operator in misses:
        assert axiom not in traced(operator).proofs
        assert refuted(operator, [axiom], limit=20_000)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("voting", SUPPORT | THESIS | INDEPENDENCE | COUNTING | {"flat-sources", "coherence", "object-irrelevance"}),
        ("weighted-agreement", SUPPORT | THESIS | INDEPENDENCE | {"object-irrelevance"}),
        ("sums", SUPPORT | THESIS | {"weak-independence", "coherence", "source-coherence", "object-irrelevance"}),
        ("unbounded-sums", SUPPORT | THESIS | INDEPENDENCE | {"coherence", "source-coherence"}),
        ("average-log@20", SUPPORT | THESIS | INDEPENDENCE),
        ("average-log@limit", SUPPORT | THESIS | {"weak-independence", "coherence"}),
        ("investment@10000", SUPPORT | MARGINAL | INDEPENDENCE),
        ("pooled-investment", INDEPENDENCE | {"unanimity", "groundedness"}),
        ("truthfinder", SUPPORT | MARGINAL | INDEPENDENCE | {"source-coherence", "object-irrelevance"}),
        ("crh", SUPPORT | THESIS),
        ("most-claims", SUPPORT | {"coherence"}),
    ],
)
def test_built_in_rules_have_their_proofs(row, expected):
    assert traced(td.get_operator(row)).proofs.keys() >= expected | {"symmetry"}


def test_no_proof_contradicts_the_catalog():
    proofs = {row: traced(td.get_operator(row)).proofs for row in ROWS}
    assert all(axiom in AXIOMS for proved in proofs.values() for axiom in proved)
    assert not [cell for cell in load() if cell["verdict"] == "fails" and cell["axiom"] in proofs[cell["operator"]]]


@pytest.mark.parametrize("row", ["sums", "unbounded-sums"])
def test_a_proof_reaches_past_the_rounds_only_by_a_lemma(row):
    assert all("lemma" in " ".join(steps) for steps in traced(td.get_operator(row)).proofs.values())


def test_a_proof_says_when_the_rule_may_be_undefined():
    assert "defined" in " ".join(traced(believing(lambda g: g.log(1 + g.support))).proofs["subset-support"])
    assert traced(believing(lambda g: g.log(g.support))).proofs == {}
    assert traced(td.direct_operator(lambda g: (g.log(g.claims_made), g.support))).proofs == {}
    assert "defined" not in " ".join(traced(td.get_operator("voting")).proofs["subset-support"])
    assert not traced(believing(lambda g: g.log(-g.support))).proofs


def test_flat_kinds():
    flat = {
        row: traced(td.get_operator(row)).flat_kinds for row in ("all-tie", "voting", "sums", "sums@0", "first-source")
    }
    both = {Kind.SOURCE, Kind.FACT}
    assert flat == {"all-tie": both, "voting": {Kind.SOURCE}, "sums": set(), "sums@0": both, "first-source": set()}
    assert not traced(keyed_in_reverse).flat_kinds


def test_a_late_round_is_found_in_the_cycle_of_summaries():
    @td.iterative_operator(prior="support")
    def flips(graph, scores):
        return 1, -scores.belief

    assert ["groundedness" in traced(flips.round(n)).proofs for n in (0, 1, 2, 3, 500, 501)] == [True, False] * 3
    recording = record(td.get_operator("investment@40"))
    known = Round(recording.start, ())
    for _ in range(40):
        known = Round(recording.steps[known.outputs.places], known.handed_on())
    assert round_at_stage(recording).inputs == known.inputs


def voting_unless(is_reversed):
    return td.iterative_operator(lambda graph, scores: (1, -graph.support if is_reversed() else graph.support))


def counts_in_a_closure():
    calls = 0

    def is_reversed():
        nonlocal calls
        calls += 1
        return calls > 10**6

    return voting_unless(is_reversed)


class CountsRounds(td.UpdateRule):
    def start(self, graph):
        self.number = 0
        return 1, 1

    def step(self, graph, scores):
        self.number += 1
        return 1, graph.support * (1 if self.number < 1000 else -1)


def counts_on_the_graph(graph, scores):
    graph.number = getattr(graph, "number", 0) + 1
    return 1, graph.support * (1 if graph.number < 700 else -1)


def keeps_a_vector():
    kept = {}
    return td.direct_operator(lambda graph: (1, kept.setdefault("support", graph.support)))


def reads_the_numbers(graph):
    return 1, graph.support * (-1 if isinstance(graph.support.data, list) else 1)


class Overriding(DirectOperator):
    def _rank(self, network):
        return td.get_operator("first-source").rank(network)


def is_unlucky(draw=random.Random(0).random):  # noqa: B008
    return draw() < 1e-9


UNTRUSTED = {
    "a plain function": lambda: td.get_operator("first-source"),
    "a closure": counts_in_a_closure,
    "an iterator": lambda: voting_unless(lambda calls=itertools.count(): next(calls) > 10**6),  # noqa: B008
    "an attribute": lambda: td.iterative_operator(CountsRounds),
    "the graph": lambda: td.iterative_operator(counts_on_the_graph, stage=700),
    "the random module": lambda: voting_unless(lambda: random.random() < 1e-9),
    "a generator of chance": lambda: voting_unless(is_unlucky),
    "a kept vector": keeps_a_vector,
    "the numbers": lambda: td.direct_operator(reads_the_numbers),
    "a subclass": lambda: Overriding(**vars(td.get_operator("voting"))),
    "a branch": lambda: believing(lambda g: 1 if g.support else 0),
    "an exit": lambda: believing(lambda g: sys.exit()),
    "no answer": lambda: td.direct_operator(lambda graph: None),
}


@pytest.mark.parametrize("case", UNTRUSTED)
def test_a_rule_that_no_trace_stands_for_has_no_proof(case):
    operator = UNTRUSTED[case]()
    assert not traced(operator).proofs
    assert not traced(operator).flat_kinds


def test_a_proof_follows_a_setting_that_is_changed_between_calls():
    settings = {"is_reversed": False}
    operator = voting_unless(lambda: settings["is_reversed"])
    assert "subset-support" in traced(operator).proofs
    settings["is_reversed"] = True
    assert "subset-support" not in traced(operator).proofs


def test_a_long_rule_is_followed_without_recursion():
    assert "symmetry" in traced(believing(lambda g: sum([g.support] * 1500))).proofs


def test_zones_hold_the_results_of_their_numbers():
    numbers = [Fraction(n, 4) for n in range(-20, 21)]
    for x, y in itertools.product(numbers, repeat=2):
        a, b = zones.of(x), zones.of(y)
        assert zones.of(x + y) <= zones.add(a, b)
        assert zones.of(x * y) <= zones.multiply(a, b)
        assert zones.of(x < y) <= zones.less(a, b)
        assert zones.of(y and 1 / y) == zones.reciprocal(b)
        assert all(zones.of(x**n) == zones.power(a, n) for n in (2, 3))


def test_proofs_import_no_solver():
    code = (
        "import sys, tdaxioms as td; from tdaxioms.theorems.traced.proofs import traced;"
        "assert traced(td.get_operator('crh')).proofs; assert not {'sympy', 'z3'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def searched_proofs(seeds):
    searched = set()
    for seed in seeds:
        try:
            operator = random_operator(seed)
            proved = traced(operator).proofs.keys() - {"symmetry"}
            assert not (proved and refuted(operator, sorted(proved), limit=150)), operator.description
        except (InputError, OperatorError):
            continue  # It is not linear, or is undefined on some network.
        searched |= proved
    return searched


def test_no_proof_about_a_few_random_rules_has_a_counterexample():
    assert searched_proofs(range(5))


@pytest.mark.thorough
def test_no_proof_about_a_random_rule_has_a_counterexample():
    assert searched_proofs(range(30)) >= SUPPORT | THESIS | INDEPENDENCE | COUNTING | {"coherence", "weak-independence"}
