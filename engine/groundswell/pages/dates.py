"""Finding a date in a short text, in any language whose words are in the hints.

General date parsers were measured to be too slow for every comment of a crawl, or to read counts as years.
"""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache

from groundswell.pages.hints import hints

DIGIT = re.compile(r"\d")
LETTERS = re.compile(r"[^\W\d_]+")
YEAR_OR_TIME = re.compile(r"\d(?:\d\d\d\b|:\d\d|[-/.]\d\d?[-/.]\d|\d\d ?[年년]| ?\w{1,3}[前전])")
YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)[日일]?")
YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?((?:19|20)?\d\d)(?![\d/]|\.\d)")


@dataclass(frozen=True, slots=True)
class When:
    moment: datetime  # in UTC; a time without a zone is taken as UTC, and a bare day as its midnight
    day: date  # as it was written, whatever the zone
    source: str = "page"
    inferred: bool = False  # from the time of the crawl, since the page wrote no year


@dataclass(frozen=True)
class _Patterns:
    day_month: re.Pattern[str]
    month_day: re.Pattern[str]
    year_month_day: re.Pattern[str]
    clock: re.Pattern[str]
    ago: re.Pattern[str]
    ago_word: re.Pattern[str]  # far quicker to look for
    now: frozenset[str]
    day_names: tuple[str, ...]
    named_day: re.Pattern[str]
    relative_words: frozenset[str]
    words: frozenset[str]  # without one of these, a text that has no year or time holds no date


@cache
def _patterns() -> _Patterns:
    words = hints().date_words
    day = rf"(?<![\d:])(?P<day>[0-3]?\d)(?: ?(?:{words['ordinal']})\b)?"
    month = r"(?P<month>[^\W\d_]{3,12})"
    gap = rf"[ ,./-]{{0,3}}(?:(?:{words['joiner']}) )?"
    # In "Mon Jan 02 15:04:05 +0000 2006" the time comes before the year.
    year = rf"(?:(?: \d\d:\d\d:\d\d(?: [\w+-]{{3,5}})?)?{gap}(?P<year>(?:19|20)\d\d|(?<=[-/])\d\d|['’]\d\d))?"
    amount = rf"(?:(\d{{1,3}}) ?|\b(?:{words['one']}) )({'|'.join(hints().units)})"
    relative_words = frozenset([*hints().days_ago, *words["ago_after"].split("|"), *words["now"].split("|")])
    return _Patterns(
        day_month=re.compile(rf"{day}{gap}{month}{year}(?![^\W\d_])(?!\d)"),
        month_day=re.compile(rf"\b{month}[ ./-]{{1,2}}{day}(?![\d:]){year}(?!\d)"),
        year_month_day=re.compile(rf"(?<!\d)(?P<year>(?:19|20)\d\d)\.? (?:\w\. )?{month} \.? ?{day}(?![\d:])"),
        clock=re.compile(
            r"(?<![\d+])(?P<hour>[012]?\d)[:h](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?"
            rf" ?(?:(?P<am>{words['am']})|(?P<pm>{words['pm']}))?"
            r" ?(?:(?:utc|gmt)? ?(?P<sign>[+-])(?P<hours>[01]\d):?(?P<minutes>[0-5]\d)|(?P<zone>[a-z]+))?"
        ),
        ago=re.compile(
            rf"{amount}(?:,? \d+ \w+)?\.? ?(?:{words['ago_after']})(?![a-z])"
            rf"|\b(?:{words['ago_before']}) (?:\w+ )?{amount}\b"
        ),
        ago_word=re.compile(f"{words['ago_after']}|{words['ago_before']}"),
        day_names=tuple(hints().days_ago),
        now=frozenset(words["now"].split("|")),
        named_day=re.compile(rf"(?<![a-z])({'|'.join(hints().days_ago)})(?:\W+(?:\w+ )?(?=\d\d?:\d\d)|$)"),
        relative_words=relative_words,
        words=relative_words.union(hints().months, (unit for unit in hints().units if len(unit) > 2)),
    )


def may_hold_date(text: str) -> bool:
    """A quick test, which spares most lines the search."""
    if not DIGIT.search(text):
        return len(text) < 30 and not _patterns().relative_words.isdisjoint([text := text.lower(), *text.split()])
    return bool(YEAR_OR_TIME.search(text)) or not _patterns().words.isdisjoint(LETTERS.findall(text.lower()))


