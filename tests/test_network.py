import copy
import pickle

import networkx as nx
import pytest
from hypothesis import given

import tdaxioms as td
from tests.examples import FIGURE_4_4, FIGURE_4_5, THESIS, network


def test_relations_of_the_thesis_example():
    assert THESIS.facts_of("t") == {"d", "f"}
    assert THESIS.sources_of("f") == {"t", "u", "v"}
    assert THESIS.rivals_of("e") == {"f"}
    assert THESIS.opponents_of("e") == {"t", "u", "v"}
    assert THESIS.facts_about(THESIS.object_of("c")) == {"c", "d"}
    assert THESIS.total_size == 4 + 4 + 2 + 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["s"], {"c": "o", "d": "o"}, [("s", "c"), ("s", "d")]), "'s' claims both 'c' and 'd' of object 'o'"),
        ((["s"], {"c": "o"}, []), "at least one claim"),
        ((["s"], {"c": "o"}, [("s", "x")]), "'x', which is not among the facts"),
        ((["s"], {"c": "o"}, [("c", "s")]), "'c', which is not among the sources"),
        ((["s"], {"c": "s"}, [("s", "c")]), "'s' is among both the sources and the objects"),
        ((["s"], {"c": None}, [("s", "c")]), "Every fact needs an object"),
        ((["s"], ["c"], [("s", "c")]), "must map each fact to its object"),
        ((["s"], {"c": "o"}, [("s", "c", "o")]), "each claim a pair"),
        (([["s"]], {"c": "o"}, [("s", "c")]), "hashable"),
    ],
)
def test_a_broken_invariant_is_named(arguments, cause):
    with pytest.raises(td.NetworkError, match=cause):
        td.Network(*arguments)


def test_claims_may_be_lists_and_may_repeat():
    assert td.Network(["s"], {"c": "o"}, [["s", "c"], ("s", "c")]).claims == (("s", "c"),)


@pytest.mark.parametrize(
    "change",
    [
        lambda n: n.add_edge("s", "d"),
        lambda n: n.remove_node("s"),
        lambda n: n.clear_edges(),
        lambda n: n.update(edges=[("s", "d")]),
        lambda n: setattr(n, "claims", ()),
        lambda n: n.__init__(["x"], {"y": "z"}, [("x", "y")]),
        lambda n: n.nodes["s"].update(kind="fact"),
        lambda n: nx.set_node_attributes(n, "fact", "kind"),
        lambda n: nx.set_edge_attributes(n, 2, "weight"),
        lambda n: nx.relabel_nodes(n, {"s": "x"}, copy=False),
        lambda n: n.facts_of("s").add("d"),
    ],
)
def test_a_network_cannot_be_changed(change):
    subject = copy.deepcopy(THESIS)

    with pytest.raises((nx.NetworkXError, TypeError, AttributeError)):
        change(subject)

    assert subject == THESIS
    assert nx.utils.graphs_equal(subject.to_networkx(), THESIS.to_networkx())


def test_changing_the_arguments_afterwards_does_not_reach_the_network():
    facts = {"c": "o"}
    subject = td.Network(["s"], facts, [("s", "c")])

    facts["c"] = "p"
    subject.fact_objects["c"] = "p"

    assert subject.object_of("c") == "o"


def test_networkx_algorithms_accept_a_network():
    assert isinstance(THESIS, nx.DiGraph)
    assert nx.is_frozen(THESIS)
    assert nx.shortest_path(THESIS, "s", "o1") == ["s", "c", "o1"]
    assert set(THESIS.subgraph(["s", "c"]).edges) == {("s", "c")}
    assert nx.is_connected(THESIS.to_undirected())
    assert THESIS.reverse().has_edge("c", "s")


@given(td.strategies.networks())
def test_conversions_round_trip(subject):
    assert td.Network.from_networkx(subject.to_networkx()) == subject
    assert td.network_from_json(td.network_to_json(subject)) == subject
    assert pickle.loads(pickle.dumps(subject)) == subject


def test_claim_triples_round_trip_and_repeats_are_one_claim():
    triples = [("ann", "door", "red"), ("ann", "roof", "red"), ("bob", "door", 1)]

    subject = td.Network.from_claims(triples * 2)

    assert subject.to_claims() == triples
    assert subject.sources_of(("door", "red")) == {"ann"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda g: g.add_edge("s", "t"), "edge from source 's' to source 't'"),
        (lambda g: g.add_edge("c", "o2"), "Fact 'c' has the objects .'o1', 'o2'"),
        (lambda g: g.remove_edge("c", "o1"), "exactly one object"),
        (lambda g: g.add_node("x"), "'x' needs a `kind`"),
    ],
)
def test_a_digraph_that_is_no_network_is_refused(change, cause):
    graph = THESIS.to_networkx()
    change(graph)

    with pytest.raises(td.NetworkError, match=cause):
        td.Network.from_networkx(graph)


def test_a_new_claim_replaces_the_claim_on_a_rival():
    assert THESIS.with_claim("s", "f").facts_of("s") == {"c", "f"}
    assert THESIS.with_claim("u", "c").facts_of("u") == {"c", "f"}


def test_renaming_moves_names_and_refuses_to_merge_nodes():
    assert THESIS.renamed({"c": "e", "e": "c"}).object_of("e") == "o1"
    with pytest.raises(td.NetworkError, match="two nodes one name"):
        THESIS.renamed({"s": "t"})


def test_joining_and_components():
    other = FIGURE_4_5.restricted_to(FIGURE_4_5.component_of("X"))

    assert FIGURE_4_4.joined(other) == FIGURE_4_5
    assert set(FIGURE_4_5.components) == {frozenset(FIGURE_4_4), frozenset(other)}
    with pytest.raises(td.NetworkError, match="share the node"):
        FIGURE_4_4.joined(FIGURE_4_5)


def test_objects_connect_and_silent_sources_stand_alone():
    subject = network("s: c", "t: d", "u:", objects="c d")

    assert set(subject.components) == {frozenset({"s", "t", "c", "d", "o1"}), frozenset({"u"})}


def test_nodes_come_in_order_of_name_however_they_were_given():
    subject = td.Network(["s10", "s2", 7], {"c": "o"}, [("s10", "c"), ("s2", "c")])

    assert list(subject.sources) == [7, "s2", "s10"]
    assert subject.sources_of("c")[0] == "s2"
