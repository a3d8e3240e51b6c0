"""The margin of a formula, against its exact reading."""

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms import Fact, Ranked, Source, iff, implies
from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.logic.axiom import FormulaAxiom
from tdaxioms.logic.changes import Case
from tdaxioms.logic.exact_reading import ExactReader
from tdaxioms.logic.margin_reading import MarginReader, Scored
from tdaxioms.search.guided.grids import Room, random_grids
from tdaxioms_engine.arithmetic import Kind
from tests.examples import network


@td.numeric_operator
def patchy(network):
    """Small scores of both signs with many ties, so that most axioms both hold and fail."""
    trust = {s: (len(network.facts_of(s)) + i) % 4 - 1 for i, s in enumerate(network.sources)}
    return trust, {f: sum(trust[s] for s in network.sources_of(f)) for f in network.facts}


@td.axiom
def uses_every_node(n: Ranked, s: Source, f: Fact, g: Fact):
    m = n.with_claim(s, f)
    above = n.sources.where(lambda r: n.trust(r) > n.trust(s))
    outranked = m.facts.any(lambda h: m.belief(h) != m.belief(g)) & (2 * above.size <= n.sources.size)
    keeps_up = m.precedes(m.sources_of(g) - above, m.sources_of(f)) | (m.belief(f) == m.belief(g))
    return implies(iff(outranked, n.belief(f) >= n.belief(g)), keeps_up)


def scored(networks, operator=patchy):
    batch = Batch.of(networks)
    scores = {kind: np.zeros(batch.shape(kind)) for kind in RANKED_KINDS}
    for column, subject in enumerate(networks):
        for kind, by_node in zip(RANKED_KINDS, operator(subject), strict=True):
            scores[kind][: len(by_node), column] = list(by_node.values())
    return Scored(batch, scores)


def random_networks(count):
    batch = random_grids(Room(4, 3, 2), count, np.random.default_rng(0)).batch(6)
    return [batch.network(int(column)) for column in np.flatnonzero(batch.claims.any(axis=(0, 1)))]


@pytest.mark.parametrize("axiom", [*td.AXIOMS.values(), uses_every_node], ids=lambda axiom: axiom.id)
def test_a_margin_is_positive_just_where_the_formula_holds(axiom):
    change = axiom.change if isinstance(axiom, FormulaAxiom) else None
    # Any second network on the same nodes will do for reading, whatever the change.
    cases = [Case(n, n.with_claim(n.sources[0], n.facts[-1]) if change else n) for n in random_networks(12)]
    before, after = scored([case.before for case in cases]), scored([case.after for case in cases])

    for clause in axiom.clauses:
        tables = [
            MarginReader(before, after, contrast=contrast).margins(clause.formula, clause.variables, clause.variables)
            for contrast in (False, True)
        ]
        for column, case in enumerate(cases):
            reader = ExactReader(patchy.rank_once, case)
            for binding in reader.bindings(clause.variables):
                at = [list(case.before.nodes_of_kind(v.kind)).index(binding[v]) for v in clause.variables]
                sign = 1 if reader.holds(clause.formula, binding) else -1
                assert [np.sign(table[*at, column]) for table in tables] == [sign, sign]


def with_trust(*rows):
    """Two sources in each network, with these scores."""
    batch = Batch.of([network("s: f", "r: f")] * len(rows))
    return Scored(batch, {Kind.SOURCE: np.array(rows, float).T, Kind.FACT: np.ones((1, len(rows)))})


def denial(axiom, reader):
    [clause] = axiom.clauses
    return reader.margins(~clause.formula, clause.variables)


def test_a_margin_is_the_relative_gap_and_a_tie_is_no_close_call():
    @td.axiom
    def only_twins_differ(n: Ranked, s: Source, r: Source):
        return implies(s != r, n.trust(s) != n.trust(r))

    margins = denial(only_twins_differ, MarginReader(with_trust((1, 3), (100, 300), (99, 101), (5, 5))))

    assert margins == pytest.approx([-0.5, -0.5, -0.01, 1])


def test_contrast_prefers_a_gap_that_the_change_narrows_to_one_that_is_merely_small():
    @td.axiom
    def order_stays(n: Ranked, s: Source, r: Source):
        return implies(n.trust(s) < n.trust(r), n.joined().trust(s) < n.joined().trust(r))

    before, after = with_trust((1, 3), (1000, 1001), (1, 2)), with_trust((2, 3), (1000, 1002), (2, 4))

    narrowed, small, unmoved = denial(order_stays, MarginReader(before, after, contrast=True))

    assert 0 > narrowed > small > unmoved


def test_a_count_is_nearer_the_less_it_falls_short():
    @td.axiom
    def few_sources(n: Ranked, f: Fact):
        return n.sources_of(f).size <= 2

    crowds = [network(*(f"s{i}: f" for i in range(count))) for count in (1, 2, 3)]

    one, two, three = denial(few_sources, MarginReader(scored(crowds)))

    assert one < two < 0 < three
