from argparse import Namespace
from typing import Any

from tdaxioms.axioms import AXIOMS
from tdaxioms.cli.output import show, show_json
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
    if options.format == "json":
        show_json(chosen)
    else:
        show("\n\n".join("\n".join([name, *map(_line, entries)]) for name, entries in chosen.items()))
    return 0


def _line(entry: dict[str, Any]) -> str:
    settings = "".join(f" [-p {name}={value}]" for name, value in entry.get("parameters", {}).items())
    return paragraph(entry["description"] + settings, f"  {entry['id']:30}")
