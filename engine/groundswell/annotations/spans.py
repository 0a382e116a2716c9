"""Finding which spans cover the same text, without making a string for each."""

import numpy as np

from groundswell.annotations.arrays import Ints
from groundswell.jit import inlined, kernel


@inlined
def _same(characters: Ints, start: int, other: int, length: int) -> bool:
    same = 0
    while same < length and characters[start + same] == characters[other + same]:
        same += 1
    return same == length


@kernel
def distinct_spans(characters: Ints, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """One example row for each distinct text, and for every row the place of its example."""
    size = 16
    while size < 2 * len(start):
        size *= 2
    slots = np.full(size, -1, np.int32)
    examples, places, count = np.empty(len(start), np.int32), np.empty(len(start), np.int32), 0
    for row in range(len(start)):
        length, digest = end[row] - start[row], 0
        for offset in range(start[row], end[row]):
            digest = (digest ^ characters[offset]) * 1099511628211
        slot = (digest ^ digest >> 29) & (size - 1)
        while slots[slot] >= 0:
            other = examples[slots[slot]]
            if end[other] - start[other] == length and _same(characters, start[row], start[other], length):
                break
            slot = (slot + 1) & (size - 1)
        if slots[slot] < 0:
            slots[slot], examples[count] = count, row
            count += 1
        places[row] = slots[slot]
    return examples[:count], places
