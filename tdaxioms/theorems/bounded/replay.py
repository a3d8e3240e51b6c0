"""The certificate of an impossibility, and its replay from its own networks and steps alone."""

from collections.abc import Callable, Sequence
from typing import Any

from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Axiom, Witness
from tdaxioms.network import Network
from tdaxioms.network_file import network_from_json, network_to_json
from tdaxioms.restrictions import all_allowed, restrictions
from tdaxioms.theorems.bounded.proof import Proof
from tdaxioms.theorems.bounded.steps import Instance, Renaming, Step
from tdaxioms.verdicts.certificate import check_version, field_of
from tdaxioms.verdicts.scope import refuse_oversized


def proof_to_json(proof: Proof) -> dict[str, Any]:
    def step_to_json(step: Step) -> dict[str, Any]:
        places = {"networks": [proof.networks.index(network) for network in step.networks]}
        if isinstance(step, Renaming):
            return {"axiom": None, **places, "nodes": {}, "renaming": dict(step.names)}
        [nodes] = step.witness.bindings
        return {"axiom": step.axiom.id, **places, "nodes": dict(nodes), "renaming": dict(step.witness.renaming)}

    return {
        "core": [axiom.id for axiom in proof.axioms],
        "networks": list(map(network_to_json, proof.networks)),
        "steps": list(map(step_to_json, proof.steps)),
    }


def replay_impossibility(entry: dict[str, Any], axiom_named: Callable[[str], Axiom]) -> Proof | None:
    """Check that no operator satisfies the entry's core. Any other verdict must come with no core or steps.

    What it says about the search, and about which axioms are needed, is a record and is not replayed.

    Raises
    ------
    InputError
        With the reason, if the entry does not replay.
    """
    check_version(entry)
    names, stated_steps = field_of(entry, "core", list, str), field_of(entry, "steps", list, dict)
    if entry.get("verdict") != "impossible":
        if entry.get("verdict") not in ("open", "possible") or names or stated_steps:
            raise InputError("its verdict does not fit its evidence.")
        return None
    if not set(names) <= set(field_of(entry, "axioms", list, str)):
        raise InputError("its core is not among its axioms.")
    core = {name: axiom_named(name) for name in names}
    networks = list(map(network_from_json, field_of(entry, "networks", list, dict)))
    for network in networks:
        refuse_oversized(network)
    steps = [_step(stated, core, networks) for stated in stated_steps]
    proof = Proof.of(list(core.values()), steps)
    if {network for step in steps for network in step.networks} != set(networks):
        raise InputError("it lists a network that no step uses.")
    if not all_allowed(restrictions(field_of(entry, "where", list, str)), networks):
        raise InputError("its networks do not meet the restrictions that it states.")
    return proof


def _step(stated: dict[str, Any], core: dict[str, Axiom], networks: Sequence[Network]) -> Step:
    places, renaming = field_of(stated, "networks", list, int), field_of(stated, "renaming", dict, str)
    if not 1 <= len(places) <= 2 or not all(0 <= place < len(networks) for place in places):
        raise InputError(f"a step is about the networks {places}, which are not one or two of those it lists.")
    if (name := stated.get("axiom")) is None:
        return Renaming((networks[places[0]], networks[places[-1]]), renaming)
    if not isinstance(name, str) or name not in core:
        raise InputError(f"a step uses {name!r}, which is not in its core.")
    witness = Witness(tuple(networks[place] for place in places), (field_of(stated, "nodes", dict, str),), renaming)
    return Instance.of(core[name], witness)
