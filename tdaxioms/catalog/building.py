"""Building a catalog: only the cells that are due, in parallel, and saved as they end."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.closure import with_deduced_failures
from tdaxioms.catalog.exploration import explore
from tdaxioms.catalog.freshness import Today, are_stale, theorems_stamp
from tdaxioms.catalog.own_code import Axioms, Operators, OwnCode
from tdaxioms.catalog.reading import Catalog, has_own_cells, theorems_in
from tdaxioms.catalog.settling import cell_limit, settled
from tdaxioms.catalog.store import ROWS, SHIPPED, Row, cell_result, in_order, is_shipped, read_rows, write_row
from tdaxioms.errors import InputError
from tdaxioms.files import json_lines, make_folder, write_whole
from tdaxioms.theorems.known import THEOREMS, known_implications
from tdaxioms.verdicts.certificate import Certificate, certificate
from tdaxioms.verdicts.result import Verdict

_THEOREMS_SHARE = 0.1  # of the time
_MOST_EFFORT = 10**6


@dataclass(frozen=True)
class Build:
    """What `build_catalog` did."""

    catalog: Catalog
    built: tuple[tuple[str, str], ...]
    """The operator and axiom of each cell that was missing or out of date."""
    kept: int
    """How many of the cells asked for were up to date."""


@dataclass(frozen=True, eq=False)
class _Task:
    """Cells of one operator with one limit, which share a search."""

    operator: str
    limit: int
    stamps: Mapping[str, object]

    def cells(self, code: OwnCode) -> Row:
        results = settled(code.operator(self.operator), list(map(code.axiom, self.stamps)), self.limit)
        return {result.axiom.id: certificate(result) | {"built": self.stamps[result.axiom.id]} for result in results}


def build_catalog(
    folder: str | os.PathLike[str] | None = None,
    *,
    operators: Operators = (),
    axioms: Axioms = (),
    effort: float = 1,
    jobs: int | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Build:
    """Make or update the catalog in a folder. After an interruption, the same call goes on from where it was.

    With operators or axioms of your own, the folder gets just the cells that the shipped catalog lacks. Otherwise it
    gets the whole catalog, or the part that is named. `effort` multiplies the number of networks searched.

    Raises
    ------
    ContradictionError
        If a search refutes a proof.
    """
    if isinstance(effort, bool) or not (isinstance(effort, int | float) and 0 < effort <= _MOST_EFFORT):
        raise InputError(f"The effort must be a positive number up to {_MOST_EFFORT:,}, not {effort!r}.")
    code, target = OwnCode.of(operators, axioms), SHIPPED if folder is None else Path(folder)
    rows = read_rows(target)
    is_own = has_own_cells(rows) or not (set(code.operators) <= set(ROWS) and code.axioms.keys() <= AXIOMS.keys())
    _refuse_installation(target, is_own=is_own)
    wanted = _own_cells(rows, code) if is_own else _shipped_cells(code)
    make_folder(target)
    share = 0.0
    if not (is_own or code.operators or code.axioms) and _are_theorems_due(target):
        share = _THEOREMS_SHARE
        _write_theorems(target, lambda done: progress(done * _THEOREMS_SHARE))

    stored = {name: {axiom: rows.get(name, {}).get(axiom) for axiom in wanted[name]} for name in wanted}
    planned = dict(code.run({name: partial(_tasks, name, stored[name], effort) for name in wanted}, jobs))
    tasks = [task for name in wanted for task in planned[name]]
    left = Counter(task.operator for task in tasks)
    for task, cells in code.run({task: task.cells for task in tasks}, jobs):
        row = rows[task.operator] = rows.get(task.operator, {}) | cells
        left[task.operator] -= 1
        if not left[task.operator]:
            row |= _deduced(row, code, target)
        write_row(target, task.operator, row)
        progress(1 - (1 - share) * left.total() / len(tasks))
    built = tuple((task.operator, axiom) for task in tasks for axiom in task.stamps)
    return Build(Catalog.open(target, code), built, sum(map(len, wanted.values())) - len(built))


def _refuse_installation(folder: Path, *, is_own: bool) -> None:
    is_checkout = (SHIPPED.parents[1] / "pyproject.toml").is_file() and SHIPPED.parent.name == "catalog"
    if folder.resolve() == SHIPPED.resolve() and (is_own or not is_checkout):
        raise InputError("A build does not write into the installation. Name a folder, as in --dir my-catalog.")


def _shipped_cells(code: OwnCode) -> dict[str, list[str]]:
    return {name: list(code.axioms or AXIOMS) for name in code.operators or ROWS}


def _own_cells(rows: Mapping[str, Row], code: OwnCode) -> dict[str, list[str]]:
    """A cell whose code is not given is left as it is. If it is missing, that is an error."""
    columns = in_order([*AXIOMS, *code.axioms, *(axiom for row in rows.values() for axiom in row)], AXIOMS)
    wanted = defaultdict(list)
    for name in in_order([*ROWS, *code.operators, *rows], ROWS):
        for axiom in columns:
            is_stored = axiom in rows.get(name, ())
            if (code.has(name) and code.has(axiom)) if is_stored else not is_shipped(name, axiom):
                wanted[code.operator(name).id].append(code.axiom(axiom).id)
    return wanted


def _are_theorems_due(folder: Path) -> bool:
    return not (folder / THEOREMS).exists() or are_stale(theorems_in(folder).certificates)


def _write_theorems(folder: Path, progress: Callable[[float], None]) -> None:
    found, stamp = explore(progress=progress).certificates, theorems_stamp()
    write_whole(folder / THEOREMS, json_lines([theorem | {"built": stamp} for theorem in found]))
    known_implications.cache_clear()


def _tasks(name: str, stored: Mapping[str, Certificate | None], effort: float, code: OwnCode) -> list[_Task]:
    operator, axioms = code.operator(name), list(map(code.axiom, stored))
    today, due = Today(operator, axioms), defaultdict[int, dict[str, object]](dict)
    for axiom in axioms:
        limit = cell_limit(operator, axiom, effort, today.proofs[axiom.id])
        if today.is_due(stored[axiom.id], limit):
            due[limit][axiom.id] = today.stamp(axiom.id, limit)
    return [_Task(name, limit, stamps) for limit, stamps in sorted(due.items(), reverse=True)]


def _deduced(row: Row, code: OwnCode, folder: Path) -> Row:
    """The open cells that a theorem shows how to refute. Theorems are about the built-in axioms."""
    cells = [row[axiom] for axiom in AXIOMS if axiom in row]
    if not any(cell["verdict"] == Verdict.OPEN for cell in cells):
        return {}
    today = Today(code.operator(cells[0]["operator"]), [AXIOMS[cell["axiom"]] for cell in cells])
    results = [cell_result(cell, code) for cell in cells if not today.is_due(cell, 0)]
    theorems = theorems_in(folder if (folder / THEOREMS).exists() else SHIPPED).certificates
    return {
        result.axiom.id: certificate(result) | {"built": row[result.axiom.id]["built"]}
        for result in with_deduced_failures(results, theorems)
        if result.verdict != row[result.axiom.id]["verdict"]
    }
