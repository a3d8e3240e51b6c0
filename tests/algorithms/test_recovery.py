"""Each model finds the parameters of data drawn from it."""

import random

import numpy as np
import pytest

import tdaxioms as td
from tests.algorithms.samples import by_fact, estimate, near, net_of, random_rows
from tests.algorithms.twins_of_models import ltm

# So many sources that an object's values are nearly always all claimed, which is how a model learns of them.
TRUST = dict(enumerate([0.5, 0.6, 0.7, 0.8, 0.9] * 3))


def drawn(answer, truth=lambda generator: generator.randrange(2), objects=1000):
    generator = random.Random(0)
    truths = [truth(generator) for _ in range(objects)]
    return [(s, o, value) for o, y in enumerate(truths) for s in TRUST for value in answer(generator, s, y)], truths


def honest(values):
    return lambda generator, s, y: [
        y if generator.random() < TRUST[s] else (y + generator.randrange(1, values)) % values
    ]


@pytest.mark.parametrize(
    ("name", "values", "given"),
    [("simple-lca", 2, {}), ("mistake-lca", 2, {}), ("one-coin", 4, {}), ("accu-no-dep", 11, {"n": 10})],
)
def test_a_model_finds_the_chance_of_being_right(name, values, given):
    run = td.run(drawn(honest(values))[0], name, **given)
    assert {s: t * run.estimates.get("knowledge", 1) for s, t in run.trust.items()} == near(TRUST, 0.05)


@pytest.mark.parametrize("name", ["guess-lca", "lie-lca"])
def test_a_guessing_model_finds_the_order_of_trust(name):
    """These guesses follow the votes, which lean to the truth, so the level of trust is biased."""
    trust = td.run(drawn(honest(2))[0], name, guess="votes").trust
    levels = [sum(trust[s] for s in TRUST if TRUST[s] == t) for t in sorted(set(TRUST.values()))]
    assert levels == sorted(levels)
    assert levels[-1] > levels[0] + 1


@pytest.mark.parametrize("name", ["guess-lca", "lie-lca"])
@pytest.mark.parametrize(("values", "claim_probability"), [(3, 0.9), (6, 0.15)])
def test_a_guessing_model_beats_voting_where_objects_have_many_claims(name, values, claim_probability):
    trust = np.linspace(0.2, 0.8, 55)
    made = td.synthesize(trust, objects=600, claim_probability=claim_probability, values=values)

    accuracy = td.run(made.claims, name).accuracy()

    assert accuracy.value > accuracy.voting


def test_guess_lca_finds_the_chance_of_knowing():
    rows, _ = drawn(lambda g, s, y: [y if g.random() < TRUST[s] - 0.3 else g.randrange(2)], objects=8000)

    assert td.run(rows, "guess-lca").trust == near({s: t - 0.3 for s, t in TRUST.items()}, 0.05)


def test_lie_lca_finds_the_chance_of_telling_the_truth_less_that_of_lying():
    """Knowledge trades off against honesty, so that is all that the data can fix."""

    def answer(generator, s, y):
        return [y ^ (generator.random() > TRUST[s]) if generator.random() < 0.7 else generator.randrange(2)]

    run = td.run(drawn(answer, objects=3000)[0], "lie-lca")

    found = {s: run.estimates["knowledge"] * (2 * t - 1) for s, t in run.trust.items()}
    assert found == near({s: 0.7 * (2 * t - 1) for s, t in TRUST.items()}, 0.05)


def test_dawid_skene_finds_confusion_matrices_and_shares():
    def row(s, y):
        return [TRUST[s] * (x == y) + (1 - TRUST[s]) * (x == (y + 1) % 3) for x in range(3)]

    rows, _ = drawn(lambda g, s, y: g.choices(range(3), row(s, y)), lambda g: g.choices(range(3), [5, 3, 2])[0], 2000)
    run = td.run(rows, "dawid-skene")
    found, expected = estimate(run, "confusion"), {(s, y, x): row(s, y)[x] for s in TRUST for y, x in np.ndindex(3, 3)}
    assert {key: found.get(key, 0) for key in expected} == near(expected, 0.08)
    assert estimate(run, "shares") == near({0: 0.5, 1: 0.3, 2: 0.2}, 0.03)


