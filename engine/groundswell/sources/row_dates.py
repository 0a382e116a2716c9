"""A table's dates, in whatever way they are spelt."""

import re
from datetime import UTC, datetime, timedelta

from groundswell.pages import When, find_date, is_ambiguous, iso_date
from groundswell.sources.columns import usual_names
from groundswell.sources.items import Unusable

NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?(?:[eE]\+?[0-9]+)?")
COMPACT_DATE = re.compile(r"((?:19|20)\d{6})(\d{6})?(?:\.0)?")
NO_DAY = re.compile(r"\d{4}(?:-\d\d)?|0000-00-00.*|0001-01-01.*|9999-12-31.*")
YEARS = range(1000, 3000)  # databases write 0001 and 9999 for no date
EPOCH_SECONDS = range(10**8, 4 * 10**9)  # 1973 to 2096: a smaller number is more likely a year or a count
SERIAL_DAYS = range(25569, 73051)  # 1970 to 2099, as spreadsheets count
SERIAL_START = datetime(1899, 12, 30, tzinfo=UTC)
FEWEST_DIGITS = 9  # a spreadsheet that saves 1706783400000 as 1.70678E+12 has lost the time


def row_date(value: str, day_first: bool | None) -> When | None:
    """None if the value names no day."""
    if when := _numeric_date(value) if NUMBER.fullmatch(value) else iso_date(value):
        return when if when.day.year in YEARS else None
    if value.lower() in usual_names().no_value or NO_DAY.fullmatch(value):
        return None
    if day_first is None and is_ambiguous(value):
        raise Unusable(ambiguity(value))
    if when := find_date(value, day_first=day_first is not False):
        return when
    raise Unusable(f"the date '{value[:60]}' is not understood; write it as YYYY-MM-DD")


def ambiguity(value: str) -> str:
    return f"the date '{value[:60]}' could be day-first or month-first; add --day-first or --month-first"


def _numeric_date(value: str) -> When | None:
    """20240201, an archive's 20240201103000, a spreadsheet's 45323.4375, or a time since 1970 in any usual unit."""
    if (compact := COMPACT_DATE.fullmatch(value)) and (when := iso_date(f"{compact[1]}T{compact[2] or '00'}")):
        return when
    if 0 < value.lower().find("e") <= FEWEST_DIGITS:
        return None
    number = float(value.replace(",", "."))
    if SERIAL_DAYS.start <= number < SERIAL_DAYS.stop:
        moment = SERIAL_START + timedelta(seconds=round(number * 86400))
        return When(moment, moment.date())
    for unit in (1, 10**3, 10**6, 10**9):
        if EPOCH_SECONDS.start <= (seconds := number / unit) < EPOCH_SECONDS.stop:
            moment = datetime.fromtimestamp(seconds, UTC)
            return When(moment, moment.date())
    return None
