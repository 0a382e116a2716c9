"""From a row of named values to a capture with one story. Every table, text file and WET record comes this way."""

import json
import re
from typing import Any

from groundswell.language.identify import language_code
from groundswell.pages import When, clean
from groundswell.sources.columns import Named, columns_by_role, count_roles, is_page_export, spelling, usual_names
from groundswell.sources.ids import canonical_url, content_id, page_id
from groundswell.sources.items import Capture, Post, RowRecord, Unusable
from groundswell.sources.row_dates import row_date

Row = dict[str, Any]

DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # NaN is not JSON, so it becomes null
UNSTORABLE_ESCAPE = re.compile(rb"\\u(?:0000|[dD][89a-fA-F])")
WHOLE_NUMBER = re.compile(r"[0-9]+\.0")


def parse_json(data: bytes, encoding: str = "utf-8") -> Any:
    try:
        value = DECODER.decode(data.decode(encoding).removeprefix("\ufeff"))
        return _cleaned(value) if UNSTORABLE_ESCAPE.search(data) or b"\0" in data else value
    except UnicodeDecodeError:
        raise Unusable("this is not UTF-8 text; name the file's encoding with --encoding") from None
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        raise Unusable(f"this is not JSON ({error.msg}: {line}column {error.colno})") from None
    except (ValueError, RecursionError):
        raise Unusable("a value is too long or too deeply nested") from None


def parse_row(line: bytes) -> Row:
    if not isinstance(row := parse_json(line), dict):
        raise Unusable("this is not a JSON object")
    return row


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return clean(value) if isinstance(value, str) else value


def unwrapped(row: Row, named: Named) -> Row:
    """With the values of an envelope, such as Reddit's `data: {body: ...}`, lifted to its top."""
    for name, inner in row.items():
        if isinstance(inner, dict) and spelling(name) in usual_names().envelopes and count_roles(inner, named):
            hidden = {key: value for key, value in inner.items() if key in row}
            return inner | row | {name: hidden or None}
    return row


def take_roles(row: Row, named: Named = ()) -> dict[str, str]:
    """Remove from the row the value that plays each role. What remains are its other columns."""
    values = {}
    for role, names in columns_by_role(tuple(row), named).items():
        for name in names:
            value = row.get(name)
            if isinstance(value, dict) and role in ("author", "date") and (inner := _inner_value(value, role)):
                values[role] = inner
                break
            if isinstance(value, list) and len(value) == 1:  # as Solr gives its fields
                value = value[0]
            if type(value) in (str, int, float) and (text := str(value).strip()) not in usual_names().removed:
                values[role] = clean(text)
                del row[name]
                break
    return values


def _inner_value(value: Row, role: str) -> str | None:
    """As in a tweet's `user: {screen_name: ...}` or MongoDB's `date: {$date: ...}`."""
    flat = {name: item for name, item in value.items() if not isinstance(item, dict)}
    return take_roles(flat).get(role)


def row_capture(record: RowRecord) -> Capture:
    row = unwrapped(parse_row(record.payload), record.named)
    is_page = is_page_export(tuple(row))
    values = take_roles(row, record.named)
    if not (text := _paragraphs(values.get("text", ""))):
        raise Unusable("the row has no text", damaged=False)
    fields = {name: value for name, value in row.items() if value is not None}
    written, captured, modified = (_when(role, values, fields, record) for role in ("date", "captured", "modified"))
    author, url, own_id = values.get("author"), values.get("url"), values.get("id")
    if own_id and WHOLE_NUMBER.fullmatch(own_id):  # pandas writes a column of integers so, if one is missing
        own_id = own_id.removesuffix(".0")
    canonical = canonical_url(url) if url else None
    if is_page and captured and canonical:
        document_id = page_id(canonical)
    else:
        # Without an id, rows that differ in any column are different rows.
        others = json.dumps([values.get("title"), fields], sort_keys=True) if fields or "title" in values else None
        document_id = content_id(text, written.moment.isoformat() if written else None, author, url, own_id or others)
    return Capture(
        document_id,
        record.file,
        record.file_offset,
        url=url,
        canonical_url=canonical,
        title=values.get("title"),
        language=language_code(values.get("language")),
        context_language=record.context_language,
        captured=captured.moment if captured else None,
        last_modified=modified.moment if modified else None,
        record_id=own_id,
        digest=values.get("digest"),
        fields=fields,
        split=False,
        posts=(_story(document_id, text, author, written, captured),),
    )


def _when(role: str, values: dict[str, str], fields: Row, record: RowRecord) -> When | None:
    """A value that names no day is put back among the fields. Only the row's own date must be readable."""
    if role not in values:
        return None
    try:
        when = row_date(values[role], record.day_first)
    except Unusable:
        if role == "date":
            raise
        when = None
    if not when and values[role].lower() not in usual_names().no_value:
        fields[role] = values[role]
    return when


def _story(document_id: str, text: str, author: str | None, written: When | None, captured: When | None) -> Post:
    when = written or captured
    return Post(
        id=content_id(document_id, author, text),
        kind="story",
        text=text,
        author=author,
        published=when.moment if when else None,
        published_day=when.day if when else None,
        date_source="field" if written else "crawl" if captured else None,
    )


def _paragraphs(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").strip()
    return text if "\n" not in text else re.sub(r"\n\s*\n", "\n\n", text)
