"""The votes on one object, and what they leave unexplained."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl

from tdaxioms.discovery.standing import Standing
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.columns import labels_at, places_by_text
from tdaxioms_engine.outcome import Outcome
from tdaxioms_engine.rules import RULES
from tdaxioms_engine.running import shown

BESIDES_VOTES = {
    "3-estimates": "each value also gains its difficulty times the error rates of all the object's sources",
    "dawid-skene": "each label's share of the truths counts too",
    "ltm": "they use each source's mean rates, where belief averages over all that its rates may be",
    "sstf": "belief also comes from a value's rivals, and is divided by the weight of its links",
}
"""For each built-in algorithm in which the value with the most votes may lose, why."""


def tallies(outcome: Outcome, standing: Standing) -> tuple[pl.DataFrame, pl.DataFrame, list[int]]:
    """A frame of the values, best first; one of their sources, strongest first; and the values' facts."""
    claims, facts = outcome.claims, standing.facts
    own = np.flatnonzero((claims.claim_facts >= facts[0]) & (claims.claim_facts <= facts[-1]))
    sources, places = claims.claim_sources[own], claims.claim_facts[own] - facts[0]
    trust = shown(outcome.scores.trust)[sources]
    votes = trust if outcome.votes is None else outcome.votes[own]
    scaled = votes / (np.abs(votes).max(initial=0) or 1)  # Their sum may overflow.
    shares = scaled / (np.abs(scaled).sum() or 1)
    totals, total_shares = (np.bincount(places, terms, len(facts)) for terms in (votes, shares))

    leading = set(standing.leading)
    leads = np.array([value in leading for value in claims.value_labels.gather(facts).to_list()])
    # Beliefs that are held at a floor tie, and then the votes tell which rival is better placed.
    by_name = places_by_text(claims.value_labels.gather(facts)).astype(int)
    order = np.lexsort((-by_name, claims.support[facts], total_shares))
    order = order[outcome.scores.belief_key[facts[order]].ascending()]
    order = order[np.argsort(leads[order], kind="stable")][::-1]
    values = {
        "value": labels_at(claims.value_labels, facts[order]),
        "leads": leads[order],
        "belief": shown(outcome.scores.belief)[facts[order]],
        "support": claims.support[facts[order]],
        "vote": np.nan_to_num(totals[order]),
        "share": total_shares[order],
    }
    rows = np.lexsort((places_by_text(claims.source_labels.gather(sources)), -np.abs(votes), np.argsort(order)[places]))
    by_source = {
        "value": labels_at(claims.value_labels, facts[places[rows]]),
        "source": labels_at(claims.source_labels, sources[rows]),
        "trust": trust[rows],
        "vote": votes[rows],
        "share": shares[rows],
    }
    return pl.DataFrame(values), pl.DataFrame(by_source), facts[order].tolist()


def is_held(name: str, claims: Claims, about: int) -> bool:
    """Whether a built-in algorithm keeps the object at a truth that is known beforehand."""
    return name in RULES and RULES[name].takes_known and claims.objects[about] in (claims.known or ())


def caveats(
    name: str, parameters: Mapping[str, Any], outcome: Outcome, standing: Standing, values: pl.DataFrame
) -> Iterator[str]:
    """Where the votes are not the whole reason for the answer."""
    about = outcome.claims.object_of[standing.facts[0]]
    if is_held(name, outcome.claims, about):
        yield "The truth of this object is known beforehand, and that decides it, whatever the votes."
        return
    if standing.kind == "number":
        yield "A vote is a source's weight in the median or mean, and belief is minus a value's distance from that."
        return
    if outcome.votes is None:
        yield "This operator states no votes, so each source's trust stands in for its vote."
    elif name not in RULES:
        yield "Votes are what the rule's `votes` method gives, or else trust. Its beliefs may rest on more."
    if reasons := list(_besides_votes(name, parameters, outcome.claims)):
        yield f"The votes only approximate the belief: {'; '.join(reasons)}."
    if outcome.findings.accepted is not None:
        yield "Whether a value is true at all also rests on the prior, and on the sources that do not claim it."
    ahead, behind = (values["share"].to_numpy()[values["leads"].to_numpy() == flag] for flag in (True, False))
    if not values["share"].to_numpy().any():
        yield "The votes for each value come to 0, or to less than a float can show."
    elif behind.max(initial=-np.inf) >= ahead.min(initial=np.inf):
        yield "Here the votes do not account for the answer: a value that loses has at least as many as one that wins."


def _besides_votes(name: str, parameters: Mapping[str, Any], claims: Claims) -> Iterator[str]:
    if name in BESIDES_VOTES:
        yield BESIDES_VOTES[name]
    if name == "dawid-skene" and len(claims.labels) > 2:
        yield "with over two labels a claim bears on each rival differently, and its vote pools them"
    implies = claims.implications is not None or str(parameters.get("lambda", 0)) != "0"
    if implies and name in RULES and RULES[name].takes_implications:
        yield "a value also gains or loses by its rivals, as far as they imply or resemble it"
