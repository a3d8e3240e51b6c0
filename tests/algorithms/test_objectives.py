"""No round of expectation-maximisation lowers its objective."""

from itertools import pairwise
from math import log, prod

import pytest

import tdaxioms as td
from tests.algorithms.samples import estimate, net_of, random_rows
from tests.algorithms.twins_of_models import claim_chance, tem_chance

ROWS = random_rows(4, objects=12)
NET = net_of(ROWS)
SAID = {o: {s: value for s, about, value in ROWS if about == o} for o in sorted(NET.objects)}


def over_truths(known, joint, others=()):
    candidates = {o: [known[o]] if o in known else [*set(SAID[o].values()), *others] for o in SAID}
    return sum(log(sum(joint(o, y) for y in ys)) for o, ys in candidates.items())


def honesty(model, value_count=None, guess="blind"):
    def objective(run, known):
        def joint(o, y):
            values = list(SAID[o].values())
            k = value_count or len(set(values))
            unlisted = k - len(set(values))
            if y is None and not unlisted:
                return 0
            guessed = {x: values.count(x) / len(values) if guess == "votes" else 1 / min(k + 1, 3) for x in values}
            return (unlisted if y is None else 1) * prod(
                claim_chance(model, x == y, run.trust[s], knowledge, guessed[x], k) for s, x in SAID[o].items()
            )

        knowledge = run.estimates.get("knowledge")
        return over_truths(known, joint, [None])

    return objective


def dawid_skene(run, known):
    shares, confusion = estimate(run, "shares"), estimate(run, "confusion")

    def joint(o, y):
        return shares[y] * prod(confusion.get((s, y, x), 0) for s, x in SAID[o].items())

    return sum(log(sum(joint(o, y) for y in ([known[o]] if o in known else shares))) for o in SAID)


def tem(run, known):
    silent, false, true = (estimate(run, f"{name}_rate") for name in ("silent", "false", "true"))

    def joint(o, y):
        return prod(tem_chance(SAID[o].get(s), y, silent[s], false[s], true[s]) for s in false)

    # One imagined error and one other case, and then one imagined truth and one silence.
    prior = sum(log(false[s] * true[s] * silent[s] / (1 - false[s])) for s in false)
    return prior + over_truths(known, joint, [None])


def mle(run, known):
    share, rates = run.estimates["true_share"], (estimate(run, "false_rate"), estimate(run, "true_rate"))

    def joint(f, label):
        claims = prod(rate if (s, f) in NET.claims else 1 - rate for s, rate in rates[label].items())
        return (share if label else 1 - share) * claims

    return sum(log(joint(f, known[f[0]] == f[1]) if f[0] in known else joint(f, 0) + joint(f, 1)) for f in NET.facts)


OBJECTIVES = {
    **{f"{model}-lca": honesty(model) for model in ("simple", "guess", "mistake", "lie")},
    **{f"{model}-lca votes": honesty(model, guess="votes") for model in ("guess", "lie")},
    "one-coin": honesty("simple", 3),
    "accu-no-dep": honesty("simple", 101),
    "dawid-skene": dawid_skene,
    "tem": tem,
    "mle": mle,
}


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("known", [{}, {o: value for _, o, value in ROWS[:3]}], ids=["unsupervised", "known truths"])
@pytest.mark.parametrize("name", OBJECTIVES)
def test_the_objective_never_falls(name, known):
    claims = td.read_claims(ROWS, known=known or None)
    algorithm, _, guess = name.partition(" ")
    given = {"guess": guess} if guess else {}
    values = [OBJECTIVES[name](td.run(claims, algorithm, rounds=rounds, **given), known) for rounds in range(1, 7)]
    assert all(later > earlier - 1e-7 for earlier, later in pairwise(values)), values
    assert values[-1] > values[0] + 1e-6
