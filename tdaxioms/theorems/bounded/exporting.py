"""The encoding as a file for other solvers."""

import os
from collections.abc import Sequence
from pathlib import Path

from tdaxioms.errors import InputError
from tdaxioms.files import write_whole
from tdaxioms.logic.axiom import Axiom
from tdaxioms.theorems.bounded.clauses import Clauses
from tdaxioms.theorems.bounded.encoding import Encoding

_FORMATS = {".cnf": ("c", Clauses.take_dimacs), ".smt2": (";", Clauses.take_smtlib)}


def check_export_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot export to {path}: name the file .smt2 for SMT-LIB, or .cnf for DIMACS.")
    if not Path(path).parent.is_dir():
        raise InputError(f"Cannot export to {path}: there is no folder {Path(path).parent}.")


def export_encoding(encoding: Encoding, axioms: Sequence[Axiom], depth: int, path: str | os.PathLike[str]) -> None:
    comment, text_of = _FORMATS[Path(path).suffix.lower()]
    clauses = Clauses(encoding.operator.circuit)
    clauses.require(encoding.literals(axioms, range(depth)))
    heading = [
        f"An unknown operator with {', '.join(ascii(axiom.id) for axiom in axioms)},",
        f"on {encoding.coverage(axioms, depth)}.",
        "If this is unsatisfiable, no operator has them all. If it is satisfiable, that proves nothing.",
    ]
    write_whole(path, "".join(f"{comment} {line}\n" for line in heading) + text_of(clauses))
