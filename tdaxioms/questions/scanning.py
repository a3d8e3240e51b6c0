"""Checking an axiom over a range of rounds or of a parameter's values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, islice, pairwise
from time import monotonic
from typing import Any, Unpack

from tdaxioms.axioms import get_axiom
from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Axiom
from tdaxioms.operators import at_stage, get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.questions.checking import Options, listed, plan_for, profile
from tdaxioms.text import paragraph, table
from tdaxioms.verdicts.report import brief
from tdaxioms.verdicts.result import Interrupted, Result

ROUNDS = "rounds"
MAX_VALUES = 200
_SECONDS_AT_MOST = 60


@dataclass(frozen=True)
class Scan:
    """One axiom's results at each of `values` of the parameter `over`, or at each round."""

    over: str
    values: tuple[Any, ...]
    results: tuple[Result, ...]

    @property
    def changes(self) -> list[tuple[Any, Any]]:
        """The neighbouring values between which the verdict changes."""
        steps = pairwise(zip(self.values, self.results, strict=True))
        return [(x, y) for (x, before), (y, after) in steps if before.verdict is not after.verdict]

    def __str__(self) -> str:
        rows = []
        for verdict, group in groupby(zip(self.values, self.results, strict=True), key=lambda pair: pair[1].verdict):
            values, results = zip(*group, strict=True)
            span = str(values[0]) if len(values) == 1 else f"{values[0]} to {values[-1]}"
            value, weakest = min(zip(values, results, strict=True), key=lambda pair: pair[1].effort.examined)
            rows.append(
                [f"  {self.over} {span}", verdict, (f"at {value}, " if len(values) > 1 else "") + brief(weakest)]
            )
        changes = ", and ".join(f"between {x} and {y}" for x, y in self.changes)
        summary = f"The verdict changes {changes}." if changes else "The verdict is the same at every value tried."
        return f"{self.results[0].axiom.id}\n{table(rows)}\n{paragraph(summary, '  ')}"


def scan(
    operator: Operator | str,
    axioms: Axiom | str | Iterable[Axiom | str] | None,
    over: str,
    values: Iterable[object],
    **options: Unpack[Options],
) -> list[Scan]:
    """Check each axiom at each value of a parameter or, if `over` is "rounds", at each round.

    The budget is shared, and is by default 60 seconds at most. A counterexample found at one value is also
    tried at all the others, so that a change of verdict is less often an accident of the search.
    """
    base = get_operator(operator, options.pop("parameters", None))
    chosen, tried = list(map(get_axiom, listed(axioms))), tuple(islice(values, MAX_VALUES + 1))
    if not 1 <= len(tried) <= MAX_VALUES:
        raise InputError(f"A range needs from 1 to {MAX_VALUES} values.")
    if options.get("checkpoint"):
        raise InputError("A checkpoint keeps one search, and a range makes many. Give one value.")
    variants = [at_stage(base, str(v)) if over == ROUNDS else base.with_parameters(**{over: v}) for v in tried]
    end = monotonic() + plan_for(options, len(chosen) * len(tried), _SECONDS_AT_MOST).budget
    progress = options.get("progress") or (lambda done: None)
    rows: list[list[Result]] = []

    options["progress"] = lambda done: progress((len(rows) + done) / len(tried))
    for variant in variants:
        options["budget"] = max((end - monotonic()) / (len(tried) - len(rows)), 0.01)
        try:
            rows.append(profile(variant, chosen, **options))
        except Interrupted as interruption:
            rows.append(interruption.results)
            raise Interrupted([result for row in rows for result in row]) from None
    return [Scan(over, tried, pooled(results)) for results in zip(*rows, strict=True)]


def pooled(results: Sequence[Result]) -> tuple[Result, ...]:
    witnesses = [result.witness for result in results if result.witness]

    def borrowing(result: Result) -> Result:
        rank = cache(result.operator.rank)
        return replace(result, witness=next((w for w in witnesses if result.axiom.confirms(rank, w)), None))

    return tuple(result if result.witness else borrowing(result) for result in results)
