"""How much of a catalog is settled, and how much of that is more than routine."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from tdaxioms.axioms import AXIOMS, dictatorship, symmetry
from tdaxioms.catalog.reading import Catalog
from tdaxioms.labels import counted
from tdaxioms.logic.axiom import Axiom
from tdaxioms.operators import OPERATORS, teaching
from tdaxioms.operators.base import Operator
from tdaxioms.verdicts.proof import Basis
from tdaxioms.verdicts.result import Verdict

EASY_AXIOMS = {
    *(axiom.id for family in (symmetry, dictatorship) for axiom in vars(family).values() if isinstance(axiom, Axiom)),
    "flat-sources",
}
TEACHING = {operator.id for operator in vars(teaching).values() if isinstance(operator, Operator)}
ALGORITHMS = [operator.id for operator in OPERATORS.values() if operator.id not in TEACHING and not operator.obstacle]
"""One row for each algorithm that axioms apply to."""


@dataclass(frozen=True)
class Tally:
    operators: int
    axioms: int
    verdicts: Counter[str]
    written: int

    @classmethod
    def of(cls, catalog: Catalog) -> Self:
        cells = catalog.certificates
        verdicts, written = Counter(cell["verdict"] for cell in cells), sum(c["basis"] == Basis.WRITTEN for c in cells)
        return cls(len(catalog.operators), len(catalog.axioms), verdicts, written)

    @property
    def settled(self) -> int:
        return self.verdicts[Verdict.HOLDS] + self.verdicts[Verdict.FAILS]

    def __str__(self) -> str:
        words = {"holds": "hold", "fails": "fail", "open": "open", "not-applicable": "not applicable"}
        parts = ", ".join(f"{self.verdicts[verdict]:,} {words[verdict]}" for verdict in words if self.verdicts[verdict])
        size = f"{counted(self.operators, 'operator')} against {counted(self.axioms, 'axiom')}"
        return f"{size}: {parts or 'no cell is built'}; {self.written:,} by written proofs."


def summary(catalog: Catalog) -> Iterator[str]:
    """Sentences with the counts."""
    yield str(Tally.of(catalog))
    if not catalog.is_part:
        hard = Tally.of(catalog.where(ALGORITHMS, [axiom for axiom in AXIOMS if axiom not in EASY_AXIOMS]))
        cells = hard.operators * hard.axioms
        yield (
            f"Take one row for each of the {hard.operators} algorithms that axioms apply to, and leave out the "
            f"{len(EASY_AXIOMS)} easy columns (the symmetries, the dictatorships and flat-sources). Of those {cells} "
            f"cells, {hard.settled} ({hard.settled / cells:.1%}) are settled: {hard.settled - hard.written} by machine "
            f"alone, and {hard.written} by written proofs."
        )
