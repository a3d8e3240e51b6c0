from argparse import Namespace

from tdaxioms.catalog.exploration import Theorems, explore
from tdaxioms.cli.arguments import bound_options
from tdaxioms.cli.output import progress_bar, show_as


def run(options: Namespace) -> int:
    with progress_bar("exploring") as advance:
        theorems = explore(options.axioms or None, progress=advance, **bound_options(options))
    show_theorems(theorems, options.format)
    return 0


def show_theorems(theorems: Theorems, form: str) -> None:
    show_as(form, text=lambda: theorems, document=lambda: list(theorems.certificates))
