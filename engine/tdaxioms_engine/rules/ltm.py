from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np
from numpy.typing import NDArray

from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.findings import Findings
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import DirectRule, Scores, require
from tdaxioms_engine.summation import gridded
from tdaxioms_engine.vector import Vector

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims
    from tdaxioms_engine.data_graph import DataGraph
    from tdaxioms_engine.observations import Observations

_EXACT_FACTS, _EXACT_SOURCES = 12, 50
_MAX_SWEEPS = 100_000


@dataclass(frozen=True)
class LTM(DirectRule):
    """Each fact is true or false by itself, and a source has one chance to claim a true fact and one a false.

    From Zhao, Rubinstein, Gemmell and Han (PVLDB, 2012). A source that speaks on an object passes over the facts
    that it does not claim. The priors are imagined counts: of true facts claimed and passed over, of false ones,
    and of facts that are true and false. Belief is the posterior, and trust a source's precision.
    """

    allows_several: ClassVar[bool] = True
    takes_weights: ClassVar[bool] = False

    true_claimed: Fraction = Fraction(50)
    true_passed: Fraction = Fraction(50)
    false_claimed: Fraction = Fraction(10)
    false_passed: Fraction = Fraction(1000)
    true_facts: Fraction = Fraction(10)
    false_facts: Fraction = Fraction(10)
    sweeps: int = 500
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            require(0 < value < 10**9 or (name == "seed" and value >= 0), name, value, "above 0 and below 1e9")
        require(self.sweeps <= _MAX_SWEEPS, "sweeps", self.sweeps, f"at most {_MAX_SWEEPS:,}")

    def scores(self, graph: ClaimGraph) -> Scores:
        from tdaxioms_engine.observations import Observations

        data = cast("DataGraph", graph)
        seen = Observations(data.claims)
        if seen.claims.shape[0] <= _EXACT_SOURCES and seen.claims.shape[1] <= _EXACT_FACTS:
            belief = np.array(self.posterior(*seen.tables()), float)
        else:
            belief = self._sampled(seen)
        sensitivity, false_rate = (claimed / (claimed + passed) for claimed, passed in self._counts(seen, belief))
        rates = {"sensitivity": sensitivity, "specificity": 1 - false_rate}
        believed = data.vector(Kind.FACT, belief)
        trust = self.precision(graph.sum_over_facts(believed), graph.claims_made)
        return Scores(trust, believed, estimates={name: data.vector(Kind.SOURCE, x) for name, x in rates.items()})

    def precision(self, right: Any, claims: Any) -> Any:
        """Of a source that is expected to have this many of its claims right."""
        return (right + self.true_claimed) / (claims + self.true_claimed + self.false_claimed)

    def posterior(self, claimed: NDArray[np.bool_], passed: NDArray[np.bool_]) -> list[Fraction]:
        """Exactly, over every labelling of the facts. The tables are by source and fact."""
        count = claimed.shape[1]
        labellings, bits = np.arange(2**count), 1 << np.arange(count)
        priors = _powers(self.true_facts, count) * _powers(self.false_facts, count)[::-1]
        weights = priors[np.bitwise_count(labellings)]
        for claims, passes in zip((claimed @ bits).tolist(), (passed @ bits).tolist(), strict=True):
            if claims:
                if_true = _likelihoods(self.true_claimed, self.true_passed, claims.bit_count(), passes.bit_count())
                if_false = _likelihoods(self.false_claimed, self.false_passed, claims.bit_count(), passes.bit_count())
                hits, misses = np.bitwise_count(labellings & claims), np.bitwise_count(labellings & passes)
                weights *= (if_true * if_false[::-1, ::-1])[hits, misses]
        totals = []
        while len(weights) > 1:  # The last fact is true in the upper half, and is then summed out.
            false, true = weights.reshape(2, -1)
            totals.append(true.sum())
            weights = false + true
        return [Fraction(total, weights[0]) for total in reversed(totals)]

    def votes(self, graph: ClaimGraph, scores: Scores) -> Vector:
        true, false = scores.estimates["sensitivity"], 1 - scores.estimates["specificity"]
        return graph.log(true * (1 - false) / (false * (1 - true)))

    def besides_votes(self, claims: "Claims") -> list[str]:
        return ["they use each source's mean rates, where belief averages over all that its rates may be"]

    def findings(self, graph: "DataGraph", scores: Scores) -> Findings:
        accepted = graph.floats(scores.belief > Fraction(1, 2)) > 0
        return graph.findings(scores.estimates, accepted=accepted, allows_several=True)

    def _sampled(self, seen: "Observations") -> NDArray[np.float64]:
        """By Gibbs sampling: all the rates given the labels, and then all the labels given the rates.

        The first fifth of the sweeps is dropped. Draws go to nodes in the order of their names, not of their rows.
        """
        generator, (source_places, fact_places) = np.random.default_rng(self.seed), seen.places_by_name
        by_name = np.argsort(source_places)
        prior = np.log(float(self.true_facts / self.false_facts))
        chances = seen.vote_shares()  # From random labels, it may settle with all of them reversed.
        total, dropped = np.zeros(len(chances)), self.sweeps // 5
        for sweep in range(self.sweeps):
            labels = generator.random(len(chances))[fact_places] < chances
            true, false = (
                generator.beta(claimed[by_name], passed[by_name])[source_places].clip(1e-10, 1 - 1e-10)
                for claimed, passed in self._counts(seen, labels.astype(float))
            )
            log_odds = prior + seen.sum_by_fact(np.log(true / false), np.log((1 - true) / (1 - false)))
            chances = 1 / (1 + np.exp(-log_odds.clip(-69, 69)))
            total += chances if sweep >= dropped else 0
        return total / (self.sweeps - dropped)

    def _counts(self, seen: "Observations", labels: NDArray[np.float64]) -> Sequence[tuple[Any, Any]]:
        """For each source, the facts that it claims and passes over, with the imagined ones: true, and then false."""
        claimed, passed = seen.sums_by_source(gridded(labels, len(labels), 1))
        all_claimed, all_passed = seen.totals
        return (
            (claimed + float(self.true_claimed), passed + float(self.true_passed)),
            (all_claimed - claimed + float(self.false_claimed), all_passed - passed + float(self.false_passed)),
        )


def _products(factors: Sequence[Fraction]) -> NDArray[np.object_]:
    """Of none of them, of the first, and so on. Whole numbers are many times faster than fractions."""
    return np.array(list(accumulate((int(x) if x.denominator == 1 else x for x in factors), mul, initial=1)), object)


def _powers(base: Fraction, most: int) -> NDArray[np.object_]:
    return _products([base] * most)


@lru_cache(maxsize=1024)
def _likelihoods(for_claim: Fraction, for_pass: Fraction, claims: int, passes: int) -> NDArray[np.object_]:
    """Of each number of claims and passes, up to these, under a Beta prior, times one common factor."""
    claiming = _products([for_claim + n for n in range(claims)])
    passing = _products([for_pass + n for n in range(passes)])
    rest = _products([for_claim + for_pass + n for n in reversed(range(claims + passes))])[::-1]
    return np.asarray(claiming[:, None] * passing * rest[np.arange(claims + 1)[:, None] + np.arange(passes + 1)])
