from argparse import Namespace

from tdaxioms.cli.output import progress_bar, show, show_json
from tdaxioms.theorems.bounded.impossibility import impossible


def run(options: Namespace) -> int:
    names = ("max_sources", "max_objects", "max_values", "where", "budget", "export")
    with progress_bar("looking for a contradiction") as advance:
        answer = impossible(options.axioms, progress=advance, **{name: getattr(options, name) for name in names})
    if options.format == "json":
        show_json(answer.to_json())
    else:
        show(answer)
    return 0
