"""Operators made from the engine's rules, which run exactly and on whole batches."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Literal, TypeAlias, overload

from tdaxioms.batch import Batch, Orders
from tdaxioms.errors import InputError
from tdaxioms.exact import limits
from tdaxioms.exact.certified import Certified, defined
from tdaxioms.exact.linearity import Linearity, linearity
from tdaxioms.exact.symbolic import ExactScore
from tdaxioms.naming import describe_error
from tdaxioms.network import Network
from tdaxioms.operators.base import Operator
from tdaxioms.operators.checked_rules import CheckedDirect, CheckedSteady, CheckedUpdate
from tdaxioms.operators.scoring import ranking_of_forms
from tdaxioms.ranking import Order, Ranking
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.parameters import Parameters
from tdaxioms_engine.rule import DirectRule, Scores, UpdateRule
from tdaxioms_engine.rules.priors import Prior
from tdaxioms_engine.stopping import MAX_ROUNDS

Stage: TypeAlias = int | Literal["limit", "eventual"]
_SCREEN_BITS = (192, 2048, 8192)
_FEW_ROUNDS = 3


class RuleOperator(Operator):
    is_symmetric: ClassVar[bool] = True

    def __call__(self, network: Network) -> Any:
        """Trust and belief, as `scores` gives them."""
        return self.scores(network)

    @property
    def _is_class(self) -> bool:
        return inspect.isclass(self.definition)

    @property
    @abstractmethod
    def rule(self) -> DirectRule | UpdateRule:
        """The rule with this operator's parameters."""

    @abstractmethod
    def run(self, graph: ClaimGraph) -> Scores:
        """The rule's scores in whatever numbers `graph` computes with."""

    def screen(self, batch: Batch) -> Orders:
        try:
            return self._screen(batch)
        except Exception:
            # A faulty rule fails again on one network, where the error can show it.
            self.rank(batch.network(0))
            raise

    def closer_screens(self) -> list[Callable[[Batch], Orders]]:
        from tdaxioms.screen.rounds import screen_in_balls, screen_in_fractions

        # In a few rounds, scores seldom crowd so close that only more bits would part them.
        precisions = _SCREEN_BITS if getattr(self, "stage", 0) > _FEW_ROUNDS else _SCREEN_BITS[:1]
        return [partial(screen_in_fractions, self.run), *(partial(screen_in_balls, self.run, b) for b in precisions)]

    def _screen(self, batch: Batch) -> Orders:
        from tdaxioms.screen.rounds import screen_scores

        return screen_scores(self.run, batch)

    def _rank(self, network: Network) -> Ranking:
        scores = self.run(ClaimGraph(Certified(network)))
        trust, belief, *keys = (
            dict(zip(network.nodes_of_kind(vector.kind), defined(vector.data), strict=True))
            for vector in (scores.trust, scores.belief, *scores.keys)
        )
        shown = {node: ExactScore(form) for node, form in (trust | belief).items()}
        return replace(ranking_of_forms(*keys), scores=shown)


class DirectOperator(RuleOperator):
    """A rule that scores a network in one pass."""

    @property
    def rule(self) -> DirectRule:
        if self._is_class:
            return CheckedDirect(lambda graph: self.definition(**self.settings.values).scores(graph))
        return CheckedDirect(partial(self.definition, **self.settings.values))

    def run(self, graph: ClaimGraph) -> Scores:
        return self.rule.scores(graph)


