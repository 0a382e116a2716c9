"""What the user says about inputs: how tables are laid out, and which captures to keep."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from urllib.parse import urlsplit

from groundswell.errors import GroundswellError
from groundswell.language.identify import identify, language_code
from groundswell.sources.columns import ROLES, Named
from groundswell.sources.items import Capture, PageRecord, Passed, Record, Skipped


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What cannot be told from a table or a text file itself."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """For a role such as `text` or `date`, the name of its column."""
    day_first: bool | None = None
    """How to read 01/02/2024 in a column that does not show its order."""
    encoding: str | None = None

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.columns) - set(ROLES)):
            raise GroundswellError(f"A column cannot be the '{unknown[0]}'. The roles are: {', '.join(ROLES)}.")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise GroundswellError(f"There is no encoding named '{self.encoding}'.") from None

    @property
    def named(self) -> Named:
        return tuple(sorted(self.columns.items()))


@dataclass(frozen=True, kw_only=True)
class Selection:
    """A capture is kept if it meets every condition that is given."""

    domains: Sequence[str] = ()
    """Each includes its subdomains."""
    url_pattern: str | None = None
    """A regular expression, searched for in the URL."""
    since: date | None = None
    until: date | None = None
    """The first and last day of the crawl or, for a row that was not crawled, of its date."""
    languages: Sequence[str] = ()

    def __post_init__(self) -> None:
        # In one spelling and order, so that the same selection is known again.
        object.__setattr__(self, "domains", tuple(sorted(set(map(_domain, _several(self.domains))))))
        object.__setattr__(self, "languages", tuple(sorted(set(map(_language, _several(self.languages))))))
        if self.since and self.until and self.since > self.until:
            raise GroundswellError(f"No day is both from {self.since} on and up to {self.until}.")
        try:
            re.compile(self.url_pattern or "")
        except re.error as error:
            raise GroundswellError(f"The URL pattern '{self.url_pattern}' is no regular expression: {error}.") from None

    def screen(self, item: Record | Skipped | Passed) -> Record | Skipped | Passed:
        """Pass over a page that its header rules out, which spares splitting it."""
        if isinstance(item, PageRecord) and (cause := self._by_url(item.url) or self._by_day(_day(item.captured))):
            return _left_out(cause, item.progress)
        return item

    def choose(self, found: Capture | Skipped) -> Capture | Skipped | Passed:
        if isinstance(found, Skipped):
            return found
        day = _day(found.captured) or next((post.published_day for post in found.posts), None)
        cause = self._by_url(found.url or "") or self._by_day(day) or self._by_language(found)
        return _left_out(cause, 0) if cause else found

    def _by_url(self, url: str) -> str | None:
        if self.domains and not f".{_host(url)}".endswith(tuple(f".{domain}" for domain in self.domains)):
            return "domain"
        return "URL pattern" if self.url_pattern and not re.search(self.url_pattern, url) else None

    def _by_day(self, day: date | None) -> str | None:
        if not (self.since or self.until):
            return None
        return None if day and (self.since or day) <= day <= (self.until or day) else "date"

    def _by_language(self, capture: Capture) -> str | None:
        if not self.languages or not capture.posts:  # a revisit has no text to tell by
            return None
        text = "\n\n".join(post.text for post in capture.posts)
        return (
            None if (capture.language or identify(text) or capture.context_language) in self.languages else "language"
        )


def _left_out(cause: str, progress: int) -> Passed:
    return Passed(f"left out by {cause}", progress)


def _day(moment: datetime | None) -> date | None:
    return moment.date() if moment else None


def _several(values: Sequence[str]) -> Sequence[str]:
    return [values] if isinstance(values, str) else values


def _host(url: str) -> str:
    """In ASCII and lower case; empty if there is none."""
    try:
        return (urlsplit(url if "//" in url else f"//{url}").hostname or "").strip(".").encode("idna").decode()
    except ValueError:
        return ""


def _domain(written: str) -> str:
    host = _host(written)
    if not re.fullmatch(r"[\w.:-]+", host) or "/" in written.split("//")[-1].rstrip("/"):
        raise GroundswellError(f"'{written}' is not a domain such as example.org. For more, use --url-pattern.")
    return host


def _language(written: str) -> str:
    if code := language_code(written):
        return code
    raise GroundswellError(f"'{written}' is not a language. Give a code such as en or de.")
