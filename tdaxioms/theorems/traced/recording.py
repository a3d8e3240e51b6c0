"""Tracing a rule, and making sure that one traced step stands for every round."""

from dataclasses import dataclass
from itertools import islice, pairwise

from tdaxioms.naming import is_users
from tdaxioms.operators.base import Operator
from tdaxioms.operators.rules import DirectOperator, IterativeOperator, Stage
from tdaxioms.theorems.traced.hidden_state import snapshot
from tdaxioms.theorems.traced.terms import Outputs, Tracer, UntraceableError
from tdaxioms_engine.arithmetic import Kind
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import Scores, UpdateRule
from tdaxioms_engine.vector import Vector

# Our own rules keep no state, and within four rounds a step has met every choice of keys that it ever will.
_OWN_ROUNDS = 4
_ROUNDS_FOR_A_LIMIT = 300
_KINDS = (Kind.SOURCE, Kind.FACT, Kind.SOURCE, Kind.FACT)


@dataclass(frozen=True)
class Recording:
    """A rule as terms. A direct rule is round 0 of a rule with no step."""

    stage: Stage
    start: Outputs
    steps: dict[tuple[int, ...], Outputs]
    """The step's outputs in terms of its inputs, by the places of those that it is given."""
    rounds_compared: int
    """For a user's rule, how many rounds were seen to take the traced step."""


def record(operator: Operator) -> Recording | None:
    """The operator's rule as terms, or None if it has none that can be trusted."""
    # A subclass may rank by something other than its rule.
    if type(operator) not in (DirectOperator, IterativeOperator):
        return None
    assert isinstance(operator, DirectOperator | IterativeOperator)
    try:
        recording, transcript = _record_once(operator)
        return recording if not is_users(operator.name) or _is_repeatable(operator, transcript) else None
    except (Exception, SystemExit):
        return None  # A faulty rule fails again on a network, where the error can show it.


def _is_repeatable(operator: DirectOperator | IterativeOperator, transcript: object) -> bool:
    """Whether a second run computes the same, and leaves all that the rule can reach as it was."""
    state = snapshot(operator)
    if isinstance(operator, IterativeOperator):
        # A count of rounds that the start resets would end both runs at the same number.
        operator.rule.start(ClaimGraph(Tracer()))
        if snapshot(operator) != state:
            return False
    return _record_once(operator)[1] == transcript and snapshot(operator) == state


def _record_once(operator: DirectOperator | IterativeOperator) -> tuple[Recording, object]:
    """The recording, and a transcript that is equal for runs that computed the same."""
    tracer = Tracer()
    graph = ClaimGraph(tracer)
    stage: Stage = 0
    steps: dict[tuple[int, ...], Outputs] = {}
    if isinstance(operator, DirectOperator):
        rounds = [_outputs(tracer, operator.run(graph))]
    else:
        stage = operator.stage
        count = stage if isinstance(stage, int) else _ROUNDS_FOR_A_LIMIT
        count = count if is_users(operator.name) else min(count, _OWN_ROUNDS)
        rounds = [_outputs(tracer, scores) for scores in islice(operator.rule.rounds(graph), count + 1)]
        for last, outputs in pairwise(rounds):
            if last.places not in steps:
                steps[last.places] = _traced_step(tracer, operator.rule, last)
            if tracer.substituted(steps[last.places], last) != outputs:
                raise UntraceableError("The step is not the same in every round.")
        if isinstance(stage, str) and (rounds[0].trust_key or rounds[0].belief_key):
            raise UntraceableError("The step was shown to be linear only without keys.")
    recording = Recording(stage, rounds[0], steps, len(rounds) - 1 if is_users(operator.name) else 0)
    serials = [[term and term.serial for term in outputs] for outputs in (*rounds, *steps.values())]
    return recording, (list(tracer.tape), serials)


def _traced_step(tracer: Tracer, rule: UpdateRule, like: Outputs) -> Outputs:
    inputs = {
        name: Vector(tracer, term.kind, tracer.input(place, term.kind))
        for place, (name, term) in enumerate(zip(like._fields, like, strict=True))
        if term
    }
    return _outputs(tracer, rule.step(ClaimGraph(tracer), Scores(**inputs)))


def _outputs(tracer: Tracer, scores: Scores) -> Outputs:
    vectors = [getattr(scores, name) for name in Outputs._fields]
    outputs = Outputs._make(None if vector is None else vector.data for vector in vectors)
    tracer.expect_own(vector.data for vector in vectors if vector is not None)
    if [key.data for key in scores.keys] != [outputs.key(Kind.SOURCE), outputs.key(Kind.FACT)]:
        raise UntraceableError("The scores are ranked by something other than their keys.")
    if any(term and term.kind is not kind for term, kind in zip(outputs, _KINDS, strict=True)):
        raise UntraceableError("A score is about the wrong kind of node.")
    return outputs
