"""Array work on several cores. NumPy, scipy and polars release the interpreter's lock while they loop."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
WORTH_THREADS = 300_000  # rows


def side_by_side(tasks: Sequence[Callable[[], T]], rows: int) -> list[T]:
    """The results of the tasks, each of which goes through about this many rows."""
    if rows < WORTH_THREADS:
        return [task() for task in tasks]
    with ThreadPoolExecutor() as pool:
        later = [pool.submit(task) for task in tasks[1:]]
        return [tasks[0](), *(future.result() for future in later)]
