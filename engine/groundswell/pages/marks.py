"""What an element's class, id and microdata say about it, as bits. The hints list the names under each."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from groundswell.pages.hints import hints

# Plain integers: enum flags are many times slower, and these are tested for every element.
_BITS: dict[str, int] = {}


def _mark(section: str) -> int:
    return _BITS.setdefault(section, 1 << len(_BITS))


STORY = _mark("story")
BOILERPLATE = _mark("boilerplate")
MENU = _mark("menu")
PANEL = _mark("panel")
FOOTER = _mark("footer")
ASIDE = _mark("aside")
WIDGET = _mark("widget")
BYLINE = _mark("byline")
SECTION = _mark("section")
OF_COMMENTS = _mark("of_comments")
ELSEWHERE = _mark("elsewhere")
COMMENT = _mark("comment")
POST = _mark("post")
BODY = _mark("body")
AUTHOR = _mark("author")
NAME = _mark("name")
DATE = _mark("date")
OTHER_DATE = _mark("other_date")
FURNITURE = _mark("furniture")
QUOTE = _mark("quote")
SCRIPTED = _mark("scripted")
HIDDEN = _mark("hidden")
ABOUT_COMMENTS = SECTION | COMMENT | OF_COMMENTS

NAMING_ATTRIBUTES = frozenset(["class", "id", "itemprop", "role", "rel", "data-testid"])
INVISIBLE_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
# Letters right after a digit belong to a hash, in which short words such as `ad` occur by chance.
WORD = re.compile(r"(?<![\da-z])[a-z]+|[A-Z][a-z]+|[A-Z]+(?![a-z])")
LOWER_CASE_WORD = re.compile(r"(?<![\da-z])[a-z]+")
NUMBERS = re.compile(r"\d+")


@cache
def _marks_by_name() -> dict[str, int]:
    table: dict[str, int] = {}
    for section, bit in _BITS.items():
        for name in hints().names.get(section, ()):
            table[name] = table.get(name, 0) | bit
    return table


@cache
def by_tag() -> dict[str, int]:
    return {name.strip("<>"): marks for name, marks in _marks_by_name().items() if name.startswith("<")}


def of_attributes(attributes: Iterable[tuple[str, str]]) -> int:
    marks = 0
    for name, value in attributes:
        if name in NAMING_ATTRIBUTES:
            marks |= _of_value(value)
        elif name == "itemtype":
            marks |= _of_value(value.rpartition("/")[2])
        elif name == "hidden" or (name == "style" and INVISIBLE_STYLE.search(value)):
            marks |= HIDDEN
    return marks


@lru_cache(maxsize=2**15)
def _of_value(value: str) -> int:
    marks = 0
    for name in value.split():
        # Names such as `md:hidden` and `w-[9px]` are styles.
        if ":" not in name and "[" not in name:
            marks |= of_name(name)
    return marks


@lru_cache(maxsize=2**15)
def of_name(name: str) -> int:
    words = LOWER_CASE_WORD.findall(name) if name.islower() else [word.lower() for word in WORD.findall(name)]
    if _first_words().isdisjoint(words) or (len(words) > 1 and words[0] in hints().names["ignored_prefixes"]):
        return 0
    table, previous, marks = _marks_by_name(), "", 0
    for word in words:
        marks |= table.get(word, 0) | table.get(previous + word, 0)
        previous = word
    whole = "." + "".join(words)
    return marks | table.get(whole, 0) | (table.get(whole + "0", 0) if name[-1].isdigit() else 0)


@cache
def _first_words() -> frozenset[str]:
    """Whatever a known name may begin with. Most of a page's names have none of these."""
    names = [name.lstrip(".") for name in _marks_by_name()]
    return frozenset(name[:length] for name in names for length in range(1, len(name) + 1))


@lru_cache(maxsize=2**15)
def shapes(value: str) -> tuple[str, ...]:
    """An attribute's names without their numbers, which is what the posts of one page have in common."""
    return tuple(dict.fromkeys(NUMBERS.sub("#", value).split()[:4]))
