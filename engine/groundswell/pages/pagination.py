"""Which page of a thread or of a comment list a page is, and the address of the first.

Listings and long articles are paged in the same ways, so a number in the URL is seldom enough.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import urljoin, urlsplit

from groundswell.pages import marks
from groundswell.pages.hints import hints
from groundswell.pages.parts import Paging
from groundswell.pages.tree import Element
from groundswell.pages.urls import canonical_url, identity

# `-2`, `/p2` or `&n=2`; a longer number is an id.
SMALL_NUMBERS = [re.compile(rf"[-_/,.?&;]{word}(\d{{1,4}})(?!\d)") for word in ("", "[a-zA-Z]{1,8}[-_/=]?")]
BACKWARD = frozenset(["prev", "previous", "first"])


@dataclass(frozen=True)
class _Numbered:
    first: str
    number: int  # as the URL has it
    kind: str  # of the hints' `page_numbers`

    def paging(self) -> Paging:
        return Paging(self.first, max(self.number, 1) if self.kind in ("comments", "pages") else self.number + 1)


@dataclass(frozen=True)
class _Link:
    element: Element
    url: str
    label: int | None  # the page number that it shows
    backward: bool


def names_thread(url: str) -> bool:
    return hints().links["thread"].search(url.lower()) is not None


def paging_of_url(url: str) -> Paging | None:
    """For the URLs that can only be those of a page of comments or of a thread."""
    found = _numbered(url)
    return found.paging() if found and (found.kind == "comments" or names_thread(url)) else None


def paging_of_page(url: str, root: Element, first_post: Element, *, is_forum: bool) -> Paging | None:
    """For a page on which posts were found: a forum's, or comments under a story."""
    if not (found := _numbered(url)):
        return _paging_by_links(url, root) if is_forum or names_thread(url) else None
    if _is_listing(found.first):
        return None
    pager = _pager(url, root, found.first)
    if not (is_forum or _pages_the_comments(root, [link.element for link, _ in pager], first_post)):
        return None
    from_zero = found.kind == "pages" and _counts_from_zero(found.number, pager)
    return replace(found, number=found.number + from_zero).paging()


def _numbered(url: str) -> _Numbered | None:
    shapes = dict(hints().page_numbers)
    if not names_thread(url):
        del shapes["in_thread"]
    plain = url
    for setting in shapes.pop("view"):
        plain = setting.sub("", plain)
    for kind, patterns in shapes.items():
        for pattern in patterns:
            match = pattern.search(plain)
            if match and (match[1] or "").isdecimal() and len(match[1]) < 8 and (first := _without(match)):
                return _Numbered(first, int(match[1]), kind)
    return None


def _without(match: re.Match[str]) -> str | None:
    return canonical_url(match.string[: match.start()] + match.string[match.end() :])


def _is_listing(url: str) -> bool:
    _, _, path, query, _ = urlsplit(url)
    is_front = path == "/" and not query
    return is_front or (hints().links["listing"].search(url.lower()) is not None and not names_thread(url))


def _links(url: str, root: Element) -> Iterator[_Link]:
    """The links that may be a pager's: those that show a number, and those marked as leading back or on."""
    for element in root.iter("a", "link"):
        text = "".join(map(str, element.itertext())).strip(" \t\r\n[]")
        label = int(text) if text.isdecimal() and len(text) < 6 else None
        relations = set(element.get("rel", "").lower().split())
        if label or relations & BACKWARD or "next" in relations:
            try:
                target = canonical_url(urljoin(url, element.get("href", "")))
            except ValueError:
                continue
            if target and identity(target) != identity(url):
                yield _Link(element, target, label, bool(relations & BACKWARD))


def _pager(url: str, root: Element, first: str) -> list[tuple[_Link, int | None]]:
    """The links to the other pages, each with the number in its URL."""
    numbered = ((link, _numbered(link.url)) for link in _links(url, root))
    return [
        (link, found.number if found else None)
        for link, found in numbered
        if identity(found.first if found else link.url) == identity(first)
    ]


def _counts_from_zero(number: int, pager: list[tuple[_Link, int | None]]) -> bool:
    """Whether `page=1` is the second page."""
    if steps := {link.label - linked for link, linked in pager if link.label and linked is not None}:
        return steps == {1}
    return number == 1 and any(not linked and (link.backward or link.label == 1) for link, linked in pager)


def _pages_the_comments(root: Element, pager: list[Element], first_post: Element) -> bool:
    """An article in parts has a pager between its text and its comments. That of comments stands with them."""
    shown = {link for link in pager if link.tag == "a"}
    # The comment section is what holds the comments and is named for them, but does not hold the headline.
    sections = {
        part
        for part in first_post.iterancestors()
        if marks.of_attributes(part.items()) & marks.ABOUT_COMMENTS and part.find(".//h1") is None
    }
    for element in root.iter():
        if element is first_post or element in sections:
            break
        if element in shown and not marks.of_name(element.get("href", "").partition("#")[2]) & marks.ABOUT_COMMENTS:
            return False
    return bool(shown)


def _paging_by_links(url: str, root: Element) -> Paging | None:
    """For a URL of no known shape: the pager's "1" leads to the same URL, but for one number.

    A link marked `prev` will do for it where it drops the number. Otherwise it may lead to another thread.
    """
    numbers = [match for pattern in SMALL_NUMBERS for match in pattern.finditer(url)]
    for link in _links(url, root) if numbers else ():
        for match in numbers:
            number = int(match[1])
            firsts = [_without(match)] if link.label == 1 or (link.backward and number == 2) else []
            if link.label == 1:
                firsts += [url[: match.start(1)] + digit + url[match.end(1) :] for digit in "01"]
            is_first = any(first and identity(first) == identity(link.url) for first in firsts)
            if is_first and number > 1 and not _is_listing(link.url):
                return Paging(link.url, number)
    return None
