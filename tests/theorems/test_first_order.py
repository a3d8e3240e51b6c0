"""First-order proofs: that all they assume is true of real networks, what they prove, and what they must not."""

import random
from functools import cache
from itertools import combinations, permutations, product

import pytest
import z3

import tdaxioms as td
from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog import store
from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import ExistentialAxiom
from tdaxioms.operators import get_operator
from tdaxioms.theorems.first_order.background import DECLARATIONS, LAWS
from tdaxioms.theorems.first_order.entailment import Statement, entails
from tdaxioms.theorems.first_order.flat import flat_facts
from tdaxioms.theorems.first_order.graph import implications
from tdaxioms.theorems.first_order.refutation import refute
from tdaxioms.theorems.first_order.small_networks import SMALL_NETWORKS
from tdaxioms.theorems.first_order.statements import sentence
from tests.examples import network, scrambled


@td.axiom
def equal_sources_tie(n: td.Ranked, s: td.Source, r: td.Source):
    return td.implies(n.facts_of(s) == n.facts_of(r), n.trust(s) == n.trust(r))


@td.axiom
def equal_facts_tie(n: td.Ranked, f: td.Fact, g: td.Fact):
    return td.implies(n.sources_of(f) == n.sources_of(g), n.belief(f) == n.belief(g))


@td.axiom
def equal_rivals_tie(n: td.Ranked, f: td.Fact, g: td.Fact):
    return td.implies((n.sources_of(f) == n.sources_of(g)) & n.rivals_of(f).contains(g), n.belief(f) == n.belief(g))


@td.axiom
def claimed_are_top(n: td.Ranked, f: td.Fact, g: td.Fact):
    return td.implies(~n.sources_of(f).is_empty, n.belief(g) <= n.belief(f))


@td.axiom
def counting(n: td.Ranked, f: td.Fact, g: td.Fact):
    return td.implies(n.sources_of(f).size <= n.sources_of(g).size, n.belief(f) <= n.belief(g))


@td.axiom
def odd_counts(n: td.Ranked, s: td.Source, f: td.Fact):
    below = n.facts.where(lambda g: n.belief(g) != n.belief(f))
    return (2 * n.facts_of(s).size > below.size) | (n.sources_of(f).size == below.size) | (below.size <= -1)


@td.axiom
def newcomers_are_no_higher(n: td.Ranked, s: td.Source):
    """Undecided where it compares a new source in the first network."""
    m = n.joined()
    return m.sources.all(lambda r: td.iff(n.trust(r) > n.trust(s), m.trust(r) > m.trust(s)))


@td.axiom
def joins_keep_precedence(n: td.Ranked, f: td.Fact, g: td.Fact):
    m = n.joined()
    return n.precedes(m.sources_of(f), m.sources_of(g)) | ~m.precedes(n.sources_of(f), n.sources_of(g))


@td.axiom
def swaps_keep_the_top(n: td.Ranked, s: td.Source, f: td.Fact):
    m = n.renamed("source", "fact")
    above = [k.sources_of(f).where(lambda r, k=k: k.trust(r) >= k.trust(s)) for k in (n, m)]
    return (above[0].size <= above[1].size) & m.rivals_of(f).all(lambda g: m.belief(g) <= m.belief(f))


@td.axiom
def claims_keep_precedence(n: td.Ranked, s: td.Source, f: td.Fact, g: td.Fact):
    m = n.with_claim(s, f)
    return td.implies(n.precedes(n.opponents_of(g), n.sources_of(f)), m.precedes(n.opponents_of(g), m.sources_of(f)))


@td.axiom
def own_claims_decide(n: td.Ranked, s: td.Source, r: td.Source):
    claimed = n.facts_of(s) | n.facts_of(r)
    return td.decided_by(n.part(sources=n.sources & {s, r}, facts=claimed, claims_on=claimed), n.trust(s) < n.trust(r))


@td.axiom
def never(n: td.Ranked, s: td.Source):
    return s != s


USERS = {name: value for name, value in dict(globals()).items() if isinstance(value, td.Axiom)}
EVERY_AXIOM = AXIOMS | USERS | {"flat_facts": flat_facts}


def statements(names):
    """`!` marks a failure."""
    return [Statement(EVERY_AXIOM[name.lstrip("!")], not name.startswith("!")) for name in names.split()]


def cases(table):
    return [(premises, conclusion) for premises, conclusions in table.items() for conclusion in conclusions.split()]


NAMES = {"Source": ["s0", "s1", "s2"], "Fact": ["f0", "f1", "f2"], "Object": ["o0", "o1", "o2"]}


