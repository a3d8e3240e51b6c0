"""The state of the search for one axiom."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from tdaxioms.logic.axiom import FormulaAxiom, UniversalAxiom, Witness
from tdaxioms.logic.changes import Swap
from tdaxioms.search.finders.base import Findings
from tdaxioms.search.finders.join import Clash, Join
from tdaxioms.search.plan import Strategy
from tdaxioms.search.shapes import SMALLEST_SIZE
from tdaxioms.search.shards import Job, Position
from tdaxioms.search.tasks import Step
from tdaxioms.verdicts.result import Effort, Result, Smallest
from tdaxioms.verdicts.scope import MAX_NODES

_SWEPT, _SAMPLED, _IN_FLOATS = "swept", "sampled", "in_floats"
Resolve: TypeAlias = Callable[[Sequence[Clash], bool], tuple[Witness | None, list[int]]]


class Inquiry:
    """It changes only by taking steps, in their order, so it is the same however they were shared out."""

    def __init__(self, job: Job, place: int) -> None:
        self.place = place
        self.axiom = job.axioms[place]
        self.effort = Effort()
        self.positions = dict.fromkeys(Strategy, Position()) | {Strategy.EXHAUSTIVE: Position(SMALLEST_SIZE)}
        self.networks = Counter[Strategy]()
        self.seconds = defaultdict[Strategy, float](float)
        self.witness: Witness | None = None
        self.is_shrunk = False
        self.seen_in_floats: Witness | None = None
        self.first_undecided_size: int | None = None
        # The sweep meets its own networks alone, and in rising size, so its first counterexample is smallest.
        self.joins = {name: Join(len(self.axiom.clauses)) for name in (_SWEPT, _SAMPLED, _IN_FLOATS)}
        self._job = job

    def could_use(self, strategy: Strategy, size: int = 0) -> bool:
        """Whether more of this strategy could change the answer. For a sweep, at this size or the next one due."""
        if self._joins_for(strategy)[0].is_full:
            return False
        size, largest = max(size, self._next_size), self._job.scope.largest_size or MAX_NODES
        if strategy is Strategy.EXHAUSTIVE:
            return size <= largest and (self.witness is None or size < self._size(self.witness))
        is_covered = self._job.is_blind_to_names and size > largest
        return self.witness is None and not is_covered and (strategy is Strategy.RANDOM or bool(self.axiom.clauses))

    @property
    def wants_floats(self) -> bool:
        return (
            self.seen_in_floats is None
            and isinstance(self.axiom, UniversalAxiom)
            and not self.joins[_IN_FLOATS].is_full
        )

    @property
    def wants_shrinking(self) -> bool:
        is_counterexample = self.witness is not None and isinstance(self.axiom, UniversalAxiom)
        return is_counterexample and not self.is_shrunk and self._smallest() is not Smallest.PROVED

    def take(self, strategy: Strategy, step: Step, resolve: Resolve) -> None:
        """If `resolve` raises, the step is not taken."""
        if step.findings:
            joins, in_floats = self._joins_for(strategy), step.in_floats if self.wants_floats else None
            seen = _witness(in_floats, [self.joins[_IN_FLOATS]], resolve, in_floats=True) if in_floats else None
            witness = _witness(step.findings, joins, resolve, in_floats=False)
            if in_floats:
                self.seen_in_floats = seen
                self.joins[_IN_FLOATS].add(in_floats.keys, in_floats.applicable)
            if witness and (self.witness is None or self._size(witness) < self._size(self.witness)):
                self.witness, self.is_shrunk = witness, False
            joins[0].add(step.findings.keys, step.findings.applicable)
            self._count(strategy, step, step.findings)
        self.positions[strategy] = step.end
        self.effort.exhausted_size = self._next_size - 1 if self._next_size > SMALLEST_SIZE else 0

    def result(self, *, interrupted: bool) -> Result:
        effort = replace(self.effort, interrupted=interrupted, out_of_keys=self.joins[_SWEPT].is_full)
        smallest, job = self._smallest(), self._job
        return Result(job.operator, self.axiom, self.witness, smallest, effort, job.scope, self.seen_in_floats)

    def _joins_for(self, strategy: Strategy) -> list[Join]:
        """The one that keeps the strategy's keys, and any other in which they may meet."""
        return [self.joins[name] for name in ([_SWEPT] if strategy is Strategy.EXHAUSTIVE else [_SAMPLED, _SWEPT])]

    def _count(self, strategy: Strategy, step: Step, findings: Findings) -> None:
        self.networks[strategy] += step.examined + step.climbed
        self.effort = effort = step.floats.added_to(self.effort)
        effort.examined += step.examined
        effort.sampled += step.examined * (strategy is Strategy.RANDOM)
        effort.climbed += step.climbed
        effort.applicable = (effort.applicable or 0) + int(findings.applicable.sum())
        effort.undecided += int(findings.undecided.sum())
        if strategy is Strategy.EXHAUSTIVE and findings.undecided.any():
            self.first_undecided_size = self.first_undecided_size or self._next_size

    @property
    def _next_size(self) -> int:
        return self.positions[Strategy.EXHAUSTIVE].size

    def _size(self, witness: Witness) -> int:
        return self.axiom.size(witness) if isinstance(self.axiom, UniversalAxiom) else 0

    def _smallest(self) -> Smallest | None:
        if self.witness is None or not isinstance(self.axiom, UniversalAxiom):
            return None
        # A witness at a size already swept, or against a symmetry, shows that names do matter.
        about_names = isinstance(self.axiom, FormulaAxiom) and isinstance(self.axiom.change, Swap)
        size = self._size(self.witness)
        if self._next_size == size <= (self.first_undecided_size or size):
            if self._job.is_blind_to_names:
                return Smallest.PROVED
            if not about_names:
                return Smallest.IF_SYMMETRIC
        return Smallest.LOCAL if self.is_shrunk else None


def _witness(findings: Findings, joins: list[Join], resolve: Resolve, *, in_floats: bool) -> Witness | None:
    """One that pairs a network of the batch with an earlier and so often smaller one, or else the batch's own."""
    if not (clashes := [clash for join in joins for clash in join.clashes(findings.keys)]):
        return findings.witness
    witness, unmatched = resolve(clashes, in_floats)
    findings.undecided[unmatched] = True
    return witness or findings.witness
