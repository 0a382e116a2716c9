"""Lookup on the text's characters, with the results of GATE's DefaultGazetteer."""

import re
from functools import cache
from pathlib import Path
from unicodedata import category

import numpy as np

from groundswell.annotations import Batch, Flags, Ints
from groundswell.annotations.arrays import code_points
from groundswell.gazetteer.lists import Lists
from groundswell.gazetteer.lookup import Lookups
from groundswell.gazetteer.trie import BARRIER, SPACE
from groundswell.jit import kernel

UNKNOWN = -2
ENTRIES_AT_ONCE = 50_000


class Gazetteer(Lookups):
    def __init__(
        self,
        lists: Lists,
        case_sensitive: bool,
        whole_words_only: bool,
        longest_match_only: bool,
        output_set: str,
    ) -> None:
        self._alphabet = _alphabet(case_sensitive)
        self._whole_words_only, self._longest_match_only = whole_words_only, longest_match_only
        lots = (lists.texts[first : first + ENTRIES_AT_ONCE] for first in range(0, len(lists.texts), ENTRIES_AT_ONCE))
        super().__init__(lists, [key for lot in lots for key in self._keys(lot)], output_set)

    def _keys(self, entries: list[str]) -> list[str]:
        characters = code_points("\n".join(entries))
        symbols = np.where(characters == ord("\n"), characters, self._alphabet.read(characters)[0])
        return re.sub("  +", " ", symbols.tobytes().decode("utf-32-le", "surrogatepass")).split("\n")

    @classmethod
    def load(
        cls,
        path: Path | str,
        *,
        case_sensitive: bool = True,
        whole_words_only: bool = True,
        longest_match_only: bool = True,
        feature_separator: str | None = ":",
        output_set: str = "",
        encoding: str = "utf-8",
    ) -> "Gazetteer":
        """Read a `.def` file and its lists."""
        lists = Lists.read(Path(path), feature_separator, encoding)
        return cls(lists, case_sensitive, whole_words_only, longest_match_only, output_set)

    def __call__(self, batch: Batch) -> None:
        symbols, joins = self._alphabet.read(batch.characters)
        symbols[batch.bases[1:] - 1] = BARRIER
        joins &= self._whole_words_only
        self.annotate(batch, *self.find(symbols, joins, self._longest_match_only))


class Alphabet:
    """Each character's symbol, and whether it is part of a word. Filled in as characters turn up."""

    def __init__(self, case_sensitive: bool) -> None:
        self._case_sensitive = case_sensitive
        self._symbols = np.full(0x110000, UNKNOWN, dtype=np.int32)
        self._letters = np.zeros(0x110000, dtype=bool)

    def read(self, characters: Ints) -> tuple[Ints, Flags]:
        symbols, letters, complete = _translate(characters, self._symbols, self._letters)
        if complete:
            return symbols, letters
        for code in np.flatnonzero(np.bincount(characters[symbols == UNKNOWN])).tolist():
            self._letters[code] = category(chr(code)) in ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc")
            self._symbols[code] = self._symbol(chr(code))
        return self.read(characters)

    def _symbol(self, character: str) -> int:
        if character.isspace() and character != "\x85":
            return SPACE
        # Java changes the case of one UTF-16 unit at a time, so "ß" stays as it is.
        upper = character.upper()
        folds = not self._case_sensitive and len(upper) == 1 and character <= "\uffff"
        return ord(upper if folds else character)


_alphabet = cache(Alphabet)


@kernel
def _translate(characters: Ints, symbol_of: Ints, is_letter: Flags) -> tuple[Ints, Flags, bool]:
    symbols, letters, lowest = np.empty(len(characters), np.int32), np.empty(len(characters), np.bool_), 0
    for place in range(len(characters)):
        symbols[place], letters[place] = symbol_of[characters[place]], is_letter[characters[place]]
        lowest = min(lowest, symbols[place])
    return symbols, letters, lowest != UNKNOWN
