"""The commands and their options."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import Any

from tdaxioms.cli.catalog_arguments import add_catalog
from tdaxioms.cli.data_arguments import add_explain, add_reading, add_run, add_synth

_SYNTH = "make up a dataset with known truths"
_DRAW = "draw a network, a counterexample, or the rounds of an operator"
_SERVE = "serve a workbench for the browser, with the axioms checked as you type"
_CATALOG = "show, build, verify or publish the table of all operators against all axioms"
_OPERATOR = "an id from `tdaxioms list`, or file.py:name; add @N for round N"


def parser() -> ArgumentParser:
    """The whole command line. The manual's reference is made from it."""
    return _parsers()[0]


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    parser = ArgumentParser(
        prog="tdaxioms",
        description="Check truth-discovery algorithms against axioms.",
        epilog="Try: tdaxioms check sums independence",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
        return subparser

    _check(command("check", "prove each axiom, or find a smallest counterexample"))
    _compare(command("compare", "find a smallest network, and the axioms, on which two operators differ"))
    _impossible(command("impossible", "look for a proof that no operator satisfies all of some axioms"))
    _implies(command("implies", "decide whether some axioms imply another, or force an operator"))
    _explore(command("explore", "find the impossible sets of axioms, and the implications"))
    _networks(command("networks", "list or count the networks of one shape, up to renaming"))
    run = command("run", "find the most believable values in real data")
    _parameters(run, "such as prior=voted, rounds=20, until=l2, tolerance=1e-4, max_rounds=50 or investment.g=1.4")
    add_run(run)
    explain = command("explain", "say why a value won, and look for few new sources that overturn it")
    _parameters(explain, "set a parameter, as for run")
    add_explain(explain)
    add_synth(commands.add_parser("synth", help=_SYNTH, description=_SYNTH))
    _verify(command("verify", "replay the certificates that `check --format json` prints"))
    _rank(command("rank", "rank the sources and facts of one network, exactly"))
    _draw(commands.add_parser("draw", help=_DRAW, description=_DRAW))
    _serve(commands.add_parser("serve", help=_SERVE, description=_SERVE))
    _list(command("list", "list the built-in operators, axioms and restrictions"))
    add_catalog(commands.add_parser("catalog", help=_CATALOG, description=_CATALOG))
    return parser, commands.choices


def parse(arguments: Sequence[str] | None) -> Namespace:
    whole, commands = _parsers()
    options, rest = whole.parse_known_args(arguments)
    # argparse leaves over any axiom that follows an option.
    if options.command in ("check", "compare", "impossible", "implies", "explore") and not any(
        word.startswith("-") for word in rest
    ):
        options.axioms += rest
    elif rest:
        commands[options.command].error(f"unrecognized arguments: {' '.join(rest)}")
    return options


def _check(parser: ArgumentParser) -> None:
    _operator(parser)
    parser.add_argument(
        "axioms", nargs="*", metavar="AXIOM", help="an id, or file.py:name; default: all built-in axioms"
    )
    _search(parser)
    parser.add_argument("--checkpoint", metavar="FILE", help="keep the search's progress here, and resume from it")
    parser.add_argument("--on", action="append", metavar="FILE", help="check this network, or look inside these claims")
    parser.add_argument(
        "--expect", choices=["fails", "holds", "open", "not-applicable"], help="exit 1 unless every verdict is this"
    )
    add_reading(parser)


def _impossible(parser: ArgumentParser) -> None:
    parser.add_argument("axioms", nargs="+", metavar="AXIOM", help="an id, or file.py:name")
    _bounds(parser)
    parser.add_argument("--budget", type=float, metavar="SECONDS", help="default: 45")
    parser.add_argument("--export", metavar="FILE", help="write the encoding, as .smt2 (SMT-LIB) or .cnf (DIMACS)")


def _implies(parser: ArgumentParser) -> None:
    parser.add_argument("axioms", nargs="*", metavar="AXIOM", help="an id, or file.py:name")
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("--then", metavar="AXIOM", help="the conclusion")
    goal.add_argument("--forces", metavar="OPERATOR", help="ask whether they leave only this operator, within bounds")
    parser.add_argument("--failing", action="append", default=[], metavar="AXIOM", help="a premise: that this fails")
    _bounds(parser)
    parser.add_argument("--budget", type=float, metavar="SECONDS", help="for the evidence within bounds; default: 30")


def _explore(parser: ArgumentParser) -> None:
    parser.add_argument("axioms", nargs="*", metavar="AXIOM", help="an id, or file.py:name; default: all built-in")
    _bounds(parser)


def bound_options(options: Namespace) -> dict[str, Any]:
    """The bounds, and any budget, as keyword arguments."""
    names = ("max_sources", "max_objects", "max_values", "where", "budget")
    return {name: getattr(options, name) for name in names if name in options}


def _bounds(parser: ArgumentParser) -> None:
    parser.add_argument("--max-sources", type=int, metavar="N", help="the most sources in a network")
    parser.add_argument("--max-objects", type=int, metavar="N", help="the most objects")
    parser.add_argument("--max-values", type=int, metavar="N", help="the most facts for one object")
    _where(parser)


def _search(parser: ArgumentParser) -> None:
    _bounds(parser)
    parser.add_argument("--strategy", metavar="exhaustive|random|guided|all", help="search even where there is a proof")
    parser.add_argument("--budget", type=float, metavar="SECONDS", help="in all; default: 10 an axiom, 25 at most")
    parser.add_argument("--limit", type=int, metavar="N", help="stop after about N networks an axiom, on any machine")
    parser.add_argument("--seed", type=int, metavar="N", help="default: 0")
    parser.add_argument("--jobs", type=_positive, metavar="N", help="use at most N cores; default: all")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="search on this dask.distributed cluster")


