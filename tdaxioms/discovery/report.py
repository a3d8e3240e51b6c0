"""The results of runs as text for a person."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from tdaxioms.discovery.names import short
from tdaxioms.labels import counted
from tdaxioms.text import paragraph, table
from tdaxioms_engine.data.columns import as_python
from tdaxioms_engine.results import Run

_ROWS_SHOWN = 10
_STOPPED = {"rounds": "as fixed", "converged": "until it converged", "cap": "its cap"}


def all_notes(results: Mapping[str, Run]) -> Iterator[str]:
    first = next(iter(results.values()))
    yield from first.claims.report
    if first.choice:
        yield f"Chose {first.algorithm}. {first.choice}"
    if first.findings.numbers is None and first.is_measurable and first.accuracy().ceiling < 0.5:
        yield _unclaimed_truths(first)
    yield from (f"{name}: {note}" for name, run in results.items() for note in run.notes)


def _unclaimed_truths(run: Run) -> str:
    truths = run.claims.truths or {}
    missed = (x for x, values in run.winners.items() if values and x in truths and truths[x] not in run.belief[x])
    example = "".join(
        f" For {about!r} it is {truths[about]!r}, and the winner {run.winners[about][0]!r}."
        for about in islice(missed, 1)
    )
    advice = "If spellings differ, see --trim, --fold-case, --bin and --map-value. For numbers, see -a crh-numeric."
    return f"For most objects no source claims the truth.{example} {advice}"


def summary(results: Mapping[str, Run], written: str | None) -> str:
    counts = next(iter(results.values())).claims.counts
    claims, sources, objects = (counted(counts[f"{noun}s"], noun) for noun in ("claim", "source", "object"))
    blocks = ["\n".join([f"{claims} by {sources} about {objects}.", *map(paragraph, all_notes(results))])]
    blocks += map(_account, results.values())
    return "\n\n".join(
        [*blocks, f"Wrote {written}." if written else "--out FILE writes all the winners, and --output prints more."]
    )


def _account(run: Run) -> str:
    how = "one pass" if run.stopped == "direct" else f"{counted(run.rounds, 'round')}, {_STOPPED[run.stopped]}"
    lines = [f"{run.algorithm}: {how}, in {run.seconds:.2f} s and {run.peak_memory / 1e6:,.1f} MB"]
    if run.is_measurable:
        lines += [f"  {measure}" for measure in _measures(run)]
    frame = run.winners_frame
    if unanswered := (frame["tied"] == 0).sum():
        lines.append(f"  {counted(int(unanswered), 'object')} with no true value")
    if ties := round((1 / frame["tied"].filter(frame["tied"] > 1)).sum()):
        lines.append(f"  {counted(ties, 'object')} with tied winners")
    head = frame.head(_ROWS_SHOWN)
    rows = [
        [
            "  " + short(about),
            "(none)" if value is None else f"{value:.10g}" if belief is None and type(value) is float else short(value),
            "" if belief is None else f"{belief:.4g}",
            "tie" if tied > 1 else "" if margin is None else f"{margin:.4g}",
            "" if support is None else str(support),
        ]
        for about, (value, belief, support, margin, tied) in zip(
            as_python(head[:, :-5]), head[:, -5:].rows(), strict=True
        )
    ]
    lines += ["", table([["  object", "winner", "belief", "margin", "support"], *rows])]
    if len(frame) > len(head):
        lines.append(f"  and {len(frame) - len(head):,} more")
    if "copying" in run.estimates:
        lines += ["", *_copying(run.estimates["copying"])]
    return "\n".join(lines)


def _measures(run: Run) -> Iterator[str]:
    numbers = run.findings.numbers
    if numbers is None or np.isnan(numbers).any():
        yield f"accuracy {run.accuracy()}"
    if run.findings.accepted is not None:
        yield str(run.retrieval())
    if numbers is not None and (errors := run.errors()):
        yield str(errors)


def _copying(frame: Any) -> Iterator[str]:
    if not len(frame):
        yield "  No two sources are likelier dependent than not."
        return
    rows = [
        ["  " + short(copier), short(original), f"{dependence:.3f}", f"{direction:.3f}", *map(str, counts)]
        for copier, original, dependence, direction, *counts in frame.head(_ROWS_SHOWN).rows()
    ]
    yield table([["  copier", *(name.replace("_", " ") for name in frame.columns[1:])], *rows])
    if len(frame) > len(rows):
        yield f"  and {len(frame) - len(rows):,} more, which --output estimates prints"
