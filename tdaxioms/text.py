"""Laying out text for the terminal."""

import textwrap
from collections.abc import Iterable, Sequence

_WIDTH = 100


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def paragraph(text: str, bullet: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet), break_on_hyphens=False
    )


def numbered(steps: Sequence[str]) -> str:
    return "\n".join(paragraph(step, f"{number}. ") for number, step in enumerate(steps, start=1))


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last
