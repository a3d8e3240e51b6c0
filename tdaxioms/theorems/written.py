"""The proofs in words that ship with the catalog. They are model-written, and not machine-checked."""

import textwrap
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from tdaxioms.axioms import AXIOMS
from tdaxioms.operators import OPERATORS
from tdaxioms.operators.base import Operator
from tdaxioms.text import numbered, paragraph
from tdaxioms.theorems.statement import Statement
from tdaxioms.verdicts.proof import Basis, Proof
from tdaxioms_catalog import FOLDER


@dataclass(frozen=True)
class Written:
    """It is about these built-in operators, at their usual stage and under any parameters."""

    title: str
    operators: Sequence[str]
    steps: Sequence[str]
    holds: Sequence[str] = ()
    fails: Sequence[str] = ()
    uses: Sequence[str] = ()

    def __str__(self) -> str:
        parts = {"Holds": self.holds, "Fails": self.fails, "Uses": [written_proofs()[name].title for name in self.uses]}
        heading = " ".join(f"{name}: {', '.join(listed)}." for name, listed in parts.items() if listed)
        body = "\n".join(filter(None, [paragraph(heading), numbered(self.steps)]))
        return f"{self.title} ({', '.join(self.operators)})\n{textwrap.indent(body, '  ')}"


@cache
def written_proofs() -> dict[str, Written]:
    paths = sorted((FOLDER / "proofs").glob("*.toml"))
    return {path.stem: Written(**tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths}


def written_about(operator: Operator) -> Iterator[tuple[Statement, Proof]]:
    for written in written_proofs().values():
        if operator.id in written.operators and operator.definition is OPERATORS[operator.name].definition:
            steps = (*(step for name in written.uses for step in written_proofs()[name].steps), *written.steps)
            for name in (*written.holds, *written.fails):
                holds = name in written.holds
                yield Statement(AXIOMS[name], holds), Proof(name, holds, Basis.WRITTEN, steps)
