"""What reading an input yields. Every time is in UTC."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, ClassVar, Literal

# Above what real crawls hold, and low enough that one record cannot exhaust a worker's memory.
MAX_RECORD_BYTES = 32 * 2**20
TOO_LARGE = f"larger than the limit of {MAX_RECORD_BYTES // 2**20} MiB"
MAX_WHOLE_BYTES = 256 * 2**20  # of a file that has to be held in memory
MAX_WORKBOOK_BYTES = 512 * 2**20


class Unusable(Exception):
    """A record gives no capture. The message is the reason that is listed for it."""

    def __init__(self, reason: str, *, damaged: bool = True) -> None:
        super().__init__(reason)
        self.damaged = damaged


@dataclass(frozen=True, slots=True)
class Record:
    """A page or a row that has been framed but not yet decoded."""

    is_page: ClassVar[bool]

    file: str
    file_offset: int
    progress: int
    payload: bytes = field(repr=False)

    @property
    def size(self) -> int:
        return len(self.payload)

    def skipped(self, reason: str, *, damaged: bool) -> "Skipped":
        return Skipped(self.file, self.file_offset, None, reason, damaged, self.progress)


@dataclass(frozen=True, slots=True)
class PageRecord(Record):
    is_page: ClassVar[bool] = True

    url: str
    captured: datetime | None
    record_id: str | None
    digest: str | None
    revisit: bool
    http: dict[str, str]  # header names are in lower case

    def skipped(self, reason: str, *, damaged: bool) -> "Skipped":
        return Skipped(self.file, self.file_offset, self.url or None, reason, damaged, self.progress)


@dataclass(frozen=True, slots=True)
class RowRecord(Record):
    is_page: ClassVar[bool] = False

    line: int | None = None  # in a table
    context_language: str | None = None
    day_first: bool | None = None  # how the file writes 01/02/2024; None if it does not show
    named: tuple[tuple[str, str], ...] = ()  # roles, and the columns that the user has named for them

    def skipped(self, reason: str, *, damaged: bool) -> "Skipped":
        return Record.skipped(self, f"line {self.line}: {reason}" if self.line else reason, damaged=damaged)


@dataclass(frozen=True, slots=True)
class Passed:
    """A record that is only counted, such as a redirect or an image."""

    kind: str
    progress: int


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that gave nothing. `damaged` tells broken input from, say, a page without text."""

    file: str
    file_offset: int
    url: str | None
    reason: str
    damaged: bool
    progress: int = 0


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    kind: Literal["story", "comment"]
    text: str
    author: str | None = None
    published: datetime | None = None
    published_day: date | None = None
    date_source: str | None = None
    reply_to: str | None = None
    quotes: tuple[tuple[int, int], ...] = ()  # the spans of its text that quote someone else


@dataclass(frozen=True, slots=True)
class Capture:
    """One crawl of a page, or one row. A revisit has its original's digest and no posts."""

    document_id: str
    file: str
    file_offset: int
    url: str | None = None
    canonical_url: str | None = None
    title: str | None = None
    language: str | None = None
    context_language: str | None = None
    captured: datetime | None = None
    last_modified: datetime | None = None
    record_id: str | None = None
    digest: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    posts: tuple[Post, ...] = ()
    split: bool = True  # false for plain text, which in WET or an export holds the menus too
    page: int = 1  # of a thread whose pages all have one document id
    comment_script: str | None = None  # the service, such as Disqus, by which a script would have loaded comments
