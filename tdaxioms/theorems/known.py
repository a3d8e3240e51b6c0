"""The theorems between axioms that ship with the catalog. `catalog verify` proves each again."""

from functools import cache

from tdaxioms.axioms import get_axiom
from tdaxioms.files import read_json
from tdaxioms.logic.axiom import Axiom
from tdaxioms.theorems.first_order.flat import flat_facts
from tdaxioms.theorems.statement import Implication
from tdaxioms_catalog import FOLDER

THEOREMS = "theorems.json"


def built_in_axiom(name: str) -> Axiom:
    """One of the catalog's, or the one that says that all facts tie."""
    return flat_facts if name == flat_facts.id else get_axiom(name)


@cache
def known_implications() -> list[Implication]:
    entries = read_json(FOLDER / THEOREMS)
    return [Implication.from_json(entry, built_in_axiom) for entry in entries if "conclusion" in entry]
