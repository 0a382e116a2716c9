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


@dataclass(frozen=True, slots=True)
class Page:
    title: str | None = None
    language: str | None = None  # as declared, such as `en-GB`
    story: Part | None = None
    comments: list[Part] = field(default_factory=list)
