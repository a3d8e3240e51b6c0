"""Whether any operator satisfies some axioms."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from time import monotonic
from typing import Any

from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Axiom
from tdaxioms.network import Network
from tdaxioms.network_file import network_to_json
from tdaxioms.ranking import Ranking
from tdaxioms.restrictions import restrictions
from tdaxioms.text import listing, paragraph
from tdaxioms.theorems.bounded.exporting import check_export_path, export_encoding
from tdaxioms.theorems.bounded.layers import Coverage, Limits, Stage, bounded
from tdaxioms.theorems.bounded.narration import narrate
from tdaxioms.theorems.bounded.proof import Proof
from tdaxioms.theorems.bounded.published import theorems_containing
from tdaxioms.theorems.bounded.replay import proof_to_json, replay_impossibility
from tdaxioms.theorems.bounded.requests import clock_for, distinct_axioms, universal
from tdaxioms.theorems.bounded.searching import DEFAULT_BOUNDS, Finding, Search
from tdaxioms.theorems.bounded.symmetries import swapped_kinds
from tdaxioms.verdicts.certificate import FORMAT_VERSION, ranking_to_json
from tdaxioms.verdicts.report import ranked_network
from tdaxioms.verdicts.scope import Scope

DEFAULT_BUDGET = 45
_LIMITS = Limits(small=1500, full=6000, rest=15_000, named=4000)


@dataclass(frozen=True)
class Impossibility:
    """A proof that no operator satisfies the axioms or, without one, how far they can be met.

    `met_without` gives, for each axiom of the core, the networks on which the others can be met.
    """

    axioms: tuple[Axiom, ...]
    scope: Scope
    proof: Proof | None = field(default=None, repr=False)
    met_without: Mapping[Axiom, Coverage] = field(default_factory=dict, repr=False)
    met_on: Coverage | None = None
    rankings: Sequence[tuple[Network, Ranking]] = field(default=(), repr=False)
    ran_out_of_time: bool = False
    satisfied_by: str = ""
    """An operator that is proved to satisfy them all."""

    def __post_init__(self) -> None:
        if self.proof and self.satisfied_by:
            raise AssertionError(f"{self.satisfied_by} cannot satisfy {_ids(self.core)}, which are proved impossible.")
        if self.proof:  # The very text that `verify` will read.
            replay_impossibility(self.to_json(), {axiom.id: axiom for axiom in self.axioms}.__getitem__)

    @property
    def verdict(self) -> str:
        return "impossible" if self.proof else "possible" if self.satisfied_by else "open"

    @property
    def core(self) -> tuple[Axiom, ...]:
        """The axioms that the proof uses."""
        return self.proof.axioms if self.proof else ()

    @property
    def networks(self) -> tuple[Network, ...]:
        """Those that the proof uses."""
        return self.proof.networks if self.proof else ()

    @property
    def needed(self) -> tuple[Axiom, ...]:
        """The axioms of the core without which the others can be met on every network within the bounds."""
        return tuple(axiom for axiom in self.core if axiom in self.met_without and self.met_without[axiom].is_whole)

    @property
    def unneeded(self) -> tuple[Axiom, ...]:
        return tuple(axiom for axiom in self.axioms if self.proof and axiom not in self.core)

    @property
    def left_out(self) -> tuple[Axiom, ...]:
        """The existential axioms."""
        return tuple(axiom for axiom in self.axioms if not universal([axiom]))

    def to_json(self) -> dict[str, Any]:
        """The certificate. docs/impossibility.md describes the fields."""
        return {
            "format_version": FORMAT_VERSION,
            "axioms": [axiom.id for axiom in self.axioms],
            "verdict": self.verdict,
            **(proof_to_json(self.proof) if self.proof else {"core": [], "networks": [], "steps": []}),
            "where": list(map(str, self.scope.where)),
            "bounds": self.scope.bounds,
            **{name: [axiom.id for axiom in getattr(self, name)] for name in ("needed", "unneeded", "left_out")},
            "met_without": {axiom.id: coverage.to_json() for axiom, coverage in self.met_without.items()},
            "published": list(map(list, theorems_containing(self.core))),
            "met_on": self.met_on and self.met_on.to_json(),
            "rankings": [{"network": network_to_json(n), **ranking_to_json(ranking)} for n, ranking in self.rankings],
            "ran_out_of_time": self.ran_out_of_time,
            "satisfied_by": self.satisfied_by or None,
        }

    def __str__(self) -> str:
        if self.satisfied_by:
            return paragraph(f"possible: {self.satisfied_by} is proved to satisfy {_ids(self.axioms)}.")
        if self.proof:
            headline = f"impossible: no operator satisfies {_ids(self.core)}"
            opening = paragraph("Suppose that one does. It ranks these networks, and the steps contradict each other.")
            blocks = [opening, *narrate(self.proof), *map(paragraph, self._remarks_on_proof())]
        else:
            headline, blocks = f"open: no contradiction was found in {_ids(self.axioms)}", list(self._open_blocks())
        if self.ran_out_of_time:
            blocks.append(paragraph("The budget ran out. A larger one would examine more networks."))
        return "\n\n".join([paragraph(headline), *(textwrap.indent(block, "  ") for block in blocks)])

    def _remarks_on_proof(self) -> Iterator[str]:
        if self.scope.where:
            where = ", ".join(self.scope.where)
            yield f"Only these networks were used: {where}. The theorem holds for an operator on them alone, or on all."
        if self.unneeded:
            yield f"Not needed: {_ids(self.unneeded)}."
        for theorem in theorems_containing(self.core):
            spare = [name for name in theorem if name not in {axiom.id for axiom in self.core}]
            yield (
                f"The Thesis proves this with {' and '.join(spare)} as well, which it does not need."
                if spare
                else "This is a theorem of the Thesis."
            )
        if self.needed:
            yield (
                f"Needed within the bounds: {_ids(self.needed)}. Without any one of these, the others can be met "
                f"on every network with {self.scope}. A proof on larger networks might do without it."
            )
        doubts: dict[Coverage, list[Axiom]] = {}
        for axiom, coverage in self.met_without.items():
            if axiom not in self.needed:
                doubts.setdefault(coverage, []).append(axiom)
        for coverage, axioms in doubts.items():
            yield (
                f"Not settled within the bounds: whether the proof could do without {_ids(axioms, 'or')}. "
                f"The others can be met on {coverage}."
            )

    def _open_blocks(self) -> Iterator[str]:
        if self.left_out:
            yield paragraph(f"Left out, as an existential axiom may be met beyond any bounds: {_ids(self.left_out)}.")
        subject = "The others" if self.left_out else "They"
        if self.met_on and self.met_on.networks:
            yield paragraph(f"{subject} can be met on {self.met_on}. That proves nothing about other networks.")
        else:
            yield "No network was examined."
        if self.rankings:
            shown = textwrap.indent(ranked_network(*self.rankings[-1]), "  ")
            yield f"The JSON has the rankings found for {len(self.rankings):,} small networks. The last is:\n{shown}"


def _ids(axioms: Sequence[Axiom], conjunction: str = "and") -> str:
    return listing((axiom.id for axiom in axioms), conjunction)


def impossible(
    axioms: Iterable[Axiom | str],
    *,
    max_sources: int | None = None,
    max_objects: int | None = None,
    max_values: int | None = None,
    where: str | Iterable[str] | None = (),
    budget: float | None = None,
    progress: Callable[[float], None] | None = None,
    export: str | os.PathLike[str] | None = None,
) -> Impossibility:
    """Look for a proof that no operator satisfies all the axioms, and then for one that needs fewer of them.

    Parameters
    ----------
    max_sources, max_objects, max_values
        Bounds on the networks that an instance starts from: by default 5, 3 and 2. Once there is a proof,
        any that was not given shrinks to fit it, and axioms are dropped within those bounds.
    where
        Restrictions on every network used.
    budget
        Seconds for the search, by default 45. Writing out what was found takes a little longer.
        Give it, or a bound, to have each axiom of a core tried for need on all the networks, not just the likeliest.
    progress
        Called with the share of the budget that is spent.
    export
        A file, .smt2 or .cnf, for the encoding as it stood when it gave the verdict.
    """
    if not (given := distinct_axioms(axioms)):
        raise InputError("Name at least one axiom.")
    asked = Scope(max_sources, max_objects, max_values, restrictions(where or ()))
    scope = bounded(asked, DEFAULT_BOUNDS)
    if export is not None:
        check_export_path(export)
    started, clock = monotonic(), clock_for(budget, DEFAULT_BUDGET)

    def report() -> None:
        if progress:
            progress(min(1, (monotonic() - started) / (clock.deadline - started)))

    search = Search(scope, _LIMITS, clock, report)
    finding = search.settle(universal(given))
    if export is not None:
        export_encoding(finding.encoding, finding.axioms, finding.depth, export)
    if not finding.conflict:
        late = finding.ran_out_of_time
        return Impossibility(given, scope, met_on=finding.coverage, rankings=finding.rankings(), ran_out_of_time=late)

    proof = finding.proof()
    if (narrow := bounded(asked, _bounds_of(proof.networks, scope))) != scope:
        search = Search(narrow, _LIMITS, clock, report)
    # The last stage takes minutes and gigabytes, which nobody who has their theorem should pay unasked.
    stages = [Stage.FULL, Stage.REST] if asked.bounds or budget else [Stage.FULL]
    return _with_fewest_axioms(given, proof, search, stages)


def _bounds_of(networks: Sequence[Network], scope: Scope) -> Scope:
    """The least bounds that hold the networks, but none beyond the scope's."""
    counts = [(len(n.sources), len(n.objects), max(len(n.facts_about(x)) for x in n.objects)) for n in networks]
    sources, objects, values = map(min, map(max, zip(*counts, strict=True)), scope.bounds.values())
    return Scope(sources, objects, values)


def _with_fewest_axioms(given: tuple[Axiom, ...], proof: Proof, search: Search, stages: list[Stage]) -> Impossibility:
    met = dict[Axiom, Finding]()
    # Every axiom gets a quick try before any gets a long one. Symmetry is last, as less is examined without it.
    for last, axiom in product(stages, sorted(proof.axioms, key=lambda a: bool(swapped_kinds(a)))):
        if axiom in proof.axioms and not (last is Stage.REST and swapped_kinds(axiom)):
            finding = search.settle([other for other in proof.axioms if other is not axiom], last)
            if finding.conflict:
                proof = finding.proof()
            else:
                met[axiom] = finding
    late = any(met[axiom].ran_out_of_time for axiom in proof.axioms)
    return Impossibility(given, search.scope, proof, {a: met[a].coverage for a in proof.axioms}, ran_out_of_time=late)
