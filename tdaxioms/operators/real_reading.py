"""Running a function that was written for floats on certified numbers instead.

The function's source is compiled again, with three changes: a decimal is the fraction that it spells, `/`
and `**` are exact, and so are the usual functions of `math`. The user's own helpers are treated alike. If
any other float gets in, the attempt fails and the function's floats stand.
"""

import ast
import linecache
import math
import statistics
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from tdaxioms.errors import RuleError
from tdaxioms.exact.operations import UndecidedError
from tdaxioms.exact.real import InexactError, Real
from tdaxioms.naming import is_users_file
from tdaxioms_engine.vector import intended_fraction

_HOOK = "__real_reading__"
_LARGEST_TABLE = 100


def _log(x: object, base: object = None) -> Real:
    return Real.of(x).log() if base is None else _log(x) / _log(base)


def _mean(values: Iterable[Any]) -> Real:
    listed = list(values)
    return Real.of(sum(listed)) / len(listed)


_EXACT_FUNCTIONS: list[tuple[Callable[..., Any], list[object]]] = [
    (_log, [math.log, np.log]),
    (lambda x: _log(x, 2), [math.log2, np.log2]),
    (lambda x: _log(x, 10), [math.log10, np.log10]),
    (lambda x: _log(1 + Real.of(x)), [math.log1p, np.log1p]),
    (lambda x: Real.of(x).exp(), [math.exp, np.exp]),
    (lambda x: Real.of(x).exp() - 1, [math.expm1, np.expm1]),
    (lambda x: 1 - 2 / ((2 * Real.of(x)).exp() + 1), [math.tanh, np.tanh]),
    (lambda x: Real.of(x) ** Fraction(1, 2), [math.sqrt, np.sqrt]),
    (lambda x, y: Real.of(x) ** y, [pow, math.pow, np.power]),
    (lambda x: abs(Real.of(x)), [math.fabs]),
    (lambda x=0: float(x) if isinstance(x, str) and "inf" in x.lower() else Real.of(x), [float]),
    (sum, [math.fsum]),
    (_mean, [statistics.mean, statistics.fmean, np.mean]),
]
_EXACT = {id(rounding): exact for exact, functions in _EXACT_FUNCTIONS for rounding in functions}


def read_as_real(function: Callable[..., Any], argument: object, parameters: Mapping[str, Any]) -> Any:
    """What the function returns in exact arithmetic. Raises whatever stops that."""
    if (twin := _Reading().function(function)) is function:
        raise InexactError("the function's source, which cannot be read")
    return twin(argument, **{name: _constant(value) for name, value in parameters.items()})


def _constant(value: Any) -> Any:
    if type(value) is float:
        with suppress(RuleError):
            return Real.of(intended_fraction(value))
    if type(value) is dict and len(value) <= _LARGEST_TABLE and float in map(type, value.values()):
        return {key: _constant(entry) for key, entry in value.items()}
    return value


class _Reading:
    """What the rewritten code calls."""

    def __init__(self) -> None:
        self._globals: dict[int, dict[str, Any]] = {}

    @staticmethod
    @lru_cache(maxsize=256)
    def decimal(value: float) -> Any:
        return _constant(value)

    @staticmethod
    def operand(value: Any) -> Any:
        """The right side of `/` or `**`. As a Real, it takes over the operation."""
        return Real.of(value) if isinstance(value, int | Fraction) else value

    @staticmethod
    def caught() -> None:
        """The user's handlers are for the user's errors, and must not hide that the attempt has failed."""
        if isinstance(error := sys.exception(), InexactError | UndecidedError | TypeError | AttributeError):
            raise error

    def function(self, function: Any) -> Any:
        if type(function) is MethodType:
            return MethodType(self.function(function.__func__), function.__self__)
        if type(function) is not FunctionType or _HOOK in function.__globals__:
            return _EXACT.get(id(function), function)
        if id(function) in _EXACT or (code := _rewritten(function.__code__, function.__code__.co_filename)) is None:
            return _EXACT.get(id(function), function)
        names = function.__globals__
        if id(names) not in self._globals:
            self._globals[id(names)] = {name: _constant(value) for name, value in names.items()} | {_HOOK: self}
        defaults = tuple(map(_constant, function.__defaults__ or ()))
        cells = [
            c if type(c.cell_contents) is not float else CellType(_constant(c.cell_contents))
            for c in function.__closure__ or ()
        ]
        twin = FunctionType(code, self._globals[id(names)], function.__name__, defaults, tuple(cells))
        twin.__kwdefaults__ = {name: _constant(value) for name, value in (function.__kwdefaults__ or {}).items()}
        return twin


class _Rewriter(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return _hooked("decimal", node) if isinstance(node.value, float) else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div | ast.Pow):
            node.right = _hooked("operand", node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div | ast.Pow):
            node.value = _hooked("operand", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.func = _hooked("function", node.func)
        # As in map(math.log, values) and defaultdict(float).
        node.args = [_hooked("function", x) if isinstance(x, ast.Name | ast.Attribute) else x for x in node.args]
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        self.generic_visit(node)
        [check] = ast.parse(f"{_HOOK}.caught()").body
        node.body.insert(0, ast.increment_lineno(check, node.lineno - 1))
        return node


def _hooked(method: str, argument: ast.expr) -> ast.expr:
    call = ast.Call(ast.Attribute(ast.Name(_HOOK, ast.Load()), method, ast.Load()), [argument], [])
    return ast.fix_missing_locations(ast.copy_location(call, argument))


@lru_cache(maxsize=256)
def _rewritten(code: CodeType, file: str) -> CodeType | None:
    """None for a library's code, and if the source is missing or no longer compiles to `code`."""
    if not is_users_file(file):
        return None
    statements = ast.parse("".join(linecache.getlines(file))).body
    # A file is compiled whole, and a notebook's cell one statement at a time.
    for body in (statements, *([statement] for statement in statements)):
        module = ast.Module(body, [])
        if code in (originals := _functions(module, file, code)):
            return _functions(_Rewriter().visit(module), file, code)[originals.index(code)]
    return None


def _functions(module: ast.Module, file: str, like: CodeType) -> list[CodeType]:
    def nested(code: CodeType) -> Iterator[CodeType]:
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield constant
                yield from nested(constant)

    found = nested(compile(module, file, "exec", dont_inherit=True))
    return [
        code for code in found if (code.co_qualname, code.co_firstlineno) == (like.co_qualname, like.co_firstlineno)
    ]
