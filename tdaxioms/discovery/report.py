"""The results of runs as text for a person, and as plain data for YAML and JSON."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from tdaxioms.labels import counted
from tdaxioms.text import paragraph, table
from tdaxioms_engine.data.columns import as_python
from tdaxioms_engine.results import Run

_ROWS_SHOWN = 10
_LABEL_WIDTH = 50
_STOPPED = {"rounds": "as fixed", "converged": "until it converged", "cap": "its cap"}


def key_text(label: Any) -> Any:
    """Text and whole numbers stay as they are. The parts of an object are joined by " | ", if that is unambiguous."""
    if isinstance(label, tuple):
        parts = list(map(str, label))
        return json.dumps(parts, ensure_ascii=False) if any("|" in part for part in parts) else " | ".join(parts)
    return label if type(label) in (str, int) else str(label)


def _keyed(mapping: Mapping[Any, Any], convert: Callable[[Any], Any] = lambda value: value) -> dict[Any, Any]:
    keyed = {key_text(key): convert(value) for key, value in mapping.items()}
    if len({str(key) for key in keyed}) < len(mapping):  # As 1 and "1" would merge.
        return {repr(key): convert(value) for key, value in mapping.items()}
    return keyed


def _plain(answer: Any, run: Run) -> Any:
    """A number that a method worked out is no label, and stays a number."""
    return answer if run.findings.numbers is not None and isinstance(answer, float) else key_text(answer)


def _rows(estimate: Any) -> Any:
    if isinstance(estimate, float):
        return estimate
    columns = {
        column.name: column.to_list() if column.dtype.is_float() else list(map(key_text, column.to_list()))
        for column in estimate.get_columns()
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


_FIELDS: dict[str, Callable[[Run], Any]] = {
    "accuracy": lambda run: run.accuracy().value if run.is_measurable else None,
    "accuracy_details": lambda run: dict(vars(run.accuracy())) if run.is_measurable else None,
    "precision": lambda run: run.retrieval().precision if run.is_measurable else None,
    "recall": lambda run: run.retrieval().recall if run.is_measurable else None,
    "errors": lambda run: dict(vars(errors)) if run.is_measurable and (errors := run.errors()) else None,
    "trust": lambda run: _keyed(run.trust),
    "belief": lambda run: _keyed(run.belief, _keyed),
    "winners": lambda run: _keyed(run.winners, lambda values: [_plain(value, run) for value in values]),
    "estimates": lambda run: {name: _rows(estimate) for name, estimate in run.estimates.items()},
    "statistics": lambda run: run.statistics,
    "rounds": lambda run: run.rounds,
    "stopped": lambda run: run.stopped,
    "distances": lambda run: list(run.distances),
    "time": lambda run: run.seconds,
    "memory": lambda run: run.peak_memory,
    "parameters": lambda run: dict(run.parameters),
    "choice": lambda run: run.choice or None,
    "input": lambda run: run.claims.counts,
    "notes": lambda run: [*run.claims.report, *run.notes],
}


def fields_of(run: Run, names: Sequence[str] | None) -> dict[str, Any]:
    """The named fields, or all."""
    return {name: _FIELDS[name](run) for name in names or _FIELDS}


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


def short(label: Any) -> str:
    text = str(key_text(label)).replace("\n", "\\n")
    return text if len(text) <= _LABEL_WIDTH else f"{text[: _LABEL_WIDTH - 3]}..."
