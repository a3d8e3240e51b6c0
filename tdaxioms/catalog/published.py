"""A catalog beside what has been published."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum

from tdaxioms.catalog.reading import Catalog
from tdaxioms.verdicts.result import Verdict
from tdaxioms_catalog import FOLDER

# How each kind of claim reads, and the verdict that it expects.
_CLAIMS = {
    "holds": ("holds", Verdict.HOLDS),
    "fails": ("fails", Verdict.FAILS),
    "conjectured": ("conjectured to hold", Verdict.HOLDS),
    "asked": ("left open", None),
}


class Standing(StrEnum):
    """From the most newsworthy to the least."""

    DISAGREES = "Disagreements"
    REFUTES = "Conjectures refuted"
    CONFIRMS = "Conjectures proved"
    ANSWERS = "Open questions settled"
    UNSETTLED = "Not settled here"
    AGREES = "Agreements"


@dataclass(frozen=True)
class Published:
    operator: str
    axiom: str
    source: str
    claim: str
    standing: Standing


def published(catalog: Catalog) -> list[Published]:
    """Each published claim about one of the catalog's cells, in order of standing."""
    results = tomllib.loads((FOLDER / "published.toml").read_text(encoding="utf-8"))["results"]
    verdicts = {(cell["operator"], cell["axiom"]): cell["verdict"] for cell in catalog.certificates}
    claims = [
        Published(result["operator"], axiom, result["source"], _CLAIMS[kind][0], _standing(kind, verdict))
        for result in results
        for kind in _CLAIMS
        for axiom in result.get(kind, ())
        if (verdict := verdicts.get((result["operator"], axiom)))
    ]
    return sorted(claims, key=lambda claim: list(Standing).index(claim.standing))


def _standing(kind: str, verdict: str) -> Standing:
    expected = _CLAIMS[kind][1]
    if verdict not in (Verdict.HOLDS, Verdict.FAILS):
        return Standing.UNSETTLED
    if expected is None:
        return Standing.ANSWERS
    if kind == "conjectured":
        return Standing.CONFIRMS if verdict == expected else Standing.REFUTES
    return Standing.AGREES if verdict == expected else Standing.DISAGREES
