"""Hypothesis strategies for networks, for searches and for users' own tests."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from hypothesis import strategies as st

from tdaxioms.labels import Label, default_name
from tdaxioms.network import Network
from tdaxioms.restrictions import Restriction, restrictions
from tdaxioms.search.shrinking import pruned
from tdaxioms.verdicts.scope import Scope
from tdaxioms_engine.arithmetic import Kind

DEFAULT_SOURCES, DEFAULT_OBJECTS, DEFAULT_VALUES = 8, 6, 3
_BIT = st.booleans()
T = TypeVar("T")


def networks(
    *,
    max_sources: int = DEFAULT_SOURCES,
    max_objects: int = DEFAULT_OBJECTS,
    max_values: int = DEFAULT_VALUES,
    where: str | Iterable[str] = (),
) -> st.SearchStrategy[Network]:
    """Networks within the bounds that meet the restrictions in `where`. They shrink to fewer nodes and claims.

    Silent sources, unclaimed facts and objects without facts all occur, unless `where` rules them out.
    """
    scope = Scope(max_sources, max_objects, max_values, restrictions(where))
    drawn = _networks(max_sources, max_objects, max_values, scope.where)
    return drawn.map(lambda network: pruned(network, scope.where)).filter(lambda network: network is not None)  # type: ignore[return-value]


@st.composite
def _networks(
    draw: st.DrawFn, max_sources: int, max_objects: int, max_values: int, where: tuple[Restriction, ...]
) -> Network:
    is_complete = Restriction.COMPLETE in where

    def rows_of(*choices: Sequence[T], at_most: int) -> list[list[T]]:
        rows = [[_pick(draw, options) for options in choices]]
        while len(rows) < at_most and _pick(draw, range(8)):
            rows.append([_pick(draw, options) for options in choices])
        return rows

    # One fact is simplest, and none is rare: objects without facts seldom matter.
    counts = [2] if Restriction.BINARY in where else [*range(1, max_values + 1)] * 3 + [0] * (not is_complete)
    values = [count for [count] in rows_of(counts, at_most=max_objects)]
    values = values if any(values) else [1, *values[1:]]
    names = [default_name(Kind.FACT, index) for index in range(sum(values))]
    facts_about: dict[Label, list[str]] = {
        default_name(Kind.OBJECT, index): [names.pop(_pick(draw, range(len(names)))) for _ in range(count)]
        for index, count in enumerate(values)
    }
    silence = [] if is_complete else [""]
    rows = rows_of(*([*silence, *facts] for facts in facts_about.values()), at_most=max_sources)
    sources = [default_name(Kind.SOURCE, index) for index in range(len(rows))]
    claims = [(source, fact) for source, facts in zip(sources, rows, strict=True) for fact in facts if fact]
    object_of = {fact: about for about, facts in facts_about.items() for fact in facts}
    return Network(sources, object_of, claims or [(sources[0], min(object_of))], facts_about)


def _pick(draw: st.DrawFn, options: Sequence[T]) -> T:
    """One of the options, shrinking to the first.

    Only booleans are drawn. For any other type hypothesis mixes in constants from the modules that happen
    to be imported, so a seed would not fix the networks, and it caches them in the working directory.
    """
    index = 0
    for _ in range((len(options) - 1).bit_length()):
        index = 2 * index + draw(_BIT)
    return options[index % len(options)]
