import numpy as np
import pytest

import tdaxioms as td
from tdaxioms import Fact, Node, Ranked, Source, implies
from tests.examples import THESIS, network, reversed_voting

pytestmark = pytest.mark.usefixtures("unhurried")


def test_subset_support_rejects_an_operator_that_prefers_minorities():
    subject = td.Network.from_claims([("ann", "door", "red"), ("bob", "door", "red"), ("ann", "roof", "flat")])
    subset_support = td.get_axiom("subset-support")

    [violation] = subset_support.violations(reversed_voting, subject)

    assert (violation.f, violation.g) == (("roof", "flat"), ("door", "red"))
    assert not subset_support.violations(td.OPERATORS["voting"], subject)


@td.axiom
def majority(n: Ranked, f: Fact, g: Fact):
    """A fact with more sources than a rival is above it."""
    outnumbers = n.sources_of(f).size > n.sources_of(g).size
    return implies(n.rivals_of(f).contains(g) & outnumbers, n.belief(f) > n.belief(g))


def test_a_users_axiom_is_searched_explained_and_verified():
    result = td.check("sums", majority)

    [subject] = result.networks
    assert len(subject.sources_of(result.witness.f)) > len(subject.sources_of(result.witness.g))
    assert result.smallest == "proved"
    assert "is more than the number of the sources of" in " ".join(str(result).split())
    assert td.verify(td.certificate(result), axioms=[majority])
    assert td.check("voting", majority, limit=2000, jobs=1).verdict == "open"


def test_a_user_can_write_each_of_the_other_forms():
    @td.axiom
    def new_claims_cost_no_trust(n: Ranked, s: Source, f: Fact, r: Source):
        m = n.with_claim(s, f)
        return implies(n.trust(r) <= n.trust(s), m.trust(r) <= m.trust(s))

    @td.axiom
    def own_claims_decide(n: Ranked, s: Source, r: Source):
        claimed = n.facts_of(s) | n.facts_of(r)
        key = n.part(sources=n.sources & {s, r}, facts=claimed, claims_on=claimed)
        return td.decided_by(key, n.trust(s) < n.trust(r))

    @td.axiom
    def anyone_can_lead(n: Ranked, s: Source):
        return td.in_some_network((n.sources.size >= 3) & (n.sources - {s}).all(lambda r: n.trust(r) < n.trust(s)))

    axioms = [new_claims_cost_no_trust, own_claims_decide, anyone_can_lead]
    agreement = td.profile("weighted-agreement", axioms, limit=1000)

    assert [result.verdict for result in agreement] == ["fails", "fails", "holds"]
    assert len(agreement[2].networks) == 3
    assert td.verify(list(map(td.certificate, agreement)), axioms=axioms)
    assert [result.verdict for result in td.profile("voting", axioms, limit=1000)] == ["holds", "holds", "fails"]


def test_sizes_can_be_multiplied():
    @td.axiom
    def nothing_has_a_majority(n: Ranked, f: Fact):
        return 200 * n.sources_of(f).size <= n.sources.size * 100

    assert [violation.f for violation in nothing_has_a_majority.violations(td.OPERATORS["voting"], THESIS)] == ["f"]
    assert td.check("voting", nothing_has_a_majority).networks[0].total_size == 4


def test_precedence_pairs_off_sets_of_one_size():
    @td.axiom
    def nothing_precedes(n: Ranked, s: Source, r: Source):
        return ~n.strictly_precedes(n.facts_of(s), n.facts_of(r))

    # Voting's beliefs: s has 1 and 1, t has 1 and 3, and u and v have just 3.
    assert [(v.s, v.r) for v in nothing_precedes.violations(td.OPERATORS["voting"], THESIS)] == [("s", "t")]


def test_an_undecided_comparison_makes_no_violation():
    floats = td.numeric_operator(lambda n: (dict.fromkeys(n.sources, 1), dict.fromkeys(n.facts, np.float64(1))))
    wholes = td.numeric_operator(lambda n: (dict.fromkeys(n.sources, 1), dict.fromkeys(n.facts, 1)))
    subject = network("s: a", "t: a", "u: b", objects="a b")

    assert (len(majority.violations(wholes, subject)), len(majority.violations(floats, subject))) == (1, 0)


def test_an_axiom_reads_out_in_words_and_latex():
    axiom = td.get_axiom("subset-support")

    assert td.in_words(axiom) == [
        "For every network and every fact f and every fact g: if the sources of f are all among the sources of g, "
        "then f is no more believable than g."
    ]
    assert td.in_words(axiom, latex=True) == [
        r"\forall N.\ \forall f \in F.\ \forall g \in F.\ \mathrm{src}(f) \subseteq \mathrm{src}(g) "
        r"\Rightarrow f \preceq g"
    ]


def test_a_users_words_stay_text():
    @td.axiom
    def odd(n: Ranked, my_fact: Fact):
        return td.called("50% {sure}", my_fact, n.sources_of(my_fact).is_empty)

    assert td.in_words(odd)[0].endswith("my_fact is 50% {sure}.")
    assert td.in_words(odd, latex=True)[0].endswith(r"\text{50\% \{sure\}}(\mathit{my\_fact})")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda n, s, f: n.claims(s, f) and n.claims(s, f), r"Write implies\(a, b\)"),
        (lambda n, s, f: s in n.sources_of(f), r"nodes.contains\(x\)"),
        (lambda n, s, f: len(n.sources) > 1, "nodes.size"),
        (lambda n, s, f: n.trust(s) < n.belief(f), "rankings, not scores"),
        (lambda n, s, f: n.belief(f) > 0, "rankings, not scores"),
        (lambda n, s, f: n.belief(f) <= n.with_claim(s, f).belief(f), "in one network"),
        (lambda n, s, f: n.claims(f, s), "Expected a source, but got the fact f"),
        (lambda n, s, f: n.sources <= n.facts, "only with another set of sources"),
        (lambda n, s, f: n.joined().claims(s, f) & n.renamed().claims(s, f), "one changed network"),
        (lambda n, s, f: n.joined().joined(), "change its network once"),
        (lambda n, s, f: n.facts.all(lambda g: n.with_claim(s, g).claims(s, f)), "function's own variables"),
        (lambda n, s, f: n.source_of(f), "no attribute 'source_of'"),
        (lambda n, s, f: True, "must return a formula"),
    ],
)
def test_a_misuse_of_the_language_is_explained(body, cause):
    def faulty(n: Ranked, s: Source, f: Fact):
        return body(n, s, f)

    with pytest.raises(td.AxiomError, match=cause):
        td.axiom(faulty)


def test_variables_must_be_annotated():
    def faulty(n, x: Node, y):
        return x == y

    with pytest.raises(td.AxiomError, match="annotate the variable 'y'"):
        td.axiom(faulty)
