"""Operators made from plain functions of a network."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from tdaxioms.batch import RANKED_KINDS
from tdaxioms.errors import OperatorError
from tdaxioms.exact.real import InexactError
from tdaxioms.labels import Label, Nodes
from tdaxioms.naming import describe_error
from tdaxioms.network import Network
from tdaxioms.operators.base import BadAnswerError, Operator
from tdaxioms.operators.real_reading import read_as_real
from tdaxioms.operators.scoring import NodeScores, RoundedScore, as_score, induced_ranking, rounded_ranking
from tdaxioms.ranking import Order, Ranking
from tdaxioms_engine.parameters import Parameters


class FunctionOperator(Operator):
    """Its ranking counts only as far as a second run, in exact arithmetic, does not contradict it."""

    def __call__(self, network: Network) -> Any:
        """Whatever the function itself returns."""
        return self.definition(network, **self.settings.values)

    def rank(self, network: Network) -> Ranking:
        ranking = super().rank(network)
        if ranking.rounded:
            return ranking
        # Tiers and whole numbers may come from comparing floats. A search pays for this only on its witnesses.
        try:
            real = self._ranking(read_as_real(self.definition, network, self.settings.values), network)
        except (InexactError, Exception):
            return ranking
        source_order, fact_order = (ranking.order(kind).doubted_by(real.order(kind)) for kind in RANKED_KINDS)
        if (source_order, fact_order) == (ranking.source_order, ranking.fact_order):
            return ranking
        return replace(ranking, source_order=source_order, fact_order=fact_order, in_floats=ranking)

    def float_scores(self, network: Network) -> dict[Label, float]:
        """Each node's score, or its tier's number, with no exact arithmetic and so for a network of any size."""
        try:
            return self._floats(self(network), network)
        except BadAnswerError as error:
            raise OperatorError(f"Operator {self.id} {error}") from None

    def _rank(self, network: Network) -> Ranking:
        return self._ranking(self(network), network)

    @abstractmethod
    def _ranking(self, answer: Any, network: Network) -> Ranking: ...

    @abstractmethod
    def _floats(self, answer: Any, network: Network) -> dict[Label, float]: ...


class NumericOperator(FunctionOperator):
    """A function that returns trust by source and belief by fact."""

    def _floats(self, answer: Any, network: Network) -> dict[Label, float]:
        floats = {node: float(score) for by_node in _both_scores(answer, network) for node, score in by_node.items()}
        if not all(map(math.isfinite, floats.values())):
            raise BadAnswerError("gave a score that is infinite, or too large for a float.")
        return floats

    def _ranking(self, answer: Any, network: Network) -> Ranking:
        scores = _both_scores(answer, network)
        if not any(isinstance(score, RoundedScore) for by_node in scores for score in by_node.values()):
            return induced_ranking(*scores)
        try:
            real = _both_scores(read_as_real(self.definition, network, self.settings.values), network)
        except (InexactError, Exception) as error:  # It has just run in floats, so the fault lies with the attempt.
            return replace(rounded_ranking(scores, scores), obstacle=describe_error(error))
        return rounded_ranking(scores, real)


class RankingOperator(FunctionOperator):
    """A function that returns tiers of sources and tiers of facts, lowest first."""

    def _floats(self, answer: Any, network: Network) -> dict[Label, float]:
        orders = map(self._ranking(answer, network).order, RANKED_KINDS)
        return {node: float(level) for order in orders for node, level in order.levels.items()}

    def _ranking(self, answer: Any, network: Network) -> Ranking:
        sources, facts = _pair(answer, "a pair of lists of tiers, (sources, facts)")
        return Ranking(_tiers(sources, network.sources, "source"), _tiers(facts, network.facts, "fact"))


def numeric_operator(function: Callable[..., Any]) -> NumericOperator:
    """Make an operator of a function from a `Network` to `(trust, belief)`, two mappings to numbers.

    Whole numbers, fractions and sympy numbers are exact. A function that returns floats is run again
    in exact arithmetic where that is possible, and only then are its ties certified. Further
    arguments with defaults are the operator's parameters.
    """
    return NumericOperator.define(function, Parameters.of(function, inputs=1, exact=False))


def ranking_operator(function: Callable[..., Any]) -> RankingOperator:
    """Make an operator of a function from a `Network` to `(sources, facts)`, two lists of tiers, lowest first."""
    return RankingOperator.define(function, Parameters.of(function, inputs=1, exact=False))


def _pair(answer: Any, form: str) -> tuple[Any, Any]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise BadAnswerError(f"must return {form}, but returned {answer!r}.")
    return answer[0], answer[1]


def _both_scores(answer: Any, network: Network) -> tuple[NodeScores, NodeScores]:
    trust, belief = _pair(answer, "a pair of mappings, (trust, belief)")
    return _scores(trust, network.sources, "source"), _scores(belief, network.facts, "fact")


def _scores(answer: Any, nodes: Nodes, kind: str) -> NodeScores:
    if not isinstance(answer, Mapping):
        raise BadAnswerError(f"must give a mapping from each {kind} to its score, but gave {answer!r}.")
    _refuse_strangers(answer, nodes, kind)
    try:
        return {node: as_score(answer[node], node) for node in nodes}
    except KeyError as error:
        raise BadAnswerError(f"omitted the {kind} {error.args[0]!r}. Every {kind} needs a score.") from None


def _tiers(answer: Any, nodes: Nodes, kind: str) -> Order:
    levels: dict[Label, int] = {}
    for level, tier in enumerate(answer if isinstance(answer, Iterable) else [answer]):
        if not isinstance(tier, Iterable) or isinstance(tier, str):
            raise BadAnswerError(f"must give a list of tiers, each a collection of {kind}s, but gave {answer!r}.")
        for node in tier:
            if levels.setdefault(node, level) != level:
                raise BadAnswerError(f"put the {kind} {node!r} in two tiers.")
    _refuse_strangers(levels, nodes, kind)
    if omitted := nodes - levels.keys():
        raise BadAnswerError(f"omitted the {kind} {omitted[0]!r}. Every {kind} needs a tier.")
    return Order.by_key({node: levels[node] for node in nodes})


def _refuse_strangers(ranked: Iterable[Label], nodes: Nodes, kind: str) -> None:
    for node in ranked:
        if node not in nodes:
            raise BadAnswerError(f"ranked {node!r} among the {kind}s, but it is not one. Sources come first.")
