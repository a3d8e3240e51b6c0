"""Brute-force twins of the axioms and operators, written from their definitions and sharing no code with them.

A twin operator maps a `Net` to one dict that scores its sources and its facts. A twin axiom says whether `rank`,
which is such an operator, obeys it on the given networks.
"""

from fractions import Fraction
from functools import cache, partial
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import NamedTuple

import mpmath

import tdaxioms as td

DIGITS = 60
NOISE = 1e-45


class Net(NamedTuple):
    sources: frozenset
    about: frozenset
    claims: frozenset
    objects: frozenset

    @classmethod
    def make(cls, sources, about, claims, objects=()):
        about = dict(about)
        return cls(
            frozenset(sources), frozenset(about.items()), frozenset(claims), frozenset([*objects, *about.values()])
        )

    @classmethod
    def of(cls, network):
        return cls.make(network.sources, network.fact_objects, network.claims, network.objects)

    def network(self):
        return td.Network(self.sources, dict(self.about), self.claims, self.objects)

    @property
    def facts(self):
        return frozenset(f for f, _ in self.about)

    @property
    def nodes(self):
        return self.sources | self.facts | self.objects

    @property
    def size(self):
        return len(self.nodes) + len(self.claims)

    def src(self, fact):
        return frozenset(s for s, f in self.claims if f == fact)

    def facts_of(self, source):
        return frozenset(f for s, f in self.claims if s == source)

    def rivals(self, fact):
        return frozenset(g for g, o in self.about if g != fact and (fact, o) in self.about)

    def anti(self, fact):
        rivals = self.rivals(fact)
        return frozenset(s for s, g in self.claims if g in rivals)

    def silent(self):
        return [s for s in self.sources if not self.facts_of(s)]

    def plus(self, source, fact):
        return self._replace(claims=self.claims - {(source, g) for g in self.rivals(fact)} | {(source, fact)})

    def renamed(self, names):
        new = {x: names.get(x, x) for x in self.nodes}
        about, claims = ([(new[x], new[y]) for x, y in edges] for edges in (self.about, self.claims))
        return Net.make(map(new.get, self.sources), about, claims, map(new.get, self.objects))

    def beside(self, other):
        assert not self.nodes & other.nodes
        return Net(*(mine | theirs for mine, theirs in zip(self, other, strict=True)))

    def on(self, nodes):
        about, claims = ([edge for edge in edges if set(edge) <= nodes] for edges in (self.about, self.claims))
        return Net.make(self.sources & nodes, about, claims, self.objects & nodes)

    def components(self):
        parts = [frozenset([x]) for x in self.nodes]
        for edge in self.about | self.claims:
            touched = [part for part in parts if part & set(edge)]
            parts = [part for part in parts if part not in touched] + [frozenset().union(*touched)]
        return {self.on(part) for part in parts}


# Making networks


def shaped(source_count, values):
    """Every labelled network of a shape."""
    sources = [f"s{i}" for i in range(source_count)]
    groups = {f"o{i}": [f"f{sum(values[:i]) + j}" for j in range(count)] for i, count in enumerate(values)}
    about = {f: o for o, group in groups.items() for f in group}
    for choices in product(*([None, *((s, f) for f in group)] for s in sources for group in groups.values())):
        if any(choices):
            yield Net.make(sources, about, filter(None, choices), groups)


@cache
def sized(size):
    """Every labelled network with this many nodes plus claims, the objects with most facts first."""
    found = []
    for source_count, fact_count, object_count in product(range(1, size), repeat=3):
        claim_count = size - source_count - fact_count - object_count
        if claim_count < 1:
            continue
        sources, facts, objects = names("s", source_count), names("f", fact_count), names("o", object_count)
        for values in combinations_with_replacement(range(fact_count, -1, -1), object_count):
            if sum(values) == fact_count:
                owners = [o for o, count in zip(objects, values, strict=True) for _ in range(count)]
                about = dict(zip(facts, owners, strict=True))
                for claims in combinations(product(sources, facts), claim_count):
                    if len({(s, about[f]) for s, f in claims}) == claim_count:
                        found.append(Net.make(sources, about, claims, objects))
    return found


def names(letter, count):
    return [f"{letter}{i}" for i in range(count)]


def random_net(random, sources=4, facts=5, objects=3, prefix=""):
    """A network with at most these numbers of nodes. Any of them may be isolated."""
    sources, facts, objects = (
        names(prefix + letter, random.randint(1, most))
        for letter, most in zip("sfo", (sources, facts, objects), strict=True)
    )
    return random_claims(random, Net.make(sources, {f: random.choice(objects) for f in facts}, [], objects))


