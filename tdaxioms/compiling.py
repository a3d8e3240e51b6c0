"""Compiling loops with numba, at as little cost to start-up as can be."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

_Loop = TypeVar("_Loop", bound=Callable[..., Any])
_BLAS = "scipy.linalg.cython_blas"
# Division by zero gives infinity or NaN, as in NumPy, and no C code calls these loops.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(loop: _Loop) -> _Loop:
    """It is compiled on its first call after installing, and then loaded from disk."""
    return cast(_Loop, numba.njit(cache=True, **_OPTIONS)(loop))


def subroutine(loop: _Loop) -> _Loop:
    """For one that only compiled loops call. It must be in their file, as no other change renews them on disk."""
    return register_jitable(**_OPTIONS)(loop)


def _skip_probe_for_blas() -> None:
    """numba would import much of scipy, just to choose between two ways to compile `np.convolve`."""
    if _BLAS not in sys.modules:
        sys.modules[_BLAS] = None  # type: ignore[assignment]
        try:
            import_module("numba.np.arraymath")
        finally:
            del sys.modules[_BLAS]


_skip_probe_for_blas()
