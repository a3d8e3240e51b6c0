from argparse import Namespace
from typing import Any

from tdaxioms.axioms import AXIOMS
from tdaxioms.cli.output import show_as
from tdaxioms.logic.words import in_words
from tdaxioms.operators import OPERATORS
from tdaxioms.restrictions import Restriction
from tdaxioms.text import paragraph


def run(options: Namespace) -> int:
    sections: dict[str, list[dict[str, Any]]] = {
        "operators": [
            {"id": operator.id, "description": operator.description, "parameters": operator.settings.to_json()}
            for operator in OPERATORS.values()
        ],
        "axioms": [
            {
                "id": a.id,
                "description": a.statement,
                "cites": a.cites,
                "formula": in_words(a),
                "latex": in_words(a, latex=True),
            }
            for a in AXIOMS.values()
        ],
        "restrictions": [{"id": restriction, "description": restriction.description} for restriction in Restriction],
    }
    chosen = {name: entries for name, entries in sections.items() if options.what in (None, name)}
    show_as(options.format, text=lambda: _text(chosen), document=lambda: chosen)
    return 0


def _text(sections: dict[str, list[dict[str, Any]]]) -> str:
    return "\n\n".join("\n".join([name, *map(_line, entries)]) for name, entries in sections.items())


def _line(entry: dict[str, Any]) -> str:
    settings = "".join(f" [-p {name}={value}]" for name, value in entry.get("parameters", {}).items())
    return paragraph(entry["description"] + settings, f"  {entry['id']:30}")