def random_claims(random, n):
    pairs = sorted(product(n.sources, n.facts))
    n = n._replace(claims=frozenset())
    for pair in random.choices(pairs, k=random.randint(1, len(pairs))):
        n = n.plus(*pair)
    return n


def renaming_class(n):
    """A value that two networks share exactly when one is a renaming of the other."""
    groups = [[n.src(f) for f, about in n.about if about == o] for o in n.objects]

    def written(order):
        return tuple(sorted(tuple(sorted(tuple(sorted(map(order.index, src))) for src in group)) for group in groups))

    speakers = {s for s, _ in n.claims}
    return len(n.sources), min(map(written, permutations(speakers)))


# Comparing


def sign(scores, x, y):
    return (scores[x] > scores[y]) - (scores[x] < scores[y])


def pairs(nodes):
    return product(nodes, repeat=2)


def subsets(nodes):
    return (frozenset(subset) for count in range(len(nodes) + 1) for subset in combinations(nodes, count))


def precedes(scores, a, b):
    return len(a) == len(b) and any(
        all(scores[x] <= scores[y] for x, y in zip(a, image, strict=True)) for image in permutations(b)
    )


def strictly_precedes(scores, a, b):
    return precedes(scores, a, b) and not precedes(scores, b, a)


def alike(one, another, *kinds):
    return all(sign(one, x, y) == sign(another, x, y) for nodes in kinds for x, y in pairs(nodes))


# Axioms about one network


def unanimity(rank, n):
    r = rank(n)
    return all(r[g] <= r[f] for f, g in pairs(n.facts) if n.src(f) == n.sources)


def groundedness(rank, n):
    r = rank(n)
    return all(r[f] <= r[g] for f, g in pairs(n.facts) if not n.src(f))


def subset_support(rank, n):
    r = rank(n)
    return all(r[f] <= r[g] for f, g in pairs(n.facts) if n.src(f) <= n.src(g))


def coherence(rank, n):
    r = rank(n)
    sources = all(r[s] <= r[t] for s, t in pairs(n.sources) if precedes(r, n.facts_of(s), n.facts_of(t)))
    return sources and all(r[f] <= r[g] for f, g in pairs(n.facts) if precedes(r, n.src(f), n.src(g)))


def fact_coherence(rank, n):
    r = rank(n)
    return all(r[f] < r[g] for f, g in pairs(n.facts) if strictly_precedes(r, n.src(f), n.src(g)))


def source_coherence(rank, n):
    r = rank(n)
    return all(r[s] < r[t] for s, t in pairs(n.sources) if strictly_precedes(r, n.facts_of(s), n.facts_of(t)))


def conflict_coherence(rank, n):
    r = rank(n)
    return all(r[g] < r[f] for f, g in pairs(n.facts) if strictly_precedes(r, n.rivals(f), n.rivals(g)))


def anti_coherence(rank, n):
    r = rank(n)
    return all(r[g] < r[f] for f, g in pairs(n.facts) if strictly_precedes(r, n.anti(f), n.anti(g)))


def marginal_sources(r, n):
    """The marginally trustworthy sources, and the marginally untrustworthy ones."""
    steps = [
        (s, f, g) for s in n.sources for f, g in pairs(n.facts) if s not in n.src(f) and n.src(g) == n.src(f) | {s}
    ]
    return {s for s, f, g in steps if r[f] <= r[g]}, {s for s, f, g in steps if r[g] <= r[f]}


def marginal_trustworthiness(rank, n):
    r = rank(n)
    good, bad = marginal_sources(r, n)
    return all(r[s] <= r[t] for s in bad for t in good)


def trust_based_monotonicity(rank, n):
    r = rank(n)
    good, bad = marginal_sources(r, n)
    nested = [(f, g, n.src(g) - n.src(f)) for f, g in pairs(n.facts) if n.src(f) <= n.src(g)]
    return all(r[f] <= r[g] for f, g, z in nested if z <= good) and all(r[g] <= r[f] for f, g, z in nested if z <= bad)


def flat_sources(rank, n):
    r = rank(n)
    return all(r[s] == r[t] for s, t in pairs(n.sources))


# Axioms about a network and a change to it


def monotonicity(rank, n):
    r = rank(n)
    return all(
        sign(rank(n.plus(s, f)), g, f) <= 0
        for s in n.sources
        for f, g in pairs(n.facts)
        if s not in n.src(f) and r[g] <= r[f]
    )


