import sys

import pytest

import tdaxioms as td
from tdaxioms.verdicts.fingerprints import axiom_digest, code_digest

OPERATOR = """
import tdaxioms as td
{setup}

@td.direct_operator
def capped(graph):
    {statement}
    return 1, graph.support * (graph.support < {cap})
"""
SLOTS = "from dataclasses import dataclass\n@dataclass(slots=True)\nclass Config:\n    cap: int\nC = Config(LIMIT)"
ENUM = "import enum\nclass Way(enum.Enum):\n    A = 1\n    def cap(self):\n        return LIMIT\nWAY = Way.A"


@pytest.mark.parametrize(
    ("setup", "statement", "cap"),
    [
        ("", "", "LIMIT"),
        ("CAPS = {'a': [LIMIT]}", "", "CAPS['a'][0]"),
        ("import functools\n@functools.cache\ndef cap(x=LIMIT):\n    return x", "", "cap()"),
        ("cap = (lambda x: lambda: x)(LIMIT)", "", "cap()"),
        ("class Config:\n    lambda_ = LIMIT", "", "Config.lambda_"),
        ("import types\nC = types.SimpleNamespace(cap=LIMIT)", "", "C.cap"),
        ("import sympy\nCAP = sympy.sqrt(LIMIT)", "", "int(CAP)"),
        (SLOTS, "", "C.cap"),
        (ENUM, "", "WAY.cap()"),
        ("import helpers.inner", "", "helpers.inner.cap()"),
        ("", "from helpers.inner import cap", "cap()"),
    ],
)
def test_the_digest_follows_a_number_wherever_the_code_keeps_it(setup, statement, cap, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def digest(limit, name):
        (folder := tmp_path / name / "helpers").mkdir(parents=True)
        (folder / "__init__.py").touch()
        (folder / "inner.py").write_text(f"def cap():\n    return {limit}\n")
        text = OPERATOR.format(setup=setup, statement=statement, cap=cap)
        (folder.parent / "mine.py").write_text(text.replace("LIMIT", str(limit)))
        try:
            return code_digest(td.get_operator(f"{folder.parent}/mine.py:capped"))
        finally:
            for module in ("helpers", "helpers.inner"):
                sys.modules.pop(module, None)

    assert digest(100, "first") == digest(100, "same") != digest(7, "other")


def test_each_axiom_and_each_algorithm_has_a_digest_of_its_own():
    usable = [operator for operator in td.OPERATORS.values() if not operator.obstacle]

    assert len(set(map(axiom_digest, td.AXIOMS.values()))) == len(td.AXIOMS)
    assert len(set(map(code_digest, usable))) == len(usable)
