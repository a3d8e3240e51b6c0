"""The counterpart of `flat-sources`, as a premise for operators that tie all facts."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import Ranked
from tdaxioms.logic.terms import Fact


@axiom
def flat_facts(n: Ranked, f: Fact, g: Fact) -> Formula:
    """All facts tie."""
    return n.belief(f) == n.belief(g)
