"""Finding pieces, the runs of characters between spaces, and cutting them into tokens.

spaCy's English rules decide, but they are slow, so they see each distinct piece once and plain words never.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import regex

from groundswell.annotations import Flags, Ints
from groundswell.annotations.arrays import ints

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]

Lengths = tuple[int, ...]

MOST_REMEMBERED = 300_000
LONGEST_FOR_SPACY = 80
"""spaCy takes quadratic time over a piece, and what is longer than this is not prose."""

_LAST_SPACE = 0xFEFF
_PLAIN = re.compile(r'([("“]?)([A-Za-z]+)((?<=[a-z])\.|[,!?;)"”]|)')
_KEPT_WHOLE = regex.compile(
    r"""
      (?<![\w.])(?i:https?://|www\.)[^<>"“”]*[\w/=#]
    | (?<![\w&\#])\#(?=\d*\p{L})\w+
    | (?<![\w@])@\w+
    | (?<=\p{L})[:;]-[()DP]+$
    | \p{Regional_Indicator}{1,2}
    | (?=\p{Extended_Pictographic})\X
    """,
    regex.VERBOSE,
)
_RUN_OR_MARK = regex.compile(r"\w+|.", regex.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
# spaCy keeps "great!Really" and "plot(if" whole, and comments are full of them.
_MISSING_SPACE = r"(?<=[A-Za-z]{2})(?:[!?;]+|[()\"])(?=[A-Za-z]{2})"


@cache
def _separators() -> Flags:
    """By code point: white space, control characters, the zero-width space and the byte-order mark."""
    flags = np.zeros(_LAST_SPACE + 2, dtype=bool)
    flags[[code for code in range(0x3001) if chr(code).isspace()]] = True
    flags[[*range(0x20), *range(0x7F, 0xA0), 0x200B, _LAST_SPACE]] = True
    return flags


def find_pieces(characters: Ints) -> tuple[Ints, Ints]:
    """The start and end of each piece."""
    # A batch's text ends in a line break, so the edges pair up.
    edges = np.flatnonzero(np.diff(_separators().take(characters, mode="clip"), prepend=True))
    return ints(edges[::2]), ints(edges[1::2])


def without_surrogates(text: str) -> str:
    """Text of the same length that spaCy can take."""
    return _SURROGATE.sub("\ufffd", text)


class PieceCutter:
    """Remembers the pieces that it has cut, up to a limit. No result depends on what it remembers."""

    def __init__(self) -> None:
        self._start_afresh()

    def _start_afresh(self) -> None:
        # A spaCy tokeniser never forgets a string, so it goes too.
        self._spacy = spacy_tokenizer()
        self._exceptions = frozenset(self._spacy.rules)
        self._known: dict[str, Lengths] = {}

    def cut(self, pieces: Sequence[str]) -> list[Lengths]:
        """The lengths of each piece's tokens."""
        if len(self._known) > MOST_REMEMBERED:
            self._start_afresh()
        found = [self._known.get(piece) or self._plain(piece) for piece in pieces]
        hard = [index for index, lengths in enumerate(found) if not lengths]
        parts = [list(_parts(pieces[index])) for index in hard]
        self._learn(list({p: None for own in parts for p, whole in own if not (whole or p in self._known)}))
        for index, own in zip(hard, parts, strict=True):
            found[index] = tuple(n for p, whole in own for n in ((len(p),) if whole else self._known[p]))
        return found

    def _plain(self, piece: str) -> Lengths:
        """The lengths for a word with at most one ordinary mark on each side, or nothing."""
        match = _PLAIN.fullmatch(piece)
        if not match or len(piece) > LONGEST_FOR_SPACY:
            return ()
        before, word, after = match.groups()
        if not self._exceptions.isdisjoint((piece, word, before + word, word + after)):
            return ()
        lengths = self._known[piece] = (1,) * len(before) + (len(word),) + (1,) * len(after)
        return lengths

    def _learn(self, parts: list[str]) -> None:
        if not parts:
            return
        # A line break is a token to spaCy, which stops its exceptions from matching across parts.
        document = self._spacy(without_surrogates("\n".join(parts)))
        lengths = iter(document.to_array("LENGTH").tolist())
        for part in parts:
            own = [next(lengths)]
            while sum(own) < len(part):
                own.append(next(lengths))
            self._known[part] = tuple(own)
            next(lengths, None)


def _parts(piece: str) -> Iterator[tuple[str, bool]]:
    """The piece cut around links, hashtags, mentions, faces and emoji, with whether each part is one token."""
    done = 0
    for match in _KEPT_WHOLE.finditer(piece):
        yield from _ordinary(piece[done : match.start()])
        yield match[0], True
        done = match.end()
    yield from _ordinary(piece[done:])


def _ordinary(text: str) -> list[tuple[str, bool]]:
    if len(text) > LONGEST_FOR_SPACY:
        return [(part, True) for part in _RUN_OR_MARK.findall(text)]
    return [(text, False)] if text else []


def spacy_tokenizer() -> "Tokenizer":
    """spaCy's English tokeniser, without the word attributes that it would compute for every new string."""
    from spacy.lang.en import English
    from spacy.tokenizer import Tokenizer
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
    from spacy.vocab import Vocab

    english = English.Defaults
    return Tokenizer(
        Vocab(),
        rules=_exceptions(),
        prefix_search=compile_prefix_regex(english.prefixes or ()).search,
        suffix_search=compile_suffix_regex(english.suffixes or ()).search,
        infix_finditer=compile_infix_regex([*(english.infixes or ()), _MISSING_SPACE]).finditer,
        url_match=english.url_match,
        max_cache_size=0,
    )


@cache
def _exceptions() -> dict[str, list[dict[str, str]]]:
    """spaCy's exceptions, and its contractions in capitals too: "DON'T" must show its negation."""
    from spacy.lang.en import English
    from spacy.symbols import ORTH  # type: ignore[import-not-found]

    cuts = {text: [t[ORTH] for t in tokens] for text, tokens in English.Defaults.tokenizer_exceptions.items()}
    shouted = {
        text.upper(): [part.upper() for part in parts]
        for text, parts in cuts.items()
        if len(parts) > 1 and not {"'", "’"}.isdisjoint(text)
    }
    return {text: [{"ORTH": part} for part in parts] for text, parts in (shouted | cuts).items()}
