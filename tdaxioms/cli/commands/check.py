import sys
import warnings
from argparse import Namespace

from tdaxioms.cli.main import INTERRUPTED
from tdaxioms.cli.output import prints_aside, progress_bar, show, show_json
from tdaxioms.errors import RoundingWarning
from tdaxioms.search.checking import Interrupted, profile
from tdaxioms.verdicts.certificate import certificate
from tdaxioms.verdicts.report import FLOAT_ADVICE, profile_report

_PASSED_ON = ("max_sources", "max_objects", "max_values", "where", "strategy", "budget", "limit", "seed", "on")


def run(options: Namespace) -> int:
    status = 0
    try:
        with progress_bar(f"checking {options.operator}") as advance, warnings.catch_warnings():
            warnings.simplefilter("ignore", RoundingWarning)
            settings = {name: getattr(options, name) for name in _PASSED_ON}
            results = profile(
                options.operator,
                options.axioms or None,
                parameters=dict(options.parameters),
                progress=advance,
                **settings,
            )
    except Interrupted as interruption:
        results, status = interruption.results, INTERRUPTED
    if options.format == "json":
        with prints_aside():
            certificates = [certificate(result) for result in results]
        show_json(certificates)
        if any(result.effort.used_floats for result in results):
            print(FLOAT_ADVICE, file=sys.stderr)
    else:
        with prints_aside():
            text = "\n\n".join(map(str, results)) if options.axioms else profile_report(results)
        show(text)
    unexpected = [result for result in results if options.expect not in (None, result.verdict)]
    for result in unexpected:
        print(
            f"Expected {options.expect}, but the verdict on {result.axiom.id} is '{result.verdict}'.", file=sys.stderr
        )
    return status or int(bool(unexpected))
