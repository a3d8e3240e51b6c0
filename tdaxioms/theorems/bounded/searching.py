"""Looking for a proof that some axioms cannot be met, among more and more networks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from tdaxioms.logic.axiom import Axiom
from tdaxioms.network import Network
from tdaxioms.ranking import Ranking
from tdaxioms.search.clock import Clock, OutOfTimeError
from tdaxioms.theorems.bounded.encoding import Conflict, Encoding
from tdaxioms.theorems.bounded.extraction import steps_of
from tdaxioms.theorems.bounded.layers import Coverage, Limits, Stage
from tdaxioms.theorems.bounded.proof import Proof
from tdaxioms.theorems.bounded.solver import Solver
from tdaxioms.theorems.bounded.symmetries import symmetries_among
from tdaxioms.verdicts.scope import Scope

DEFAULT_BOUNDS = Scope(max_sources=5, max_objects=3, max_values=2)


@dataclass(frozen=True, eq=False)
class Finding:
    """On the first `depth` layers of the encoding, the axioms have this conflict, or none."""

    axioms: Sequence[Axiom]
    encoding: Encoding
    depth: int
    conflict: Conflict | None = None
    ran_out_of_time: bool = False

    @property
    def coverage(self) -> Coverage:
        return self.encoding.coverage(self.axioms, self.depth)

    def proof(self) -> Proof:
        assert self.conflict
        return Proof.of(self.axioms, steps_of(self.conflict, self.encoding))

    def rankings(self) -> list[tuple[Network, Ranking]]:
        """Rankings of the small networks that meet the axioms together."""
        encoding = self.encoding
        small = [layer for layer in range(self.depth) if encoding.layers[layer].is_small]
        solver = Solver(encoding.operator.circuit, Clock())
        if solver.conflict([solver.guarded(encoding.literals(self.axioms, small))]) is not None:
            raise AssertionError("These axioms were met before.")
        is_true, batches = solver.model(), (batch for layer in small for batch in encoding.layers[layer].batches)
        encoding.clock.deadline = inf  # The search is over, and what it found is wanted however late.
        return [answer for batch in batches for answer in encoding.operator.answers(batch, is_true)]


class Search:
    """It keeps what it has encoded, so that asking about a subset of the axioms costs little."""

    def __init__(self, scope: Scope, limits: Limits, clock: Clock, tick: Callable[[], None] = lambda: None) -> None:
        self.scope = scope
        self.encodings = {x: Encoding(scope, x, limits, clock) for x in (True, False)}
        self._tick = tick

    def settle(self, axioms: Sequence[Axiom], last: Stage = Stage.REST) -> Finding:
        if symmetries_among(axioms):
            return self.grow(axioms, True, last)
        small = self.grow(axioms, False, Stage.SMALL)
        if small.conflict or small.ran_out_of_time or small.coverage.is_whole:
            return small
        # Symmetric rankings, if any will do, serve for every naming at once.
        symmetric = self.grow(axioms, True, last)
        if symmetric.conflict:
            # Without symmetry, large networks are slow to solve and seldom clash, so they lag a stage behind.
            return self.grow(axioms, False, Stage.FULL) if last is Stage.REST else small
        return symmetric if symmetric.depth >= small.depth else replace(small, ran_out_of_time=True)

    def grow(self, axioms: Sequence[Axiom], is_symmetric: bool, last: Stage) -> Finding:
        encoding, reached = self.encodings[is_symmetric], 0
        try:
            for depth in _stops(encoding, last):
                if conflict := encoding.conflict(axioms, depth):
                    return Finding(axioms, encoding, depth, conflict)
                reached = depth
                self._tick()
        except OutOfTimeError:
            return Finding(axioms, encoding, reached, ran_out_of_time=True)
        return Finding(axioms, encoding, reached)


def _stops(encoding: Encoding, last: Stage) -> Iterator[int]:
    """The depths to solve at. In the last stage solving is slow, so it waits until the networks have trebled."""
    solved, skipped = 0, []
    for depth in encoding.depths():
        layer = encoding.layers[depth - 1]
        if layer.stage > last:
            break
        skipped = [depth]
        if layer.stage < Stage.REST or layer.coverage.networks >= 3 * solved:
            solved, skipped = layer.coverage.networks, []
            yield depth
    yield from skipped