def search_options(options: Namespace) -> dict[str, Any]:
    """The options of a search, as keyword arguments."""
    effort = ("strategy", "limit", "seed", "jobs", "scheduler", "checkpoint")
    return bound_options(options) | {name: getattr(options, name, None) for name in effort}


def _compare(parser: ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help=_OPERATOR)
    parser.add_argument("second", metavar="B", help="likewise")
    parser.add_argument("axioms", nargs="*", metavar="AXIOM", help="those to tell them apart by; default: all built-in")
    _parameters(parser, "set a parameter of whichever has it; a.KEY or b.KEY sets it for one alone")
    _search(parser)


def _networks(parser: ArgumentParser) -> None:
    parser.add_argument("--sources", type=_positive, required=True, metavar="N")
    parser.add_argument(
        "--values", type=_numbers, required=True, metavar="N,N,...", help="each object's number of facts"
    )
    parser.add_argument("--claims", type=_positive, metavar="N", help="only those with this many claims")
    _where(parser)
    parser.add_argument("--count", action="store_true", help="print their number, and do not list them")
    parser.add_argument("--limit", type=_positive, metavar="N", help="list only the first N")


def _where(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--where",
        nargs="+",
        action="extend",
        metavar="RESTRICTION",
        help="connected, binary, complete, no-silent-sources, no-unclaimed-facts",
    )


def _verify(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    for what in ("operator", "axiom"):
        summary = f"a user's {what} that the certificates are about"
        parser.add_argument(f"--{what}", action="append", default=[], metavar="FILE.py:NAME", help=summary)


def _rank(parser: ArgumentParser) -> None:
    _operator(parser)
    parser.add_argument("file", metavar="FILE", help="a network file")


def _draw(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a network file, certificates from `check --format json`, or claims")
    add("--out", required=True, metavar="PICTURE", help=".svg, .png, .pdf, .tikz or .tex; or .gif, for the rounds")
    add("-a", "--operator", metavar="OPERATOR", help=f"shade by its scores: {_OPERATOR}")
    _parameters(parser, "set a parameter")
    add("--axiom", metavar="AXIOM", help="mark where the network violates it; or which certificate to draw")
    add("--convergence", action="store_true", help="plot the scores against the round")
    add("--rounds", type=_positive, metavar="N", help="how many to show; default: the operator's own, or 20")
    add_reading(parser)


def _serve(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="default: 127.0.0.1, which only this machine can reach")
    add("--port", type=int, help="default: 8765, or any free one if that is taken")
    for what in ("operator", "axiom"):
        summary = f"{what}s of your own to offer"
        add(f"--{what}", nargs="+", action="extend", default=[], metavar="FILE.py:NAME", help=summary)
    add("--open", action="store_true", help="open it in the browser")


def _list(parser: ArgumentParser) -> None:
    parser.add_argument("what", nargs="?", choices=["operators", "axioms", "restrictions"], help="default: all")


def _operator(parser: ArgumentParser) -> None:
    parser.add_argument("operator", metavar="OPERATOR", help=_OPERATOR)
    _parameters(parser, "set a parameter")


def _parameters(parser: ArgumentParser, summary: str) -> None:
    parser.add_argument(
        "-p", dest="parameters", action="append", default=[], type=_setting, metavar="KEY=VALUE", help=summary
    )


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} is not KEY=VALUE, as in -p prior=voted")
    return key.strip(), value


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _numbers(text: str) -> list[int]:
    parts = text.strip("() ").replace(",", " ").split()
    if not parts or not all(map(str.isdecimal, parts)):
        raise ArgumentTypeError(f"{text!r} is not a list of whole numbers, as in 2,2,3")
    return list(map(int, parts))
