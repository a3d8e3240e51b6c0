from argparse import Namespace

from tdaxioms.catalog.relations import impossible
from tdaxioms.cli.arguments import bound_options
from tdaxioms.cli.output import progress_bar, show_as


def run(options: Namespace) -> int:
    with progress_bar("looking for a contradiction") as advance:
        answer = impossible(options.axioms, progress=advance, export=options.export, **bound_options(options))
    show_as(options.format, text=lambda: answer, document=answer.to_json)
    return 0
