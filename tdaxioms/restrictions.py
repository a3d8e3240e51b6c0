"""The kinds of network that a search can be restricted to."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from functools import reduce

import numpy as np

from tdaxioms.batch import Batch, Flags
from tdaxioms.errors import unknown_name
from tdaxioms.network import Network


class Restriction(StrEnum):
    CONNECTED = "connected"
    BINARY = "binary"
    COMPLETE = "complete"
    NO_SILENT_SOURCES = "no-silent-sources"
    NO_UNCLAIMED_FACTS = "no-unclaimed-facts"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]

    def allows(self, batch: Batch) -> Flags:
        match self:
            case Restriction.CONNECTED:
                numbers = np.concatenate(list(batch.component.values()))
                each = (numbers == numbers.max(axis=0)) | (numbers == 0)
            case Restriction.BINARY:
                each = (batch.about.sum(axis=1) == 2) | ~batch.objects
            case Restriction.COMPLETE:
                each = (batch.claims.sum(axis=1) == batch.objects.sum(axis=0)) | ~batch.sources
            case Restriction.NO_SILENT_SOURCES:
                each = batch.claims.any(axis=1) | ~batch.sources
            case Restriction.NO_UNCLAIMED_FACTS:
                each = batch.claims.any(axis=0) | ~batch.facts
        return np.asarray(each.all(axis=0))


_DESCRIPTIONS = {
    Restriction.CONNECTED: "The network has one connected component, objects included.",
    Restriction.BINARY: "Every object has exactly two facts.",
    Restriction.COMPLETE: "Every source claims a fact of every object.",
    Restriction.NO_SILENT_SOURCES: "Every source makes a claim.",
    Restriction.NO_UNCLAIMED_FACTS: "Every fact has a source.",
}


def restrictions(names: str | Iterable[str]) -> tuple[Restriction, ...]:
    """The restrictions with these names, which commas may also separate."""
    text = names if isinstance(names, str) else ",".join(names)
    wanted = text.lower().replace("_", "-").replace(",", " ").split()
    for name in wanted:
        if name not in list(Restriction):
            raise unknown_name("restriction", name, map(str, Restriction))
    return tuple(restriction for restriction in Restriction if restriction in wanted)


def allowed(where: Collection[Restriction], batch: Batch) -> Flags:
    """Which networks of the batch meet every restriction."""
    return reduce(np.logical_and, (restriction.allows(batch) for restriction in where), np.ones(len(batch), bool))


def all_allowed(where: Collection[Restriction], networks: Iterable[Network]) -> bool:
    return not where or bool(allowed(where, Batch.of(list(networks))).all())