def iso_date(text: str) -> When | None:
    try:
        return _when(datetime.fromisoformat(text))
    except (ValueError, OverflowError):
        return None


def find_date(text: str, *, now: datetime | None = None, day_first: bool = True) -> When | None:
    """The first date in the text. "3 hours ago" and dates without a year are read only if `now` is given."""
    text = " ".join(text.lower().split())
    if DIGIT.search(text) and (written := _written_day(text, now, day_first)):
        lacks_year, _, day = written
        return _when(datetime.combine(day, _clock(text)), inferred=lacks_year)
    if now and _patterns().ago_word.search(text) and (ago := _patterns().ago.search(text)):
        amount, unit = ago.group(1, 2) if ago[2] else ago.group(3, 4)
        return _when(now - timedelta(seconds=int(amount or 1) * hints().units[unit]), inferred=True)
    if now and text in _patterns().now:
        return _when(now, inferred=True)
    may_name_day = ":" in text or text.endswith(_patterns().day_names)
    if now and may_name_day and (named := _patterns().named_day.search(text)):
        day = now.date() - timedelta(days=hints().days_ago[named[1]])
        return _when(datetime.combine(day, _clock(text)), inferred=True)
    return None


def day_comes_first(text: str) -> bool | None:
    """What a date such as 25/12/2024 shows of its writer's habit; None if it shows nothing."""
    match = YEAR_LAST.search(text)
    if not match or (int(match[1]) > 12) == (int(match[3]) > 12):
        return None
    return int(match[1]) > 12


def is_ambiguous(text: str) -> bool:
    """Whether the text holds a date that means another day if its writer puts the month first."""
    match = YEAR_LAST.search(text)
    return match is not None and int(match[1]) != int(match[3]) and max(int(match[1]), int(match[3])) <= 12


def _when(written: datetime, *, inferred: bool = False) -> When:
    moment = written.astimezone(UTC) if written.tzinfo else written.replace(tzinfo=UTC)
    return When(moment, written.date(), inferred=inferred)


def _written_day(text: str, now: datetime | None, day_first: bool) -> tuple[bool, int, date] | None:
    """The first date with a year, or else the first without: whether it lacks one, its place, and its day."""
    found: list[tuple[bool, int, date | None]] = []
    if match := YEAR_FIRST.search(text):
        found.append((False, match.start(), _day(match[1], int(match[2]), int(match[3]), now)))
    if match := YEAR_LAST.search(text):
        first, second = int(match[1]), int(match[3])
        in_order = first > 12 or (second <= 12 and day_first)
        month, day = (second, first) if in_order else (first, second)
        found.append((False, match.start(), _day(match[4], month, day, now)))
    names_month = not hints().months.keys().isdisjoint(LETTERS.findall(text))
    for pattern in (_patterns().day_month, _patterns().month_day, _patterns().year_month_day) if names_month else ():
        position = 0
        while match := pattern.search(text, position):
            if number := hints().months.get(match["month"]):
                year = match["year"]
                found.append((not year, match.start(), _day(year, number, int(match["day"]), now)))
                break
            position = match.start() + 1
    return min(((lacks_year, at, day) for lacks_year, at, day in found if day), default=None)


def _day(year: str | None, month: int, day: int, now: datetime | None) -> date | None:
    if year:
        number = int(year.lstrip("'’"))
        if number < 100:
            number += 2000 if number < 69 else 1900  # POSIX's rule for two-digit years
    elif now:
        number = now.year - ((month, day) > (now.month, now.day + 1))
    else:
        return None
    try:
        return date(number, month, day)
    except ValueError:
        return None


def _clock(text: str) -> time:
    match = _patterns().clock.search(text)
    if not match or (hour := int(match["hour"])) > 23:
        return time()
    if match["am"] or match["pm"]:
        hour = hour % 12 + (12 if match["pm"] else 0)
    if match["sign"]:
        offset = (int(match["hours"]) + int(match["minutes"]) / 60) * (-1 if match["sign"] == "-" else 1)
    else:
        offset = hints().zones.get(match["zone"], 0)
    return time(hour, int(match["minute"]), int(match["second"] or 0), tzinfo=timezone(timedelta(hours=offset)))
