"""The instances of an axiom that one network may violate, with a rule's screens to clear the rest."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from tdaxioms.batch import RANKED_KINDS, Batch
from tdaxioms.logic.axiom import FormulaAxiom, UniversalAxiom, Witness
from tdaxioms.logic.changes import WithClaim
from tdaxioms.network import Network
from tdaxioms.ranking import Order, Ranking
from tdaxioms.search.finders.formula import FormulaFinder
from tdaxioms.search.ranker import Ranker

Suspects = Iterator[tuple[Witness, bool]]


class Screened:
    """A rule's screens clear most cases at once, and certify a ranking in a fraction of the time of its scores."""

    def __init__(self, ranker: Ranker, network: Network) -> None:
        self._ranker = ranker
        self._network = network
        self._screened = cache(lambda network: ranker.screen(Batch.of([network])))

    def suspects(self, axiom: UniversalAxiom) -> Suspects:
        network, tick = self._network, self._ranker.tick
        if isinstance(axiom, FormulaAxiom):
            finder, change = FormulaFinder(axiom, self._ranker), axiom.change
            if isinstance(change, WithClaim):
                for cases, reading in finder.readings(self._screened(network), change):
                    for case in np.flatnonzero(reading.doubtful):
                        source, fact = (int(cases.binding[variable][case]) for variable in change.variables)
                        chosen = change.case(network, network.sources[source], network.facts[fact])
                        yield from axiom.suspects_in(self._rank, chosen, tick)
                return
            if change is None and not finder.read(self._screened(network)).doubtful.any():
                return
        yield from axiom.suspects(self._rank, [network], tick)

    def _rank(self, network: Network) -> Ranking:
        ranked = self._screened(network)
        ranked.settle(np.zeros(1, np.intp))
        if not ranked.side.is_decided:
            return self._ranker.recall(network)
        nodes_below = (ranked.orders[kind].below[:, :, 0].sum(axis=0).tolist() for kind in RANKED_KINDS)
        sources, facts = (
            dict(zip(nodes, next(nodes_below), strict=True)) for nodes in (network.sources, network.facts)
        )
        return Ranking(Order.by_key(sources), Order.by_key(facts))
