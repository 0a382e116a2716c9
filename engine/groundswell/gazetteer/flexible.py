"""Lookup on a feature of tokens, such as their root form, with the part of speech checked."""

import re
from pathlib import Path

import numpy as np

from groundswell.annotations import Batch, Flags, Ints, Table
from groundswell.annotations.arrays import ints
from groundswell.annotations.resource import qualified
from groundswell.errors import GroundswellError
from groundswell.gazetteer.lists import Lists
from groundswell.gazetteer.lookup import Lookups
from groundswell.gazetteer.trie import BARRIER, SPACE

# Tokenisers split a word at an inner hyphen.
WORD_BREAK = re.compile(r"\s+|(?<=\w)(-)(?=\w)")
MOST_WORDS = 0x10FFFF - SPACE - 1


class FlexibleGazetteer(Lookups):
    """An entry is a run of whole tokens, so `let down` finds "lets down" and "letting down"."""

    def __init__(
        self,
        lists: Lists,
        feature: str,
        pos_feature: str,
        case_sensitive: bool,
        longest_match_only: bool,
        input_set: str,
        output_set: str,
    ) -> None:
        self._feature, self._input_set, self._longest_match_only = feature, input_set, longest_match_only
        self._fold = str if case_sensitive else str.lower
        self._symbols: dict[str, int] = {}
        super().__init__(lists, [self._key(text) for text in lists.texts], output_set)
        self.needs = [qualified(input_set, "Token")]
        self._tags = [dict(meaning.features).get(pos_feature, "").strip() for meaning in self.meanings]

    @classmethod
    def load(
        cls,
        path: Path | str,
        *,
        feature: str = "root",
        pos_feature: str = "pos",
        case_sensitive: bool = False,
        longest_match_only: bool = True,
        feature_separator: str | None = ":",
        input_set: str = "",
        output_set: str = "",
        encoding: str = "utf-8",
    ) -> "FlexibleGazetteer":
        """Read a `.def` file and its lists, to be matched against each Token's `feature`.

        Where an entry has `pos_feature`, such as `pos=VB|NN`, its first token's `category` must start with one of
        those tags. With `pos_feature="minorType"`, the `.def` file sets that for whole lists.
        """
        lists = Lists.read(Path(path), feature_separator, encoding)
        return cls(lists, feature, pos_feature, case_sensitive, longest_match_only, input_set, output_set)

    def _key(self, text: str) -> str:
        words = list(filter(None, WORD_BREAK.split(self._fold(text))))
        if len(self._symbols) + len(words) > MOST_WORDS:
            raise GroundswellError(f"A flexible gazetteer holds at most {MOST_WORDS:,} different words.")
        return "".join(chr(self._symbols.setdefault(word, SPACE + 1 + len(self._symbols))) for word in words)

    def _symbol(self, value: object) -> int:
        return self._symbols.get(self._fold(value), BARRIER) if isinstance(value, str) else BARRIER

    def __call__(self, batch: Batch) -> None:
        tokens = batch.get("Token", self._input_set)
        # A barrier after each document's tokens keeps an entry from running into the next.
        stops = np.searchsorted(tokens.start, batch.bases[1:])
        symbols = np.insert(batch.pool.spread(self._symbol, tokens.column(self._feature), np.int32), stops, BARRIER)
        row_at = np.insert(np.arange(len(tokens), dtype=np.int32), stops, 0)
        start, end, entries = self.find(symbols, np.zeros(len(symbols), dtype=bool), False)
        keep = np.flatnonzero(self._has_right_tag(batch, tokens, row_at[start], entries))
        if self._longest_match_only:
            # After the tags are checked, so that a longer entry with the wrong tag hides nothing.
            longest = np.searchsorted(start[keep], start[keep], "right") - 1
            keep = keep[end[keep] == end[keep[longest]]]
        self.annotate(batch, tokens.start[row_at[start[keep]]], tokens.end[row_at[end[keep] - 1]], entries[keep])

    def _has_right_tag(self, batch: Batch, tokens: Table, rows: Ints, entries: Ints) -> Flags:
        used, places = np.unique(self.meaning_of[entries], return_inverse=True)
        wanted = ints(batch.pool.encode(self._tags[meaning] for meaning in used)[places])
        verdicts = batch.pool.apply(_allows, wanted, tokens.column("category")[rows])
        flags: Flags = verdicts == batch.pool.code(True)
        return flags


def _allows(tags: str, category: object) -> bool:
    return str(category or "").startswith(tuple(tags.split("|")))
