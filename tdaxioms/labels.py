"""The names of nodes: their order, their text, and sets of them."""

import re
from collections.abc import Container, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any, Self, TypeAlias

from tdaxioms_engine.arithmetic import Kind

Label: TypeAlias = Hashable


@lru_cache(maxsize=4096, typed=True)
def name_order(label: Label) -> tuple[Any, ...]:
    """A sort key for labels of any mix of types, under which s2 comes before s10."""
    if isinstance(label, int | float):
        return (0, label)
    if isinstance(label, str):
        runs = re.split(r"([0-9]+)", label)
        return (1, [(len(run), run) if place % 2 else run for place, run in enumerate(runs)])
    if isinstance(label, tuple):
        return (2, [name_order(part) for part in label])
    return (3, type(label).__name__, repr(label))


def label_text(label: Label) -> str:
    """A label as files and reports spell it. The fact `("door", "red")` is `door=red`."""
    return "=".join(map(label_text, label)) if isinstance(label, tuple) else str(label)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def default_name(kind: Kind, index: int) -> str:
    """s1, f1, o1 and so on."""
    return f"{kind[0]}{index + 1}"


def fresh_names(kind: Kind, taken: Container[Label]) -> Iterator[str]:
    return (name for index in count() if (name := default_name(kind, index)) not in taken)


class Nodes(frozenset[Any]):
    """A frozenset that iterates and indexes in order of name.

    A plain set's order changes from run to run, and an operator that breaks a tie by it would give
    counterexamples that do not replay.
    """

    __slots__ = ("_ordered",)
    _ordered: tuple[Any, ...]

    def __new__(cls, ordered: Iterable[Label] = ()) -> Self:
        members = tuple(ordered)
        nodes = super().__new__(cls, members)
        nodes._ordered = members
        return nodes

    @classmethod
    def sorting(cls, labels: Iterable[Label]) -> Self:
        return cls(sorted(set(labels), key=name_order))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._ordered)

    def __getitem__(self, index: int | slice) -> Any:
        return self._ordered[index]

    def __and__(self, other: Any) -> "Nodes":
        return Nodes(node for node in self if node in other)

    def __sub__(self, other: Any) -> "Nodes":
        return Nodes(node for node in self if node not in other)

    def __or__(self, other: Any) -> "Nodes":
        return Nodes.sorting([*self, *other])

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}"


def large_number(number: int) -> str:
    """In full while a person can read it, and then rounded down to two digits."""
    digits = str(number)
    return f"{number:,}" if len(digits) <= 18 else f"{digits[0]}.{digits[1]}e{len(digits) - 1}"
