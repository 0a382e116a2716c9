"""From a row of named values to a capture with one story."""

import json
import re
from datetime import UTC, datetime
from typing import Any

from groundswell.language.identify import language_code
from groundswell.pages import When, clean, find_date, is_ambiguous, iso_date
from groundswell.sources.columns import columns_by_role, usual_names
from groundswell.sources.ids import canonical_url, content_id
from groundswell.sources.items import Capture, Post, RowRecord, Unusable

Row = dict[str, Any]

DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # NaN is not JSON, so it becomes null
UNSTORABLE_ESCAPE = re.compile(rb"\\u(?:0000|[dD][89a-fA-F])")
NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
COMPACT_DATE = re.compile(r"((?:19|20)\d{6})(\d{6})?")
NO_DAY = re.compile(r"\d{4}(?:-\d\d)?|0000-00-00.*|0001-01-01.*|9999-12-31.*")
YEARS = range(1000, 3000)  # databases write 0001 and 9999 for no date
EPOCH_SECONDS = range(10**8, 4 * 10**9)  # 1973 to 2096: a smaller number is more likely a year or a count


def parse_row(line: bytes) -> Row:
    try:
        row = DECODER.decode(line.decode())
        if UNSTORABLE_ESCAPE.search(line) or b"\0" in line:
            row = _cleaned(row)
    except UnicodeDecodeError:
        raise Unusable("this is not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise Unusable(f"this is not JSON ({error.msg}: column {error.colno})") from None
    except (ValueError, RecursionError):
        raise Unusable("a value is too long or too deeply nested") from None
    if not isinstance(row, dict):
        raise Unusable("this is not a JSON object")
    return row


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return clean(value) if isinstance(value, str) else value


def take_roles(row: Row) -> dict[str, str]:
    """Remove from the row the value that plays each role. What remains are its other columns."""
    values = {}
    for role, names in columns_by_role(tuple(row)).items():
        for name in names:
            value = row[name]
            if isinstance(value, dict) and role in ("author", "date") and (inner := _inner_value(value, role)):
                values[role] = inner
                break
            if type(value) in (str, int, float) and (text := str(value)).strip():
                values[role] = clean(text if role == "text" else text.strip())
                del row[name]
                break
    return values


def _inner_value(value: Row, role: str) -> str | None:
    """As in a tweet's `user: {screen_name: ...}` or MongoDB's `date: {$date: ...}`."""
    flat = {name: item for name, item in value.items() if not isinstance(item, dict)}
    return take_roles(flat).get(role)


def row_capture(record: RowRecord) -> Capture:
    fields = parse_row(record.payload)
    values = take_roles(fields)
    if not (text := _paragraphs(values.get("text", ""))):
        raise Unusable("the row has no text", damaged=False)
    when = _row_date(values["date"], record.day_first) if "date" in values else None
    author, url, own_id = values.get("author"), values.get("url"), values.get("id")
    if "date" in values and not when and values["date"].lower() not in usual_names().no_value:
        fields["date"] = values["date"]
    # Without an id, rows that differ in any column are different rows.
    others = json.dumps([values.get("title"), fields], sort_keys=True) if fields or "title" in values else None
    document_id = content_id(text, when.moment.isoformat() if when else None, author, url, own_id or others)
    story = Post(
        id=content_id(document_id, author, text),
        kind="story",
        text=text,
        author=author,
        published=when.moment if when else None,
        published_day=when.day if when else None,
        date_source="field" if when else None,
    )
    return Capture(
        document_id,
        record.file,
        record.file_offset,
        url=url,
        canonical_url=canonical_url(url) if url else None,
        title=values.get("title"),
        language=language_code(values.get("language")),
        context_language=record.context_language,
        record_id=own_id,
        fields=fields,
        posts=(story,),
    )


def _paragraphs(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if "\n" not in text else re.sub(r"\n\s*\n", "\n\n", text)


def _row_date(value: str, day_first: bool | None) -> When | None:
    if when := _numeric_date(value) if NUMBER.fullmatch(value) else iso_date(value):
        return when if when.day.year in YEARS else None
    if value.lower() in usual_names().no_value or NO_DAY.fullmatch(value):
        return None
    if day_first is None and is_ambiguous(value):
        raise Unusable(f"the date '{value}' could be day-first or month-first; write it as YYYY-MM-DD")
    if when := find_date(value, day_first=day_first is not False):
        return when
    raise Unusable(f"the date '{value[:60]}' is not understood; write it as YYYY-MM-DD")


def _numeric_date(value: str) -> When | None:
    """20240201, an archive's 20240201103000, or a time since 1970 in seconds or a finer unit."""
    if compact := COMPACT_DATE.fullmatch(value):
        return iso_date(f"{compact[1]}T{compact[2] or '00'}")
    for unit in (1, 10**3, 10**6, 10**9):
        if EPOCH_SECONDS.start <= (seconds := float(value) / unit) < EPOCH_SECONDS.stop:
            moment = datetime.fromtimestamp(seconds, UTC)
            return When(moment, moment.date())
    return None
