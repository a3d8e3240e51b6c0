"""The state of the search for one axiom."""

from dataclasses import replace

from tdaxioms.logic.axiom import Axiom, FormulaAxiom, UniversalAxiom, Witness
from tdaxioms.logic.changes import Swap
from tdaxioms.search.enumeration import SMALLEST_SIZE
from tdaxioms.search.finders import finder_for
from tdaxioms.search.finders.base import CounterexampleFinder
from tdaxioms.search.ranker import RankedBatch, Ranker
from tdaxioms.search.shrinking import smaller
from tdaxioms.verdicts.result import Effort, Result, Smallest
from tdaxioms.verdicts.scope import MAX_NODES, Scope


class Inquiry:
    def __init__(self, axiom: Axiom, ranker: Ranker, scope: Scope) -> None:
        self.axiom = axiom
        self.effort = Effort()
        self.witness: Witness | None = None
        self.seconds = 0.0
        self._ranker = ranker
        self._scope = scope
        self._finder = finder_for(axiom, ranker, scope)
        self._float_finder = finder_for(axiom, ranker.trusting_floats(), scope)
        self._seen_in_floats: Witness | None = None
        self._is_shrunk = False
        self._first_undecided_size: int | None = None

    @property
    def next_size(self) -> int:
        return max(self.effort.exhausted_size + 1, SMALLEST_SIZE)

    @property
    def wants_sweep(self) -> bool:
        """Whether the networks of the next size could change the answer."""
        if self._finder.is_full or self.next_size > (self._scope.largest_size or MAX_NODES):
            return False
        return self.witness is None or self.next_size < self._size(self.witness)

    @property
    def wants_samples(self) -> bool:
        is_covered = self._ranker.operator.is_symmetric and self.next_size > (self._scope.largest_size or MAX_NODES)
        return self.witness is None and not is_covered and not self._finder.is_full

    def examine(self, ranked: RankedBatch, size: int | None) -> bool:
        """Take in a batch of the sweep at `size`, or a random one. Returns whether it gave a better witness."""
        findings = self._finder.examine(ranked)
        self.effort.examined += len(ranked.batch)
        self.effort.sampled += 0 if size else len(ranked.batch)
        self.effort.applicable = (self.effort.applicable or 0) + int(findings.applicable.sum())
        self.effort.undecided += int(findings.undecided.sum())
        if size and findings.undecided.any():
            self._first_undecided_size = self._first_undecided_size or size
        if findings.witness:
            if self.witness and self._size(self.witness) <= self._size(findings.witness):
                return False
            self.witness, self._is_shrunk = findings.witness, False
            return True
        if self._ranker.saw_floats and self._seen_in_floats is None and isinstance(self.axiom, UniversalAxiom):
            self._seen_in_floats = self._float_finder.examine(
                self._ranker.trusting_floats().screen(ranked.batch)
            ).witness
        return False

    def shrink(self) -> None:
        """Make the counterexample locally smallest. If time runs out, it keeps the progress made."""
        finder = self._finder
        if not isinstance(finder, CounterexampleFinder) or not isinstance(self.axiom, UniversalAxiom):
            return
        if self.witness is None or self._smallest() is Smallest.PROVED:
            return
        networks = start = self.axiom.searched(self.witness)
        try:
            while (cut := smaller(networks, self._scope)) and (found := finder.first_violating(cut)):
                networks = found
        finally:
            witness = self.witness if networks is start else finder.certify(networks)
            self.witness = witness or self.witness
        self._is_shrunk = witness is not None

    def result(self, *, interrupted: bool) -> Result:
        effort = self._ranker.noting_floats(replace(self.effort, interrupted=interrupted))
        operator = self._ranker.operator
        return Result(operator, self.axiom, self.witness, self._smallest(), effort, self._scope, self._seen_in_floats)

    def _size(self, witness: Witness) -> int:
        return self.axiom.size(witness) if isinstance(self.axiom, UniversalAxiom) else 0

    def _smallest(self) -> Smallest | None:
        if self.witness is None or not isinstance(self.axiom, UniversalAxiom):
            return None
        # A witness at a size already swept, or against a symmetry, shows that names do matter.
        about_names = isinstance(self.axiom, FormulaAxiom) and isinstance(self.axiom.change, Swap)
        size = self._size(self.witness)
        if self.next_size == size <= (self._first_undecided_size or size):
            if self._ranker.operator.is_symmetric:
                return Smallest.PROVED
            if not about_names:
                return Smallest.IF_SYMMETRIC
        return Smallest.LOCAL if self._is_shrunk else None
