"""Hypothesis strategies for networks, for searches and for users' own tests."""

from collections.abc import Iterable
from itertools import islice
from typing import cast

from hypothesis import strategies as st

from tdaxioms.labels import default_name
from tdaxioms.network import Network
from tdaxioms.restrictions import Restriction, restrictions
from tdaxioms.search.shrinking import pruned
from tdaxioms.verdicts.scope import Scope
from tdaxioms_engine.arithmetic import Kind

DEFAULT_SOURCES, DEFAULT_OBJECTS, DEFAULT_VALUES = 8, 6, 3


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
    # One fact is simplest, and none is rare: objects without facts seldom matter.
    is_complete = Restriction.COMPLETE in scope.where
    counts = [2] if Restriction.BINARY in scope.where else [*range(1, max_values + 1)] * 3 + [0] * (not is_complete)
    objects = st.lists(_below(len(counts)).map(counts.__getitem__), min_size=1, max_size=max_objects)
    # Objects, sources and claims are each an item of a list, so that shrinking can drop any one.
    claims = st.lists(st.tuples(_below(max_objects), _below(max_values)), max_size=2 * max_objects)
    sources = st.lists(claims, min_size=1, max_size=max_sources)
    swaps = st.lists(_below(max_objects * max_values), max_size=4)
    drawn = st.builds(_network, objects, sources, swaps, st.just(is_complete))
    return cast(
        "st.SearchStrategy[Network]", drawn.map(lambda network: pruned(network, scope.where)).filter(lambda n: n)
    )


def _network(values: list[int], rows: list[list[tuple[int, int]]], swaps: list[int], is_complete: bool) -> Network:
    """Each row lists a source's choices of an object and a value. Numbers wrap round, and the last choice wins."""
    values = values if any(values) else [1, *values[1:]]
    names = [default_name(Kind.FACT, index) for index in range(sum(values))]
    for place in (swap % len(names) for swap in swaps):
        names[0], names[place] = names[place], names[0]
    unused = iter(names)
    facts_about = {default_name(Kind.OBJECT, place): list(islice(unused, count)) for place, count in enumerate(values)}
    options = [facts for facts in facts_about.values() if facts]
    sources = [default_name(Kind.SOURCE, index) for index in range(len(rows))]
    claims = []
    for source, row in zip(sources, rows, strict=True):
        chosen = dict.fromkeys(range(len(options)), 0) if is_complete else {}
        chosen.update((about % len(options), value) for about, value in row)
        claims += [(source, options[about][value % len(options[about])]) for about, value in chosen.items()]
    object_of = {fact: about for about, facts in facts_about.items() for fact in facts}
    return Network(sources, object_of, claims or [(sources[0], names[0])], facts_about)


def _below(limit: int) -> st.SearchStrategy[int]:
    """A whole number from 0 up to the limit, shrinking to 0.

    Only booleans are drawn. For any other type hypothesis mixes in constants from the modules that happen
    to be imported, so a seed would not fix the networks, and it caches them in the working directory.
    """
    bits = st.tuples(*[st.booleans()] * (limit - 1).bit_length())
    return bits.map(lambda drawn: sum(bit << place for place, bit in enumerate(reversed(drawn))) % limit)
