"""For every axiom: an operator that passes, one that fails, and agreement between its readings."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tdaxioms as td
from tdaxioms.batch import Batch
from tdaxioms.logic.axiom import ExistentialAxiom, FormulaAxiom, KeyedAxiom
from tdaxioms.logic.batch_reading import BatchReader
from tdaxioms.logic.exact_reading import ExactReader
from tdaxioms.search.finders.formula import FormulaFinder
from tdaxioms.search.finders.keyed import KeyedFinder
from tdaxioms.search.ranker import Ranker
from tdaxioms.search.shrinking import tidied
from tests.examples import reversed_voting, scrambled


@td.numeric_operator
def first_fact(n):
    return dict.fromkeys(n.sources, 1), {f: f == n.facts[0] for f in n.facts}


@td.numeric_operator
def first_object(n):
    return dict.fromkeys(n.sources, 1), {f: n.object_of(f) == n.objects[0] for f in n.facts}


@td.numeric_operator
def strict_dictator(n):
    return {s: s == n.sources[0] for s in n.sources}, {f: n.sources[0] in n.sources_of(f) for f in n.facts}


@td.direct_operator
def vote_share(graph):
    return 1, graph.support / graph.sum_over_object(graph.support)


@td.direct_operator
def fickle(graph):
    return 1, graph.where(graph.source_count > 1, -graph.support, graph.support)


@td.direct_operator
def contrarian(graph):
    return -graph.sum_over_facts(graph.support), graph.support


@td.direct_operator
def busy_and_flat(graph):
    return graph.claims_made, 1


@td.direct_operator
def unopposed(graph):
    return graph.claims_made, -graph.sum_over_rivals(graph.sum_over_sources(graph.claims_made))


PASSES_AND_FAILS = {
    "symmetry": ("voting", "first-source"),
    "source-symmetry": (first_fact, "first-source"),
    "fact-symmetry": ("first-source", first_fact),
    "object-symmetry": (first_fact, first_object),
    "non-dictatorship": ("most-claims", "first-source"),
    "non-strict-dictatorship": ("all-tie", strict_dictator),
    "non-generalised-dictatorship": ("voting", "most-claims"),
    "non-binary-dictatorship": ("first-source", "most-claims"),
    "unanimity": ("all-or-none", "all-or-none-reversed"),
    "groundedness": ("all-or-none-reversed", "all-or-none"),
    "subset-support": ("voting", reversed_voting),
    "independence": ("sums@20", "sums"),
    "weak-independence": ("sums", fickle),
    "coherence": ("sums", contrarian),
    "monotonicity": ("voting", reversed_voting),
    "fact-coherence": ("voting", busy_and_flat),
    "source-coherence": ("sums", "voting"),
    "fresh-responsiveness": ("voting", "all-tie"),
    "source-responsiveness": ("weighted-agreement", "voting"),
    "marginal-trustworthiness": ("sums", busy_and_flat),
    "trust-based-monotonicity": ("sums", vote_share),
    "classical-independence": ("voting", "weighted-agreement"),
    "disjoint-independence": ("weighted-agreement", "sums"),
    "conflict-coherence": ("all-tie", "voting"),
    "anti-coherence": (unopposed, "weighted-agreement"),
    "flat-sources": ("voting", "sums"),
    "object-irrelevance": ("sums", vote_share),
}


def of_form(form):
    return pytest.mark.parametrize("axiom", [a for a in td.AXIOMS.values() if isinstance(a, form)], ids=lambda a: a.id)


def test_all_27_axioms_are_covered():
    assert set(PASSES_AND_FAILS) == set(td.AXIOMS)
    assert len(td.AXIOMS) == 27


@of_form(td.Axiom)
def test_one_operator_passes_and_another_does_not(axiom):
    passing, failing = (
        td.check(operator, axiom, strategy="exhaustive", limit=2500, jobs=1) for operator in PASSES_AND_FAILS[axiom.id]
    )

    settled = passing if isinstance(axiom, ExistentialAxiom) else failing
    assert (passing.looks_satisfied, failing.looks_satisfied) == (True, False)
    assert [result for result in (passing, failing) if result.witness] == [settled]
    assert min(passing.effort.examined, failing.effort.examined) > 0
    assert (passing.effort.undecided, failing.effort.undecided) == (0, 0)
    assert td.verify(td.certificate(settled), operators=[settled.operator])
    assert "\n  - " in str(settled)


@td.numeric_operator
def scrambled_floats(n):
    """Its ties are undecided, which tries the readings' third truth value."""
    return tuple({node: np.float64(score) for node, score in scores.items()} for scores in scrambled(n))