def test_tem_finds_its_rates_and_the_objects_with_no_truth():
    def answer(generator, s, exists):
        chance = generator.random()
        return [f"error {s}"] if chance < 0.15 else ["truth"] * (exists and chance < 0.15 + 0.8 * TRUST[s])

    rows, exists = drawn(answer, lambda generator: generator.random() < 0.7)
    run = td.run(rows, "tem")
    assert estimate(run, "false_rate") == near(dict.fromkeys(TRUST, 0.15), 0.05)
    assert estimate(run, "true_rate") == near({s: 0.8 * t for s, t in TRUST.items()}, 0.06)
    assert estimate(run, "silent_rate") == near({s: 0.85 - 0.8 * t for s, t in TRUST.items()}, 0.06)
    assert np.mean([found == ["truth"] * exists[o] for o, found in run.winners.items()]) > 0.99


def test_mle_finds_its_rates():
    run = td.run(drawn(lambda g, s, y: ["seen"] * (g.random() < (TRUST[s] if y else 0.2)), objects=2000)[0], "mle")
    assert estimate(run, "true_rate") == near(TRUST, 0.05)
    assert estimate(run, "false_rate") == near(dict.fromkeys(TRUST, 0.2), 0.05)
    assert run.estimates["true_share"] == pytest.approx(0.5, abs=0.03)


def test_ltm_finds_sensitivity_and_specificity():
    """With many values to an object, hardly a source goes unjudged by saying nothing."""
    rows, _ = drawn(lambda g, s, y: [x for x in range(12) if g.random() < (TRUST[s] if x < 6 else 0.2)], objects=120)
    priors = {"true_claimed": 5, "true_passed": 5, "false_claimed": 2, "false_passed": 40}
    run = td.run(td.read_claims(rows, on_conflict="keep"), "ltm", sweeps=100, **priors)
    assert estimate(run, "sensitivity") == near(TRUST, 0.06)
    assert estimate(run, "specificity") == near(dict.fromkeys(TRUST, 0.8), 0.06)
    for seed in range(6):  # Weak priors hardly tell the truth from its mirror image, with every label flipped.
        weak = {"true_claimed": 2, "true_passed": 1, "false_claimed": 1, "false_passed": 8}
        assert estimate(td.run(run.claims, "ltm", sweeps=100, seed=seed, **weak), "sensitivity") == near(TRUST, 0.06)


@pytest.mark.parametrize("name", ["depen", "accu"])
def test_a_planted_copier_is_the_only_one_found(name):
    generator = random.Random(1)
    rows = [row for row in drawn(honest(101), objects=100)[0] if TRUST[row[0]] >= 0.7]
    rows += [(99, o, x if generator.random() < 0.8 else -1) for s, o, x in rows if s == 2]
    assert [set(row[:2]) for row in td.run(rows, name).estimates["copying"].rows()] == [{2, 99}]


@pytest.mark.parametrize("name", ["crh-numeric", "catd-numeric"])
def test_a_numeric_method_orders_sources_by_their_noise(name):
    trust = td.run(drawn(lambda g, s, y: [g.gauss(y, 1.5 - TRUST[s])], objects=1000)[0], name).trust
    assert [TRUST[s] for s in sorted(trust, key=trust.get)] == sorted(TRUST.values())


SAMPLED = random_rows(0, sources=3, objects=12, coverage=0.8)
SAMPLED = [row for row in SAMPLED if row[1:] in sorted(net_of(SAMPLED).facts)[:13]]


def test_ltms_sampler_agrees_with_the_exact_posterior():
    priors = {"true_claimed": 6, "true_passed": 3, "false_claimed": 2, "false_passed": 12}
    assert len(net_of(SAMPLED).facts) == 13
    assert by_fact(td.run(SAMPLED, "ltm", sweeps=1000, **priors)) == near(ltm(net_of(SAMPLED), **priors)[1], 0.04)


def test_ltms_sampler_depends_on_its_seed_and_leaves_the_global_generator_alone():
    before = np.random.get_state()
    first, again, other = (td.run(SAMPLED, "ltm", sweeps=30, seed=seed).belief for seed in (1, 1, 2))
    assert first == again != other
    np.testing.assert_equal(np.random.get_state(), before)
