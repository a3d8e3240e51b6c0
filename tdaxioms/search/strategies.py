"""Hypothesis strategies for networks, for searches and for users' own tests."""

from collections.abc import Iterable

from hypothesis import strategies as st

from tdaxioms.labels import Label, default_name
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
    drawn = _networks(max_sources, max_objects, max_values, scope.where)
    return drawn.map(lambda network: pruned(network, scope.where)).filter(lambda network: network is not None)  # type: ignore[return-value]


@st.composite
def _networks(
    draw: st.DrawFn, max_sources: int, max_objects: int, max_values: int, where: tuple[Restriction, ...]
) -> Network:
    is_complete = Restriction.COMPLETE in where
    # One fact is simplest, and none is rare: such objects seldom matter.
    counts = [2] if Restriction.BINARY in where else [*range(1, max_values + 1)] * 3 + [0] * (not is_complete)
    values = draw(st.lists(st.sampled_from(counts), min_size=1, max_size=max_objects).filter(any))
    names = iter(draw(st.permutations([default_name(Kind.FACT, index) for index in range(sum(values))])))
    facts_about: dict[Label, list[str]] = {
        default_name(Kind.OBJECT, index): [next(names) for _ in range(count)] for index, count in enumerate(values)
    }
    silence: list[str | None] = [] if is_complete else [None]
    row = st.tuples(*(st.sampled_from([*silence, *facts]) for facts in facts_about.values()))
    rows = draw(st.lists(row, min_size=1, max_size=max_sources))
    sources = [default_name(Kind.SOURCE, index) for index in range(len(rows))]
    claims = [(source, fact) for source, facts in zip(sources, rows, strict=True) for fact in facts if fact]
    object_of = {fact: about for about, facts in facts_about.items() for fact in facts}
    return Network(sources, object_of, claims or [(sources[0], min(object_of))], facts_about)
