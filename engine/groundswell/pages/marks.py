"""What an element's class, id and microdata say about it, as bits. The hints list the names under each."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from groundswell.pages.hints import MARK_NAMES, hints

# Plain integers: enum flags are many times slower, and these are tested for every element.
(
    STORY,
    BOILERPLATE,
    ASIDE,
    BYLINE,
    SECTION,
    COMMENT,
    POST,
    BODY,
    AUTHOR,
    NAME,
    DATE,
    OTHER_DATE,
    FURNITURE,
    QUOTE,
    HIDDEN,
) = (1 << bit for bit in range(len(MARK_NAMES)))

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
NUMBERS = re.compile(r"\d+")


@cache
def _marks_by_name() -> dict[str, int]:
    table: dict[str, int] = {}
    for bit, mark in enumerate(MARK_NAMES):
        for name in hints().names[mark]:
            table[name] = table.get(name, 0) | 1 << bit
    return table


def tag_marks(tag: str) -> int:
    return _marks_by_name().get(f"<{tag}>", 0)


@lru_cache(maxsize=2**15)
def attribute_marks(value: str) -> int:
    marks = 0
    for name in value.split():
        marks |= _name_marks(name)
    return marks


@lru_cache(maxsize=2**15)
def _name_marks(name: str) -> int:
    words = " ".join(WORD.findall(name)).lower().split()
    if not words or "[" in name or (len(words) > 1 and words[0] in hints().names["ignored_prefixes"]):
        return 0
    table, whole = _marks_by_name(), "".join(words)
    marks = table.get(f".{whole}", 0) | (table.get(f".{whole}0", 0) if name[-1].isdigit() else 0)
    for word in words + [first + second for first, second in pairwise(words)]:
        marks |= table.get(word, 0)
    return marks


@lru_cache(maxsize=2**15)
def shapes(value: str) -> tuple[str, ...]:
    """An attribute's names without their numbers, which is what the posts of one page have in common."""
    return tuple(dict.fromkeys(NUMBERS.sub("#", value).split()[:4]))
