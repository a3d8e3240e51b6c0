"""Telling which column is the source, which the object and which the value."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tdaxioms_engine.data.options import ColumnName, ReadOptions
from tdaxioms_engine.errors import InputError

_USUAL = {
    "source": ("source", "worker", "annotator"),
    "object": ("object", "task", "question", "variable", "item"),
    "value": ("value", "answer", "label", "propertyvalue"),
}
_PART_OF_OBJECT = ("property", "attribute")
_TRUTH = ("truth", "gold", "truevalue", "truelabel", "groundtruth")
_RECORD = ("id", "key")


@dataclass(frozen=True)
class Role:
    """A part for columns to play. `named` are the user's choice, and each group in `usual` is tried in turn."""

    named: Sequence[ColumnName]
    usual: Sequence[Sequence[str]]
    position: int | None = None
    """Its column in a file without a header, if that has no more columns than there are roles."""

    @property
    def is_by_number(self) -> bool:
        return bool(self.named) and all(str(name).isdecimal() for name in self.named)


def claim_roles(options: ReadOptions) -> dict[str, Role]:
    def named(column: ColumnName | None) -> list[ColumnName]:
        return [] if column is None else [column]

    if options.layout == "ratings":
        return {"object": Role(options.object_columns, [_RECORD, _USUAL["object"]])}
    roles = {"source": Role(named(options.source), [_USUAL["source"]], 0)}
    roles |= {} if options.weight is None else {"weight": Role([options.weight], [])}
    if options.layout == "wide":
        return roles | {"object": Role(options.object_columns, [_RECORD, _USUAL["object"]])}
    roles["object"] = Role(options.object_columns, [_USUAL["object"]], 1)
    roles["value"] = Role(named(options.value), [_USUAL["value"]], 2)
    return roles


def truth_roles(options: ReadOptions, *, as_claims: bool) -> dict[str, Role]:
    """With `as_claims`, the object's columns have the names that the user gave for the claims."""
    named = [name for name in options.object_columns if not str(name).isdecimal()] if as_claims else []
    also = [[_plain(str(options.value))]] if options.value else []
    return {
        "object": Role(named, [_USUAL["object"], _RECORD], 0),
        "value": Role([], [_TRUTH, _USUAL["value"], *also], 1),
    }


IMPLICATION_ROLES = {
    "object": Role([], [_USUAL["object"]], 0),
    "value": Role([], [_USUAL["value"]], 1),
    "implies": Role([], [["implies"]], 2),
    "strength": Role([], [["strength"]], 3),
}


def assign(roles: Mapping[str, Role], header: Sequence[str] | None, width: int) -> dict[str, list[int]]:
    """The positions of each role's columns.

    Raises
    ------
    InputError
        If a role has no column, or might have either of two.
    """
    chosen = {name: [_find(column, header, width) for column in role.named] for name, role in roles.items()}
    taken = [place for places in chosen.values() for place in places]
    if len(set(taken)) < len(taken):
        raise InputError("One column is named twice.")
    for name, role in roles.items():
        if role.named:
            continue
        if header is None:
            if role.position is None or width > len(roles) or role.position >= width or role.position in taken:
                raise InputError(f"There are {width} columns and no header. Give the {name}'s number with --{name}.")
            chosen[name] = [role.position]
            continue
        free = {place: _plain(title) for place, title in enumerate(header) if place not in taken}
        matches = next(filter(None, (_matching(free, group) for group in role.usual)), [])
        if len(matches) != 1:
            found = " and ".join(repr(header[place]) for place in matches)
            cause = f"Both {found} could be the {name}." if matches else f"No column is recognised as the {name}."
            raise InputError(f"{cause} The columns are {_listing(header)}.")
        is_record = role.position is None
        chosen[name] = matches + (_matching(free, _PART_OF_OBJECT) if name == "object" and not is_record else [])
    return chosen


def recognised(roles: Mapping[str, Role], titles: Sequence[str]) -> int:
    """For how many roles a row has a column's name."""
    plain = dict(enumerate(map(_plain, titles)))
    names = (
        [*(_plain(str(n)) for n in role.named if not str(n).isdecimal()), *(n for group in role.usual for n in group)]
        for role in roles.values()
    )
    return sum(bool(_matching(plain, group)) for group in names)


def _plain(title: str) -> str:
    return re.sub(r"[\s_-]", "", title.casefold())


def _matching(titles: Mapping[int, str], names: Sequence[str]) -> list[int]:
    return [place for place, title in titles.items() if title in names or title.removesuffix("id") in names]


def _find(column: ColumnName, header: Sequence[str] | None, width: int) -> int:
    titles = list(header or ())
    exact = [place for place, title in enumerate(titles) if title == column]
    places = exact or [place for place, title in enumerate(titles) if _plain(title) == _plain(str(column))]
    if len(places) == 1:
        return places[0]
    if not places and str(column).isdecimal() and 1 <= int(column) <= width:
        return int(column) - 1
    columns = _listing(titles) if header else f"numbered from 1 to {width}"
    raise InputError(f"There is {'more than one' if places else 'no'} column {column!r}. The columns are {columns}.")


def _listing(header: Sequence[str]) -> str:
    return ", ".join(repr(title[:40]) for title in header[:12]) + (", …" if len(header) > 12 else "")
