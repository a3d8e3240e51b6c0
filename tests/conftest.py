"""What makes the tests repeatable, and quick."""

import gc
import os
import sys
import tracemalloc
from fnmatch import fnmatchcase

import hypothesis
import pytest

# These go first, so that the workers end together. One compiles the search's loops while the next two need none.
LONG_FILES = (
    "test_checking.py",
    "test_every_algorithm.py",
    "test_first_order.py",
    "test_workers.py",
    "test_workbench.py",
    "test_catalog.py",
    "test_docs.py",
    "test_impossibility.py",
)

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
hypothesis.settings.load_profile("seeded")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Each core has a worker of pytest's already.
gc.set_threshold(50_000)


def pytest_configure(config):
    # Where bytecode may not lie beside the sources, every process that a test starts would compile its libraries anew.
    if sys.dont_write_bytecode and hasattr(config, "cache"):
        sys.dont_write_bytecode, sys.pycache_prefix = False, str(config.cache.mkdir("bytecode"))
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=sys.pycache_prefix)


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(LONG_FILES)}
    items.sort(key=lambda item: places.get(item.path.name, len(places)))


def pytest_collection_finish():
    gc.freeze()  # The libraries never become garbage.


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    """Turn `thorough_for` and `thorough_except` into `thorough` on the cases that they mean."""
    cases = yield
    for mark in cases[0].iter_markers() if cases and isinstance(cases, list) else ():
        if mark.name in ("thorough_for", "thorough_except"):
            named = [{case for case in cases if fnmatchcase(case.callspec.id, pattern)} for pattern in mark.args]
            assert all(named), f"A pattern among {mark.args} names no case of {cases[0].originalname}."
            listed = set().union(*named)
            for case in listed if mark.name == "thorough_for" else set(cases) - listed:
                case.add_marker("thorough")
    return cases


@pytest.fixture
def untraced(monkeypatch):
    """For tests that do not read a run's memory, as tracing it takes two thirds of the time on small data."""
    monkeypatch.setattr(tracemalloc, "start", lambda: None)


@pytest.fixture
def unhurried(monkeypatch):
    """For searches that end by themselves, which the default budget would cut short on a busy machine."""
    for name in ("SECONDS_PER_AXIOM", "SECONDS_AT_MOST"):
        monkeypatch.setattr(f"tdaxioms.questions.checking.{name}", 300)
