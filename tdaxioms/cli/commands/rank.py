from argparse import Namespace
from typing import Any

from tdaxioms.cli.output import prints_aside, show_as
from tdaxioms.network import Network
from tdaxioms.network_file import read_network
from tdaxioms.operators import get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.ranking import Ranking
from tdaxioms.text import paragraph
from tdaxioms.verdicts.certificate import ranking_to_json
from tdaxioms.verdicts.report import float_advice, ranked_network


def run(options: Namespace) -> int:
    with prints_aside():
        operator, network = (get_operator(options.operator, dict(options.parameters)), read_network(options.file))
        ranking = operator.rank(network)
    ranked = operator, network, ranking
    show_as(options.format, text=lambda: _text(*ranked), document=lambda: _document(*ranked))
    return 0


def _text(operator: Operator, network: Network, ranking: Ranking) -> str:
    advice = f"\n\n{paragraph(float_advice(ranking.obstacle))}" if ranking.rounded else ""
    return f"{operator}\n\n{ranked_network(network, ranking)}{advice}"


def _document(operator: Operator, network: Network, ranking: Ranking) -> dict[str, Any]:
    scores = {
        name: {node: str(ranking.scores[node]) for node in nodes} if ranking.scores else None
        for name, nodes in (("trust", network.sources), ("belief", network.facts))
    }
    return {"operator": operator.id, "parameters": operator.settings.to_json(), **ranking_to_json(ranking), **scores}
