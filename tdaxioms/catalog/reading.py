"""A catalog to ask questions of: the shipped one, or a user's own beside it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.auditing import audit_row, audit_theorems
from tdaxioms.catalog.exploration import Theorems
from tdaxioms.catalog.freshness import own_problems
from tdaxioms.catalog.own_code import Axioms, Operators, OwnCode, each, with_usual_parameters
from tdaxioms.catalog.store import ROWS, SHIPPED, Row, cell_result, in_order, is_shipped, read_rows
from tdaxioms.errors import InputError, unknown_name
from tdaxioms.logic.axiom import Axiom
from tdaxioms.naming import bare_name, is_users, normalised, split_stage
from tdaxioms.operators import OPERATORS
from tdaxioms.operators.base import Operator
from tdaxioms.questions.verification import Verification, as_certificates
from tdaxioms.theorems.known import THEOREMS
from tdaxioms.verdicts.certificate import Certificate
from tdaxioms.verdicts.result import Result, Verdict


@dataclass(frozen=True, repr=False)
class Catalog:
    """Operators against axioms, as `read_catalog` gives them. Print it for the grid."""

    operators: tuple[str, ...]
    """The ids of its rows."""
    axioms: tuple[str, ...]
    """The ids of its columns."""
    folder: Path
    rows: Mapping[str, Row]
    code: OwnCode = field(default_factory=OwnCode)
    as_stored: bool = False
    """Whether it gives the verdicts on code of your own that it does not have, and so cannot check."""
    is_part: bool = False
    _problems: dict[str, dict[str, str]] = field(default_factory=dict, compare=False)

    @classmethod
    def open(cls, folder: Path, code: OwnCode, *, as_stored: bool = False) -> Catalog:
        rows = read_rows(folder)
        if not rows:
            raise InputError(f"{folder} holds no catalog. `tdaxioms catalog build` makes one.")
        if has_own_cells(rows):
            shipped = read_rows(SHIPPED)
            rows = {name: shipped.get(name, {}) | rows.get(name, {}) for name in [*ROWS, *rows]}
        operators = in_order([*ROWS, *rows, *code.operators], ROWS)
        axioms = in_order([*AXIOMS, *code.axioms, *(axiom for row in rows.values() for axiom in row)], AXIOMS)
        return cls(tuple(operators), tuple(axioms), folder, rows, code, as_stored)

    @property
    def certificates(self) -> list[Certificate]:
        """The cells as `check` gives them in JSON, row by row."""
        cells = (self._trusted(operator, axiom) for operator in self.operators for axiom in self.axioms)
        return [cell for cell in cells if cell]

    @property
    def theorems(self) -> Theorems:
        return theorems_in(self._theorems_file.parent)

    @property
    def missing_code(self) -> str:
        """The options that would give it the code of all its operators and axioms, or nothing if it has that."""
        names = {"operator": self.operators, "axiom": self.axioms}
        return " ".join(f"--{what} {name}" for what in names for name in names[what] if not self.code.has(name))

    def cell(self, operator: str, axiom: str) -> Certificate | None:
        """As it is stored, unchecked, by exact ids. It is None if it has not been built."""
        return self.rows.get(operator, {}).get(axiom)

    def result(self, operator: Operator | str, axiom: Axiom | str) -> Result:
        """One cell, replayed."""
        row, column = self.operator_id(operator), self.axiom_id(axiom)
        if (cell := self._trusted(row, column)) is None:
            raise InputError(f"{row} {column} has not been built. `tdaxioms catalog build` completes the catalog.")
        return cell_result(cell, self.code)

    def only(self, operators: Operators = (), axioms: Axioms = ()) -> Catalog:
        """The part with these rows and columns, in this order. Naming none of a kind keeps all."""
        rows, columns = list(map(self.operator_id, each(operators))), list(map(self.axiom_id, each(axioms)))
        return self.where(rows or self.operators, columns or self.axioms)

    def where(self, rows: Iterable[str], columns: Iterable[str]) -> Catalog:
        """As `only`, but by exact ids, and with no row if none is named."""
        operators, axioms = tuple(dict.fromkeys(rows)), tuple(dict.fromkeys(columns))
        is_part = self.is_part or (operators, axioms) != (self.operators, self.axioms)
        return replace(self, operators=operators, axioms=axioms, is_part=is_part)

    def satisfying(self, axioms: Axioms = (), *, failing: Axioms = (), or_open: bool = False) -> list[str]:
        """The operators that are shown to satisfy all these axioms, and to fail all those in `failing`.

        With `or_open`, also those that may yet be, as their other cells are open.

        Examples
        --------
        >>> import tdaxioms as td
        >>> "sums" in td.read_catalog().satisfying("coherence", failing="monotonicity")
        True
        """
        wanted = [(self.axiom_id(axiom), Verdict.HOLDS) for axiom in each(axioms)]
        wanted += [(self.axiom_id(axiom), Verdict.FAILS) for axiom in each(failing)]
        for axiom, _ in (pair for pair in wanted if pair[1] is Verdict.FAILS and (pair[0], Verdict.HOLDS) in wanted):
            raise InputError(f"No operator both satisfies and fails {axiom}.")

        def fits(operator: str, axiom: str, verdict: Verdict) -> bool:
            found = (self._trusted(operator, axiom) or {}).get("verdict", Verdict.OPEN)
            return bool(found == verdict or (or_open and found == Verdict.OPEN))

        return [operator for operator in self.operators if all(fits(operator, *pair) for pair in wanted)]

    def table(self, form: str = "text") -> str:
        """The grid as "text", "markdown", "csv" or "latex"."""
        from tdaxioms.catalog.tables import FORMS

        if form not in FORMS:
            raise unknown_name("kind of table", form, FORMS)
        return FORMS[form](self)

    def verify(self, *, jobs: int | None = None, progress: Callable[[float], None] = lambda done: None) -> Verification:
        """Replay every cell and, unless this is a part, every theorem. One that is missing or stale is a failure."""
        audits = {} if self.is_part else {THEOREMS: partial(audit_theorems, self._theorems_file)}
        audits |= {row: partial(audit_row, row, {a: self.cell(row, a) for a in self.axioms}) for row in self.operators}
        found = {}
        for name, replays in self.code.run(audits, jobs):
            found[name] = replays
            progress(len(found) / len(audits))
        return Verification(tuple(replay for name in audits for replay in found[name]))

    def operator_id(self, operator: Operator | str) -> str:
        """The row that a name stands for. No file is run to find it."""
        if isinstance(operator, str) and (is_users(operator) or normalised(split_stage(operator)[0]) not in OPERATORS):
            return _among(operator, self.operators, "operator")
        self.code.refuse_redefined(chosen := with_usual_parameters(operator))
        return _among(chosen.id, self.operators, "operator")

    def axiom_id(self, axiom: Axiom | str) -> str:
        if isinstance(axiom, Axiom):
            self.code.refuse_redefined(axiom)
        name = axiom.id if isinstance(axiom, Axiom) else str(axiom)
        return _among(normalised(name) if normalised(name) in AXIOMS else name, self.axioms, "axiom")

    def ids_of(self, names: Iterable[str]) -> tuple[list[str], list[str]]:
        """The rows, and the columns, that some names of either kind stand for."""
        operators, axioms = [], []
        for name in names:
            try:
                axioms.append(self.axiom_id(name))
            except InputError:
                try:
                    operators.append(self.operator_id(name))
                except InputError:
                    raise unknown_name("operator or axiom", name, [*self.operators, *self.axioms]) from None
        return operators, axioms

    def _trusted(self, operator: str, axiom: str) -> Certificate | None:
        if not (self.as_stored or (self.code.has(operator) and self.code.has(axiom))):
            raise InputError(
                "Without your code there is no telling whether its verdicts are up to date, and tdaxioms never runs a "
                f"file that a catalog names. If you trust the code, pass {self.missing_code}. Otherwise --as-stored "
                "reads them unchecked, and `tdaxioms catalog remove` takes out what is gone."
            )
        if operator not in self._problems:
            self._problems[operator] = own_problems(operator, self.rows, self.code)
        if reason := self._problems[operator].get(axiom):
            raise InputError(f"The cell {operator} {axiom} is {reason}")
        return self.cell(operator, axiom)

    @property
    def _theorems_file(self) -> Path:
        is_beside = has_own_cells(self.rows) and not (self.folder / THEOREMS).exists()
        return (SHIPPED if is_beside else self.folder) / THEOREMS

    def __str__(self) -> str:
        return self.table()

    def __repr__(self) -> str:
        return f"<Catalog: {len(self.operators)} operators against {len(self.axioms)} axioms>"


def read_catalog(
    folder: str | os.PathLike[str] | None = None,
    *,
    operators: Operators = (),
    axioms: Axioms = (),
    as_stored: bool = False,
) -> Catalog:
    """The shipped catalog, or the one in a folder. One with cells of your own is read together with the shipped one.

    To ask for a verdict on an operator or axiom of your own raises InputError unless its code is given here, and has
    not outdated it. With `as_stored`, the verdicts on code that is not given are read unchecked.
    """
    return Catalog.open(SHIPPED if folder is None else Path(folder), OwnCode.of(operators, axioms), as_stored=as_stored)


def has_own_cells(rows: Mapping[str, Row]) -> bool:
    return not all(is_shipped(operator, axiom) for operator, row in rows.items() for axiom in row)


def theorems_in(folder: Path) -> Theorems:
    return Theorems(tuple(as_certificates(folder / THEOREMS)))


def _among(name: str, ids: Iterable[str], what: str) -> str:
    """A user's own may be named with its file's path or without its file, and without its round."""
    wanted, ids = Path(name).name, list(ids)
    if name in ids:
        return name
    forms = {known: (known, split_stage(known)[0]) for known in ids if is_users(known)}
    alike = [known for known, full in forms.items() if wanted in (*full, *map(bare_name, full))]
    if len(alike) != 1:
        raise unknown_name(f"{what} in the catalog:", name, ids)
    return alike[0]