def random_network(generator, names=None):
    sources, facts, objects = names or (generator.sample(pool, generator.randint(2, 3)) for pool in NAMES.values())
    about = {fact: generator.choice(objects) for fact in facts}
    picks = [(source, generator.choice(facts)) for source in sources for _ in range(generator.randrange(3))]
    claims = {(source, about[fact]): (source, fact) for source, fact in picks or [(sources[0], facts[0])]}
    return td.Network(sources, about, claims.values(), objects)


@cache
def family(seed):
    """Two networks on the same nodes, and the unions of components of the first."""
    generator = random.Random(seed)
    first = random_network(generator)
    second = random_network(generator, [list(nodes) for nodes in (first.sources, first.facts, first.objects)])
    unions = [set().union(*kept) for size in (1, 2, 3) for kept in combinations(first.components, size)]
    parts = [first.restricted_to(nodes) for nodes in unions if any(source in nodes for source, _ in first.claims)]
    return list(dict.fromkeys([first, second, *parts[:3]]))


def beside_lone_claims(whole, kept, claims):
    """The nodes `kept`, which need not have a claim, beside some claims on new names."""
    facts = {fact: whole.object_of(fact) for fact in whole.facts if fact in kept}
    return td.Network(
        [*(source for source in whole.sources if source in kept), *(f"new-s{i}" for i in range(claims))],
        facts | {f"new-f{i}": f"new-o{i}" for i in range(claims)},
        [*(claim for claim in whole.claims if claim[0] in kept), *((f"new-s{i}", f"new-f{i}") for i in range(claims))],
        [about for about in whole.objects if about in kept],
    )


def is_join(n, m):
    return (
        set(n) < set(m)
        and set(n.edges) == {edge for edge in m.edges if set(edge) & set(n)}
        and len(n.claims) < len(m.claims)
    )


@cache
def meanings(operator):
    """What the symbols mean, of real networks and this operator."""
    ranking = cache(operator.rank_once)

    def rank(n, x):
        return (ranking(n).source_order.levels | ranking(n).fact_order.levels).get(x, 0.5)

    def precedes(n, lower, upper):
        pairings = (zip(lower, order, strict=True) for order in permutations(upper))
        return len(lower) == len(upper) and any(all(rank(n, x) <= rank(n, y) for x, y in p) for p in pairings)

    symbols = {
        "sources": lambda n: frozenset(n.sources),
        "facts": lambda n: frozenset(n.facts),
        "objects": lambda n: frozenset(n.objects),
        "has": lambda nodes, x: x in nodes,
        "size": len,
        "surplus": lambda a, b: len(a) - len(b),
        "rank": rank,
        "precedes": precedes,
        "claims": lambda n, s, f: (s, f) in n.claims,
        "about": lambda n, f: n.fact_objects.get(f, "o0"),
        "component": lambda n, x: n.component_of(x) if x in n else n.components[0],
        "swap": lambda n, x, y: n.renamed({x: y, y: x}) if x in n and y in n else n,
        "with_claim": lambda n, s, f: n.with_claim(s, f) if s in n and f in n else n,
        "own_objects": td.Network.with_own_objects,
        "joins": is_join,
        "padded": lambda n, m: beside_lone_claims(n, n, 2),
        "common_part": lambda n, m, x: beside_lone_claims(n, n.component_of(x) if x in n else (), 1),
    }
    steering = dict.fromkeys(["given", "varied", "named"], lambda _: True)
    return {name: cache(function) for name, function in symbols.items()} | steering


def python(term, bound=()):
    """A z3 term as a Python expression. Quantifiers range over `domains`."""
    if z3.is_var(term):
        return bound[-1 - z3.get_var_index(term)]
    if z3.is_quantifier(term):
        names = [f"v{len(bound) + place}" for place in range(term.num_vars())]
        loops = " ".join(f"for {name} in domains['{term.var_sort(place)}']" for place, name in enumerate(names))
        return f"{'all' if term.is_forall() else 'any'}({python(term.body(), (*bound, *names))} {loops})"
    if z3.is_int_value(term):
        return term.as_string()
    name, parts = term.decl().name(), [python(child, bound) for child in term.children()]
    if name in ("and", "or", "=", "<", "<=", ">", ">=", "+", "*") or (name == "-" and len(parts) > 1):
        return "(" + f" {'==' if name == '=' else name} ".join(parts) + ")"
    forms = {"true": "True", "false": "False", "not": "(not {0})", "-": "(-{0})", "=>": "((not {0}) or {1})"}
    forms |= {"if": "({1} if {0} else {2})"}
    if name == "distinct":
        return f"(len(set([{', '.join(parts)}])) == {len(parts)})"
    return forms[name].format(*parts) if name in forms else f"{name}({', '.join(parts)})"


