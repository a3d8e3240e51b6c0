"""Examining a batch for one axiom. There is a finder for each logical form."""

from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, FormulaAxiom, KeyedAxiom
from tdaxioms.search.agreement import Agreement
from tdaxioms.search.finders.base import Finder
from tdaxioms.search.finders.disagreement import DisagreementFinder
from tdaxioms.search.finders.existential import ExistentialFinder
from tdaxioms.search.finders.formula import FormulaFinder
from tdaxioms.search.finders.keyed import KeyedFinder
from tdaxioms.search.ranker import Ranker
from tdaxioms.verdicts.scope import Scope


def finder_for(axiom: Axiom, ranker: Ranker, scope: Scope) -> Finder:
    if isinstance(axiom, FormulaAxiom):
        return FormulaFinder(axiom, ranker, scope.where)
    if isinstance(axiom, KeyedAxiom):
        return KeyedFinder(axiom, ranker)
    if isinstance(axiom, Agreement):
        return DisagreementFinder(axiom, ranker)
    assert isinstance(axiom, ExistentialAxiom)
    return ExistentialFinder(axiom, ranker)
