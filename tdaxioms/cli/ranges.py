"""Ranges on the command line: `sums@1..20`, `-p g=1..2:0.25` and `-p g=1,1.2,2`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, takewhile

from tdaxioms.errors import InputError
from tdaxioms.naming import split_stage
from tdaxioms.questions.scanning import ROUNDS

_NUMBER = r"(-?\d{1,12}(?:\.\d{1,12})?)"


@dataclass(frozen=True)
class Range:
    """What varies, and the operator and parameters without it."""

    over: str
    values: Iterable[str]
    operator: str
    parameters: dict[str, str]


def find_range(operator: str, parameters: dict[str, str]) -> Range | None:
    name, stage = split_stage(operator)
    ranges = [
        Range(key, _values(text), operator, {other: value for other, value in parameters.items() if other != key})
        for key, text in parameters.items()
        if _is_range(text)
    ]
    if stage and _is_range(stage):
        ranges.append(Range(ROUNDS, _values(stage), name, parameters))
    if len(ranges) > 1:
        raise InputError(f"Only one thing can vary at a time, and both {ranges[0].over} and {ranges[1].over} do.")
    return ranges[0] if ranges else None


def _is_range(text: str) -> bool:
    return ".." in text or "," in text


def _values(text: str) -> Iterable[str]:
    if ".." not in text:
        return text.split(",")
    match = re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", text)
    first, last, step = map(Decimal, match.groups("1")) if match else (Decimal(0),) * 3
    if step <= 0 or last < first:
        raise InputError(f"{text!r} is not a range. Write FIRST..LAST or FIRST..LAST:STEP, as in 1..2:0.25.")
    values = takewhile(lambda value: value <= last, (first + step * place for place in count()))
    return (f"{value.normalize():f}" for value in values)
