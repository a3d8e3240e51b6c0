"""What every operator can do."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from tdaxioms.batch import Batch, Orders, unknown_orders
from tdaxioms.errors import InputError, OperatorError, TooLargeError
from tdaxioms.exact.operations import UndecidedError, UndefinedError
from tdaxioms.labels import Label
from tdaxioms.naming import describe_error, identify, is_users, summary
from tdaxioms.network import Network
from tdaxioms.network_file import network_to_json
from tdaxioms.ranking import Ranking
from tdaxioms_engine.parameters import Parameters

MAX_RANKED_NODES = 1000
_QUICK_ROUNDS = 50


class BadAnswerError(Exception):
    """What an operator did wrong, as a phrase that follows its name."""


@dataclass(frozen=True, eq=False, repr=False)
class Operator(ABC):
    """A map from networks to a ranking of their sources and a ranking of their facts."""

    definition: Callable[..., Any]
    name: str
    settings: Parameters
    defaults: Parameters | None = field(default=None, kw_only=True)
    """The settings that it was defined with, once any have been set."""

    is_symmetric: ClassVar[bool] = False
    """Whether names cannot matter to it, by construction."""

    @classmethod
    def define(cls, definition: Callable[..., Any], settings: Parameters, **fields: Any) -> Self:
        return cls(definition, identify(definition), settings, **fields)

    @property
    def id(self) -> str:
        return self.name

    @property
    def may_stall(self) -> bool:
        """Whether one call might take far longer than a search's budget."""
        stage = getattr(self, "stage", None)
        return is_users(self.name) or (isinstance(stage, int) and stage > _QUICK_ROUNDS)

    @property
    def obstacle(self) -> str:
        """Why axioms do not apply to it, if they do not."""
        return ""

    @property
    def description(self) -> str:
        return summary(self.definition)

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self.settings.values)

    def with_parameters(self, /, **values: object) -> Self:
        """A copy with these parameters set. Text is read as on the command line."""
        return replace(self, settings=self.settings.updated(values, self.id), defaults=self.defaults or self.settings)

    def rank(self, network: Network) -> Ranking:
        """The certified rankings. A user's operator is run twice, and must answer alike."""
        ranking = self.rank_once(network)
        if is_users(self.name):
            self.expect_same(network, ranking, self.rank_once(network))
        return ranking

    def scores(self, network: Network) -> tuple[dict[Label, Any], dict[Label, Any]]:
        """Trust and belief, as sympy numbers."""
        scores = self.rank(network).scores
        if not scores:
            raise self.error(network, "gives no scores")
        trust, belief = ({x: scores[x].to_sympy() for x in nodes} for nodes in (network.sources, network.facts))
        return trust, belief

    def rank_once(self, network: Network) -> Ranking:
        if not isinstance(network, Network):
            raise InputError(f"An operator ranks a Network, not a {type(network).__name__}.")
        if max(len(network.sources), len(network.facts)) > MAX_RANKED_NODES:
            raise TooLargeError(f"Exact ranking is limited to {MAX_RANKED_NODES:,} sources and as many facts.")
        try:
            return self._rank(network)
        except UndecidedError:
            return Ranking.unknown(list(network.sources), list(network.facts))
        except TooLargeError:
            raise
        except BadAnswerError as error:
            raise self.error(network, str(error)) from None
        except UndefinedError as error:
            raise self.error(network, f"has a score that is {error}") from None
        except (Exception, SystemExit) as error:
            raise self.error(network, f"failed: {describe_error(error)}") from error

    def screen(self, batch: Batch) -> Orders:
        """The comparisons that can be proved for a whole batch at once."""
        return unknown_orders(batch)

    def closer_screens(self) -> list[Callable[[Batch], Orders]]:
        """Slower screens, to try in turn on the networks that `screen` leaves undecided."""
        return []

    def expect_same(self, network: Network, first: Ranking, second: Ranking) -> None:
        if first.at_face_value() != second.at_face_value():
            answers = "".join(f"\n  sources {r.sources}, facts {r.facts}" for r in (first, second))
            advice = "An operator must depend on the network alone, not on chance or on earlier calls."
            raise self.error(network, f"answered differently twice. {advice} Lowest first:{answers}")

    def error(self, network: Network, what: str) -> OperatorError:
        shown = "\n".join(f"  {line}" for line in str(network).splitlines())
        file = json.dumps(network_to_json(network))
        return OperatorError(f"Operator {self.id} {what}\nOn this network:\n{shown}\nAs a network file:\n  {file}")

    @abstractmethod
    def _rank(self, network: Network) -> Ranking: ...

    def __str__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self.settings.to_json().items())
        return f"{self.id} ({settings})" if settings else self.id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"
