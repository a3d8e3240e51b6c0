"""The options of `tdaxioms catalog`."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path


def add_catalog(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, summary: str, forms: Sequence[str] = ("text", "json")) -> ArgumentParser:
        subparser = actions.add_parser(name, help=summary, description=summary)
        subparser.add_argument("--format", choices=forms, default="text", help="default: text")
        return subparser

    show = action("show", "show the grid, a row, or a cell's evidence", ("text", "json", "markdown", "csv", "latex"))
    _part(show, "show")
    _several(show, "--only", "NAME", "keep only these operators, or these axioms, or both")
    _several(show, "--satisfying", "AXIOM", "ask which operators satisfy all of these")
    _several(show, "--failing", "AXIOM", "and fail all of these")
    _folder_and_code(show)
    show.add_argument(
        "--as-stored", action="store_true", help="give, unchecked, the verdicts on code that is not passed"
    )

    build = action("build", "prove and search the cells that are missing or out of date; it resumes if interrupted")
    _part(build, "in a catalog with nothing of your own, build")
    _folder_and_code(build)
    build.add_argument("--effort", type=float, default=1, metavar="X", help="search X times as many networks")
    _jobs(build)

    remove = action("remove", "delete the cells of operators or axioms of your own")
    remove.add_argument("names", nargs="+", metavar="NAME", help="as the catalog has it; its code is not needed")
    remove.add_argument("--dir", type=Path, required=True, metavar="FOLDER", help="your catalog")

    verify = action("verify", "replay every cell and theorem, and report any that is missing or stale")
    _part(verify, "verify")
    _folder_and_code(verify)
    _jobs(verify)

    site = action("site", "write the catalog as static web pages")
    site.add_argument("--out", type=Path, default=Path("catalog-site"), metavar="FOLDER", help="default: catalog-site")
    _folder_and_code(site)
    _jobs(site)

    _folder(action("theorems", "list the impossible sets of axioms, and the implications"))
    action("proofs", "print the written proofs")


def _part(parser: ArgumentParser, verb: str) -> None:
    parser.add_argument("row", nargs="?", metavar="OPERATOR", help=f"{verb} only this row")
    parser.add_argument("column", nargs="?", metavar="AXIOM", help=f"{verb} only this cell")


def _folder(parser: ArgumentParser) -> None:
    parser.add_argument("--dir", type=Path, metavar="FOLDER", help="default: the catalog that ships with tdaxioms")


def _folder_and_code(parser: ArgumentParser) -> None:
    _folder(parser)
    for what in ("operator", "axiom"):
        _several(parser, f"--{what}", "FILE.py:NAME", f"{what}s of your own, for the catalog in --dir")


def _jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help="use at most N cores; default: all")


def _several(parser: ArgumentParser, flag: str, metavar: str, summary: str) -> None:
    parser.add_argument(flag, nargs="+", action="extend", default=[], metavar=metavar, help=summary)
