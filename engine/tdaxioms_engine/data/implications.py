"""How far one value of an object implies another, for the rules that read that."""

from collections.abc import Callable
from itertools import groupby, permutations
from numbers import Real
from typing import Any

import numpy as np
from scipy.sparse import coo_array

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.cleaning import cleaned
from tdaxioms_engine.data.columns import as_numbers
from tdaxioms_engine.data.options import ReadOptions
from tdaxioms_engine.data.roles import IMPLICATION_ROLES
from tdaxioms_engine.data.rows import long_rows
from tdaxioms_engine.data.tables import table_of
from tdaxioms_engine.data.truths import as_text
from tdaxioms_engine.errors import InputError

MAX_PAIRS = 20_000_000


def implications_for(claims: Claims, given: Any, options: ReadOptions) -> coo_array:
    """From a function of an object and two of its values, or from rows of those three and a strength."""
    found = _by_function(claims, given) if callable(given) else _by_rows(claims, given, options)
    implying, implied = np.array(list(found), int).reshape(-1, 2).T
    return coo_array((np.array(list(found.values()), float), (implied, implying)), shape=(len(claims.object_of),) * 2)


def limit_pairs(claims: Claims) -> None:
    sizes = np.bincount(claims.object_of)
    if (pairs := int(sizes @ (sizes - 1))) > MAX_PAIRS:
        raise InputError(f"There are {pairs:,} pairs of rival values to compare, over the limit of {MAX_PAIRS:,}.")


def _by_function(claims: Claims, function: Callable[[Any, Any, Any], Any]) -> dict[tuple[int, int], float]:
    limit_pairs(claims)
    found = {}
    for _, rivals in groupby(range(len(claims.facts)), key=claims.object_of.tolist().__getitem__):
        for g, f in permutations(rivals, 2):
            arguments = *claims.facts[g], claims.facts[f][1]
            try:
                strength = function(*arguments)
            except Exception as error:
                raise InputError(f"The implication function raised {error!r} on {arguments}.") from error
            if strength is not None and not (isinstance(strength, Real) and -1 <= float(strength) <= 1):
                raise InputError(f"An implication is None or from -1 to 1, but on {arguments} it is {strength!r}.")
            if strength:
                found[g, f] = float(strength)
    return found


def _by_rows(claims: Claims, given: Any, options: ReadOptions) -> dict[tuple[int, int], float]:
    table = table_of(given, IMPLICATION_ROLES, options)
    rows = cleaned(long_rows(table, IMPLICATION_ROLES), options, ("value", "implies"), like=claims)
    spell = as_text if table.is_text else lambda label: label
    numbers = {spell(fact): number for number, fact in enumerate(claims.facts)}
    found: dict[tuple[int, int], float] = {}
    for row, strength in enumerate(as_numbers(*rows.columns["strength"]).tolist()):
        about, value, implied = (rows.labels(role, row) for role in ("object", "value", "implies"))
        g, f = numbers.get((about, value)), numbers.get((about, implied))
        if not -1 <= strength <= 1 and (value or implied):
            raise InputError(f"{rows.place(row)}: the strength {rows.labels('strength', row)!r} is not from -1 to 1.")
        if g is not None and f is not None and g != f and found.setdefault((g, f), strength) != strength:
            raise InputError(f"{rows.place(row)}: this implication was given before, with another strength.")
    if not found:
        raise InputError(f"{table.name}: no row is about two values that are claimed for one object.")
    return found
