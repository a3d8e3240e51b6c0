"""The result of a run as plain data, for YAML and JSON."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tdaxioms.discovery.names import key_text
from tdaxioms_engine.results import Run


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
