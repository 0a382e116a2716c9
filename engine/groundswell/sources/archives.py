"""Reading a WARC, WET or ARC file: which records are pages, and what the others are."""

import re
from collections.abc import Iterator
from mimetypes import types_map
from pathlib import PurePosixPath
from typing import BinaryIO

from groundswell.pages import iso_date
from groundswell.sources.compression import Codec
from groundswell.sources.framing import Dialect, Frame, frames, split_headers
from groundswell.sources.items import TOO_LARGE, PageRecord, Passed, Record, RowRecord, Skipped
from groundswell.sources.lines import encode_row
from groundswell.sources.segments import segments

HTML_TYPES = ("text/html", "application/xhtml+xml")
UNTYPED = ("", "no-type", "unk", "unknown/unknown", "application/unknown", "application/http")
HTML_BEGINNING = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|body|title|!--)", re.IGNORECASE)
HTTP_BEGINNING = re.compile(rb"HTTP/[\d.]+ +\d{3}")


def read_archive(
    file: BinaryIO, name: str, dialect: Dialect, codec: Codec | None
) -> Iterator[Record | Skipped | Passed]:
    progress = 0
    for segment in segments(file, dialect.start, codec):
        for frame in frames(segment, dialect):
            progress = max(progress, file.tell())
            yield _sort(frame, name, progress)


def _sort(frame: Frame, file: str, progress: int) -> Record | Skipped | Passed:
    headers = frame.headers
    url = headers.get("warc-target-uri", "").strip("<>")  # wget writes the brackets
    record_type = headers.get("warc-type", "").lower()
    if frame.damage or not record_type:
        reason = frame.damage or "the record's header gives no type"
        return Skipped(file, frame.offset, url or None, reason, True, progress)
    if record_type == "conversion":
        return _converted(frame, file, url, progress)
    if record_type not in ("response", "resource", "revisit") or url.startswith(("dns:", "metadata:", "urn:")):
        return Passed("crawler record", progress)
    status, http, body_start = _http_head(frame)
    revisit = record_type == "revisit"
    media_type = _media_type(http, frame.block[body_start : body_start + 512], url if revisit else None)
    if kind := _other_kind(200 if revisit and status == 304 else status, media_type):
        return Passed(kind, progress)
    if frame.oversized:
        return _oversized(frame, file, url, progress)
    captured = iso_date(headers.get("warc-date", ""))
    return PageRecord(
        file,
        frame.offset,
        progress,
        payload=frame.block[body_start:],
        url=url,
        captured=captured.moment if captured else None,
        record_id=headers.get("warc-record-id", "").strip("<>") or None,
        digest=headers.get("warc-payload-digest"),
        revisit=revisit,
        http=http,
    )


def _converted(frame: Frame, file: str, url: str, progress: int) -> Record | Skipped | Passed:
    """A WET record is a page's text in UTF-8, with a line for each of its blocks."""
    headers = frame.headers
    if not headers.get("content-type", "").lower().startswith("text/plain"):
        return Passed("other media", progress)
    if frame.oversized:
        return _oversized(frame, file, url, progress)
    row = {
        "text": frame.block.decode(errors="replace").replace("\n", "\n\n"),
        "url": url,
        "id": headers.get("warc-record-id", "").strip("<>"),
        "captured": headers.get("warc-date"),
        "payload_digest": headers.get("warc-payload-digest") or headers.get("warc-block-digest"),
    }
    return RowRecord(file, frame.offset, progress, encode_row({name: value or None for name, value in row.items()}))


def _oversized(frame: Frame, file: str, url: str, progress: int) -> Skipped:
    return Skipped(file, frame.offset, url, f"the record is {TOO_LARGE}", False, progress)


def _http_head(frame: Frame) -> tuple[int, dict[str, str], int]:
    """The status, the headers and where the body begins. A bare resource counts as a plain success."""
    if not (status_line := HTTP_BEGINNING.match(frame.block)):
        return 200, {"content-type": frame.headers.get("content-type", "")}, 0
    return int(status_line[0][-3:]), *split_headers(frame.block)[1:]


def _media_type(http: dict[str, str], beginning: bytes, revisited_url: str | None) -> str:
    declared = re.split("[;, ]", http.get("content-type", "").lower())[0]
    if declared not in UNTYPED:
        return declared
    if revisited_url:  # there is no body to look at
        return types_map.get(PurePosixPath(revisited_url.partition("?")[0]).suffix.lower(), "text/html")
    return "text/html" if HTML_BEGINNING.match(beginning) else declared


def _other_kind(status: int, media_type: str) -> str | None:
    """What to count the record as, if it is not a page."""
    if status >= 400:
        return "error page"
    if status >= 300:
        return "redirect"
    if media_type in HTML_TYPES:
        return None
    return "image" if media_type.startswith("image/") else "other media"
