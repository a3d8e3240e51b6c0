"""The votes on one object, and what they leave unexplained."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from tdaxioms.discovery.standing import Standing
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.columns import labels_at, places_by_text
from tdaxioms_engine.outcome import Outcome
from tdaxioms_engine.rules import RULES
from tdaxioms_engine.running import shown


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


def caveats(name: str, outcome: Outcome, standing: Standing, values: pl.DataFrame) -> Iterator[str]:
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
    if reasons := outcome.besides_votes:
        yield f"The votes only approximate the belief: {'; '.join(reasons)}."
    if outcome.findings.accepted is not None:
        yield "Whether a value is true at all also rests on the prior, and on the sources that do not claim it."
    ahead, behind = (values["share"].to_numpy()[values["leads"].to_numpy() == flag] for flag in (True, False))
    if not values["share"].to_numpy().any():
        yield "The votes for each value come to 0, or to less than a float can show."
    elif behind.max(initial=-np.inf) >= ahead.min(initial=np.inf):
        yield "Here the votes do not account for the answer: a value that loses has at least as many as one that wins."
