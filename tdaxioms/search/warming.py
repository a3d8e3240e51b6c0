"""Loading the compiled loops, and on the first run compiling them, which is not a search's time."""

from collections.abc import Iterable

import numpy as np

from tdaxioms.logic.axiom import Axiom, KeyedAxiom
from tdaxioms.operators import get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.operators.rules import RuleOperator
from tdaxioms.search import enumeration
from tdaxioms.search.finders.keyed import KeyedFinder
from tdaxioms.search.ranker import Ranker

_STAND_INS = ("sums", "investment@2")  # Between them they use every screen.


def warm_up(operators: Iterable[Operator], axioms: Iterable[Axiom] = ()) -> None:
    # Once glibc has freed one large block it keeps smaller ones for reuse. Otherwise it returns each
    # temporary array to the system, and page faults take a quarter of the time.
    np.empty(30_000_000, np.uint8)
    batch = next(enumeration.of_shape(1, [1]))
    for operator in operators:
        if isinstance(operator, RuleOperator):
            for quick in map(get_operator, _STAND_INS) if operator.may_stall else [operator]:
                quick.screen(batch)
    for axiom in axioms:
        if isinstance(axiom, KeyedAxiom):
            ranker = Ranker(get_operator("voting"))
            KeyedFinder(axiom, ranker).examine(ranker.screen(batch))
