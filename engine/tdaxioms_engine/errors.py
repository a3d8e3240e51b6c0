"""The exceptions that mean the input is at fault. The command line prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class TdaxiomsError(Exception):
    """The root of every error that tdaxioms raises on purpose."""


class InputError(TdaxiomsError, ValueError):
    """A bad name, option, parameter or file."""


class RuleError(TdaxiomsError):
    """A rule uses the primitives in a way that has no meaning."""


def unknown_name(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, suggesting the nearest."""
    names = list(known)
    nearest = get_close_matches(str(name).lower(), names, n=1, cutoff=0.5)
    if nearest:
        hint = f"Did you mean {nearest[0]!r}?"
    else:
        hint = f"The choices are: {', '.join(names)}." if names else "There are none."
    return InputError(f"Unknown {what} {name!r}. {hint}")
