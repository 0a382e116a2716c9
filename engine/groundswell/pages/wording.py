"""Dates in a page's own language, put into the words of the hints. The Unicode locale data supplies the language's."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.dates import TIMEDELTA_UNITS, format_timedelta

from groundswell.pages.hints import hints

# Between them, these amounts take every plural form of every language.
AMOUNTS = (1, 2, 3, 5, 11, 21, 22, 100)
WIDTHS: tuple[Literal["long", "short"], ...] = ("long", "short")
NUMBER = re.compile(r"\d+")
FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
DIRECTION_MARKS = re.compile("[\u200e\u200f\u061c]")
# Words of scripts that part them with spaces must match whole. The others begin at U+0E00.
SPACED_LETTER = r"[^\W\d_\u0e00-\U0010ffff]"


class Wording:
    def __init__(self, locales: list[Locale]) -> None:
        months = {number: word for word, number in reversed(hints().months.items())}
        self._plain: dict[str, str] = {}  # by phrase, with 0 for its number
        self._months: dict[str, str] = {}
        for locale in reversed(locales):
            self._plain |= dict(_ago_phrases(locale))
            self._months |= {name: months[number] for name, number in _month_names(locale)}
        self._ago = _whole_words([re.escape(phrase).replace("0", r"\d{1,3}") for phrase in self._plain])
        self._month = _whole_words(list(map(re.escape, self._months)))
        self._year_offset = max(hints().year_offsets.get(locale.language, 0) for locale in locales)

    def translate(self, text: str) -> str:
        lowered = " ".join(DIRECTION_MARKS.sub("", text).replace("İ", "i").lower().split())
        if not NUMBER.search(text):
            return self._plain.get(lowered, text)
        lowered = FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), lowered)
        if self._year_offset:
            lowered = YEAR.sub(self._common_year, lowered)
        lowered = self._ago.sub(self._plain_ago, lowered)
        return self._month.sub(lambda name: f" {self._months[name[0]]} ", lowered)

    def _plain_ago(self, phrase: re.Match[str]) -> str:
        number = NUMBER.search(phrase[0])
        plain = self._plain[NUMBER.sub("0", phrase[0])]
        return f" {plain.replace('0', number[0]) if number else plain} "

    def _common_year(self, year: re.Match[str]) -> str:
        common = int(year[0]) - self._year_offset
        return str(common) if common > 1900 else year[0]


@lru_cache(maxsize=256)
def wording(*languages: str | None) -> Wording | None:
    """For the languages that a page may be in, likeliest first. None if the hints' own words are all it needs."""
    locales = [locale for locale in map(_locale, filter(None, languages)) if locale]
    return Wording(others) if (others := [one for one in locales if one.language != hints().plain_language]) else None


def _locale(tag: str) -> Locale | None:
    parts = re.findall("[a-zA-Z]+", tag[:20])
    for known in (parts[:2], parts[:1]):
        try:
            return Locale.parse("_".join(known))
        except (ValueError, UnknownLocaleError):
            continue
    return None


def _ago_phrases(locale: Locale) -> Iterator[tuple[str, str]]:
    """Pairs such as "0 tuntia sitten" and "0 hours ago". A phrase that has no number is given its amount."""
    units = {seconds: word for word, seconds in reversed(hints().units.items())}
    ago = hints().date_words["ago_after"].partition("|")[0]
    for _, seconds in TIMEDELTA_UNITS:
        unit = units[min(units, key=lambda known: abs(known - seconds))]
        for amount in AMOUNTS:
            for width in WIDTHS:
                # With this threshold, no larger unit is taken for the amount.
                delta = timedelta(seconds=-amount * seconds)
                phrase = format_timedelta(delta, threshold=amount, add_direction=True, format=width, locale=locale)
                phrase = " ".join(DIRECTION_MARKS.sub("", phrase).lower().split())
                if phrase and not phrase.startswith("-"):  # "-3 h" stands in for a phrase that the data lacks
                    yield NUMBER.sub("0", phrase), f"{0 if NUMBER.search(phrase) else amount} {unit} {ago}"


def _month_names(locale: Locale) -> Iterator[tuple[str, int]]:
    for widths in locale.months.values():
        for width in ("abbreviated", "wide"):
            for number, name in widths[width].items():
                # Names such as "3月" are read as numbers.
                if len(name) > 2 and not name[0].isdigit():
                    yield name.lower().rstrip("."), number


def _whole_words(alternatives: list[str]) -> re.Pattern[str]:
    longest_first = "|".join(sorted(alternatives, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?<!{SPACED_LETTER})(?:{longest_first})(?!{SPACED_LETTER})(?!(?<=\d)\d)")