def parsed(text):
    return list(z3.parse_smt2_string(DECLARATIONS + text))


def variables(term):
    return [f"v{place}" for place in range(term.num_vars())]


LAW_LIST = [law for laws in LAWS.values() for law in laws]


@pytest.mark.parametrize("law", LAW_LIST, ids=lambda law: law.reason[:50])
def test_each_law_is_true_of_real_networks(law):
    generator = random.Random(0)
    subsets = {
        f"{sort}Set": [frozenset(chosen) for size in range(4) for chosen in combinations(names, size)]
        for sort, names in NAMES.items()
    }
    for assertion in parsed("".join(law.assertions)):
        names, body = variables(assertion), assertion.body()
        premise = body.arg(0) if z3.is_implies(body) else z3.BoolVal(True)
        source = f"lambda {', '.join(names)}: ({python(premise, names)}, {python(body, names)})"
        test = eval(source, meanings(scrambled) | {"domains": NAMES})
        applied = 0
        for seed in range(100):
            domains = NAMES | subsets | {"Network": family(seed)}
            instances = list(product(*(domains[str(assertion.var_sort(place))] for place in range(len(names)))))
            for values in generator.sample(instances, min(len(instances), 100)):
                applies, is_true = test(*values)
                assert is_true, values
                applied += applies
        assert applied >= 10


def truth(statement):
    """A function that evaluates the statement's sentence, for an operator, with only some networks."""
    written = sentence(statement)
    *definitions, formula = parsed("".join(written.definitions) + f"(assert {written.formula})")
    lines = []
    for definition in definitions:
        names, (has, condition) = variables(definition), definition.body().children()
        members = f"{names[-1]} for {names[-1]} in domains['{has.arg(1).sort()}'] if {python(condition, names)}"
        lines.append(f"{has.arg(0).decl().name()} = lambda {', '.join(names[:-1])}: frozenset({members})")
    program = compile("\n".join([*lines, f"answer = {python(formula)}"]), "sentence", "exec")

    def evaluate(operator, networks):
        scope = meanings(operator) | {"domains": NAMES | {"Network": networks}}
        exec(program, scope)
        return scope["answer"]

    return evaluate


@pytest.mark.parametrize("name", EVERY_AXIOM)
def test_sentences_agree_with_the_exact_reading(name):
    axiom = EVERY_AXIOM[name]
    holds, fails = truth(Statement(axiom)), truth(Statement(axiom, holds=False))
    for operator, seed in product([scrambled, get_operator("voting")], range(12)):
        networks, rank = family(seed), cache(operator.rank_once)
        if isinstance(axiom, ExistentialAxiom):
            groups = ([m for m in networks if set(m) == set(n)] for n in networks)
            surely = maybe = any(axiom.witness_among(rank, group) for group in groups)
        else:
            certainties = [is_certain for _, is_certain in axiom.suspects(rank, networks, lambda: None)]
            surely, maybe = not certainties, not any(certainties)
        assert (holds(operator, networks), fails(operator, networks)) == (maybe, not surely), networks


@pytest.mark.parametrize("text", SMALL_NETWORKS, ids=range(len(SMALL_NETWORKS)))
def test_small_networks_exist(text):
    real = [
        td.Network("sr", {"f": "o"}, [("s", "f"), ("r", "f")]),
        td.Network("sru", {"f": "o", "g": "o"}, [("s", "f"), ("r", "g")]),
        *(td.Network("sr", {"f": "o", "g": "p"}, [(source, "f"), (source, "g")]) for source in "sr"),
    ]
    domains = {"Source": "sru", "Fact": "fg", "Object": "op", "Network": real}
    assert eval(python(*parsed(text)), meanings(scrambled) | {"domains": domains})


def test_the_background_is_not_found_contradictory():
    everything = "".join(assertion for law in LAW_LIST for assertion in law.assertions)
    solver = z3.SimpleSolver()
    solver.set(rlimit=1_000_000)
    solver.from_string(DECLARATIONS + everything + "".join(SMALL_NETWORKS))
    assert solver.check() != z3.unsat
    assert refute((), 5) is None


