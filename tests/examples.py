"""Networks from the literature, and operators that several tests share."""

import random
import zlib
from fractions import Fraction

import tdaxioms as td

# A test of an operator that hangs waits out its budget. Only a busy machine needs a later one to reach the hang.
GROWING_BUDGETS = (0.5, 2, 8, 32)


def network(*rows, objects=None):
    """`network("s: c e", "t: d", objects="c d | e")`. By default each fact has an object of its own."""
    claims = {source: facts.split() for source, facts in (row.split(":") for row in rows)}
    groups = [group.split() for group in objects.split("|")] if objects else []
    listed = {fact for group in groups for fact in group}
    groups += [[fact] for fact in sorted({fact for facts in claims.values() for fact in facts} - listed)]
    facts = {fact: f"o{number}" for number, group in enumerate(groups, start=1) for fact in group}
    return td.Network(claims, facts, [(source, fact) for source in claims for fact in claims[source]])


THESIS = network("s: c e", "t: d f", "u: f", "v: f", objects="c d | e f")
FIGURE_4_4 = network("A: D E", "B: D", "C: E")
FIGURE_4_5 = network("A: D E", "B: D", "C: E", "X: P Q R", "Y: P Q R", "Z: P Q R")
TUTORIAL = network("s1: v1", "s2: v1 v4", "s3: v2", "s4: v3 v5", "s5: v5 v6", "s6: v5", "s7: v7")
FIGURE_A_4 = td.Network.from_claims(
    (f"s{row}", f"o{column}", value)
    for row, line in enumerate(["1,,3,4", "2,2,,", ",,7,", "1,2,5,"], start=1)
    for column, value in enumerate(line.split(","), start=1)
    if value
)


@td.numeric_operator
def split_vote(network):
    trust = {s: Fraction(1, max(1, len(network.facts_of(s)))) for s in network.sources}
    belief = {f: sum(trust[s] for s in network.sources_of(f)) for f in network.facts}
    return trust, belief


@td.numeric_operator
def reversed_voting(network):
    return dict.fromkeys(network.sources, 1), {f: -len(network.sources_of(f)) for f in network.facts}


@td.numeric_operator
def scrambled(network):
    """Scores of 0 or 1 that depend on every detail of the network, names included."""
    generator = random.Random(zlib.crc32(repr(network).encode()))
    return tuple({node: generator.randrange(2) for node in nodes} for nodes in (network.sources, network.facts))
