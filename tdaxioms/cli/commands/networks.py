import json
import sys
from argparse import Namespace
from itertools import islice

from tdaxioms.cli.output import show
from tdaxioms.errors import TooLargeError
from tdaxioms.labels import large_number
from tdaxioms.network import Network
from tdaxioms.network_file import network_to_json
from tdaxioms.search.listing import count_networks, networks

_MAX_LISTED = 20_000_000


def run(options: Namespace) -> int:
    shape, where = (options.sources, options.values), options.where or ()
    if options.count:
        show(count_networks(*shape, claims=options.claims, where=where))
        return 0
    if options.limit is None and (count := count_networks(*shape, claims=options.claims)) > _MAX_LISTED:
        raise TooLargeError(
            f"This shape has {large_number(count)} networks, and at most {_MAX_LISTED:,} are listed unasked. "
            "Pass --limit N for the first N, or --count."
        )
    listed = islice(networks(*shape, claims=options.claims, where=where), options.limit and min(options.limit, 2**62))
    if options.format == "json":
        sys.stdout.write("[")
        sys.stdout.writelines(f"{',' * (i > 0)}\n{json.dumps(network_to_json(n))}" for i, n in enumerate(listed))
        show("\n]")
    else:
        sys.stdout.writelines(map(_line, listed))
        sys.stdout.flush()
    return 0


def _line(network: Network) -> str:
    objects = " ".join(f"({' '.join(map(str, network.facts_about(about)))})" for about in network.objects)
    claims = "; ".join(f"{source}: {' '.join(map(str, network.facts_of(source))) or '-'}" for source in network.sources)
    return f"{objects}  {claims}\n"
