"""All the minimal sets, among some axioms, that cannot be met on a fixed collection of networks.

Two enumerations run. With symmetry, the networks are the 1,000 or so smallest in scope and then, for axioms that
stay within one shape, up to 1,000 larger ones whose objects have the most facts allowed, all claimed. Without
symmetry they are far fewer. Each result's `met_without` says exactly which. Every set is a theorem, but one that
larger networks would show is missed, and a set that is minimal here may not be so there.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import z3

from tdaxioms.logic.axiom import Axiom
from tdaxioms.search.clock import Clock
from tdaxioms.theorems.bounded.encoding import Encoding
from tdaxioms.theorems.bounded.impossibility import Impossibility
from tdaxioms.theorems.bounded.layers import Limits, Stage, bounded
from tdaxioms.theorems.bounded.published import theorems_containing
from tdaxioms.theorems.bounded.requests import distinct_axioms, universal
from tdaxioms.theorems.bounded.searching import DEFAULT_BOUNDS, Search
from tdaxioms.theorems.bounded.symmetries import swapped_kinds, symmetries_among
from tdaxioms.verdicts.scope import Scope

_SYMMETRIC = Limits(small=1000, full=1000)
_NAMED = Limits(small=250, named=700)
_MORE_NAMED = Limits(small=500, named=2000)
"""For trying each set that was found with symmetry once more without it."""


def is_published(core: Iterable[Axiom | str]) -> bool:
    """Whether the axioms are those of a published impossibility theorem, or some of them."""
    return bool(theorems_containing(core))


def minimal_impossible_sets(
    axioms: Iterable[Axiom | str], scope: Scope | None = None, progress: Callable[[float], None] | None = None
) -> list[Impossibility]:
    """Each with its proof, the smallest sets first.

    If the axioms include symmetry, a set has it whole or not at all: partial symmetries are not tried in its place.
    """
    given, scope = universal(distinct_axioms(axioms)), bounded(scope or Scope(), DEFAULT_BOUNDS)
    symmetric, named, more_named = (Search(scope, limits, Clock()) for limits in (_SYMMETRIC, _NAMED, _MORE_NAMED))
    symmetries, found = symmetries_among(given), dict[frozenset[Axiom], Impossibility]()
    candidates = [axiom for axiom in given if not (symmetries and swapped_kinds(axiom))]

    def theorem(conflict: list[Axiom], search: Search, is_symmetric: bool) -> Impossibility:
        encoding = search.encodings[is_symmetric]
        depth = _full_depth(encoding)
        met = {axiom: encoding.coverage([a for a in conflict if a is not axiom], depth) for axiom in conflict}
        finding = (more_named if is_symmetric else search).grow(conflict, False, Stage.SMALL)
        if not finding.conflict:
            met |= dict.fromkeys(symmetries, finding.coverage)
            finding = search.grow([axiom for axiom in given if axiom in met], True, Stage.FULL)
        proof = finding.proof()
        return Impossibility(proof.axioms, scope, proof, {axiom: met[axiom] for axiom in proof.axioms})

    for search, is_symmetric in [(named, False), (symmetric, True)][: 1 + bool(symmetries)]:
        for conflict in _minimal_conflicts(candidates, search.encodings[is_symmetric]):
            if not any(core <= set(conflict) for core in found):
                result = theorem(conflict, search, is_symmetric)
                found[frozenset(result.core)] = result
            if progress:  # How many sets there are is not known until the end.
                progress(len(found) / (len(found) + len(given)))
    minimal = (result for core, result in found.items() if not any(other < core for other in found))
    return sorted(minimal, key=lambda result: (len(result.core), [given.index(axiom) for axiom in result.core]))


def _full_depth(encoding: Encoding) -> int:
    return max(encoding.depths(), default=0)


def _minimal_conflicts(axioms: Sequence[Axiom], encoding: Encoding) -> Iterator[list[Axiom]]:
    """MARCO: take a largest set not yet explained. Either it can be met, or it shrinks to a new minimal conflict."""
    depth, context = _full_depth(encoding), z3.Context()
    chosen = {axiom: z3.Bool(place, context) for place, axiom in enumerate(axioms)}
    unexplained, barred = z3.Solver(ctx=context), list[set[Axiom]]()

    while unexplained.check() == z3.sat:
        model = unexplained.model()
        seed = {axiom for axiom in axioms if z3.is_true(model[chosen[axiom]])}
        for axiom in axioms:
            if not any(conflict <= seed | {axiom} for conflict in barred):
                seed.add(axiom)
        if (found := encoding.conflict([axiom for axiom in axioms if axiom in seed], depth)) is None:
            unexplained.add(z3.Or(*(chosen[axiom] for axiom in axioms if axiom not in seed), context))
            continue
        for spare in found.axioms:
            if spare in found.axioms:
                found = encoding.conflict([axiom for axiom in found.axioms if axiom is not spare], depth) or found
        barred.append(set(found.axioms))
        unexplained.add(z3.Or(*(z3.Not(chosen[axiom]) for axiom in found.axioms), context))
        yield found.axioms
