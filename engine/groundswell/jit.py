"""Numba's decorator with the project's settings, typed so that mypy still checks the kernels."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. Numba notices edits to the kernel's own file only."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, so that it need not count references to the arrays it hands on."""
    return cast(Function, numba.njit(cache=True, nogil=True, _nrt=False)(function))


def inlined(function: Function) -> Function:
    """A kernel's helper that allocates nothing."""
    return cast(Function, numba.njit(forceinline=True, _nrt=False)(function))


def is_cached(function: Any) -> bool:
    """Whether an earlier process left the kernel compiled."""
    return any(Path(function.stats.cache_path).glob(f"*.{function.__name__}-*.nbi"))
