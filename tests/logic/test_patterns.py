"""The batch reader reads formulas with one pattern once, so a pattern must tell apart all that differ in meaning."""

from itertools import combinations

from tdaxioms.logic.formulas import Variable
from tdaxioms.logic.language import Ranked, iff, implies
from tdaxioms.logic.patterns import pattern_of
from tdaxioms.logic.terms import Fact, Source
from tdaxioms_engine.arithmetic import Kind

N = Ranked()
F, G = (Fact(Variable(0, name, Kind.FACT)) for name in "fg")
S, R = (Source(Variable(0, name, Kind.SOURCE)) for name in "sr")


def test_renaming_variables_changes_only_their_order():
    one, another = (pattern_of(N.precedes(N.sources_of(x), N.sources_of(y))) for x, y in ((F, G), (G, F)))

    assert one.text == another.text
    assert one.variables == another.variables[::-1] == (F.variable, G.variable)


def test_formulas_that_differ_in_one_respect_have_different_patterns():
    below, claims, changed = N.belief(F) < N.belief(G), N.claims(S, F), N.with_claim(S, F)
    formulas = [
        *(below, ~below, N.belief(F) <= N.belief(G), N.belief(F) < N.belief(F), N.trust(S) < N.trust(R)),
        *(claims, changed.claims(S, F), changed.belief(F) < changed.belief(G), F == G, N.rivals_of(F).contains(G)),
        *(below & claims, below | claims, implies(below, claims), implies(claims, below), iff(below, claims)),
        below & N.claims(S, G),
        *(N.facts.all(lambda x: x == F), N.facts.any(lambda x: x == F), N.facts.all(lambda x: G == F)),
        *(N.facts.all(lambda x: N.belief(x) < N.belief(F)), N.facts.all(lambda x: N.belief(F) < N.belief(x))),
        *(N.facts.size <= 1, N.facts.size <= 2, N.facts.size >= 1, 2 * N.facts.size <= 1, N.sources.size <= 1),
        *(N.sources_of(F).size <= N.sources_of(G).size, N.sources_of(F).size <= N.sources_of(F).size),
    ]

    for one, another in combinations(map(pattern_of, formulas), 2):
        assert one.text != another.text
