"""The options of the commands that read or make datasets."""

import os
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from typing import TYPE_CHECKING, Any

from tdaxioms.errors import InputError
from tdaxioms.naming import load

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims

OUTPUT_FIELDS = (
    "accuracy", "accuracy_details", "precision", "recall", "errors", "trust", "belief", "winners", "estimates",
    "statistics", "rounds", "stopped", "distances", "time", "memory", "parameters", "choice", "input", "notes",
)  # fmt: skip
_READING = (
    "layout", "supervised", "source", "object", "value", "weight", "header", "quotes", "separator", "encoding",
    "missing", "trim", "fold_case", "tidy_labels", "bin", "map_value", "map_object", "on_conflict",
)  # fmt: skip
_LISTS = ("algorithm", "object", "missing", "only_sources", "only_objects")


def add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading claims", "A COLUMN is a name, or a number from 1.", argument_default=None
    )
    add = group.add_argument
    add("--source", metavar="COLUMN", help="default: source, worker or annotator")
    add(
        "--object",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="default: object, task, question, variable or item",
    )
    add("--value", metavar="COLUMN", help="default: value, answer or label")
    add("--weight", metavar="COLUMN", help="each claim's weight")
    add("--header", action=BooleanOptionalAction, help="whether there is a row of names; default: there is")
    add("--no-quotes", dest="quotes", action="store_const", const=False, help="a quotation mark is plain text")
    layout = group.add_mutually_exclusive_group().add_argument
    layout(
        "--wide",
        dest="layout",
        action="store_const",
        const="wide",
        help="records: source, id, and a column per attribute",
    )
    layout(
        "--ratings",
        dest="layout",
        action="store_const",
        const="ratings",
        help="a row per object, and a named column per source",
    )
    layout(
        "--matrix", dest="layout", action="store_const", const="matrix", help="a row per source and a column per object"
    )
    add("--supervised", action="store_const", const=True, help="a matrix whose first row holds the truths")
    add("--separator", metavar="CHARACTER", help="default: a comma, tab, semicolon or bar, whichever fits")
    add("--encoding", help="default: utf-8")
    add("--missing", nargs="*", metavar="WORD", help="what means no value, besides a blank; default: NaN nan")
    add("--trim", action="store_const", const=True, help="strip and collapse white space in values")
    add("--fold-case", action="store_const", const=True, help="ignore letter case in values")
    add(
        "--tidy-labels",
        action="store_const",
        const=True,
        help="merge sources, and objects, that differ in case or spacing",
    )
    add("--bin", metavar="WIDTH", help="round numeric values to the nearest multiple of WIDTH")
    add("--map-value", metavar="FILE.py:NAME", help="a function to apply to each value")
    add("--map-object", metavar="FILE.py:NAME", help="a function to apply to each object")
    conflict = "when a source gives two values; keep is for mle and ltm; default: an error"
    add("--on-conflict", choices=["first", "last", "drop", "keep"], help=conflict)


def reading_options(options: Namespace) -> dict[str, Any]:
    """The keyword arguments for `read_claims` that the user has set."""
    given = {name: value for name in _READING if (value := getattr(options, name)) is not None}
    return given | {name: load_function(given[name]) for name in ("map_value", "map_object") if name in given}


def load_function(identifier: str) -> Any:
    return load(identifier, callable, "function", "")


def add_dataset(parser: ArgumentParser) -> None:
    add = parser.add_argument
    files = add("files", nargs="+", metavar="FILE", help="CSV, TSV, JSON, JSON Lines or Parquet; - is standard input")
    files.required = False  # See `find_files`.
    add("--known", metavar="FILE", help="true values to learn from, in the columns object and value")
    add("--implications", metavar="FILE", help="a table of object, value, implies and strength; or file.py:name")
    add("--similarity", choices=["auto", "distance", "ratio", "text", "words"], help="ready-made implications")


def find_files(options: Namespace) -> None:
    """In `run -a sums claims.csv`, argparse gives the file to -a, which takes any number of words."""
    options.files = options.files or []
    for name in () if options.files else _LISTS:
        words = getattr(options, name, None)
        while isinstance(words, list) and len(words) > 1 and os.path.isfile(words[-1]):
            options.files.insert(0, words.pop())
    if not options.files:
        raise InputError(f"No file of claims was found. Name it first, as in: tdaxioms {options.command} claims.csv")


def read_dataset(options: Namespace, truths: str | None = None) -> "Claims":
    from tdaxioms_engine.data.reading import read_claims

    implications = options.implications
    more = {"known": options.known, "similarity": options.similarity, "truths": truths}
    more["implications"] = load_function(implications) if implications and ".py:" in implications else implications
    return read_claims(options.files, **more, **reading_options(options))


def add_run(parser: ArgumentParser) -> None:
    add = parser.add_argument
    algorithm = "ids from `tdaxioms list`, or file.py:name; default: one that suits the data"
    add("-a", "--algorithm", nargs="+", action="extend", help=algorithm)
    add_dataset(parser)
    add("--truth", metavar="FILE", help="true values to measure against, in the columns object and value")
    add("--output", nargs="+", action="extend", choices=OUTPUT_FIELDS, metavar="FIELD", help=", ".join(OUTPUT_FIELDS))
    add("--out", metavar="FILE", help="write the winners, or merged wide records, as .csv, .tsv or .parquet")
    add("--only-sources", nargs="+", metavar="SOURCE", help="show only these sources")
    add("--only-objects", nargs="+", metavar="OBJECT", help="show only these objects")
    add_reading(parser)


def add_explain(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--about", required=True, metavar="OBJECT", help='the object to explain; join its parts with " | "')
    add("--for", dest="target", metavar="VALUE", help="the value that new sources are to make win; default: any rival")
    add("-a", "--algorithm", help="an id from `tdaxioms list`, or file.py:name; default: one that suits the data")
    add("--most", type=int, metavar="N", help="the most new sources to try; 0 skips the search; default: 1000")
    add("--budget", type=float, metavar="SECONDS", help="for the search; default: 60")
    add_dataset(parser)
    add_reading(parser)


def add_synth(parser: ArgumentParser) -> None:
    def adding(title: str) -> Any:
        return parser.add_argument_group(title, argument_default=SUPPRESS).add_argument

    add = adding("either generator")
    add("--objects", type=int, metavar="N", help="default: 100 with --trust, and otherwise 1000")
    add("--values", type=int, metavar="N", help="the most values for one object; default: 4")
    add("--seed", type=int, metavar="N", help="default: 0")
    add("--out", metavar="FILE", default=None, help="default: standard output")
    add("--truth-out", metavar="FILE", default=None, help="write claims and truths as two tables, and not one matrix")
    add = adding("the Report's generator")
    add("--trust", nargs="+", type=float, metavar="P", help="each source's chance of being right")
    add("--claim-probability", type=float, metavar="P", help="default: 0.5")
    add = adding("the DAFNA scenarios, used without --trust")
    add("--sources", type=int, metavar="N", help="default: 50")
    add("--coverage", metavar="u25|u75|exp", help="default: u75")
    add("--reliability", metavar="random|u25|u75|fp|fo|80p|80o|exp", help="default: random")
    add("--conflicts", metavar="uniform|exp", help="default: uniform")
    add("--similar", action="store_true", help="values are adjacent numbers, and not 1000 apart")
