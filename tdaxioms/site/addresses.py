"""Where each page is, from the site's root. People cite these, so they depend on ids alone."""

import re
from collections.abc import Iterable

from tdaxioms.naming import is_users
from tdaxioms.verdicts.fingerprints import digest


def slug(name: str) -> str:
    """A user's id may hold anything, so a digest keeps it apart from others that look the same in a file's name."""
    return f"{re.sub(r'[^A-Za-z0-9_]+', '-', name).strip('-')[:60]}-{digest(name)[:6]}" if is_users(name) else name


def operator_page(operator: str) -> str:
    return f"operators/{slug(operator)}.html"


def axiom_page(axiom: str) -> str:
    return f"axioms/{slug(axiom)}.html"


def cell_page(operator: str, axiom: str, ending: str = "html") -> str:
    return f"cells/{slug(operator)}/{slug(axiom)}.{ending}"


def theorem_page(core: Iterable[str], ending: str = "html") -> str:
    return f"theorems/{digest(sorted(core))}.{ending}"
