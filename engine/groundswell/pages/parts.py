"""What a page is split into."""

from dataclasses import dataclass, field

from groundswell.errors import GroundswellError
from groundswell.pages.dates import When


class PageRefused(GroundswellError):
    """The page is past a limit, or is not HTML."""


@dataclass(frozen=True, slots=True)
class Part:
    """The story or one comment. Paragraphs are separated by one blank line."""

    text: str
    author: str | None = None
    when: When | None = None
    parent: int | None = None  # the index of the earlier comment that this one answers
    quotes: tuple[tuple[int, int], ...] = ()  # the spans of the text that quote someone else


@dataclass(frozen=True, slots=True)
class Paging:
    """Where a page stands among those of one thread or comment list."""

    first_url: str
    number: int  # 1 for the first page; the others are in order, but may skip numbers


@dataclass(frozen=True, slots=True)
class Page:
    title: str | None = None
    language: str | None = None  # as declared, such as `en-GB`
    story: Part | None = None
    comments: list[Part] = field(default_factory=list)
    paging: Paging | None = None
    comment_script: str | None = None  # the service by which a script would have loaded comments
