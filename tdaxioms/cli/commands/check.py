import sys
import warnings
from argparse import Namespace
from collections.abc import Callable
from itertools import groupby
from typing import Any

from tdaxioms.cli.arguments import search_options
from tdaxioms.cli.data_arguments import reading_options
from tdaxioms.cli.main import INTERRUPTED
from tdaxioms.cli.output import progress_bar, show_as
from tdaxioms.cli.ranges import find_range
from tdaxioms.errors import InputError, RoundingWarning
from tdaxioms.questions.checking import profile
from tdaxioms.questions.scanning import Scan, scan
from tdaxioms.text import paragraph
from tdaxioms.verdicts.certificate import certificate
from tdaxioms.verdicts.report import FLOAT_ADVICE, OPEN_IS_NO_PROOF, profile_report
from tdaxioms.verdicts.result import Interrupted, Result


def run(options: Namespace) -> int:
    status = 0
    try:
        with progress_bar(f"checking {options.operator}") as advance, warnings.catch_warnings():
            warnings.simplefilter("ignore", RoundingWarning)
            results, scans = _check(options, advance)
    except Interrupted as interruption:
        results, scans, status = interruption.results, [], INTERRUPTED
    used_floats = any(result.effort.used_floats for result in results)
    show_as(
        options.format,
        text=lambda: _text(results, scans, in_full=bool(options.axioms)),
        document=lambda: list(map(certificate, results)),
    )
    if used_floats and (scans or options.format == "json"):
        print(FLOAT_ADVICE, file=sys.stderr)
    unexpected = [result for result in results if options.expect not in (None, result.verdict)]
    for result in unexpected:
        print(
            f"Expected {options.expect}, but the verdict on {result.axiom.id} is '{result.verdict}'.", file=sys.stderr
        )
    unfinished = [result for result in results if options.expect and not _is_finished(result)]
    for result in unfinished:
        print(f"Expected {options.expect}, but the check of {result.axiom.id} did not finish.", file=sys.stderr)
    return status or int(bool(unexpected or unfinished))


def _is_finished(result: Result) -> bool:
    return bool(result.basis or result.operator.obstacle or (result.effort.examined and not result.effort.stalled))


def _check(options: Namespace, advance: Callable[[float], None]) -> tuple[list[Result], list[Scan]]:
    settings = search_options(options)
    settings["on"] = _given(options)
    axioms, parameters = options.axioms or None, dict(options.parameters)
    if (varied := find_range(options.operator, parameters)) is None:
        return profile(options.operator, axioms, parameters=parameters, progress=advance, **settings), []
    scans = scan(
        varied.operator, axioms, varied.over, varied.values, parameters=varied.parameters, progress=advance, **settings
    )
    return [result for each in scans for result in each.results], scans


def _given(options: Namespace) -> Any:
    """A file named .json is a network, and any other holds claims."""
    reading = reading_options(options)
    if all(path.lower().endswith(".json") for path in options.on or ()):
        if reading:
            raise InputError("The options for reading claims apply only to a file of claims, given with --on.")
        return options.on
    from tdaxioms_engine.data.reading import read_claims

    return read_claims(options.on, **reading)


def _text(results: list[Result], scans: list[Scan], *, in_full: bool) -> str:
    if scans:
        caveat = f"{OPEN_IS_NO_PROOF} " if any(result.basis is None for result in results) else ""
        return "\n\n".join([*map(str, scans), paragraph(f"{caveat}Check one value to see its evidence.")])
    if in_full:
        return "\n\n".join(map(str, results))
    return "\n\n".join(profile_report(list(row)) for _, row in groupby(results, key=lambda result: result.operator))