SMALL = st.lists(td.strategies.networks(max_sources=3, max_objects=3, max_values=2), min_size=2, max_size=4)
RULES = [td.get_operator("sums"), vote_share, fickle, contrarian, unopposed]


@pytest.mark.thorough_except(
    "source-symmetry",
    "object-irrelevance",
    "coherence",
    "monotonicity",
    "disjoint-independence",
    "marginal-trustworthiness",
)
@of_form(FormulaAxiom)
@settings(max_examples=25)
@given(networks=SMALL, operator=st.sampled_from([scrambled, scrambled_floats, *RULES]))
def test_batched_and_exact_readings_agree_on_violations(axiom, networks, operator):
    if axiom.id == "disjoint-independence" and not operator.is_symmetric:
        operator = fickle  # A batch splits a network once for each renaming class.
    ranker = Ranker(operator)

    reading = FormulaFinder(axiom, ranker).read(ranker.screen(Batch.of(networks)))

    suspects = [[sure for _, sure in axiom.suspects(operator.rank, [n], lambda: None)] for n in networks]
    assert reading.violated.tolist() == list(map(any, suspects))
    assert reading.doubtful.tolist() == list(map(bool, suspects))


@pytest.mark.thorough_except("non-dictatorship", "independence")
@of_form((ExistentialAxiom, KeyedAxiom))
@settings(max_examples=25)
@given(networks=SMALL, operator=st.sampled_from([scrambled, scrambled_floats, *RULES]), surely=st.booleans())
def test_batched_and_exact_readings_agree_on_each_binding(axiom, networks, operator, surely):
    ranked = Ranker(operator).screen(Batch.of(networks))
    ranked.settle(np.arange(len(networks)))

    for clause in axiom.clauses:
        table = BatchReader(ranked.side).satisfying(clause.formula, clause.variables, surely, keep=clause.variables)
        for column, network in enumerate(networks):
            reader = ExactReader(operator.rank, network)
            exact = [reader.holds(clause.formula, binding, surely) for binding in reader.bindings(clause.variables)]
            present = tuple(slice(len(network.nodes_of_kind(variable.kind))) for variable in clause.variables)
            assert table[(*present, column)].ravel().tolist() == exact


@pytest.mark.thorough_for("weak-independence")
@of_form(KeyedAxiom)
@settings(max_examples=40)
@given(network=td.strategies.networks(max_sources=3, max_objects=2), operator=st.sampled_from(RULES), data=st.data())
def test_the_join_finds_whatever_the_exact_reading_does_under_any_naming(axiom, network, operator, data):
    crowd = td.Network(["x", "y"], {"z": "p"}, [("x", "z"), ("y", "z")])
    fact = data.draw(st.sampled_from(list(network.facts)))
    backed = td.Network([*network.sources, "x"], network.fact_objects, [*network.claims, ("x", fact)], network.objects)
    other = data.draw(st.sampled_from([network.joined(crowd), backed]))
    names = {}
    for nodes in (other.sources, other.facts):
        names.update(zip(nodes, data.draw(st.permutations(list(nodes))), strict=True))
    ranker = Ranker(operator)

    findings = KeyedFinder(axiom, ranker).examine(ranker.screen(Batch.of([network, *tidied((other.renamed(names),))])))

    if axiom.violations(operator, network, other):
        assert findings.witness is not None
    assert findings.witness is None or axiom.confirms(operator.rank, findings.witness)
    assert not findings.undecided.any()
