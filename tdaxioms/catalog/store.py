"""A catalog on disk: a folder with a file of cells for each operator, and one of theorems.

docs/formats.md describes the files.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.own_code import OwnCode
from tdaxioms.errors import InputError
from tdaxioms.files import json_lines, read_json, write_whole
from tdaxioms.operators import OPERATORS, get_operator
from tdaxioms.questions.verification import as_certificates, replayed
from tdaxioms.theorems.known import THEOREMS
from tdaxioms.verdicts.certificate import Certificate, CertificateError, check_version, witness_from_json
from tdaxioms.verdicts.proof import Proof
from tdaxioms.verdicts.result import Effort, Result, Smallest, Verdict
from tdaxioms.verdicts.scope import Scope
from tdaxioms_catalog import FOLDER

Row: TypeAlias = dict[str, Certificate]
"""One operator's cells, by axiom."""

SHIPPED = FOLDER
_OTHER_STAGES = {"sums": ["sums@20"], "average-log": ["average-log@limit"]}
ROWS = [get_operator(row).id for name in OPERATORS for row in (name, *_OTHER_STAGES.get(name, ()))]
_UNSAID: Certificate = {
    "parameters": {},
    "basis": None,
    "networks": [],
    "bindings": [],
    "renaming": {},
    "rankings": [],
    "smallest": None,
    "examined": 0,
    "undecided": 0,
    "search": None,
    "used_floats": False,
    "seen_in_floats": None,
    "interrupted": False,
}
_UNSAID_OF_SEARCH: dict[str, Any] = {"where": [], "assumes_symmetry": False, "sampled": 0, "climbed": 0}


def is_shipped(operator: str, axiom: str) -> bool:
    """Whether the shipped catalog has a place for this cell."""
    return operator in ROWS and axiom in AXIOMS


def in_order(names: Iterable[str], built_in: Iterable[str]) -> list[str]:
    """The built-in ones in their usual order, and then the rest by name."""
    names, usual = set(names), list(built_in)
    return [*(name for name in usual if name in names), *sorted(names.difference(usual))]


def read_rows(folder: Path) -> dict[str, Row]:
    """By operator. Every JSON file must be a row, so that a build never writes among other things."""
    if (theorems := folder / THEOREMS).exists() and not all("built" in entry for entry in as_certificates(theorems)):
        raise InputError(f"{theorems} was not written by `tdaxioms catalog build`. Name another folder.")
    paths = (path for path in sorted(folder.glob("*.json")) if path.name != THEOREMS)
    rows = dict(map(_read_row, paths))
    return {operator: rows[operator] for operator in in_order(rows, ROWS)}


def load() -> list[Certificate]:
    """Every cell of the shipped catalog, row by row."""
    return [cell for row in read_rows(SHIPPED).values() for cell in row.values()]


def write_row(folder: Path, operator: str, row: Row) -> None:
    """A cell a line, without its empty fields, and with a proof that another cell has given by that cell's axiom.

    A row with no cells has no file.
    """
    if not row:
        (folder / _file_name(operator)).unlink()
        return
    own_links = {axiom: cell["proof"][-1] for axiom, cell in row.items() if "proof" in cell}

    def compact(cell: Certificate) -> Certificate:
        cell = _without(cell, _UNSAID)
        if "search" in cell:
            cell["search"] = _without(cell["search"], _UNSAID_OF_SEARCH)
        if "proof" in cell:
            *earlier, last = cell["proof"]
            cell["proof"] = [*(link["axiom"] if link in own_links.values() else link for link in earlier), last]
        return cell

    write_whole(folder / _file_name(operator), json_lines([compact(row[axiom]) for axiom in in_order(row, AXIOMS)]))


def _without(fields: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in usual or value != usual[name]}


def _read_row(path: Path) -> tuple[str, Row]:
    entries = read_json(path)
    try:
        [operator] = {cell["operator"] for cell in entries}
        row: Row = {cell["axiom"]: cell | _UNSAID | cell for cell in entries}
        if path.name != _file_name(operator) or len(row) != len(entries) or not all(map(str.strip, row)):
            raise ValueError
        for cell in row.values():
            check_version(cell)
            Verdict(cell["verdict"])
            if [type(cell["built"][name]) for name in ("operator", "axiom", "limit")] != [str, str, int]:
                raise ValueError
            if cell["search"] is not None:
                cell["search"] = cell["search"] | _UNSAID_OF_SEARCH | cell["search"]
            if "proof" in cell:
                cell["proof"] = [row[link]["proof"][-1] if isinstance(link, str) else link for link in cell["proof"]]
    except CertificateError as error:
        raise InputError(f"Cannot read {path}: {error}") from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is not one operator's row of a catalog, and a catalog's folder holds no other JSON files. "
            "Name another folder or, if the row is damaged, delete it and build again."
        ) from error
    return operator, row


def _file_name(operator: str) -> str:
    return quote(operator.replace(":", "-"), safe="@") + ".json"


def cell_result(cell: Certificate, code: OwnCode | None = None) -> Result:
    """A cell, replayed, with the record of its search."""
    code = code or OwnCode()
    operator, axiom = code.operator(cell["operator"]), code.axiom(cell["axiom"])
    try:
        result = replayed(cell, [operator], [axiom])
        if result.operator.obstacle:
            return result
        search = cell["search"]
        counts: dict[str, Any] = {name: int(cell[name]) for name in ("examined", "undecided")}
        counts |= {name: int(search[name]) for name in ("sampled", "applicable", "exhausted_size", "climbed")}
        effort = Effort(**counts, used_floats=bool(cell["used_floats"]), out_of_keys="out_of_keys" in cell)
        return replace(
            result,
            effort=effort,
            smallest=Smallest(cell["smallest"]) if cell["smallest"] else None,
            swept=Scope(**search["exhausted_bounds"]) if "exhausted_bounds" in search else None,
            seen_in_floats=witness_from_json(cell["seen_in_floats"]) if cell["seen_in_floats"] else None,
            proof=Proof.from_json(cell["proof"]) if result.witness and "proof" in cell else result.proof,
        )
    except CertificateError as error:
        raise InputError(f"The cell {operator.id} {axiom.id} does not replay: {error}") from error
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"The cell {operator.id} {axiom.id} has a broken record of its search: {error!r}.") from error
