import warnings
from argparse import Namespace
from typing import Any

from tdaxioms.catalog.contrast import compare
from tdaxioms.cli.arguments import search_options
from tdaxioms.cli.output import progress_bar, show_as
from tdaxioms.errors import RoundingWarning


def run(options: Namespace) -> int:
    settings: dict[str, Any] = search_options(options) | {"parameters": dict(options.parameters)}
    with progress_bar(f"comparing {options.first} and {options.second}") as advance, warnings.catch_warnings():
        warnings.simplefilter("ignore", RoundingWarning)
        contrast = compare(options.first, options.second, options.axioms or None, progress=advance, **settings)
    show_as(options.format, text=lambda: contrast, document=contrast.to_json)
    return 0
