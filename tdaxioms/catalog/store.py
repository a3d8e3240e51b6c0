"""The catalog on disk: a folder with one file of certificates for each operator."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import tdaxioms_catalog
from tdaxioms.axioms import AXIOMS
from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Axiom, FormulaAxiom, KeyedAxiom
from tdaxioms.logic.changes import Swap, WithClaim
from tdaxioms.operators import OPERATORS, get_operator, teaching
from tdaxioms.operators.base import Operator
from tdaxioms.verdicts.certificate import Certificate, write_certificates
from tdaxioms.verdicts.result import Effort, Result, Smallest
from tdaxioms.verdicts.verification import Replay, Verification, as_certificates, replayed, verify

SHIPPED = Path(tdaxioms_catalog.__file__).parent
LIMIT = 400_000
"""Networks for a cheap cell. A limit, unlike a time budget, makes the catalog the same on every machine."""
_OTHER_STAGES = {"sums": ["sums@20"], "average-log": ["average-log@limit"]}
# Rows that get a fraction of the limit: the slow ones, and those too plain to hide a large counterexample.
_SMALLER_ROWS = {operator.id: 10 for operator in vars(teaching).values() if isinstance(operator, Operator)}
_SMALLER_ROWS |= {"voting": 10, "pooled-investment@10": 10, "first-source": 40}
ROWS = [get_operator(row).id for name in OPERATORS for row in (name, *_OTHER_STAGES.get(name, ()))]


def build(folder: Path = SHIPPED, limit: int = LIMIT, progress: Callable[[float], None] = lambda done: None) -> None:
    """Search every cell. Each operator's file is replaced whole, as soon as its row is done."""
    from tdaxioms.search.checking import profile

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    for place, row in enumerate(ROWS):
        results: dict[str, Result] = {}
        for share in {cell_limit(row, axiom, limit) for axiom in AXIOMS.values()}:
            group = [axiom for axiom in AXIOMS.values() if cell_limit(row, axiom, limit) == share]
            results |= {result.axiom.id: result for result in profile(row, group, limit=share)}
            progress((place + len(results) / len(AXIOMS)) / len(ROWS))
        write_certificates([results[name] for name in AXIOMS], _path(folder, row))


def cell_limit(row: str, axiom: Axiom, limit: int = LIMIT) -> int:
    """Fewer networks for the cells in which each costs more."""
    change = axiom.change if isinstance(axiom, FormulaAxiom) else None
    cost = {Swap: 200, WithClaim: 2}.get(type(change), 20) if change else 20 if isinstance(axiom, KeyedAxiom) else 1
    return max(limit // (cost * _SMALLER_ROWS.get(row, 1)), 1)


def load(folder: Path = SHIPPED) -> list[Certificate]:
    """Every cell's certificate, row by row."""
    paths = [path for row in ROWS if (path := _path(folder, row)).exists()]
    if not paths:
        raise InputError(f"{folder} holds no catalog. `tdaxioms catalog build` makes one.")
    return [cell for path in paths for cell in as_certificates(path)]


def verify_catalog(folder: Path = SHIPPED) -> Verification:
    """Replay every cell, and report any that is missing."""
    cells = load(folder)
    present = {(str(cell.get("operator")), str(cell.get("axiom"))) for cell in cells}
    missing = [
        Replay(f"{row} {axiom}", "the catalog has no such cell.")
        for row in ROWS
        for axiom in AXIOMS
        if (row, axiom) not in present
    ]
    return Verification((*verify(cells).replays, *missing))


def cell_result(cell: Certificate) -> Result:
    """A cell, replayed, with the record of its search."""
    result = replayed(cell)
    try:
        search = cell["search"]
        counts: dict[str, Any] = {name: int(cell[name]) for name in ("examined", "undecided")}
        counts |= {name: int(search[name]) for name in ("sampled", "applicable", "exhausted_size")}
        effort = Effort(**counts, climbed=int(search.get("climbed", 0)))
        smallest = Smallest(cell["smallest"]) if cell["smallest"] else None
        return replace(result, effort=effort, smallest=smallest)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"The cell {cell['operator']} {cell['axiom']} has a broken record of its search: {error!r}."
        ) from error


def _path(folder: Path, row: str) -> Path:
    return folder / f"{row}.json"
