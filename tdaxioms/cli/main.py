"""The `tdaxioms` command. Each subcommand imports what it needs only when it runs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tdaxioms.cli.arguments import parse
from tdaxioms.cli.output import printable
from tdaxioms.errors import TdaxiomsError

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    if arguments is None:  # The process is ours. Collecting while libraries load, and at exit, costs 0.2 s.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Nothing here needs its threads, which are slow to start.
    os.environ.setdefault("DASK_LOGGING__DISTRIBUTED", "critical")  # We say what went wrong, with no traceback.
    try:
        status: int = import_module(f"tdaxioms.cli.commands.{options.command}").run(options)
    except TdaxiomsError as error:
        print(f"tdaxioms: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("tdaxioms: interrupted.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit fails too.
        return PIPE_CLOSED
    return status
