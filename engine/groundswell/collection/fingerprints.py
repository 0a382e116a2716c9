"""MinHash fingerprints, by which copies of one long text are found although their datelines and endings differ."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from groundswell.annotations import Ints
from groundswell.annotations.arrays import code_points
from groundswell.jit import kernel

HASHES = 32
SHINGLE = 4
LEAST_WORDS = 25
"""Shorter texts are often alike by chance."""
FIRST_IDEOGRAPH = 0x2E80
# Stored fingerprints are compared with later ones, so these may never change.
MULTIPLIERS = np.array([pow(0x9E3779B1, 2 * n + 3, 2**32) for n in range(HASHES)], dtype=np.uint32)


def fingerprints(texts: Sequence[str]) -> pa.Array:
    """A list of numbers for each text that is long enough. What two share estimates their overlap."""
    folded = [f"{text.lower()}\n" for text in texts]
    least, words = _least_hashes(code_points("".join(folded)), np.cumsum([0, *map(len, folded)]), MULTIPLIERS)
    long = words >= LEAST_WORDS
    offsets = pa.array(np.cumsum([0, *long]) * HASHES, pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.array(least[long].ravel()), mask=pa.array(~long, pa.bool_()))


@kernel
def _least_hashes(characters: Ints, bounds: Ints, multipliers: Ints) -> tuple[Ints, Ints]:
    least = np.full((len(bounds) - 1, HASHES), 0xFFFFFFFF, np.uint32)
    words, recent = np.zeros(len(bounds) - 1, np.int64), np.zeros(SHINGLE, np.int64)
    for text in range(len(bounds) - 1):
        word = 0
        for character in characters[bounds[text] : bounds[text + 1]]:
            # Punctuation is left out, since sites change its style. Scripts without spaces have a word a character.
            letter = 97 <= character <= 122 or 48 <= character <= 57 or (character >= 0xC0 and character >> 8 != 0x20)
            if letter:
                word = (word ^ character) * 1099511628211 + 1
            if word and (not letter or character >= FIRST_IDEOGRAPH):
                recent[words[text] % SHINGLE], word = word, 0
                words[text] += 1
                if words[text] >= SHINGLE:
                    shingle = 0
                    for place in range(SHINGLE):
                        shingle = (shingle ^ recent[(words[text] + place) % SHINGLE]) * 0x2545F4914F6CDD1D
                        shingle ^= shingle >> 32
                    for n in range(HASHES):
                        least[text, n] = min(least[text, n], np.uint32(np.uint32(shingle) * multipliers[n]))
    return least, words
