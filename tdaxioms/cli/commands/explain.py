from argparse import Namespace

from tdaxioms.cli.data_arguments import find_files, read_dataset
from tdaxioms.cli.output import progress_bar, show, show_json
from tdaxioms.discovery.explaining import Explainer


def run(options: Namespace) -> int:
    find_files(options)
    limits = {name: limit for name in ("most", "budget") if (limit := getattr(options, name)) is not None}
    with progress_bar("explaining") as advance:
        explainer = Explainer(options.algorithm, dict(options.parameters), **limits)
        explanation = explainer.explain(read_dataset(options), options.about, options.target, advance)
    if options.format == "json":
        show_json(explanation.to_json())
    else:
        show(explanation)
    return 0
