"""A catalog's grid, for the terminal and for documents."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from itertools import product

from tdaxioms.catalog.reading import Catalog
from tdaxioms.catalog.tally import summary
from tdaxioms.latex import escaped
from tdaxioms.text import paragraph, table
from tdaxioms.verdicts.certificate import Certificate
from tdaxioms.verdicts.proof import Basis
from tdaxioms.verdicts.report import OPEN_IS_NO_PROOF
from tdaxioms.verdicts.result import Verdict
from tdaxioms_engine.export import FORMULA

_COLUMNS_AT_ONCE = 6
UNCHECKED = "Without all your code, your own cells are as stored, and unchecked."
_UNBUILT = "not built"
_WRITTEN = "marks a verdict that rests on a written proof, which is model-written and not machine-checked."
_SYMBOLS = {"holds": r"$\surd$", "fails": r"$\times$", "open": "?", "not-applicable": "--", _UNBUILT: ""}


def _entries(catalog: Catalog, mark: str, words: Mapping[str, str] | None) -> dict[tuple[str, str], str]:
    cells = {(cell["operator"], cell["axiom"]): cell for cell in catalog.certificates}

    def entry(cell: Certificate) -> str:
        return str(words[cell["verdict"]] if words else cell["verdict"]) + (
            mark if cell["basis"] == Basis.WRITTEN else ""
        )

    unbuilt = {"verdict": _UNBUILT, "basis": None}
    return {place: entry(cells.get(place, unbuilt)) for place in product(catalog.operators, catalog.axioms)}


def _rows(catalog: Catalog, name: Callable[[str], str], mark: str, words: Mapping[str, str] | None) -> list[list[str]]:
    entries = _entries(catalog, mark, words)
    return [[name(operator), *(entries[operator, a] for a in catalog.axioms)] for operator in catalog.operators]


def _text(catalog: Catalog) -> str:
    """Operators go across, a few at a time, as that fits a terminal."""
    inapplicable = {
        c["operator"]: c.get("reason") for c in catalog.certificates if c["verdict"] == Verdict.NOT_APPLICABLE
    }
    operators = [operator for operator in catalog.operators if operator not in inapplicable]
    entries, blocks = _entries(catalog, "*", None), []
    for start in range(0, len(operators), _COLUMNS_AT_ONCE):
        columns = operators[start : start + _COLUMNS_AT_ONCE]
        rows = [[axiom, *(entries[operator, axiom] for operator in columns)] for axiom in catalog.axioms]
        blocks.append(table([["", *columns], *rows]))
    reasons = " ".join(map(str, inapplicable.values()))
    notes = [f"Axioms are {Verdict.NOT_APPLICABLE} to the rest. {reasons}" if blocks else reasons] * bool(reasons)
    notes += [" ".join(summary(catalog))]
    notes += [UNCHECKED] * bool(catalog.missing_code)
    notes += [f"A * {_WRITTEN} {OPEN_IS_NO_PROOF} `tdaxioms catalog show OPERATOR AXIOM` gives a cell's evidence."]
    return "\n\n".join([*blocks, *map(paragraph, notes)])


def _markdown(catalog: Catalog) -> str:
    def literal(name: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(name.split()))

    header = ["operator", *map(literal, catalog.axioms)]
    rows = [header, ["---"] * len(header), *_rows(catalog, literal, r"\*", None)]
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", rf"A \* {_WRITTEN} {OPEN_IS_NO_PROOF}"])


def _csv(catalog: Catalog) -> str:
    def literal(name: str) -> str:
        return "'" * bool(re.match(FORMULA, name)) + name

    rows = [["operator", *map(literal, catalog.axioms)], *_rows(catalog, literal, " (written)", None)]
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue().removesuffix("\n")


def _latex(catalog: Catalog) -> str:
    header = ["", *(rf"\rotatebox{{90}}{{{escaped(axiom)}}}" for axiom in catalog.axioms)]
    heading, *body = (" & ".join(row) + r" \\" for row in [header, *_rows(catalog, _braced, r"\rlap{$^*$}", _SYMBOLS)])
    legend = ", ".join(f"{symbol} {verdict}" for verdict, symbol in _SYMBOLS.items() if symbol)
    return "\n".join(
        [
            r"% It needs \usepackage{graphicx}.",
            r"{\small\setlength{\tabcolsep}{2.5pt}\noindent",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l*{{{len(catalog.axioms)}}}{{c}}}}",
            *(heading, r"\hline", *body, r"\hline"),
            r"\end{tabular}}",
            rf"\par\smallskip\noindent {legend}. A $^*$ {_WRITTEN}\par}}",
        ]
    )


def _braced(name: str) -> str:
    """A row that began with * would be taken for an option of the line break before it."""
    return f"{{{escaped(name)}}}"


FORMS: Mapping[str, Callable[[Catalog], str]] = {"text": _text, "markdown": _markdown, "csv": _csv, "latex": _latex}
