"""Writing SMT-LIB. Text can be kept between calls and read into a fresh context, which z3's own terms cannot."""

from collections.abc import Mapping

from tdaxioms_engine.arithmetic import Kind

NETWORK = "Network"


def call(function: str, *arguments: str) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function


def all_of(*formulas: str) -> str:
    return call("and", "true", *formulas)


def any_of(*formulas: str) -> str:
    return call("or", "false", *formulas)


def negated(formula: str) -> str:
    return call("not", formula)


def sort_of(kind: Kind) -> str:
    return kind.title()


def present(network: str, kind: Kind, node: str) -> str:
    return f"(has ({kind}s {network}) {node})"


def for_all(sorts: Mapping[str, str], body: str, *triggers: str) -> str:
    """z3 instantiates the variables wherever it meets the terms of one trigger. Triggers do not change the meaning."""
    if not sorts:
        return body
    patterns = " ".join(f":pattern ({trigger})" for trigger in triggers)
    return f"(forall ({_declared(sorts)}) (! {body} {patterns}))"


def for_some(sorts: Mapping[str, str], body: str) -> str:
    return f"(exists ({_declared(sorts)}) {body})" if sorts else body


def _declared(sorts: Mapping[str, str]) -> str:
    return " ".join(f"({name} {sort})" for name, sort in sorts.items())
