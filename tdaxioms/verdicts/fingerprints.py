"""Digests that change when an operator or an axiom does, so that stored work is known to be about today's.

Comments, docstrings, annotations and layout do not count, nor does the version of Python.
"""

import ast
import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property, partial
from hashlib import sha256
from importlib import import_module
from numbers import Number
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from tdaxioms.errors import TdaxiomsError
from tdaxioms.logic.axiom import Axiom
from tdaxioms.logic.formulas import Phrase, Said, Variable
from tdaxioms.naming import is_users_file
from tdaxioms.network import Network
from tdaxioms.operators.base import Operator
from tdaxioms.probes import PROBES
from tdaxioms.ranking import Ranking
from tdaxioms.verdicts.certificate import ranking_to_json
from tdaxioms_engine.rule import Rule

_DEFINING_MODULES = ("tdaxioms_engine.rules.", "tdaxioms.operators.teaching")
_SPECIAL = ("__init__", "__post_init__", "__call__")
_FOR_DATA = ("stop", "defaults_for", "prepared", "besides_votes", "findings")


def digest(description: object) -> str:
    return sha256(json.dumps(description).encode()).hexdigest()[:12]


def axiom_digest(axiom: Axiom) -> str:
    """Of the formula that searches read."""
    return digest([type(axiom).__name__, _formula(axiom.clauses, {})])


def code_digest(operator: Operator) -> str:
    """Of its definition, and of the functions and constants that this names. The primitives are left out."""
    return digest(_Code(operator.definition.__module__).described(operator.definition))


def answers_digest(rank: Callable[[Network], Ranking]) -> str:
    """Of the rankings of some fixed networks, which also show a change in a primitive, a library or a data file."""

    def answer(network: Network) -> object:
        try:
            return ranking_to_json(rank(network).at_face_value())
        except TdaxiomsError:  # An error is an answer like any other.
            return None

    return digest(list(map(answer, PROBES)))


def _formula(item: Any, bound: dict[Variable, int]) -> object:
    match item:
        case Variable():  # Serials depend on what else was defined.
            return [item.kind, bound.setdefault(item, len(bound)) if item.serial else item.name]
        case Said():
            return _formula(item.body, bound)
        case Phrase():
            return None
        case Enum():
            return item.name
        case tuple():
            return [_formula(part, bound) for part in item]
        case frozenset():
            return sorted(str(_formula(part, bound)) for part in item)
    if is_dataclass(item):
        return [type(item).__name__, *(_formula(getattr(item, field.name), bound) for field in fields(item))]
    return item


class _Code:
    """Describes values as JSON. What is neither plain data nor the author's own code is None."""

    def __init__(self, home: str) -> None:
        self._home = home
        self._seen: dict[int, object] = {}  # It keeps each value alive, so that no id is used again.

    def described(self, value: Any) -> object:
        if isinstance(value, Enum):
            return [value.name, self.described(value.value), self.described(type(value))]
        if isinstance(value, str | bytes | Number):
            return str(value)
        if id(value) in self._seen:
            return None
        if not isinstance(value, tuple | frozenset):  # Whether equal ones are the same is up to the compiler.
            self._seen[id(value)] = value
        match value:
            case Operator():
                return [value.id, value.settings.to_json(), self.described(value.definition)]
            case list() | tuple():
                return list(map(self.described, value))
            case set() | frozenset():
                return sorted(str(self.described(member)) for member in value)
            case dict():
                return self._members(value)
            case type():
                return [self._members(_declared(base)) for base in value.__mro__ if self._is_own(base.__module__)]
            case FunctionType():
                return self._function(value) if self._is_own(value.__module__) else None
            case staticmethod() | classmethod() | MethodType():
                return self.described(value.__func__)
            case property():
                return self.described(value.fget)
            case cached_property():
                return self.described(value.func)
            case partial():
                return self.described([value.func, value.args, value.keywords])
            case np.ndarray():
                return self.described(value.tolist())
            case ModuleType():  # What a function takes from it is described with the function.
                return None
        if self._is_own(type(value).__module__):
            return self.described([type(value), object.__getstate__(value)])
        if hasattr(value, "__wrapped__"):
            return self.described(value.__wrapped__)
        return None if " at 0x" in (text := repr(value)) or type(value).__module__ == "builtins" else text

    def _members(self, members: Mapping[Any, Any]) -> list[object]:
        pairs = ((self.described(name), self.described(member)) for name, member in members.items())
        return [pair for pair in pairs if None not in pair]

    def _function(self, function: FunctionType) -> object:
        if (tree := _parsed(function)) is None:
            return None
        syntax = _syntax(tree)
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        words = {word for node in ast.walk(tree) for word in _words(node)}
        values = dict(_imported(tree))
        for name in sorted(words):
            with suppress(KeyError, ValueError):  # It is local, or is not set yet.
                values[name] = cells[name].cell_contents if name in cells else function.__globals__[name]
        waiting, opened = list(values.values()), set[ModuleType]()
        for module in waiting:
            if isinstance(module, ModuleType) and module not in opened and self._is_own(module.__name__):
                opened.add(module)
                taken = {
                    f"{module.__name__}.{word}": vars(module)[word] for word in sorted(vars(module).keys() & words)
                }
                values |= taken
                waiting += taken.values()
        return [syntax, self._members(values), self.described([function.__defaults__, function.__kwdefaults__])]

    def _is_own(self, module: str | None) -> bool:
        if module is None or module in sys.builtin_module_names:
            return False
        file = getattr(sys.modules.get(module), "__file__", None)  # A file that we ran leaves no module behind.
        return module == self._home or module.startswith(_DEFINING_MODULES) or file is None or is_users_file(file)


def _declared(owner: type) -> dict[str, Any]:
    """Without what only a run on data calls, or the members that Python adds, which differ between its versions."""
    members = {name: member for name, member in vars(owner).items() if name in _SPECIAL or name[0] + name[-1] != "__"}
    left_out = _FOR_DATA if issubclass(owner, Rule) else getattr(owner, "__members__", ())
    return {name: member for name, member in members.items() if name not in left_out}


def _parsed(function: FunctionType) -> ast.AST | None:
    if function.__code__.co_filename == "<string>":  # Such as what a dataclass generates.
        return None
    try:
        source = inspect.getsource(function.__code__)
    except OSError:
        return None
    try:
        tree = ast.parse(f"if 1:\n{source}" if source[0].isspace() else source)
    except SyntaxError:  # A lambda may be only part of its line.
        return ast.Tuple([ast.Constant(source), *map(ast.Name, function.__code__.co_names)])
    for node in ast.walk(tree):
        for name in {"annotation", "returns"}.intersection(node._fields):
            setattr(node, name, None)
    return tree


def _words(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(word) | ast.Attribute(_, word) | ast.alias(word):
            yield word


def _imported(tree: ast.AST) -> Iterator[tuple[str, object]]:
    """The modules that a function imports for itself."""
    for node in ast.walk(tree):
        is_plain = isinstance(node, ast.Import)
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in [alias.name for alias in node.names] if is_plain else [getattr(node, "module", "")]:
                with suppress(Exception):  # The operator will meet the error too, and show it.
                    yield f"import {name}", import_module(name)


def _syntax(node: Any) -> object:
    """Not `ast.dump`, whose text differs between versions of Python."""
    if isinstance(node, list):
        return [
            _syntax(part) for part in node if not (isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant))
        ]
    if isinstance(node, ast.AST):
        parts = ((name, part) for name, part in ast.iter_fields(node) if name != "ctx" and part not in (None, []))
        return [type(node).__name__, *([name, _syntax(part)] for name, part in parts)]
    return repr(node)
