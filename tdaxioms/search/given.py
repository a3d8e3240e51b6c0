"""Checking an axiom on networks that the user supplies, by the exact reading alone."""

from collections.abc import Sequence
from contextlib import suppress

from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, KeyedAxiom, UniversalAxiom, Witness
from tdaxioms.network import Network
from tdaxioms.ranking import Ranking
from tdaxioms.search.clock import OutOfTimeError
from tdaxioms.search.ranker import Ranker
from tdaxioms.verdicts.result import Effort, Result


def check_given(axiom: Axiom, ranker: Ranker, networks: Sequence[Network]) -> Result:
    """`examined` stays 0 if the time runs out first."""
    effort, witness, seen_in_floats = Effort(applicable=None), None, None
    with suppress(OutOfTimeError):
        if isinstance(axiom, ExistentialAxiom):
            witness = _witness(axiom, ranker, networks)
        else:
            assert isinstance(axiom, UniversalAxiom)
            for suspect, is_certain in axiom.suspects(ranker.recall, networks, ranker.tick):
                if is_certain and axiom.confirms(ranker.rank, suspect):
                    witness = suspect
                    break
                effort.undecided = 1
                if ranker.saw_floats and axiom.confirms(ranker.trusting_floats().recall, suspect):
                    seen_in_floats = seen_in_floats or suspect
        if isinstance(axiom, KeyedAxiom) and not (witness or any(axiom.meetings(ranker.recall, networks, ranker.tick))):
            effort.applicable = 0
        effort.examined = len(networks)
    effort.used_floats, effort.interrupted = ranker.saw_floats, not effort.examined
    return Result(ranker.operator, axiom, witness, effort=effort, seen_in_floats=seen_in_floats)


def _witness(axiom: ExistentialAxiom, ranker: Ranker, networks: Sequence[Network]) -> Witness | None:
    def rank(network: Network) -> Ranking:
        ranker.tick()
        return ranker.rank(network)

    return next(filter(None, (axiom.witness_among(rank, list(axiom.namings(n))) for n in networks)), None)
