"""The table in which networks from all over a search meet by their keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tdaxioms.batch import Flags, Indices

MAX_KEYS = 1_500_000  # About 250 MB.


@dataclass(frozen=True, eq=False)
class Keys:
    """The distinct keys that a batch has for one clause, each with the first network that has it.

    A code is a key's hash, with the side of the clause as its last bit. A record is the variables' nodes
    and then the packed network. Unless the network `has_more` than its key, it may only meet itself.
    """

    codes: list[int]
    records: list[bytes]
    columns: Indices
    has_more: Flags


class Clash(NamedTuple):
    """Two records with one hash and opposite sides. The later is from network `column` of the batch in hand."""

    clause: int
    earlier: bytes
    later: bytes
    column: int


class Join:
    def __init__(self, clauses: int) -> None:
        self.records: list[dict[int, bytes]] = [{} for _ in range(clauses)]

    @property
    def is_full(self) -> bool:
        return sum(map(len, self.records)) > MAX_KEYS

    def clashes(self, batch_keys: Sequence[Keys]) -> list[Clash]:
        """Between a batch and the earlier ones."""
        return [
            Clash(clause, seen[code ^ 1], record, column)
            for clause, (keys, seen) in enumerate(zip(batch_keys, self.records, strict=False))
            for code, record, column in zip(keys.codes, keys.records, keys.columns.tolist(), strict=True)
            if code ^ 1 in seen
        ]

    def add(self, batch_keys: Sequence[Keys], applicable: Flags) -> None:
        """Keep a batch's new keys, and flag its networks that met an earlier one."""
        for keys, seen in zip(batch_keys, self.records, strict=False):
            kept = map(seen.setdefault, keys.codes, keys.records)
            was_seen = [first is not record for first, record in zip(kept, keys.records, strict=True)]
            applicable[keys.columns[was_seen][keys.has_more[was_seen]]] = True
