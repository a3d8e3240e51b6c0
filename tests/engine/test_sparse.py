import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

import tdaxioms as td
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rules import Sums, Voting
from tdaxioms_engine.sparse import SparseFloats
from tdaxioms_engine.vector import intended_fraction


def float_graph(network):
    sources, facts, objects = map(list, (network.sources, network.facts, network.objects))
    claims = [[sources.index(source) for source, _ in network.claims], [facts.index(f) for _, f in network.claims]]
    return ClaimGraph(SparseFloats(*claims, [objects.index(network.object_of(f)) for f in facts], len(sources)))


@td.direct_operator
def every_primitive(graph):
    trust = graph.where(graph.claims_made > 0, graph.log(graph.claims_made), -1) + graph.claims_made**1.5
    belief = graph.exp(graph.mean_over_sources(trust) / 4) - graph.sum_over_rivals(graph.support) / graph.source_count
    return graph.scale_to_max(trust), abs(belief) / graph.maximum(graph.support)


@pytest.mark.parametrize(
    "operator",
    [
        td.operators.voting,
        td.operators.weighted_agreement,
        td.operators.unbounded_sums.round(5),
        *(td.operators.sums.round(5).with_parameters(prior=prior) for prior in td.Prior),
        every_primitive,
    ],
    ids=str,
)
@given(network=td.strategies.networks(max_sources=5, max_objects=4))
def test_one_rule_gives_the_same_scores_in_floats_and_exactly(operator, network):
    floats, exact = operator.run(float_graph(network)), operator.rank(network).scores

    assert [*floats.trust.data, *floats.belief.data] == pytest.approx(list(map(float, exact.values())), abs=1e-9)


def test_a_million_claims_agree_with_plain_array_code():
    generator = np.random.default_rng(0)
    sources, objects = np.divmod(np.arange(1_000_000), 20_000)
    facts = 3 * objects + generator.integers(3, size=len(objects))
    graph = ClaimGraph(SparseFloats(sources, facts, np.arange(60_000) // 3, 50))
    belief = np.ones(60_000)
    for _ in range(3):
        trust = np.bincount(sources, belief[facts])
        belief = np.bincount(facts, trust[sources], 60_000)

    np.testing.assert_allclose(Sums().round(graph, 3).belief.data, belief / belief.max())
    np.testing.assert_array_equal(Voting().scores(graph).belief.data, np.bincount(facts, minlength=60_000))


@pytest.mark.parametrize(
    ("constant", "meant"),
    [(0.85, "17/20"), (1 - 0.85, "3/20"), (1 / 3, "1/3"), (1e-5, "1/100000"), (np.int64(2), "2")],
)
def test_a_decimal_constant_means_its_fraction(constant, meant):
    assert intended_fraction(constant) == Fraction(meant)


def test_a_rounded_constant_is_refused():
    with pytest.raises(td.RuleError, match="has been rounded"):
        intended_fraction(2**0.5)


def test_the_engine_and_the_bare_package_import_no_theory_library():
    code = "import sys, tdaxioms.cli.main, tdaxioms_engine.rules, tdaxioms_engine.sparse; print(*sys.modules)"

    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    assert "scipy" in loaded
    assert not loaded & {"networkx", "sympy", "hypothesis", "numba", "flint"}
