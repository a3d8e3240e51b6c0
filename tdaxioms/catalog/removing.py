"""Taking a user's operators and axioms out of their catalog."""

import os
from collections.abc import Iterable
from pathlib import Path

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.own_code import each
from tdaxioms.catalog.reading import read_catalog
from tdaxioms.catalog.store import ROWS, read_rows, write_row
from tdaxioms.errors import InputError


def remove_from_catalog(folder: str | os.PathLike[str], names: str | Iterable[str]) -> int:
    """Delete the cells of these operators and axioms of your own, whose code is not needed. Returns how many."""
    operators, axioms = read_catalog(folder).ids_of(each(names))
    for name in (name for name in (*operators, *axioms) if name in ROWS or name in AXIOMS):
        raise InputError(f"{name} is built in, and only what you added to a catalog can be removed.")
    removed = 0
    for operator, row in read_rows(Path(folder)).items():
        kept = {axiom: cell for axiom, cell in row.items() if operator not in operators and axiom not in axioms}
        if len(kept) < len(row):
            write_row(Path(folder), operator, kept)
            removed += len(row) - len(kept)
    return removed
