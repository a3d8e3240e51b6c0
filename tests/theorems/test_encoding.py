import json
from collections import defaultdict
from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import pytest

import tdaxioms as td
from tdaxioms.axioms import AXIOMS
from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.logic.axiom import KeyedAxiom, UniversalAxiom
from tdaxioms.network_file import network_to_json
from tdaxioms.ranking import Order, Ranking
from tdaxioms.theorems.bounded.circuit import FALSE
from tdaxioms.theorems.bounded.constraints import constraints
from tdaxioms.theorems.bounded.layers import Limits, layers
from tdaxioms.theorems.bounded.layouts import batch_of, canonical_form, distinct_layouts
from tdaxioms.theorems.bounded.matching import matching
from tdaxioms.theorems.bounded.unknown import UnknownOperator
from tdaxioms.verdicts.scope import Scope


@td.axiom
def counts(n: td.Ranked, f: td.Fact, s: td.Source):
    above, below = (
        n.facts.where(lambda g: n.belief(g) > n.belief(f)),
        n.sources.where(lambda r: n.trust(r) != n.trust(s)),
    )
    return td.iff(2 * above.size <= 3 * below.size, above.size > 1) | (0 * above.size >= below.size) | (below.size < -1)


@td.axiom
def looks_at_the_joined_nodes(n: td.Ranked, f: td.Fact):
    m = n.joined()
    return m.facts.any(lambda g: (m.belief(g) > m.belief(f)) & ~(n.belief(g) >= n.belief(f)))


@td.axiom
def renaming_lifts(n: td.Ranked, s: td.Source, f: td.Fact, g: td.Fact):
    m = n.renamed()
    return td.implies(m.claims(s, f) & m.rivals_of(f).contains(g), m.precedes(n.facts_of(s), n.rivals_of(f)))


@td.axiom
def own_claims_decide(n: td.Ranked, s: td.Source, r: td.Source):
    claimed = n.facts_of(s) | n.facts_of(r)
    return td.decided_by(n.part(sources=n.sources & {s, r}, facts=claimed, claims_on=claimed), n.trust(s) < n.trust(r))


USERS = [counts, looks_at_the_joined_nodes, renaming_lifts, own_claims_decide]
UNIVERSAL = [axiom for axiom in AXIOMS.values() if isinstance(axiom, UniversalAxiom)]


def tick():
    pass


@cache
def every_naming(scope):
    found = layers(scope, False, Limits(small=10**4, named=10**4), tick)
    return [batch.network(i) for layer in found for batch in layer.batches for i in range(len(batch))]


def noisy_voting(noise):
    @cache
    def rank(network):
        random = Random(json.dumps(network_to_json(network)))
        scores = dict.fromkeys(network.sources, 1), {f: len(network.sources_of(f)) for f in network.facts}
        moved = ({x: random.randrange(3) if random.random() < noise else s[x] for x in s} for s in scores)
        return Ranking(*map(Order.by_key, moved))

    return rank


def truth_under(rank, unknown):
    inputs = {FALSE: False}
    for batch in (batch_of([layout]) for layout in list(unknown.layouts)):
        network, tables = batch.network(0), unknown.at_most(batch)
        for kind in RANKED_KINDS:
            levels = dict(zip(np.flatnonzero(batch.present(kind)), network.nodes_of_kind(kind), strict=True))
            levels = {i: rank(network).order(kind).levels[x] for i, x in levels.items()}
            inputs |= {int(tables[kind][i, j, 0]): levels[i] <= levels[j] for i in levels for j in levels if i != j}

    def is_true(literal):
        operands = unknown.circuit.operands(literal)
        return (all(map(is_true, operands)) if operands else inputs[literal & ~1]) != bool(literal & 1)

    return is_true


@pytest.mark.parametrize("axiom", UNIVERSAL + USERS, ids=lambda axiom: axiom.id)
def test_the_encoding_agrees_with_the_exact_reading_on_random_rankings(axiom):
    random, is_keyed = Random(axiom.id), isinstance(axiom, KeyedAxiom)
    pool = every_naming(Scope(3, 2, 2))
    for noise in [0.1, 0.3, 1] * 4:
        rank, unknown = noisy_voting(noise), UnknownOperator(False, tick)
        networks = random.sample(pool, 2)
        if is_keyed:
            networks = random.sample(pool[:150], 6)
        found = list(constraints(axiom, Batch.of(networks), unknown, ()))
        is_true = truth_under(rank, unknown)

        if is_keyed:
            seen = defaultdict(set)
            for each in found:
                for side, literals in enumerate(each.sides):
                    for key, literal in zip(each.keys.tolist(), literals.tolist(), strict=True):
                        seen[key] |= {side} if is_true(literal) else set()
            is_violated = {0, 1} in seen.values()
        else:
            met = [(each.witness(i), is_true(x)) for each in found for i, x in enumerate(each.literals.tolist())]
            for witness, is_met in random.sample(met, min(len(met), 12)):
                assert axiom.confirms(rank, witness) != is_met
            is_violated = not all(is_met for _, is_met in met)
        assert is_violated == any(True for _ in axiom.counterexamples(rank, networks))


def test_canonical_forms_tell_apart_as_many_networks_as_burnside_counts():
    layouts, _ = distinct_layouts(Batch.of(every_naming(Scope(3, 2, 2))))
    shapes = [[1], [2], [1, 0], [2, 0], [1, 1], [2, 1], [2, 2]]

    forms = {canonical_form(layout, (), tick).key for layout in layouts}

    assert len(forms) == sum(td.count_networks(sources, values) for sources in (1, 2, 3) for values in shapes)


def test_two_nodes_share_a_slot_just_when_a_renaming_exchanges_them():
    for network in Random(0).sample(list(td.networks(4, [2, 2, 1])), 40) + list(td.networks(3, [2, 2])):
        [layout], _ = distinct_layouts(Batch.of([network]))
        for kind, slots in canonical_form(layout, (), tick).slots.items():
            for (i, x), (j, y) in combinations(enumerate(network.nodes_of_kind(kind)), 2):
                assert (slots[i] == slots[j]) == (matching(network, network, (x, y)) is not None)


def test_the_stages_take_each_network_once():
    def taken(limits):
        *_, last = layers(Scope(4, 2, 2), True, limits, tick)
        return last.coverage.networks, last.coverage.size

    assert taken(Limits(small=40, full=30, rest=1000)) == taken(Limits(small=1000))
