"""Networks and their parts as plain tuples, and their canonical forms under renaming."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain, groupby, permutations, product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tdaxioms.batch import Batch, Indices
from tdaxioms.logic.exact_reading import Tick
from tdaxioms_engine.arithmetic import Kind

Marks: TypeAlias = tuple[tuple[Kind, int], ...]
"""Nodes, in order, that a renaming must respect."""
_Roles: TypeAlias = tuple[dict[int, Any], dict[int, Any]]


class Layout(NamedTuple):
    """Nodes by their numbers in a batch. Each fact has its object and its sources."""

    sources: tuple[int, ...]
    objects: tuple[int, ...]
    facts: tuple[tuple[int, int, tuple[int, ...]], ...]


class Form(NamedTuple):
    """Layouts that count as one have equal keys, and their nodes that must rank alike have equal slots."""

    key: Hashable
    slots: dict[Kind, dict[int, int]]


def distinct_layouts(batch: Batch) -> tuple[list[Layout], Indices]:
    """The layouts in a batch, and the place among them of each network's."""
    rows = np.ascontiguousarray(batch.packed())
    _, firsts, places = np.unique(rows.view(f"V{rows.shape[1]}").ravel(), return_index=True, return_inverse=True)
    some = batch.take(firsts)
    columns = (array.T.tolist() for array in (some.sources, some.objects, some.facts, some.object_of, some.claims))
    layouts = [
        Layout(_present(sources), _present(objects), tuple((f, about[f], _present(claims[f])) for f in _present(facts)))
        for sources, objects, facts, about, claims in zip(*columns, strict=True)
    ]
    return layouts, places


def _present(flags: list[bool]) -> tuple[int, ...]:
    return tuple([node for node, is_here in enumerate(flags) if is_here])


def batch_of(layouts: Sequence[Layout]) -> Batch:
    lasts = [(layout.sources[-1], layout.facts[-1][0], layout.objects[-1]) for layout in layouts]
    batch = Batch.blank(np.max(lasts, axis=0) + 1, len(layouts))
    for column, layout in enumerate(layouts):
        batch.sources[layout.sources, column] = batch.objects[layout.objects, column] = True
        for fact, about, backers in layout.facts:
            batch.facts[fact, column], batch.object_of[fact, column] = True, about
            for source in backers:
                batch.claims[source, fact, column] = True
    return batch


def named_form(layout: Layout, marks: Marks, tick: Tick) -> Form:
    """The form when names matter."""
    return _form((layout, marks), {s: s for s in layout.sources}, {fact: fact for fact, _, _ in layout.facts})


def canonical_form(layout: Layout, marks: Marks, tick: Tick) -> Form:
    """The form up to renaming: the least code over orderings of the sources. Slots are orbits.

    Twins, which are sources that claim the same facts, move as one. Only those that look alike change places.
    """
    marked: defaultdict[tuple[Kind, int], int] = defaultdict(int)
    for place, node in enumerate(marks):
        marked[node] |= 1 << place
    facts_about: dict[int, list[int]] = {about: [] for about in layout.objects}
    claimed: dict[int, list[int]] = {source: [] for source in layout.sources}
    for fact, about, backers in layout.facts:
        facts_about[about].append(fact)
        for source in backers:
            claimed[source].append(fact)
    support = {fact: len(backers) for fact, _, backers in layout.facts}
    fact_marks = {fact: marked[Kind.FACT, fact] for fact in support}
    object_looks = {about: sorted([support[fact] for fact in facts]) for about, facts in facts_about.items()}
    fact_looks = {fact: (support[fact], fact_marks[fact], object_looks[about]) for fact, about, _ in layout.facts}
    twins = defaultdict(list)
    for source, facts in claimed.items():
        twins[marked[Kind.SOURCE, source], tuple(facts)].append(source)
    looks = {twin: (twin[0], len(group), sorted([fact_looks[f] for f in twin[1]])) for twin, group in twins.items()}
    ordered = sorted(twins, key=looks.__getitem__)

    least: Any = None
    orbits: _Roles = {}, {}
    for choice in product(*(permutations(alike) for _, alike in groupby(ordered, looks.__getitem__))):
        tick()
        masks, positions = dict.fromkeys(support, 0), {}
        for position, twin in enumerate(chain.from_iterable(choice)):
            positions.update(dict.fromkeys(twins[twin], position))
            for fact in twin[1]:
                masks[fact] |= 1 << position
        codes = {x: tuple(sorted([(masks[f], fact_marks[f]) for f in facts])) for x, facts in facts_about.items()}
        code = tuple(sorted(codes.values()))
        if least is None or code <= least:
            fact_roles = {f: (codes[about], masks[f], fact_marks[f]) for f, about, _ in layout.facts}
            roles: _Roles = positions, fact_roles
            if code != least:
                least, orbits = code, roles
            for orbit, role in zip(orbits, roles, strict=True):
                orbit.update({node: min(orbit[node], role[node]) for node in role})
    return _form((tuple(looks[twin][:2] for twin in ordered), least), *orbits)


def _form(key: Hashable, sources: dict[int, Any], facts: dict[int, Any]) -> Form:
    def numbered(roles: dict[int, Any]) -> dict[int, int]:
        numbers = {role: number for number, role in enumerate(sorted(set(roles.values())))}
        return {node: numbers[role] for node, role in roles.items()}

    return Form(key, {Kind.SOURCE: numbered(sources), Kind.FACT: numbered(facts)})
