"""Standard output carries the answer alone. Progress, and whatever users' code prints, go to standard error."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from time import monotonic
from typing import Any

from tdaxioms.files import json_lines


def show(text: object) -> None:
    print(_showable(str(text)), flush=True)


def show_json(document: Any) -> None:
    print(json_lines(document).rstrip() if isinstance(document, list) else json.dumps(document), flush=True)


def show_as(form: str, *, text: Callable[[], object], document: Callable[[], Any]) -> None:
    """Only the form asked for is made, and aside, as that may run a user's operator again."""
    with prints_aside():
        answer = document() if form == "json" else str(text())
    (show_json if form == "json" else show)(answer)


def show_yaml(document: Any) -> None:
    import yaml

    dumper: Any = type("Dumper", (getattr(yaml, "CSafeDumper", yaml.SafeDumper),), {})
    # PyYAML would leave text such as 1e3 unquoted, which readers of YAML 1.2 take for a number.
    dumper.add_implicit_resolver(
        "tag:yaml.org,2002:float", re.compile(r"[-+.\d]+[eE][-+]?\d+$|0o\d+$|[-+]?0\d+$"), None
    )
    dump: Callable[..., Any] = partial(yaml.dump, document, Dumper=dumper, sort_keys=False)
    text = dump(allow_unicode=True)
    # Only YAML's own escapes read back as the same labels.
    print(text if _showable(text) == text else dump(allow_unicode=False), end="", flush=True)


def _showable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


def printable(text: str) -> str:
    """Labels come from files, and must not send commands to the terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


@contextmanager
def prints_aside() -> Iterator[None]:
    """The descriptor moves too, for what compiled code and subprocesses write."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, which vanishes when the work ends."""
    if not sys.stderr.isatty():
        with prints_aside():
            yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), "Ctrl-C stops"
    # No thread redraws it, as one could hold the console's lock while a worker is forked.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar, prints_aside():
        task = bar.add_task(escape(printable(title)), total=1)
        shown = 0.0

        def advance(done: float) -> None:
            nonlocal shown
            if monotonic() > shown + 0.2:
                bar.update(task, completed=done, refresh=True)
                shown = monotonic()

        yield advance
