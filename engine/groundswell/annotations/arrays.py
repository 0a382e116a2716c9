"""Array types and small array helpers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from groundswell.jit import kernel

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


def search(ordered: Ints, wanted: Ints, *, right: bool = False) -> Ints:
    """As `np.searchsorted`, but in linear time when `wanted` is nearly in order too, as offsets are."""
    return _search(ints(ordered), ints(wanted), int(right))


@kernel
def _search(ordered: Ints, wanted: Ints, past: int) -> Ints:
    places, place = np.empty(len(wanted), np.int32), 0
    for row in range(len(wanted)):
        value, limit = wanted[row] + past, min(place + 16, len(ordered))
        while place < limit and ordered[place] < value:
            place += 1
        if (place < len(ordered) and ordered[place] < value) or (place > 0 and ordered[place - 1] >= value):
            place = int(np.searchsorted(ordered, value))
        places[row] = place
    return places


@kernel
def held(codes: Ints, size: int) -> Ints:
    """Which of the numbers below `size` occur, in order."""
    present = np.zeros(size, np.bool_)
    for code in codes:
        present[code] = True
    return np.flatnonzero(present)


@kernel
def gather(values: NDArray[Any], codes: Ints) -> NDArray[Any]:
    """As `values[codes]`, which first copies the codes to 64 bits."""
    result = np.empty(len(codes), values.dtype)
    for row in range(len(codes)):
        result[row] = values[np.uint32(codes[row])]
    return result


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.int32)
