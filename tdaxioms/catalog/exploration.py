"""All the theorems between some axioms that the machine can find."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tdaxioms.axioms import AXIOMS
from tdaxioms.logic.axiom import Axiom
from tdaxioms.questions.checking import listed
from tdaxioms.restrictions import restrictions
from tdaxioms.text import paragraph
from tdaxioms.theorems.bounded.requests import distinct_axioms, universal
from tdaxioms.theorems.deduction import provable
from tdaxioms.theorems.first_order.flat import flat_facts
from tdaxioms.theorems.statement import Implication, Statement
from tdaxioms.verdicts.certificate import FORMAT_VERSION, Certificate
from tdaxioms.verdicts.proof import Basis
from tdaxioms.verdicts.scope import Scope

_PARTIAL_SYMMETRIES = ("source-symmetry", "fact-symmetry", "object-symmetry")
# The Report's propositions 1 and 3.
_PUBLISHED = {
    *((frozenset(["symmetry"]), partial) for partial in _PARTIAL_SYMMETRIES),
    (frozenset(_PARTIAL_SYMMETRIES), "symmetry"),
    (frozenset(["source-symmetry"]), "non-strict-dictatorship"),
}


@dataclass(frozen=True)
class Theorems:
    """Certificates that `verify` replays. Print it for a list in words."""

    certificates: tuple[Certificate, ...]

    @property
    def impossibilities(self) -> list[Certificate]:
        return [entry for entry in self.certificates if "conclusion" not in entry]

    @property
    def implications(self) -> list[Certificate]:
        return [entry for entry in self.certificates if "conclusion" in entry]

    def __str__(self) -> str:
        sets = [" + ".join(entry["core"]) + _mark(entry) for entry in self.impossibilities]
        edges = [
            f"{premises or 'nothing'} => " + ", ".join(_said(entry["conclusion"]) + _mark(entry) for entry in group)
            for premises, group in groupby(self.implications, lambda entry: " + ".join(map(_said, entry["premises"])))
        ]
        note = (
            "What is listed is proved for networks of every size. The sets are minimal only within the "
            "bounds searched, and there may be more of either kind. "
            "A * marks what the Report and the Thesis do not list."
        )
        sections = {"Sets that no operator satisfies": sets, "Implications": edges}
        lists = (
            f"{title}\n" + textwrap.indent("\n".join(paragraph(line, "- ") for line in lines) or "none found", "  ")
            for title, lines in sections.items()
        )
        return "\n\n".join([*lists, paragraph(note)])


def explore(
    axioms: Iterable[Axiom | str] | None = None,
    *,
    max_sources: int | None = None,
    max_objects: int | None = None,
    max_values: int | None = None,
    where: str | Iterable[str] | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Theorems:
    """The minimal impossible sets of the axioms within bounds, and the implications between them.

    By default it takes all the built-in axioms, which needs a few minutes. An implication is about all networks,
    so none is listed under restrictions.
    """
    from tdaxioms.theorems.bounded.minimal_sets import is_published, minimal_impossible_sets
    from tdaxioms.theorems.first_order.graph import implications
    from tdaxioms.theorems.replaying import core_of

    chosen = distinct_axioms(listed(axioms))
    scope = Scope(max_sources, max_objects, max_values, restrictions(where or ()))
    impossible = minimal_impossible_sets(universal(chosen), scope, lambda done: progress(done / 2))
    found = implications([] if scope.where else chosen, lambda done: progress((1 + done) / 2))
    edges = [Implication(tuple(map(Statement, premises)), Statement(conclusion)) for premises, conclusion in found]
    edges = [edge for edge in edges if core_of(edge) is not None]  # The rest follow by chains of these.
    edges += _from_flat_rankings(chosen) if axioms is None and not scope.where else ()
    ordered = sorted(dict.fromkeys(edges), key=lambda edge: (len(edge.premises), [str(p) for p in edge.premises]))
    sets = (theorem.to_json() | {"published": is_published(theorem.core)} for theorem in impossible)
    return Theorems((*sets, *map(_certificate, ordered)))


def _from_flat_rankings(axioms: Sequence[Axiom]) -> Iterator[Implication]:
    from tdaxioms.theorems.first_order.entailment import entails

    flat = [Statement(AXIOMS["flat-sources"]), Statement(flat_facts)]
    for goal in map(provable, axioms):
        if goal not in flat and (core := entails(flat, goal, effort=5)):
            yield Implication(core, goal)


def _certificate(edge: Implication) -> Certificate:
    stated = edge.to_json()
    return {
        "format_version": FORMAT_VERSION,
        **stated,
        "verdict": "holds",
        "basis": Basis.MACHINE_CHECKED,
        "core": stated["premises"],
        "published": (frozenset(map(str, edge.premises)), str(edge.conclusion)) in _PUBLISHED,
    }


def _said(statement: dict[str, str]) -> str:
    return "not " * (statement["verdict"] == "fails") + statement["axiom"]


def _mark(entry: Certificate) -> str:
    return "" if entry.get("published") else " *"
