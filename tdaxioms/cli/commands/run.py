import sys
from argparse import Namespace
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import polars as pl

from tdaxioms.cli.data_arguments import find_files, read_dataset
from tdaxioms.cli.output import printable, progress_bar, show, show_json, show_yaml
from tdaxioms.discovery.fields import fields_of
from tdaxioms.discovery.names import labels_meant
from tdaxioms.discovery.report import all_notes, summary
from tdaxioms.discovery.running import Jobs
from tdaxioms.errors import InputError
from tdaxioms_engine.data.cleaning import label_key
from tdaxioms_engine.export import check_table_path, with_text_for, write_table
from tdaxioms_engine.results import Run

_MEASURES = ("accuracy", "accuracy_details", "precision", "recall", "errors")


def run(options: Namespace) -> int:
    find_files(options)
    if options.out:
        _check_out(options)
    with progress_bar("running") as advance:
        jobs = Jobs(options.algorithm, dict(options.parameters))
        claims = read_dataset(options, options.truth)
        if claims.truths is None and (measures := [field for field in options.output or () if field in _MEASURES]):
            raise InputError(
                f"--output {measures[0]} needs true values. Give them with --truth FILE, or in a --supervised matrix."
            )
        key = partial(label_key, claims.tidying)
        chosen = {
            f"{kind}s": labels_meant(texts, getattr(claims, f"{kind}s"), f"The data has no {kind}", key)
            for kind, texts in (("source", options.only_sources), ("object", options.only_objects))
            if texts
        }
        results = jobs.run(claims, advance)
    if chosen:
        results = {name: result.filter(**chosen) for name, result in results.items()}
    if options.out:
        write_table(_table(results), options.out)
    if options.format == "text" and not options.output:
        show(summary(results, options.out))
        return 0
    document = {name: fields_of(result, options.output) for name, result in results.items()}
    for note in all_notes(results):
        print(printable(note), file=sys.stderr)
    if options.format == "json":
        show_json(document)
    else:
        show_yaml(document)
    return 0


def _check_out(options: Namespace) -> None:
    check_table_path(options.out)
    out = Path(options.out)
    for name in filter(None, [*options.files, options.truth, options.known, options.implications]):
        if out.exists() and Path(name).exists() and out.samefile(name):
            raise InputError(f"--out would overwrite the input {name}. Choose another name.")


def _table(results: Mapping[str, Run]) -> pl.DataFrame:
    frames = {name: run.records_frame if run.claims.is_wide else run.winners_frame for name, run in results.items()}
    if len(frames) == 1:
        return frames.popitem()[1]
    if "algorithm" in next(iter(frames.values())).columns:
        raise InputError("The data has a column named 'algorithm', so run one algorithm at a time to use --out.")
    plain = {name: with_text_for(frame, lambda dtype: dtype.is_object()) for name, frame in frames.items()}
    tagged = [frame.select(pl.lit(name).alias("algorithm"), pl.all()) for name, frame in plain.items()]
    return pl.concat(tagged, how="vertical_relaxed")
