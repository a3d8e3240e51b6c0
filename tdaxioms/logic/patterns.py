"""Formulas up to the names of their variables.

An axiom says much twice, once of f and once of g. Read on a batch, both give one table, with its axes in some order.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tdaxioms.logic.formulas import (
    Compared,
    Connective,
    Count,
    Formula,
    NoMore,
    Not,
    Quantified,
    Related,
    Said,
    Variable,
)


class Pattern(NamedTuple):
    """Two with one `text` mean the same, once the `variables` of one are put for those of the other."""

    text: str
    variables: tuple[Variable, ...]
    """The free ones, as they first occur."""


@lru_cache(maxsize=2**14)
def pattern_of(formula: Formula | Count) -> Pattern:
    """Of a change, it notes only that there is one, as an axiom has no other."""
    match formula:
        case Related(view, arguments, predicate):
            return _joined(f"{predicate.name} {view is None}", map(_of_variable, arguments))
        case Compared(view, arguments, allowed):
            return _joined(f"{sorted(each.name for each in allowed)} {view is None}", map(_of_variable, arguments))
        case Not() | Connective():
            return _joined(type(formula).__name__, map(pattern_of, formula.parts))
        case Quantified(every, domain, _):
            return _joined("all" if every else "any", map(pattern_of, formula.parts), domain.variable)
        case NoMore(left, right):
            return _joined("no more", map(pattern_of, (left, right)))
        case Count(members, times):
            if members is None:
                return Pattern(str(times), ())
            return _joined(f"{times} times", [pattern_of(members.condition)], members.variable)
        case Said(body):
            return pattern_of(body)
    raise TypeError(formula)


def _of_variable(variable: Variable) -> Pattern:
    return Pattern(variable.kind, (variable,))


def _joined(name: str, parts: Iterable[Pattern], bound: Variable | None = None) -> Pattern:
    numbers = {} if bound is None else {bound: 0}
    texts = [f"{part.text}{[numbers.setdefault(v, len(numbers)) for v in part.variables]}" for part in parts]
    binding = "" if bound is None else f" {bound.kind}"
    return Pattern(f"{name}{binding}({', '.join(texts)})", tuple(v for v in numbers if v != bound))
