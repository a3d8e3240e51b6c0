"""What a question about an unknown operator came to within bounds. It is never a verdict."""

import textwrap
from dataclasses import dataclass
from typing import Any

from tdaxioms.network import Network
from tdaxioms.network_file import network_to_json
from tdaxioms.ranking import Ranking
from tdaxioms.text import paragraph
from tdaxioms.verdicts.certificate import ranking_to_json
from tdaxioms.verdicts.report import ranked_network
from tdaxioms.verdicts.scope import Scope


@dataclass(frozen=True)
class Evidence:
    """`holds_within_bounds` is None if the question was not settled there.

    `rankings` are part of an assignment that meets the premises and goes against the conclusion. `forced` and
    `not_forced` are the networks on which axioms were shown to leave only an operator's rankings, or others too.
    """

    holds_within_bounds: bool | None
    scope: Scope
    account: str
    rankings: tuple[tuple[Network, Ranking], ...] = ()
    forced: tuple[Network, ...] = ()
    not_forced: tuple[Network, ...] = ()

    @property
    def networks(self) -> tuple[Network, ...]:
        return tuple(network for network, _ in self.rankings)

    def to_json(self) -> dict[str, Any]:
        return {
            "holds_within_bounds": self.holds_within_bounds,
            "bounds": self.scope.bounds,
            "where": list(self.scope.where),
            "account": self.account,
            "networks": list(map(network_to_json, self.networks)),
            "rankings": [ranking_to_json(ranking) for _, ranking in self.rankings],
            "forced": len(self.forced),
            "not_forced": list(map(network_to_json, self.not_forced)),
        }

    def __str__(self) -> str:
        shown = (
            f"Network N{place}\n{textwrap.indent(ranked_network(*ranked), '  ')}"
            for place, ranked in enumerate(self.rankings, start=1)
        )
        return "\n\n".join([paragraph(self.account), *shown])
