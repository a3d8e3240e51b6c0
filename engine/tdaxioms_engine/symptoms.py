"""What a dataset's votes show about how its sources err. No truth is looked at.

A claim *dissents* if a rival has more sources than its own fact. Each test gives how many standard deviations
the data lies above what chance would give, and is 0 where there is nothing to measure.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import fsum, sqrt

import numpy as np
from numpy.typing import NDArray

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.columns import Codes
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.outcome import run_on_data
from tdaxioms_engine.rules.one_coin import OneCoin
from tdaxioms_engine.running import shown
from tdaxioms_engine.stopping import Stop
from tdaxioms_engine.summation import sum_by
from tdaxioms_engine.winners import find_winners, largest_by_object

SMOOTHING = Fraction(5)
"""Enough imagined claims that each source has made one error."""
_ROUNDS = 10


class Symptoms:
    def __init__(self, claims: Claims) -> None:
        self._claims = claims = claims if claims.known is None else replace(claims, known=None)
        self._turnout = self._sum_over_object(claims.support)
        self._is_top = (
            claims.support == largest_by_object(claims.object_of, claims.support.astype(float))[claims.object_of]
        )

    def agreement(self, groups: Codes) -> Floats:
        """Fleiss's kappa, by the group of each fact: 1 if claims about one object always match, and 0 if no more
        often than any two of the group's claims do."""
        claims, counts = self._claims, (self._turnout > 1) * self._claims.support
        totals, labels = np.bincount(groups, counts), Coded.of_numbers(groups).paired(claims.labels)
        by_chance = (
            np.bincount(groups[labels.first], np.bincount(labels.codes, counts) ** 2) / np.maximum(totals, 1) ** 2
        )
        matching = sum_by(groups, counts * (claims.support - 1) / np.maximum(self._turnout - 1, 1)) / np.maximum(
            totals, 1
        )
        kappas: Floats = np.divide(
            matching - by_chance, 1 - by_chance, out=np.ones(len(totals)), where=(by_chance > 0) & (by_chance < 1)
        )
        return kappas

    @cached_property
    def unequal_sources(self) -> float:
        """Whether some sources agree with the others more often than others do, on the same objects."""
        claims, others = self._claims, np.maximum(self._turnout - 1, 1)
        shares, agreement = claims.support / np.maximum(self._turnout, 1), (claims.support - 1) / others
        surplus = agreement - self._sum_over_object(shares * agreement)
        variance = self._sum_over_object(shares * surplus**2)
        surpluses, variances = (np.bincount(claims.claim_sources, x[claims.claim_facts]) for x in (surplus, variance))
        varies = variances > 1e-9
        return _excess(surpluses[varies] ** 2 / variances[varies], np.full(np.count_nonzero(varies), 2.0))

    @cached_property
    def personal_confusions(self) -> float:
        """Whether sources differ in which label they give for which, beyond how often they dissent. For few labels."""
        claims, width = self._claims, len(self._claims.labels)
        # Where a vote is wrong, good and bad sources seem to confuse different labels. So their errors are counted
        # against the winners of the model that has no confusions.
        scores = run_on_data(OneCoin(smoothing=SMOOTHING), claims, Stop(rounds=_ROUNDS), lambda done: None).scores
        found, winner = (
            find_winners(claims.object_of, scores.belief_key, shown(scores.belief)),
            np.full(len(claims.object_labels), -1),
        )
        alone = found.facts[found.tied == 1]
        winner[claims.object_of[alone]] = claims.labels.codes[alone]
        winner = winner[claims.object_of]
        cells = np.where(winner < 0, width**2, winner * width + claims.labels.codes)[claims.claim_facts]
        # A source with fewer claims than its matrix has rows could show nothing, and would only take room.
        is_busy = np.bincount(claims.claim_sources) > width
        rows = np.where(is_busy, is_busy.cumsum(), 0)[claims.claim_sources]
        counts = np.bincount(rows * (width**2 + 1) + cells, minlength=(is_busy.sum() + 1) * (width**2 + 1))
        counts = counts.reshape(-1, width**2 + 1)[1:, :-1].reshape(-1, width, width)
        dissents, chances = counts * (1 - np.eye(width)), counts.sum(axis=2, keepdims=True)
        expected = chances * dissents.sum(axis=0) / np.maximum(chances.sum(axis=0), 1)
        wholes = expected.sum(axis=(1, 2), keepdims=True)
        shares = expected / np.where(wholes > 0, wholes, 1)
        return _misfit(dissents.ravel(), shares.ravel(), np.arange(len(counts)).repeat(width**2))

    @cached_property
    def popular_errors(self) -> float:
        """Whether dissents gather on some of an object's losing values, as they do when sources copy."""
        losers = np.flatnonzero(~self._is_top)
        objects = self._claims.object_of[losers]
        # Each loser has one claim just by being there.
        return _misfit(np.asarray(self._claims.support[losers] - 1, float), 1 / np.bincount(objects)[objects], objects)

    def _sum_over_object(self, by_fact: NDArray[np.generic]) -> Floats:
        return np.asarray(np.bincount(self._claims.object_of, by_fact.astype(float))[self._claims.object_of], float)


def _misfit(counts: Floats, shares: Floats, groups: NDArray[np.integer]) -> float:
    """By Pearson's test that each group's counts were drawn with these shares, with its exact mean and variance."""
    totals = np.bincount(groups, counts)
    kept = (shares > 0) & (totals[groups] > 0)
    counts, shares, groups = counts[kept], shares[kept], groups[kept]
    expected = totals[groups] * shares
    cells, inverses, squares = (
        np.bincount(groups, x, len(totals)) for x in (None, 1 / shares, (counts - expected) ** 2 / expected)
    )
    cells, inverses, squares, totals = (x[cells > 1] for x in (cells, inverses, squares, totals))
    return _excess(squares - cells + 2, 2 * (cells - 1) + (inverses - cells**2 - 2 * cells + 2) / totals)


def _excess(terms: Floats, variances: Floats) -> float:
    """Of the sum of terms that would each be 1 on average."""
    variance = fsum(variances)
    return (fsum(terms) - len(terms)) / sqrt(variance) if variance > 1e-9 else 0.0
