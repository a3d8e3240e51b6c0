"""What a user's rule can reach besides its arguments. If that changes as it runs, no trace stands for the rule."""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from tdaxioms.naming import is_users_file
from tdaxioms.theorems.traced.terms import UntraceableError
from tdaxioms_engine.graph import ClaimGraph
from tdaxioms_engine.vector import Vector

# Ways to see the numbers behind a vector, and so names and sizes, or to answer by chance or by the clock.
_UNSAFE_NAMES = {"data", "arithmetic", "_arithmetic", "_scaling", "random", "secrets", "urandom", "time", "datetime"}
_UNSAFE_TYPES = (Iterator, random.Random, np.random.Generator, np.random.RandomState)
_MAX_VALUES = 100_000
_is_users_file = cache(is_users_file)


def snapshot(root: object) -> list[object]:
    """The plain values that `root` reaches, through attributes, closures, globals and containers.

    Raises
    ------
    UntraceableError
        If it reaches a source of chance, or something else whose state cannot be read.
    """
    values: list[object] = []
    seen: dict[int, object] = {}
    waiting = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, _UNSAFE_TYPES) or len(values) > _MAX_VALUES:
            raise UntraceableError("The rule reaches state that cannot be read.")
        if isinstance(value, str | bytes | int | float | Fraction):
            values.append(value)
        elif isinstance(value, np.ndarray | np.generic):
            values.append(value.tobytes())
        elif id(value) not in seen:
            seen[id(value)] = value
            members = _members(value)
            values.append((type(value), len(members)))
            waiting += members
    return values


def _members(value: Any) -> list[object]:
    match value:
        case Vector() | ClaimGraph():
            return []  # The tracer itself refuses any that is used again in another run.
        case dict():
            return [*value, *value.values()]
        case list() | tuple() | set() | frozenset() | deque():
            return list(value)
        case partial():
            return [value.func, value.args, value.keywords]
        case MethodType():
            return [value.__self__, value.__func__]
        case BuiltinMethodType():
            return [value.__self__]
        case staticmethod() | classmethod():
            return [value.__func__]
        case property():
            return [value.fget]
        case FunctionType():
            return _function_members(value)
        case ModuleType():
            _expect_safe([value.__name__])
            is_users = _is_users_file(getattr(value, "__file__", None) or "<frozen>")
            return [member for name, member in vars(value).items() if is_users and not name.startswith("__")]
        case type():
            return [member for base in value.__mro__ for name, member in vars(base).items() if not _is_machinery(name)]
    slots = [name for base in type(value).__mro__ for name in vars(base).get("__slots__", ())]
    return [type(value), getattr(value, "__dict__", None), *(getattr(value, name, None) for name in slots)]


def _is_machinery(name: str) -> bool:
    return name.startswith("__") and name not in ("__init__", "__post_init__", "__call__")


def _function_members(function: FunctionType) -> list[object]:
    members: list[object] = [function.__defaults__, function.__kwdefaults__, vars(function)]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # A variable that is not yet bound.
            members.append(cell.cell_contents)
    if _is_users_file(function.__code__.co_filename):
        names = list(_names(function.__code__))
        _expect_safe(names)
        members += [function.__globals__.get(name) for name in names]
    return members


def _expect_safe(names: list[str]) -> None:
    if _UNSAFE_NAMES.intersection(names):
        raise UntraceableError("The rule may look behind its vectors, or answer by chance.")


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
