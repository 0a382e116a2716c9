"""Array types and small array helpers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def ints(values: ArrayLike) -> Ints:
    """A contiguous int32 array: one layout everywhere means that each kernel is compiled once."""
    return np.ascontiguousarray(values, dtype=np.int32)


def constant(value: int, size: int) -> Ints:
    """A read-only column of one value, which takes no memory."""
    return np.ndarray((size,), np.int32, np.int32(value).tobytes(), strides=(0,))


def ranges(first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """Every member of every `range(first[i], stop[i])`, as the arrays (i, member)."""
    sizes = np.maximum(stop - first, 0)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (first - (np.cumsum(sizes) - sizes))[owners]


def run_starts(values: Ints) -> Ints:
    """The places at which a run of equal values starts."""
    changes = np.ones(len(values), dtype=bool)
    changes[1:] = values[1:] != values[:-1]
    return np.flatnonzero(changes)


def sorted_distinct(values: Ints) -> Ints:
    """As `np.unique`, which hashes, and is several times slower on integers."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.int32)
