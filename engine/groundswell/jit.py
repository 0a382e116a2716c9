"""Numba's decorator with the project's settings, typed so that mypy still checks the kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. Numba notices edits to the kernel's own file only."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def inlined(function: Function) -> Function:
    """A kernel's helper. Inlining spares the reference counting of every array that it is passed."""
    return cast(Function, numba.njit(inline="always")(function))
