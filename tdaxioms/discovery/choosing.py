"""Picking a method for a dataset, from its form and from which model its votes fit. Truths play no part."""

from dataclasses import dataclass, field
from math import isqrt
from typing import Any

import numpy as np

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.rules.dawid_skene import MOST_SHARED_LABELS
from tdaxioms_engine.symptoms import SMOOTHING, Symptoms

_CLEAR = 3  # standard deviations
_SLIGHT = 0.2  # The usual bound of slight agreement.
_RARE = 0.02
_WEAK_PRIORS = {"true_claimed": 5, "true_passed": 5, "false_claimed": 1, "false_passed": 9}
_SMOOTHED = {"smoothing": SMOOTHING}


@dataclass(frozen=True)
class Choice:
    algorithm: str
    reason: str
    parameters: dict[str, Any] = field(default_factory=dict)


def choose(claims: Claims) -> Choice:
    """The simplest method that the data gives no clear reason to reject."""
    if claims.has_several:
        return _for_several(claims)
    if claims.implications is not None:
        return Choice("truthfinder", "Similarities or implications are given, and it lets values back each other.")

    symptoms, labels = Symptoms(claims), len(claims.labels)
    has_few_labels = labels <= MOST_SHARED_LABELS
    if not has_few_labels and (choice := _for_measurements(claims, symptoms)):
        return choice
    if has_few_labels and symptoms.personal_confusions > _CLEAR:
        reason = f"The objects share {labels} labels, and sources differ in which they mistake for which"
        return Choice("dawid-skene", _tested(reason, symptoms.personal_confusions), _SMOOTHED)
    if claims.known is not None:
        return Choice("one-coin", "It learns each source's reliability from the known truths.", _SMOOTHED)
    if symptoms.unequal_sources <= _CLEAR:
        return Choice("voting", "Sources differ in how often they agree with the others by no more than chance allows.")
    if not has_few_labels and labels > isqrt(len(claims.object_of)) and symptoms.popular_errors > _CLEAR:
        reason = "Values are open-ended and sources unequal, and errors gather on the same values, as copied ones do"
        return Choice("pooled-investment", _tested(reason, symptoms.popular_errors))
    reason = "Sources' errors show no pattern that another method would use, but they differ in how often they agree"
    return Choice("one-coin", _tested(reason, symptoms.unequal_sources), _SMOOTHED)


def _for_several(claims: Claims) -> Choice:
    reason = "Some sources claim several values for an object, so several may be true."
    if claims.intake.conflicts < _RARE * len(claims):
        reason += " But few do. If just one value can be true, --on-conflict drop will give better answers."
    return Choice("ltm", reason, _WEAK_PRIORS) if claims.known is None else Choice("mle", reason)


def _for_measurements(claims: Claims, symptoms: Symptoms) -> Choice | None:
    """Each attribute is judged alone, so that a column of codes is not averaged along with the others."""
    has_parts = claims.object_labels.width > 1 or isinstance(claims.object_labels[0, 0], tuple)
    attributes = (
        Coded.of(claims.attributes) if has_parts else Coded.of_numbers(np.zeros(len(claims.object_labels), int))
    )
    groups = np.maximum(attributes.codes, 0)[claims.object_of]
    values = Coded.of_numbers(groups).paired(claims.labels)
    is_measured = (np.bincount(groups[values.first]) > MOST_SHARED_LABELS) & (symptoms.agreement(groups) < _SLIGHT)
    if 2 * claims.support[is_measured[groups] & claims.is_numeric].sum() < len(claims):
        return None
    reason = f"Most values are numbers that seldom match exactly (Fleiss's kappa is under {_SLIGHT})."
    reason += " So they are taken as measurements, whose truth may lie between them."
    others = np.unique(groups[~is_measured[groups] & claims.is_numeric])
    if categories := claims.attributes.gather(attributes.first[others]).to_list():
        reason += f" These numbers are taken as categories: {', '.join(categories)}."
    return Choice(
        "crh-numeric", reason, {"categories": ",".join('"{}"'.format(x.replace('"', '""')) for x in categories)}
    )


def _tested(finding: str, deviations: float) -> str:
    return f"{finding} ({deviations:,.0f} standard deviations beyond chance)."