PROVED = {
    "subset-support": "unanimity groundedness equal_facts_tie",
    "!unanimity": "!subset-support",
    "independence": "weak-independence",
    "disjoint-independence": "independence weak-independence",
    "symmetry": "source-symmetry fact-symmetry object-symmetry",
    "source-symmetry fact-symmetry object-symmetry": "symmetry",
    "source-symmetry": "equal_sources_tie non-strict-dictatorship",
    "fact-symmetry": "equal_rivals_tie",
    "coherence": "equal_sources_tie equal_facts_tie non-strict-dictatorship",
    "fresh-responsiveness": "non-dictatorship",
    "counting": "subset-support",
    "source-symmetry !non-dictatorship": "flat-sources claimed_are_top",
    "non-generalised-dictatorship": "non-dictatorship non-strict-dictatorship non-binary-dictatorship",
    "non-dictatorship": "non-strict-dictatorship",
    "flat-sources": "anti-coherence marginal-trustworthiness fact-coherence !source-responsiveness",
    "flat-sources object-irrelevance": "object-symmetry",
    "flat_facts": "unanimity subset-support monotonicity source-coherence conflict-coherence object-irrelevance "
    "classical-independence trust-based-monotonicity !fresh-responsiveness !non-generalised-dictatorship",
    "flat-sources flat_facts": "coherence independence weak-independence disjoint-independence symmetry "
    "!non-dictatorship !non-binary-dictatorship",
    "": "!never",
}
NOT_SO = {
    "flat_facts": "fact-coherence flat-sources",
    "independence": "disjoint-independence",
    "weak-independence": "independence",
    "unanimity": "groundedness",
    "groundedness": "unanimity",
    "non-dictatorship": "non-binary-dictatorship non-generalised-dictatorship !unanimity",
    "non-binary-dictatorship": "non-dictatorship",
    "source-symmetry fact-symmetry": "symmetry",
    "symmetry": "equal_facts_tie non-dictatorship never",
    "subset-support": "counting",
}


@pytest.mark.parametrize(("premises", "conclusion"), cases(PROVED))
def test_proves_from_just_these_premises(premises, conclusion):
    assert entails(statements(premises), *statements(conclusion)) == tuple(statements(premises))


@pytest.mark.parametrize(("premises", "conclusion"), cases(NOT_SO))
def test_does_not_prove_what_is_false(premises, conclusion):
    assert entails(statements(premises), *statements(conclusion), effort=3) is None


def test_independence_does_not_give_disjoint_independence():
    @td.numeric_operator
    def by_component(n):
        """Each component ties within itself, so this has `independence`."""
        sign = (-1) ** len(n.sources)
        return tuple({x: sign * len(n.component_of(x)) for x in nodes} for nodes in (n.sources, n.facts))

    assert AXIOMS["disjoint-independence"].violations(by_component, network("s: c d", "t: e", "u: f"))


@cache
def catalog_rows():
    """For each operator, what the catalog has networks to show, and what it has none against."""
    rows = {}
    for cell in store.load():
        shown, unrefuted = rows.setdefault(cell["operator"], ([], []))
        example = Statement(AXIOMS[cell["axiom"]], isinstance(AXIOMS[cell["axiom"]], ExistentialAxiom))
        if cell["verdict"] == ("holds" if example.holds else "fails"):
            shown.append(example)
        elif cell["verdict"] != "not-applicable":
            unrefuted.append(example.opposite)
    return list(rows.values())


@pytest.mark.thorough_except("monotonicity", "non-dictatorship", "symmetry")
@pytest.mark.parametrize("name", AXIOMS)
def test_nothing_is_proved_that_the_catalog_refutes(name):
    rows = [(each, tuple(others)) for shown, others in catalog_rows() for each in shown if each.axiom.id == name]
    for example, premises in rows:
        if not any(set(premises) < set(more) for _, more in rows):
            assert refute((example, *premises), 1) is None


def test_picks_what_it_needs_from_many_premises():
    many = statements("symmetry non-dictatorship !flat-sources subset-support independence coherence monotonicity")
    assert entails(many, *statements("weak-independence")) == tuple(statements("independence"))
    assert entails(many, *statements("coherence")) == tuple(statements("coherence"))


def test_a_proof_does_not_depend_on_earlier_calls():
    problem = tuple(statements("!equal_facts_tie trust-based-monotonicity subset-support coherence"))
    first = refute.__wrapped__(problem, 1)
    refute.__wrapped__(tuple(statements("!symmetry monotonicity")), 1)
    assert first is not None
    assert refute.__wrapped__(problem, 1) == first


def test_effort_must_be_positive():
    with pytest.raises(InputError, match="at least 1"):
        entails([], *statements("symmetry"), effort=0)


def test_implications_are_minimal_consistent_and_in_order():
    names = ["flat-sources", "object-irrelevance", "object-symmetry", "source-responsiveness", "anti-coherence"]
    done = []
    found = implications([AXIOMS[name] for name in names], done.append)
    assert [([premise.id for premise in premises], conclusion.id) for premises, conclusion in found] == [
        (["flat-sources"], "anti-coherence"),
        (["flat-sources", "object-irrelevance"], "object-symmetry"),
    ]
    assert done == sorted(done)
    assert done[-1] == 1
