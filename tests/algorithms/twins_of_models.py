"""Twins of the probabilistic models, as direct products of probabilities."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from tests.algorithms.samples import groups, mean, ratio, scaled_to_sum

START = Fraction(4, 5)


def claim_chance(model, is_true, t, d, g, k):
    """For trust t, knowledge d, the claimed value's share g of the votes, and k possible values."""
    if k == 1 and not is_true:
        return 0
    if model == "simple":
        return t if is_true else (1 - t) / (k - 1)
    if model == "guess":
        return t * is_true + (1 - t) * g
    if model == "mistake":
        return t * d if is_true else (1 - t * d) / (k - 1)
    return (t * d if is_true else (1 - t) * d / (k - 1)) + (1 - d) * g


def lca(
    n,
    model,
    rounds=3,
    initial_trust=START,
    smoothing=0,
    initial_knowledge=START,
    knowledge="global",
    value_count=lambda k: k,
    weight=None,
    known=(),
    guess="votes",
):
    """`value_count` may give an object more values than it has facts. None stands for all of those."""
    about, weight = dict(n.about), weight or dict.fromkeys(n.claims, 1)
    values = groups(n)
    said = {o: [(s, f) for s, f in n.claims if about[f] == o] for o in n.objects}
    share = {
        f: ratio(sum(weight[s, f] for s in n.src(f)), sum(weight[claim] for claim in said[about[f]])) for f in n.facts
    }
    if guess == "blind":
        share = {f: Fraction(1, min(len(values[about[f]]) + 1, max(map(len, values.values())))) for f in n.facts}
    scope = {(s, f): {"global": None, "object": about[f], "source": s}[knowledge] for s, f in n.claims}
    trust, knows = dict.fromkeys(n.sources, initial_trust), dict.fromkeys(scope.values(), initial_knowledge)

    def chance(s, f, y):
        return claim_chance(model, f == y, trust[s], knows[scope[s, f]], share[f], value_count(len(values[about[f]])))

    def expected(s, f):
        """The chances that the source was honest, that its honesty came into play, and that it knew."""
        t, d, b, rivals = trust[s], knows[scope[s, f]], belief[f], set(values[about[f]]) - {f}
        if model == "simple":
            return b, 1, d
        if model == "guess":
            return ratio(b * t, chance(s, f, f)), 1, d
        if model == "mistake":
            q = ratio(1 - b, 1 - t * d)
            return b + q * t * (1 - d), 1, b + q * d * (1 - t)
        told = ratio(b * t * d, chance(s, f, f))
        lied = sum(ratio(belief[y] * (1 - t) * d / len(rivals), chance(s, f, y)) for y in rivals)
        return told, told + lied, told + lied

    for _ in range(rounds):
        belief = {}
        for o, ys in values.items():
            chances = {y: prod(chance(s, f, y) ** weight[s, f] for s, f in said[o]) for y in [*ys, None]}
            chances[None] *= value_count(len(ys)) - len(ys)
            belief |= {y: int(y in known) for y in ys} if set(ys) & set(known) else scaled_to_sum(chances)
        counts = {claim: [weight[claim] * x for x in expected(*claim)] for claim in n.claims}
        for s in n.sources:
            honest, tested = (sum(counts[s, f][i] for f in n.facts_of(s)) for i in (0, 1))
            trust[s] = ratio(honest + smoothing * initial_trust, tested + smoothing, trust[s])
        for key in knows:
            claims = [claim for claim in n.claims if scope[claim] == key]
            knows[key] = ratio(sum(counts[c][2] for c in claims), sum(weight[c] for c in claims), knows[key])
    return trust, {f: belief[f] for f in n.facts}


def one_coin(n, labels=0, **given):
    count = max(labels, *map(len, groups(n).values()))
    return lca(n, "simple", value_count=lambda k: count, **given)


def accu_no_dep(net, n=100, **given):
    return lca(net, "simple", value_count=lambda k: max(k, n + 1), **given)


def tem_chance(claim, truth, silent, false, true):
    """None is silence, and the absence of a truth."""
    if claim is None:
        return silent + true if truth is None else silent
    return true if claim == truth else false / 100