def fresh_responsiveness(rank, n):
    r = rank(n)
    return all(
        sign(rank(n.plus(u, f)), g, f) < 0 for u in n.silent() for f, g in pairs(n.facts) if g != f and r[g] <= r[f]
    )


def source_responsiveness(rank, n):
    r = rank(n)
    return all(
        sign(rank(n.plus(u, f)), s, t) < 0
        for u, f in product(n.silent(), n.facts)
        for s, t in product(n.anti(f), n.src(f))
        if r[s] <= r[t]
    )


def survives_renaming(rank, n, names):
    renamed = rank(n.renamed(names))
    return alike(rank(n), {x: renamed[names.get(x, x)] for x in n.sources | n.facts}, n.sources, n.facts)


def survives_permuting(rank, n, *kinds):
    old = [x for nodes in kinds for x in nodes]
    images = ([x for nodes in image for x in nodes] for image in product(*map(permutations, kinds)))
    return all(survives_renaming(rank, n, dict(zip(old, new, strict=True))) for new in images)


def symmetry(rank, n):
    return survives_permuting(rank, n, n.sources, n.facts, n.objects)


def source_symmetry(rank, n):
    return survives_permuting(rank, n, n.sources)


def fact_symmetry(rank, n):
    return survives_permuting(rank, n, n.facts)


def object_symmetry(rank, n):
    return survives_permuting(rank, n, n.objects)


def object_irrelevance(rank, n):
    """For one naming of the new objects: o1, o2 and so on, in order of fact."""
    apart = Net.make(n.sources, {f: f"o{i}" for i, f in enumerate(sorted(n.facts), 1)}, n.claims)
    return alike(rank(n), rank(apart), n.facts)


# Axioms about two networks


def disjoint_independence(rank, n, added):
    return alike(rank(n), rank(n.beside(added)), n.sources, n.facts)


def shared_pairs(n, m):
    shared = n.components() & m.components()
    return [pair for part in shared for nodes in (part.sources, part.facts) for pair in pairs(nodes)]


def independence(rank, n, m):
    one, another = rank(n), rank(m)
    return all(sign(one, x, y) == sign(another, x, y) for x, y in shared_pairs(n, m))


def weak_independence(rank, n, m):
    one, another = rank(n), rank(m)
    return all(sign(one, x, y) * sign(another, x, y) >= 0 for x, y in shared_pairs(n, m))


def classical_independence(rank, n, m):
    return n.about != m.about or alike(rank(n), rank(m), [f for f in n.facts if n.src(f) == m.src(f)])


# Existential axioms: whether the given networks establish them


def authoritative(r, n, s):
    return all(r[t] <= r[s] for t in n.sources) and all(r[g] <= r[f] for f in n.facts_of(s) for g in n.facts)


def strictly_authoritative(r, n, s):
    return (
        authoritative(r, n, s)
        and all(r[t] < r[s] for t in n.sources - {s})
        and all(r[g] < r[f] for f in n.facts_of(s) for g in n.facts - n.facts_of(s))
    )


def deposes_every_source(rules, rank, nets):
    def frame(n):
        return n.sources, n.facts, n.objects

    return any(
        all(any(frame(m) == frame(n) and not rules(rank(m), m, s) for m in nets) for s in n.sources) for n in nets
    )


def non_dictatorship(rank, nets):
    return deposes_every_source(authoritative, rank, nets)


def non_strict_dictatorship(rank, nets):
    return deposes_every_source(strictly_authoritative, rank, nets)


def non_generalised_dictatorship(rank, nets):
    return any(not any(authoritative(rank(n), n, s) for s in n.sources) for n in nets)


def ruled_by(n, chosen):
    return {s: int(s in chosen) for s in n.sources} | {f: int(bool(n.src(f) & chosen)) for f in n.facts}


def non_binary_dictatorship(rank, nets):
    return any(not any(alike(rank(n), ruled_by(n, q), n.sources, n.facts) for q in subsets(n.sources)) for n in nets)


def by_id(*twins):
    return {twin.__name__.replace("_", "-"): twin for twin in twins}


