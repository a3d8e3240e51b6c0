import sys
from argparse import Namespace
from inspect import signature
from pathlib import Path
from typing import Any

from tdaxioms.errors import InputError
from tdaxioms.files import write_whole
from tdaxioms_engine.export import check_table_path, separator_for, write_table
from tdaxioms_engine.synthetic import synthesize, synthesize_scenario


def run(options: Namespace) -> int:
    given = {name: value for name, value in vars(options).items() if name not in ("command", "out", "truth_out")}
    generator: Any = synthesize if "trust" in given else synthesize_scenario
    for name in given.keys() - signature(generator).parameters:
        raise InputError(f"--{name.replace('_', '-')} {'does not go with' if 'trust' in given else 'needs'} --trust.")
    if options.truth_out:
        if not options.out or Path(options.out).resolve() == Path(options.truth_out).resolve():
            raise InputError("--truth-out needs --out, with another name, for the claims.")
        for path in (options.out, options.truth_out):
            check_table_path(path)
    elif options.out and Path(options.out).suffix.lower() == ".parquet":
        raise InputError("A matrix is written as CSV. For Parquet, add --truth-out to write claims and truths apart.")
    dataset = generator(**given)
    if options.truth_out:
        write_table(dataset.truth_frame, options.truth_out)
        write_table(dataset.frame, options.out)
    elif options.out:
        write_whole(options.out, dataset.matrix_csv(separator_for(options.out)))
    else:
        sys.stdout.write(dataset.matrix_csv())
        sys.stdout.flush()
    return 0
