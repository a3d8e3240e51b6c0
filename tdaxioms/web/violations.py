"""Which axioms one network violates, quickly enough to follow typing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import monotonic

from tdaxioms.errors import TooLargeError
from tdaxioms.logic.axiom import FormulaAxiom, UniversalAxiom, Witness
from tdaxioms.logic.changes import Join
from tdaxioms.network import Network
from tdaxioms.operators.base import Operator
from tdaxioms.operators.rules import RuleOperator
from tdaxioms.search.clock import Clock, OutOfTimeError
from tdaxioms.search.ranker import Ranker
from tdaxioms.search.screened import Screened, Suspects


def violations(
    operator: Operator, network: Network, axioms: Sequence[UniversalAxiom], seconds: float
) -> Iterator[tuple[str, Witness | None]]:
    """For each axiom: "violated", with a certified witness; or "satisfied", "undecided" or "unfinished".

    An axiom about any two networks is at best "consistent" between this one and its own parts.
    """
    clock, end = Clock(), monotonic() + seconds
    ranker = Ranker(operator, clock.tick)
    suspects: Callable[[UniversalAxiom], Suspects] = (
        Screened(ranker, network).suspects if isinstance(operator, RuleOperator) else partial(_exactly, ranker, network)
    )
    for place, axiom in enumerate(axioms, start=1):
        # Most axioms take no time, so one may use half of what is left.
        clock.deadline = end if place == len(axioms) else (monotonic() + end) / 2
        is_whole = isinstance(axiom, FormulaAxiom) and not isinstance(axiom.change, Join)
        status, witness = "satisfied" if is_whole else "consistent", None
        try:
            for suspect, is_certain in suspects(axiom):
                status = "undecided"
                if is_certain:
                    status, witness = "violated", suspect
                    break
        except (OutOfTimeError, TooLargeError):
            status = "unfinished"
        yield status, witness


def _exactly(ranker: Ranker, network: Network, axiom: UniversalAxiom) -> Suspects:
    """A plain function's witness counts only once a second run, in exact arithmetic, confirms it."""
    for suspect, is_certain in axiom.suspects(ranker.recall, [network], ranker.tick):
        yield suspect, is_certain and axiom.confirms(ranker.rank, suspect)