@dataclass(frozen=True, eq=False, repr=False)
class IterativeOperator(RuleOperator):
    """An update rule at one stage: a round, its limit, or its eventual ranking.

    Each stage is an operator of its own, and may get other verdicts than the rest.
    """

    stage: Stage = 20
    usual_stage: Stage = 20

    def __post_init__(self) -> None:
        self.rule  # noqa: B018  (Making the rule checks its parameters.)
        if self.stage in ("limit", "eventual"):
            self._check_late_stage()
        elif type(self.stage) is not int or not 0 <= self.stage <= MAX_ROUNDS:
            raise InputError(f"A stage is 'limit', 'eventual' or a round from 0 to {MAX_ROUNDS:,}, not {self.stage!r}.")

    def _check_late_stage(self) -> None:
        if not self.linear_form.is_scaled_to_max and self.stage == "limit":
            raise InputError(
                f"{self.name} does not end its step by scaling both scores with graph.scale_to_max, so "
                f"they may have no limit. For the ranking that late rounds share, ask for {self.name}@eventual."
            )

    @property
    def id(self) -> str:
        is_understood = self.stage == self.usual_stage and not isinstance(self.stage, int)
        return self.name if is_understood else f"{self.name}@{self.stage}"

    def at(self, stage: Stage) -> IterativeOperator:
        return replace(self, stage=stage)

    def round(self, number: int) -> IterativeOperator:
        """The operator of one round. The prior is round 0."""
        return self.at(number)

    def limit(self) -> IterativeOperator:
        """The exact limit of a linear rule that scales its scores to a maximum of 1."""
        return self.at("limit")

    def eventual(self) -> IterativeOperator:
        """The ranking that all late enough rounds of a linear rule share. Its scores are unscaled, in n."""
        return self.at("eventual")

    @cached_property
    def rule(self) -> UpdateRule:
        if self._is_class:
            rule = self.definition(**self.settings.values)
            checked = CheckedUpdate if getattr(rule, "may_widen_rounding", True) else CheckedSteady
            return checked(rule.start, rule.step, {})
        values = dict(self.settings.values)
        return CheckedUpdate(values.pop("prior").scores, self.definition, values)

    def run(self, graph: ClaimGraph) -> Scores:
        if not isinstance(self.stage, int):
            raise InputError(f"{self.id} has no last round to run. Choose one with .round(n).")
        return self.rule.round(graph, self.stage)

    @cached_property
    def linear_form(self) -> Linearity:
        try:
            return linearity(self.rule)
        except Exception as error:
            raise InputError(
                f"{self.name}@{self.stage}: {describe_error(error)} Ask about one round, such as {self.name}@20."
            ) from error

    def closer_screens(self) -> list[Callable[[Batch], Orders]]:
        return super().closer_screens() if isinstance(self.stage, int) else []

    def _screen(self, batch: Batch) -> Orders:
        if isinstance(self.stage, int):
            return super()._screen(batch)
        from tdaxioms.screen.limits import screen_limit

        return screen_limit(self.rule, self.linear_form.reads, batch, scaled=self.stage == "limit")

    def _rank(self, network: Network) -> Ranking:
        if isinstance(self.stage, int):
            return super()._rank(network)
        terms = limits.closed_form(self.rule, network)
        ranked = list(network.sources), list(network.facts)
        if self.stage == "limit":
            return ranking_of_forms(*(limits.scaled_limit(terms, nodes) for nodes in ranked))
        trust, belief = (limits.growth(terms, nodes) for nodes in ranked)
        source_order, fact_order = (Order.by_comparing(scores, limits.Growth.compare) for scores in (trust, belief))
        return Ranking(source_order, fact_order, trust | belief)


def direct_operator(rule: Callable[..., Any] | type[DirectRule]) -> DirectOperator:
    """Make an operator of a function from a `ClaimGraph` to `(trust, belief)`, or of a `DirectRule` class."""
    return DirectOperator.define(rule, Parameters.of(rule, inputs=0 if inspect.isclass(rule) else 1, exact=True))


@overload
def iterative_operator(rule: Callable[..., Any], /, *, stage: Stage = ..., prior: str = ...) -> IterativeOperator: ...
@overload
def iterative_operator(*, stage: Stage = ..., prior: str = ...) -> Callable[[Any], IterativeOperator]: ...
def iterative_operator(rule: Callable[..., Any] | None = None, /, *, stage: Stage = 20, prior: str = "") -> Any:
    """Make an operator of a step function `(graph, scores) -> (trust, belief)`, or of an `UpdateRule` class.

    Parameters
    ----------
    stage
        What the operator's bare name means: a round, "limit" or "eventual".
    prior
        Where belief starts. For a step function the default is "fixed", and trust starts at 1.
    """
    if rule is None:
        return lambda definition: iterative_operator(definition, stage=stage, prior=prior)
    settings = Parameters.of(rule, inputs=0 if inspect.isclass(rule) else 2, exact=True)
    if not inspect.isclass(rule):
        if "prior" in settings.values:
            raise InputError(f"{rule.__name__} may not call a parameter 'prior': that name sets its round 0.")
        settings = replace(settings, values={"prior": Prior.FIXED, **settings.values})
    settings = settings.updated({"prior": prior} if prior else {}, rule.__name__)
    return IterativeOperator.define(rule, settings, stage=stage, usual_stage=stage)
