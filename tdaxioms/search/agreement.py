"""That an operator ranks every network as another does, in the form of an axiom that a search can refute."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from tdaxioms.batch import RANKED_KINDS
from tdaxioms.logic.axiom import UniversalAxiom, Witness
from tdaxioms.logic.exact_reading import Rank, Tick
from tdaxioms.network import Network
from tdaxioms.operators.base import Operator
from tdaxioms.ranking import Comparison


@dataclass(frozen=True, eq=False)
class Agreement(UniversalAxiom):
    """It has no formula. A witness binds x and y to two nodes that the operators compare differently."""

    other: Operator

    @classmethod
    def with_operator(cls, other: Operator) -> "Agreement":
        return cls(f"agreement with {other}", f"It ranks every network as {other} does.", "", (), other)

    def suspects(self, rank: Rank, networks: Sequence[Network], tick: Tick) -> Iterator[tuple[Witness, bool]]:
        for network in networks:
            rankings = rank(network), self.other.rank(network)
            for kind in RANKED_KINDS:
                for x, y in combinations(network.nodes_of_kind(kind), 2):
                    answers = {ranking.order(kind).compare(x, y) for ranking in rankings}
                    if len(answers) > 1 or Comparison.UNDECIDED in answers:
                        yield Witness((network,), ({"x": x, "y": y},)), Comparison.UNDECIDED not in answers

    def searched(self, witness: Witness) -> tuple[Network, ...]:
        return witness.networks

    def confirms(self, rank: Rank, witness: Witness) -> bool:
        return witness in self.counterexamples(rank, witness.networks)
