"""What a cell's page shows."""

import shlex
from dataclasses import dataclass
from typing import Self

from tdaxioms.catalog.store import is_shipped
from tdaxioms.errors import TooLargeError
from tdaxioms.logic.explanation import explain, network_names
from tdaxioms.naming import is_users
from tdaxioms.pictures.drawing import draw
from tdaxioms.verdicts.report import ranked_network
from tdaxioms.verdicts.result import Result


@dataclass(frozen=True)
class Evidence:
    picture: str
    """SVG, in which all text is already escaped."""
    reasons: list[str]
    scores: dict[str, str]
    """A table for each network, by its name."""

    @classmethod
    def of(cls, result: Result) -> Self | None:
        if (witness := result.witness) is None:
            return None
        rankings = {network: result.operator.rank(network) for network in witness.networks}
        named = zip(network_names(result.axiom, witness), witness.networks, strict=True)
        scores = {name: ranked_network(network, rankings[network]) for name, network in named}
        try:
            picture = draw(result).svg
        except TooLargeError:
            picture = ""
        return cls(picture, explain(result.axiom, rankings.__getitem__, witness), scores)


def commands(operator: str, axiom: str, certificate_file: str) -> dict[str, str]:
    """By purpose. They name no folder of the machine that wrote the pages."""
    own = [
        word for flag, name in (("--operator", operator), ("--axiom", axiom)) if is_users(name) for word in (flag, name)
    ]
    words = {
        "Replay the shipped cell": ["catalog", "verify", operator, axiom] * is_shipped(operator, axiom),
        "Replay this page's certificate": ["verify", certificate_file, *own],
        "Prove or search afresh": ["check", operator, axiom],
    }
    return {purpose: shlex.join(["tdaxioms", *command]) for purpose, command in words.items() if command}
