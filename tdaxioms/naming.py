"""The ids of operators and axioms, and loading a user's by its id."""

import inspect
import runpy
import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tdaxioms.errors import InputError, TdaxiomsError, unknown_name

_OWN_PACKAGES = ("tdaxioms", "tdaxioms_engine")


def identify(definition: Any) -> str:
    """`weak-independence` for one of ours, and `file.py:name` for a user's.

    The colon keeps a user's own `sums` from ever being cited, or verified, as ours.
    """
    name = getattr(definition, "__name__", type(definition).__name__)
    module = getattr(definition, "__module__", None) or ""
    if module.partition(".")[0] in _OWN_PACKAGES:
        return name.replace("_", "-")
    file = getattr(sys.modules.get(module), "__file__", None)
    return f"{Path(file).name if file else module}:{name}"


def is_users(identifier: str) -> bool:
    return ":" in identifier


def bare_name(identifier: str) -> str:
    """The `name` of `file.py:name`."""
    return identifier.rpartition(":")[2]


def split_stage(identifier: str) -> tuple[str, str | None]:
    """The two parts of `sums@20`. An @ in a file's path is not one."""
    name, at, stage = identifier.rpartition("@")
    return (name, stage) if at and ":" not in stage else (identifier, None)


def normalised(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def paragraphs(definition: Any) -> list[str]:
    """Those of the docstring, each on one line."""
    return [" ".join(text.split()) for text in inspect.cleandoc(definition.__doc__ or "").split("\n\n")]


def summary(definition: Any) -> str:
    return paragraphs(definition)[0]


def load(identifier: str, is_fit: Callable[[Any], bool], what: str, advice: str) -> Any:
    """Run the Python file in `file.py:name`, and return what it calls `name`."""
    file, _, name = identifier.rpartition(":")
    path = Path(file)
    if not file:
        raise InputError(f"Cannot load {identifier!r}: write the {what} as file.py:name.")
    if not path.is_file():
        raise InputError(f"Cannot load {identifier!r}: there is no file {file!r}.")
    sys.path.insert(0, str(path.resolve().parent))  # As `python file.py` does, so that its imports work.
    try:
        names = runpy.run_path(file, run_name=f"tdaxioms_user_{path.stem}")
    except TdaxiomsError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {file}: {describe_error(error)}") from error
    if name not in names:
        raise unknown_name(f"{what} in {file}:", name, [n for n in names if is_fit(names[n])])
    if not is_fit(names[name]):
        raise InputError(f"{identifier} is no {what}. {advice}".rstrip())
    return names[name]


def describe_error(error: BaseException) -> str:
    """An exception from a user's code, with the last line of theirs that it passed."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_users_file(frame.filename)]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return (
        f"{error}{place}"
        if type(error).__module__.startswith(_OWN_PACKAGES)
        else f"{type(error).__name__}: {error}{place}"
    )


def is_users_file(file: str) -> bool:
    """Whether code comes from neither Python, an installed library, nor us."""
    ours = [Path(sys.modules[package].__path__[0]) for package in _OWN_PACKAGES]
    libraries = [*ours, *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib"))]
    return not file.startswith("<frozen") and not any(map(Path(file).is_relative_to, libraries))
