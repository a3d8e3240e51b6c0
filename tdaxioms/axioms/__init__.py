"""The built-in axioms, one module per family."""

from tdaxioms.axioms import coherence, dictatorship, independence, marginal, responsiveness, support, symmetry
from tdaxioms.errors import InputError, unknown_name
from tdaxioms.logic.axiom import Axiom
from tdaxioms.naming import is_users, load, normalised

AXIOMS: dict[str, Axiom] = {
    member.id: member
    for family in (symmetry, dictatorship, support, independence, coherence, responsiveness, marginal)
    for member in vars(family).values()
    if isinstance(member, Axiom)
}


def get_axiom(axiom: Axiom | str) -> Axiom:
    """The axiom with a built-in id, or the one that `file.py:name` defines."""
    if isinstance(axiom, Axiom):
        return axiom
    if not isinstance(axiom, str):
        raise InputError(f"{axiom!r} is not an axiom. Give an id, or decorate a function with @td.axiom.")
    if is_users(axiom):
        loaded: Axiom = load(axiom, lambda found: isinstance(found, Axiom), "axiom", "Decorate it with @td.axiom.")
        return loaded
    if normalised(axiom) not in AXIOMS:
        raise unknown_name("axiom", axiom, AXIOMS)
    return AXIOMS[normalised(axiom)]
