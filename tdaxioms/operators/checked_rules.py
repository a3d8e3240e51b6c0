"""Rules around functions that may return plain pairs, and whose answers are checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tdaxioms.errors import RuleError
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.rule import DirectRule, Scores, UpdateRule


@dataclass(frozen=True)
class CheckedDirect(DirectRule):
    function: Callable[[ClaimGraph], Any]

    def scores(self, graph: ClaimGraph) -> Scores:
        return _as_scores(graph, self.function(graph))


@dataclass(frozen=True)
class CheckedUpdate(UpdateRule):
    first: Callable[..., Any]
    update: Callable[..., Any]
    parameters: Mapping[str, Any]

    def start(self, graph: ClaimGraph) -> Scores:
        return _as_scores(graph, self.first(graph))

    def step(self, graph: ClaimGraph, scores: Scores) -> Scores:
        return _as_scores(graph, self.update(graph, scores, **self.parameters))


class CheckedSteady(CheckedUpdate):
    may_widen_rounding: ClassVar[bool] = False


def _as_scores(graph: ClaimGraph, answer: object) -> Scores:
    if isinstance(answer, tuple) and len(answer) == 2:
        answer = Scores(*answer)
    if not isinstance(answer, Scores):
        raise RuleError(f"A rule must return (trust, belief), but it returned {answer!r}.")
    spread = {"trust": graph.per_source, "belief": graph.per_fact}
    spread |= {f"{name}_key": per_node for name, per_node in spread.items()}
    given = {name: value for name in spread if (value := getattr(answer, name)) is not None or "key" not in name}
    checked: dict[str, Any] = {name: spread[name](value) for name, value in given.items()}
    return replace(answer, **checked, estimates={name: graph.constant(x) for name, x in answer.estimates.items()})
