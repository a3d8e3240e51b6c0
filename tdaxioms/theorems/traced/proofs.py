"""The axioms that an operator's rule can be seen to satisfy, on networks of every size."""

from tdaxioms.batch import RANKED_KINDS
from tdaxioms.errors import TdaxiomsError
from tdaxioms.naming import is_users
from tdaxioms.operators.base import Operator
from tdaxioms.probes import PROBES
from tdaxioms.theorems.traced.lemmas import Lemmas
from tdaxioms.theorems.traced.recording import Recording, record
from tdaxioms.theorems.traced.rounds import Round, round_at_stage
from tdaxioms.theorems.traced.stages import proofs_at
from tdaxioms.theorems.traced.terms import Op, subterms
from tdaxioms_engine.arithmetic import Kind


def traced_proofs(operator: Operator) -> dict[str, tuple[str, ...]]:
    """The steps of a proof, by the id of each built-in axiom that has one. A plain function has none."""
    if (traced := _traced(operator)) is None:
        return {}
    recording, known = traced
    premises = _premises(recording)
    return {axiom: (*premises, *steps) for axiom, steps in proofs_at(recording.stage, known)}


def flat_kinds(operator: Operator) -> frozenset[Kind]:
    """The kinds of node that the operator provably ties, in every network."""
    traced = _traced(operator)
    return frozenset(kind for kind in RANKED_KINDS if traced and Lemmas(traced[1]).is_flat(kind))


def _traced(operator: Operator) -> tuple[Recording, Round] | None:
    if (recording := record(operator)) is None:
        return None
    if is_users(operator.id) and _caveats(recording) and not _ranks_the_probes(operator):
        return None
    known = round_at_stage(recording)
    # Of a rule that ranks no network everything is true, and nothing is worth saying.
    return (recording, known) if all(known.ranges[term].active for term in known.outputs.given) else None


def _premises(recording: Recording) -> list[str]:
    premises = ["The rule was traced on symbols, so what is read off it holds on networks of every size."]
    if recording.steps:
        premises.append("What is known of its scores is carried from round 0 through each step, by induction.")
    if recording.rounds_compared:
        premises.append(f"Its step was the same in each round up to {recording.rounds_compared:,}, in two runs.")
    return premises + _caveats(recording)


def _caveats(recording: Recording) -> list[str]:
    """The ways in which the rule might not rank every network."""
    caveats = []
    terms = subterms(term for outputs in (recording.start, *recording.steps.values()) for term in outputs.given)
    if any(term.op is Op.LOG or (term.op is Op.POWER and term.number.denominator > 1) for term in terms):
        caveats.append("The claim is about the networks on which its logarithms and roots are defined.")
    if isinstance(recording.stage, str):
        what = "a limit" if recording.stage == "limit" else "an eventual ranking"
        caveats.append(f"The claim is about the networks on which {what} can be derived from its eigenvalues.")
    return caveats


def _ranks_the_probes(operator: Operator) -> bool:
    """What is plainly no operator gets no proof: one that left out the networks that matter would be vacuous."""
    try:
        for network in PROBES:
            operator.rank_once(network)
    except TdaxiomsError:
        return False
    return True
