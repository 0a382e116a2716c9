"""The workers' share of reading: from a framed record to a capture and its posts."""

from base64 import b32encode
from collections import Counter
from datetime import datetime
from hashlib import sha1
from pathlib import Path
from typing import cast

from groundswell.errors import GroundswellError
from groundswell.language.identify import language_code
from groundswell.pages import Page, PageRefused, When, find_date, hints, paging_of_url, split_page
from groundswell.sources.bodies import page_text
from groundswell.sources.ids import canonical_url, content_id, page_id
from groundswell.sources.inputs import find_inputs, read_records
from groundswell.sources.items import (
    MAX_RECORD_BYTES,
    Capture,
    PageRecord,
    Passed,
    Post,
    Record,
    RowRecord,
    Skipped,
    Unusable,
)
from groundswell.sources.rows import row_capture


def extract(record: Record) -> Capture | Skipped:
    """Decode a record and split it into posts. Bad content gives a `Skipped`, never an exception."""
    try:
        return _page_capture(record) if isinstance(record, PageRecord) else row_capture(cast(RowRecord, record))
    except Unusable as error:
        return record.skipped(str(error), damaged=error.damaged)
    except PageRefused as error:
        return record.skipped(str(error), damaged=False)
    except Exception as error:  # a crawl holds everything, and one unforeseen page must not end a long run
        return record.skipped(f"it could not be processed ({type(error).__name__}: {error})", damaged=True)


def extract_file(path: Path, url: str | None = None, captured: datetime | None = None) -> Capture | Skipped:
    """Split an HTML file as if it had been crawled from `url`."""
    hints()  # a fault in them is not the page's
    try:
        with path.open("rb") as file:
            payload = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise GroundswellError(f"Cannot read {path}: {error.strerror}.") from None
    address = _checked_url(url) if url else path.resolve().as_uri()
    return extract(
        PageRecord(str(path), 0, 0, payload, address, captured, record_id=None, digest=None, revisit=False, http={})
    )


def extract_one(name: str, url: str | None = None, offset: int | None = None) -> Capture | Skipped:
    """The first record of an input with that URL and at that offset. One with content goes before a revisit."""
    hints()
    inputs, wanted, revisit = find_inputs([name]), url and page_id(_checked_url(url)), None
    if url is None and offset is None:
        raise GroundswellError(f"{name} is not an HTML file. Choose one of its records with --url or --offset.")
    for item in (item for source in inputs for item in read_records(source)):
        if isinstance(item, Passed) or offset not in (None, item.file_offset):
            continue
        if wanted and wanted != page_id(canonical_url(getattr(item, "url", None) or "") or ""):
            continue
        if isinstance(item, Skipped):
            return item
        if not (isinstance(item, PageRecord) and item.revisit):
            return extract(item)
        revisit = revisit or item
    if revisit:
        return extract(revisit)
    sought = [f"with the URL {url}"] * (url is not None) + [f"at offset {offset}"] * (offset is not None)
    raise GroundswellError(f"{name} has no page {' '.join(sought)}. Redirects, error pages and media are not pages.")


def _checked_url(url: str) -> str:
    if canonical := canonical_url(url if "://" in url else f"http://{url}"):
        return canonical
    raise GroundswellError(f"'{url}' is not a URL.")


def _page_capture(record: PageRecord) -> Capture:
    if not (canonical := canonical_url(record.url)):
        raise Unusable("the record has no valid URL")
    page = Page(paging=paging_of_url(canonical)) if record.revisit else _split(record, canonical)
    if page.paging:
        canonical = page.paging.first_url
    document_id = page_id(canonical)
    modified = find_date(record.http.get("last-modified", ""))
    return Capture(
        document_id,
        record.file,
        record.file_offset,
        url=record.url,
        canonical_url=canonical,
        title=page.title,
        context_language=language_code(page.language),
        captured=record.captured,
        last_modified=modified.moment if modified else None,
        record_id=record.record_id,
        digest=record.digest or (None if record.revisit else _digest(record.payload)),
        posts=_posts(page, document_id, record),
        page=page.paging.number if page.paging else 1,
        comment_script=page.comment_script,
    )


def _split(record: PageRecord, url: str) -> Page:
    page = split_page(page_text(record), url, record.captured, record.http.get("content-language"))
    if not page.story and not page.comments:
        raise Unusable("the page has no text besides navigation", damaged=False)
    return page


def _digest(payload: bytes) -> str:
    """In the form that crawlers write, so that a revisit can find an original in an ARC file."""
    return "sha1:" + b32encode(sha1(payload, usedforsecurity=False).digest()).decode()


def _posts(page: Page, document_id: str, record: PageRecord) -> tuple[Post, ...]:
    crawled = When(record.captured, record.captured.date(), "crawl") if record.captured else None
    seen: Counter[tuple[str | None, str]] = Counter()
    posts: list[Post] = []
    first_comment = 1 if page.story else 0
    for part in ([page.story] if page.story else []) + page.comments:
        seen[part.author, part.text] += 1
        when = part.when or crawled
        posts.append(
            Post(
                id=content_id(document_id, part.author, part.text, str(seen[part.author, part.text])),
                kind="story" if part is page.story else "comment",
                text=part.text,
                author=part.author,
                published=when.moment if when else None,
                published_day=when.day if when else None,
                date_source=when.source if when else None,
                reply_to=None if part.parent is None else posts[first_comment + part.parent].id,
                quotes=part.quotes,
            )
        )
    return tuple(posts)
