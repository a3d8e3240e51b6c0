"""How hard each cell is searched. Limits, unlike budgets, make a catalog the same on every machine."""

from collections.abc import Sequence
from dataclasses import replace

from tdaxioms.logic.axiom import Axiom, FormulaAxiom, KeyedAxiom, UniversalAxiom
from tdaxioms.logic.changes import Swap, WithClaim
from tdaxioms.naming import is_users
from tdaxioms.operators import teaching
from tdaxioms.operators.base import Operator
from tdaxioms.operators.rules import RuleOperator
from tdaxioms.questions.checking import check, profile
from tdaxioms.verdicts.proof import Basis, Proof
from tdaxioms.verdicts.result import Result, Verdict
from tdaxioms.verdicts.scope import Scope

_LIMIT = 1_000_000  # networks, for a cheap cell with no proof
_PROVED_COST = 25  # A proved cell is searched only as a check on the proof.
_LEAST_FOR_WRITTEN = 1000  # Search is the only check on a written proof.
_USERS_RULE_COST, _USERS_FUNCTION_COST, _USERS_AXIOM_COST = 20, 200, 10
_SWAP_COST, _PAIR_COST, _SLOW_COST = 50, 20, 40
_BUILT_IN_CLIMB = 5  # Few built-in cells stay open, so each can have a longer guided search.
# Operators that get a fraction of the limit: the slow ones, and those too plain to hide a large counterexample.
_COSTS = {member.name: 25 for member in vars(teaching).values() if isinstance(member, Operator)}
_COSTS |= {
    name: cost
    for cost, names in {
        3: "crh truthfinder hits sourcerank plurality-a plurality-c borda-a borda-c",
        5: "pagerank simple-lca guess-lca mistake-lca lie-lca one-coin tem mle accu-no-dep",
        20: "pooled-investment",
        40: "3-estimates depen catd",
        100: "first-source cosine 2-estimates accu",
        200: "ltm",
    }.items()
    for name in names.split()
}
# Sources, objects and facts per object, from 138 networks up to renaming to three million.
_BOUNDS = (3, 2, 2), (3, 3, 2), (4, 3, 2), (5, 3, 2), (6, 3, 2), (5, 3, 3), (5, 4, 2), (6, 4, 2)
_SHAPES = [Scope(*bounds) for bounds in _BOUNDS]


def is_slow(operator: Operator) -> bool:
    return _COSTS.get(operator.name, 1) >= _SLOW_COST and operator is not teaching.first_source


def cell_limit(operator: Operator, axiom: Axiom, effort: float, proof: Proof | None) -> int:
    """Fewer networks for the cells in which each costs more."""
    cost = _axiom_cost(axiom)
    if is_users(operator.id):
        cost *= _USERS_RULE_COST if isinstance(operator, RuleOperator) else _USERS_FUNCTION_COST
    else:
        cost *= _COSTS.get(operator.name, 1) * (_USERS_AXIOM_COST if is_users(axiom.id) else 1)
    least = _LEAST_FOR_WRITTEN * effort if proof and proof.basis is Basis.WRITTEN else 1
    return max(int(_LIMIT * effort) // (cost * (_PROVED_COST if proof else 1)), int(least), 1)


def _axiom_cost(axiom: Axiom) -> int:
    if isinstance(axiom, FormulaAxiom) and axiom.change:
        return {Swap: _SWAP_COST, WithClaim: 1}.get(type(axiom.change), _PAIR_COST)
    return _PAIR_COST if isinstance(axiom, KeyedAxiom) else 1


def _guided_limit(operator: Operator, axiom: Axiom, limit: int) -> int:
    """Guided search reads one pair for each network, where the others read them all."""
    pairs = _PAIR_COST if _axiom_cost(axiom) == _PAIR_COST else 1
    return limit * pairs * (1 if is_users(operator.id) or is_users(axiom.id) else _BUILT_IN_CLIMB)


def settled(operator: Operator, axioms: Sequence[Axiom], limit: int) -> list[Result]:
    """Every cell is searched, even one that is proved, and one that stays open is searched twice more."""
    results = profile(operator, axioms, limit=limit, strategy="all", jobs=1)
    return [_searched_further(result, limit) if result.verdict is Verdict.OPEN else result for result in results]


def _searched_further(first: Result, limit: int) -> Result:
    """All the networks that fit in a shape, and then a longer guided search."""
    from tdaxioms.search.reach import count_within

    operator, axiom = first.operator, first.axiom
    shape = next((shape for shape in reversed(_SHAPES) if count_within(shape)[0] <= limit), _SHAPES[0])
    bounds = {"max_sources": shape.max_sources, "max_objects": shape.max_objects, "max_values": shape.max_values}
    sweep = check(operator, axiom, strategy="exhaustive", jobs=1, **bounds)  # type: ignore[arg-type]
    if sweep.witness:
        return sweep
    searches = [first, sweep]
    if isinstance(axiom, UniversalAxiom):
        climb = check(operator, axiom, strategy="guided", limit=_guided_limit(operator, axiom, limit), jobs=1)
        searches.append(climb)
        if climb.witness:
            return climb
    efforts = [search.effort for search in searches]
    effort = replace(
        first.effort,
        examined=sum(effort.examined for effort in efforts),
        applicable=sum(effort.applicable or 0 for effort in efforts),
        undecided=sum(effort.undecided for effort in efforts),
        climbed=max(effort.climbed for effort in efforts),  # The longer climb begins as the shorter did.
        used_floats=any(effort.used_floats for effort in efforts),
    )
    seen = next((search.seen_in_floats for search in searches if search.seen_in_floats), None)
    is_swept = sweep.effort.exhausted_size == shape.largest_size
    return replace(first, effort=effort, seen_in_floats=seen, swept=shape if is_swept else None)
