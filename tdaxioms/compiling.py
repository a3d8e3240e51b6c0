"""Compiling loops with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

_Loop = TypeVar("_Loop", bound=Callable[..., Any])
# Division by zero gives infinity or NaN, as in NumPy, and no C code calls these loops.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(loop: _Loop) -> _Loop:
    """It is compiled on its first call after installing, and then loaded from disk."""
    return cast(_Loop, numba.njit(cache=True, **_OPTIONS)(loop))


def subroutine(loop: _Loop) -> _Loop:
    """For one that only compiled loops call. It must be in their file, as no other change renews them on disk."""
    return register_jitable(**_OPTIONS)(loop)