def tem(n, rounds=3):
    said = {(s, dict(n.about)[f]): f for s, f in n.claims}
    rates = dict.fromkeys(n.sources, (Fraction(3, 10), Fraction(1, 5), Fraction(1, 2)))
    for _ in range(rounds):
        posterior = {
            o: scaled_to_sum({y: prod(tem_chance(said.get((s, o)), y, *rates[s]) for s in rates) for y in [*ys, None]})
            for o, ys in groups(n).items()
        }
        belief = {f: posterior[o][f] for f, o in n.about}
        for s in n.sources:
            right = sum(belief[f] for f in n.facts_of(s))
            missed = sum(1 - posterior[o][None] for o in n.objects if (s, o) not in said)
            false = ratio(len(n.facts_of(s)) - right + 1, len(n.objects) + 2)
            true = (1 - false) * ratio(right + 1, right + missed + 2)
            rates[s] = (1 - false - true, false, true)
    return {s: true / (false + true) for s, (_, false, true) in rates.items()}, belief


def mle(n, rounds=3):
    def chance(f, rate):
        return prod(rate[s] if (s, f) in n.claims else 1 - rate[s] for s in n.sources)

    def fitted(mass):
        return {s: ratio(sum(mass[f] for f in n.facts_of(s)), sum(mass.values())) for s in n.sources}

    if_true = {s: Fraction(len(n.facts_of(s)), len(n.facts)) for s in n.sources}
    if_false, prior = {s: rate / 2 for s, rate in if_true.items()}, Fraction(1, 2)
    for _ in range(rounds):
        joint = {f: (prior * chance(f, if_true), (1 - prior) * chance(f, if_false)) for f in n.facts}
        belief = {f: true / (true + false) for f, (true, false) in joint.items()}
        if_true, if_false = fitted(belief), fitted({f: 1 - b for f, b in belief.items()})
        prior = mean(belief.values())
    return {s: mean((belief[f] for f in n.facts_of(s)), Fraction(1, 2)) for s in n.sources}, belief


def ltm(n, true_claimed=50, true_passed=50, false_claimed=10, false_passed=1000, true_facts=10, false_facts=10):
    """Each labelling's chance is built up one observation at a time, as draws from an urn."""
    prior = {(1, 1): true_claimed, (1, 0): true_passed, (0, 1): false_claimed, (0, 0): false_passed}
    facts = sorted(n.facts)
    seen = [[(s, (s, f) in n.claims) for s in n.src(f) | n.anti(f)] for f in facts]
    mass, total = Counter(), 0
    for labels in product((0, 1), repeat=len(facts)):
        urns, top, bottom = {s: dict(prior) for s in n.sources}, 1, 1
        for label, observations in zip(labels, seen, strict=True):
            top *= true_facts if label else false_facts
            for s, claimed in observations:
                top, bottom = top * urns[s][label, claimed], bottom * (urns[s][label, 0] + urns[s][label, 1])
                urns[s][label, claimed] += 1
        chance = ratio(top, bottom)
        total += chance
        mass.update({f: chance for f, label in zip(facts, labels, strict=True) if label})
    belief = {f: mass[f] / total for f in facts}
    right = {s: sum(belief[f] for f in n.facts_of(s)) for s in n.sources}
    return {s: ratio(right[s] + true_claimed, len(n.facts_of(s)) + true_claimed + false_claimed) for s in right}, belief


def dawid_skene(rows, rounds, only_claimed=False):
    """Trust, and belief in every label of every object."""
    sources, objects, labels = ({row[i] for row in rows} for i in range(3))
    said = {o: {s: value for s, about, value in rows if about == o} for o in objects}
    belief = {o: {i: list(said[o].values()).count(i) / len(said[o]) for i in labels} for o in objects}
    for _ in range(rounds):
        shares = {i: mean(belief[o][i] for o in objects) for i in labels}
        counts = {(s, i): Counter() for s in sources for i in labels}
        for (s, o, value), i in product(rows, labels):
            counts[s, i][value] += belief[o][i]
        confusion = {key: Counter(scaled_to_sum(row)) for key, row in counts.items()}
        for o in objects:
            candidates = set(said[o].values()) if only_claimed else labels
            joint = {i: shares[i] * prod(confusion[s, i][value] for s, value in said[o].items()) for i in candidates}
            belief[o] = dict.fromkeys(labels, 0) | scaled_to_sum(joint)
    return {s: sum(shares[i] * confusion[s, i][i] for i in labels) for s in sources}, belief