SINGLE = by_id(
    unanimity, groundedness, subset_support, coherence, fact_coherence, source_coherence, conflict_coherence,
    anti_coherence, marginal_trustworthiness, trust_based_monotonicity, flat_sources,
)  # fmt: skip
ADDING_A_CLAIM = by_id(monotonicity, fresh_responsiveness, source_responsiveness)
SYMMETRIES = by_id(symmetry, source_symmetry, fact_symmetry, object_symmetry)
KEYED = by_id(independence, weak_independence, classical_independence)
EXISTENTIAL = by_id(non_dictatorship, non_strict_dictatorship, non_generalised_dictatorship, non_binary_dictatorship)
AXIOMS = SINGLE | ADDING_A_CLAIM | SYMMETRIES | KEYED | EXISTENTIAL | by_id(object_irrelevance, disjoint_independence)


# Operators


def voting(n):
    return dict.fromkeys(n.sources, 1) | {f: len(n.src(f)) for f in n.facts}


def weighted_agreement(n):
    trust = {s: Fraction(sum(len(n.src(f)) for f in n.facts_of(s)), len(n.facts_of(s)) or 1) for s in n.sources}
    return trust | {f: sum(trust[s] for s in n.src(f)) for f in n.facts}


PRIORS = {
    "fixed": lambda n, f: Fraction(1, 2),
    "uniform": lambda n, f: Fraction(1, 1 + len(n.rivals(f))),
    "voted": lambda n, f: Fraction(len(n.src(f)), len(n.src(f) | n.anti(f)) or 1),
}


def summing_round(n, belief):
    trust = {s: sum(belief[f] for f in n.facts_of(s)) for s in n.sources}
    return trust, {f: sum(trust[s] for s in n.src(f)) for f in n.facts}


def sums(n, rounds, prior="fixed"):
    belief = {f: PRIORS[prior](n, f) for f in n.facts}
    for _ in range(rounds):
        trust, belief = (
            {x: Fraction(score) / max(scores.values()) for x, score in scores.items()}
            for scores in summing_round(n, belief)
        )
    return trust | belief


def unbounded_sums(n, rounds):
    belief = {f: len(n.src(f)) for f in n.facts}
    for _ in range(rounds):
        trust, belief = summing_round(n, belief)
    return trust | belief


@mpmath.workdps(DIGITS)
def projections(n, trust):
    """For each non-zero eigenvalue of MMᵀ from the top, the projection of `trust`, and Mᵀ times that."""
    sources = sorted(n.sources)
    shared = mpmath.matrix([[len(n.facts_of(s) & n.facts_of(r)) for r in sources] for s in sources])
    start = mpmath.matrix([mpmath.mpf(trust[s].numerator) / trust[s].denominator for s in sources])
    values, vectors = mpmath.eigsy(shared)
    spaces = []
    for i in sorted((i for i in range(len(sources)) if values[i] > NOISE), key=lambda i: -values[i]):
        if not spaces or spaces[-1][0] - values[i] > NOISE:
            spaces.append([values[i], 0 * start])
        spaces[-1][1] += vectors[:, i] * mpmath.fdot(vectors[:, i], start)
    parts = [dict(zip(sources, part, strict=True)) for _, part in spaces]
    return [part | {f: sum(part[s] for s in n.src(f)) for f in n.facts} for part in parts]


@mpmath.workdps(DIGITS)
def limit_of_sums(n, prior="fixed"):
    first_trust, _ = summing_round(n, {f: PRIORS[prior](n, f) for f in n.facts})
    top = projections(n, first_trust)[0]
    return {x: top[x] / max(top[y] for y in nodes) for nodes in (n.sources, n.facts) for x in nodes}


def all_tie(n):
    return dict.fromkeys(n.sources | n.facts, 0)


def claimed_first(n):
    return all_tie(n) | {f: int(bool(n.src(f))) for f in n.facts}


def most_claims(n):
    most = max(len(n.facts_of(s)) for s in n.sources)
    return ruled_by(n, {s for s in n.sources if len(n.facts_of(s)) == most})


def first_source(n):
    first = sorted(n.sources)[:2]
    return ruled_by(n, {first[0]}) | dict(zip(first, (2, 1), strict=False))


def all_or_none(n):
    return all_tie(n) | {f: int(n.src(f) in (n.sources, frozenset())) for f in n.facts}


def all_or_none_reversed(n):
    return {x: -score for x, score in all_or_none(n).items()}


OPERATORS = by_id(
    voting, weighted_agreement, all_tie, claimed_first, most_claims, first_source, all_or_none, all_or_none_reversed
) | {
    "sums@1": partial(sums, rounds=1),
    "sums@3": partial(sums, rounds=3),
    "unbounded-sums@2": partial(unbounded_sums, rounds=2),
}
