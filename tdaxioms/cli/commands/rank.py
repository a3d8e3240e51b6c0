from argparse import Namespace

from tdaxioms.cli.output import prints_aside, show, show_json
from tdaxioms.network_file import read_network
from tdaxioms.operators import get_operator
from tdaxioms.text import paragraph
from tdaxioms.verdicts.certificate import ranking_to_json
from tdaxioms.verdicts.report import float_advice, ranked_network


def run(options: Namespace) -> int:
    with prints_aside():
        operator, network = (get_operator(options.operator, dict(options.parameters)), read_network(options.file))
        ranking = operator.rank(network)
    if options.format == "json":
        scores = {
            name: {node: str(ranking.scores[node]) for node in nodes} if ranking.scores else None
            for name, nodes in (("trust", network.sources), ("belief", network.facts))
        }
        show_json(
            {"operator": operator.id, "parameters": operator.settings.to_json(), **ranking_to_json(ranking), **scores}
        )
    else:
        advice = f"\n\n{paragraph(float_advice(ranking.obstacle))}" if ranking.rounded else ""
        show(f"{operator}\n\n{ranked_network(network, ranking)}{advice}")
    return 0
