"""Which networks a search ranges over."""

from dataclasses import dataclass

from tdaxioms.errors import InputError, TooLargeError
from tdaxioms.labels import counted
from tdaxioms.network import NODE_KINDS, Network
from tdaxioms.restrictions import Restriction

MAX_NODES = 64
"""The most sources, facts or objects in a network that axioms are checked on."""


@dataclass(frozen=True)
class Scope:
    """Bounds apply to the network that a search starts from, and restrictions to every network of a case."""

    max_sources: int | None = None
    max_objects: int | None = None
    max_values: int | None = None
    where: tuple[Restriction, ...] = ()

    def __post_init__(self) -> None:
        for name, bound in self.bounds.items():
            if type(bound) is not int or not 1 <= bound <= MAX_NODES:
                raise InputError(f"{name} must be a whole number from 1 to {MAX_NODES}, not {bound!r}.")
        if (self.max_objects or 1) * (self.max_values or 1) > MAX_NODES:
            raise InputError(f"max_objects times max_values is over the limit of {MAX_NODES} facts.")
        if Restriction.BINARY in self.where and self.max_values == 1:
            raise InputError("A binary network has two facts for each object, so max_values cannot be 1.")

    @property
    def bounds(self) -> dict[str, int]:
        bounds = {"max_sources": self.max_sources, "max_objects": self.max_objects, "max_values": self.max_values}
        return {name: bound for name, bound in bounds.items() if bound is not None}

    @property
    def most_values(self) -> int | None:
        return 2 if Restriction.BINARY in self.where else self.max_values

    @property
    def where_beyond_shape(self) -> list[Restriction]:
        """The restrictions that a network's shape does not settle."""
        return [restriction for restriction in self.where if restriction is not Restriction.BINARY]

    @property
    def largest_size(self) -> int | None:
        """The nodes and claims of the largest network within the bounds, if there is a largest."""
        if self.max_sources and self.max_objects and self.most_values:
            return self.max_sources + self.max_objects * (1 + self.most_values + self.max_sources)
        return None

    @property
    def shape(self) -> str:
        """The largest shape within all three bounds, such as 5×(2,2,2)."""
        return f"{self.max_sources}×({','.join([str(self.most_values)] * (self.max_objects or 0))})"

    def is_within_bounds(self, network: Network) -> bool:
        values = max(len(network.facts_about(about)) for about in network.objects)
        counts = {"max_sources": len(network.sources), "max_objects": len(network.objects), "max_values": values}
        return all(counts[name] <= bound for name, bound in self.bounds.items())

    def __str__(self) -> str:
        units = {"max_sources": "source", "max_objects": "object", "max_values": "fact"}
        limits = ", ".join(counted(bound, units[name]) for name, bound in self.bounds.items())
        limits += " per object" if self.max_values else ""
        return "; ".join(filter(None, [limits and f"at most {limits}", ", ".join(self.where)]))


def refuse_oversized(network: Network) -> None:
    for kind in NODE_KINDS:
        if (count := len(network.nodes_of_kind(kind))) > MAX_NODES:
            raise TooLargeError(f"The network has {count:,} {kind}s. Axioms are checked on up to {MAX_NODES}.")
