from argparse import Namespace

from tdaxioms.catalog.relations import entails, forces
from tdaxioms.cli.arguments import bound_options
from tdaxioms.cli.output import prints_aside, show_as
from tdaxioms.errors import InputError


def run(options: Namespace) -> int:
    if options.forces and options.failing:
        raise InputError("A failure cannot be asserted within bounds, so --failing goes only with --then.")
    with prints_aside():
        bounds = bound_options(options)
        answer = (
            forces(options.axioms, options.forces, **bounds)
            if options.forces
            else entails(options.axioms, options.then, failing=options.failing, **bounds)
        )
    show_as(options.format, text=lambda: answer, document=answer.to_json)
    return 0
