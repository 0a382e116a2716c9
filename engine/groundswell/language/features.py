"""What the tagger's network is told about each token. Training uses the same code."""

from collections.abc import Sequence

import numpy as np

from groundswell.annotations import Flags, Ints
from groundswell.annotations.arrays import code_points, ints
from groundswell.jit import inlined, kernel

STRAIGHT_QUOTES = str.maketrans("‘’´`“”„", "''''\"\"\"")

VECTORS = 2
"""Rows of the word vectors for each token: as written, and in lower case. Row 0 is for unknown words."""
HASHES = 6
"""Rows of the hashed table for each token: the word twice, two suffixes, a prefix and the shape."""
HASHED_ROWS = 40_000
SPACINGS = 4
"""With or without space before a token, and after it."""
_LONGEST_SHAPE = 12


def word_keys(words: Sequence[str]) -> Ints:
    """The keys by which word vectors are found."""
    keys: Ints = _hash_words(words)[:, 0]
    return keys


def word_rows(words: Sequence[str], vocabulary: Ints) -> Ints:
    """For each word, its vector rows and then its hashed rows. `vocabulary` is the vectors' keys, in order."""
    hashes = _hash_words(words)
    places = np.minimum(np.searchsorted(vocabulary, hashes[:, :VECTORS]), len(vocabulary) - 1)
    vectors = np.where(vocabulary[places] == hashes[:, :VECTORS], places + 1, 0)
    vectors[:, 0] = np.where(vectors[:, 0], vectors[:, 0], vectors[:, 1])
    return ints(np.hstack([vectors, hashes[:, VECTORS:] % HASHED_ROWS]))


def spacing_rows(space_after: Flags, opens_section: Flags) -> Ints:
    after = space_after | np.roll(opens_section, -1)
    return ints(2 * np.roll(after, 1) + after)


@kernel
def neighbours(opens_section: Flags, distance: int) -> Ints:
    """What a layer reads for each token, as rows of half-vectors: token `i` has rows `2i` and `2i + 1`.

    It reads both its own, and one from each side. A neighbour outside the token's section is row -1.
    """
    section, size = np.cumsum(opens_section), len(opens_section)
    window = np.full((size, 4), -1, np.int32)
    for token in range(size):
        window[token, 0], window[token, 1] = 2 * token, 2 * token + 1
        if token >= distance and section[token - distance] == section[token]:
            window[token, 2] = 2 * (token - distance)
            window[token - distance, 3] = 2 * token + 1
    return window


def _hash_words(words: Sequence[str]) -> Ints:
    forms = [word if word.isalpha() else _general_form(word) for word in words]
    written = code_points("".join(forms))
    alphabet = np.flatnonzero(np.bincount(written))
    folded, classes = np.zeros((2, alphabet.max(initial=0) + 1), np.int32)
    folded[alphabet] = [ord(chr(code).lower()[0]) for code in alphabet.tolist()]
    classes[alphabet] = [ord(_character_class(chr(code))) for code in alphabet.tolist()]
    return _hashes(ints(written.copy()), folded[written], classes[written], ints(np.cumsum([0, *map(len, forms)])))


def _general_form(word: str) -> str:
    if "://" in word:
        return "http://url"
    if len(word) > 1 and word[0] == "@":
        return "@user"
    return word.translate(STRAIGHT_QUOTES)


def _character_class(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    if character.isdigit():
        return "d"
    return character if character < "\u2100" else "\u2100"  # One class for emoji and other rare marks.


@kernel
def _hashes(written: Ints, lower: Ints, classes: Ints, bounds: Ints) -> Ints:
    hashes = np.empty((len(bounds) - 1, VECTORS + HASHES), np.uint32)
    shape = np.empty(_LONGEST_SHAPE, np.int32)
    for word in range(len(hashes)):
        first, stop = bounds[word], bounds[word + 1]
        bare = first + 1 if stop - first > 1 and written[first] == ord("#") else first
        hashes[word, 0] = _hash(written, bare, stop, 0)
        hashes[word, 1] = _hash(lower, bare, stop, 0)
        hashes[word, 2] = _hash(lower, first, stop, 1 << 32)
        hashes[word, 3] = _hash(lower, first, stop, 2 << 32)
        hashes[word, 4] = _hash(lower, max(first, stop - 2), stop, 3 << 32)
        hashes[word, 5] = _hash(lower, max(first, stop - 3), stop, 4 << 32)
        hashes[word, 6] = _hash(lower, first, min(stop, first + 2), 5 << 32)
        hashes[word, 7] = _hash(shape, 0, _write_shape(classes, first, stop, shape), 6 << 32)
    return hashes


@inlined
def _hash(characters: Ints, first: int, stop: int, seed: int) -> np.uint64:
    """FNV-1a with a final mix. The tagger's weights are stored by these hashes, so it must not change."""
    value = np.uint64(0xCBF29CE484222325) + np.uint64(seed)
    for offset in range(first, stop):
        value = (value ^ np.uint64(characters[offset])) * np.uint64(0x100000001B3)
    value = (value ^ (value >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    return value >> np.uint64(32)


@inlined
def _write_shape(classes: Ints, first: int, stop: int, shape: Ints) -> int:
    """The classes with runs cut to four, so that "Groundswell" is "Xxxxx". Returns its length."""
    length, run = 0, 0
    for offset in range(first, stop):
        run = run + 1 if offset > first and classes[offset] == classes[offset - 1] else 1
        if run <= 4 and length < len(shape):
            shape[length] = classes[offset]
            length += 1
    return length
