"""Splitting a page: the order of the steps, and the story's title, author and date."""

import re
from bisect import bisect_left
from dataclasses import replace
from datetime import datetime
from urllib.parse import urlsplit

from groundswell.pages import marks
from groundswell.pages.bylines import find_author, plain_name
from groundswell.pages.dates import When
from groundswell.pages.metadata import Metadata
from groundswell.pages.parts import Page, Part
from groundswell.pages.posts import read_posts
from groundswell.pages.stamps import Stamps
from groundswell.pages.story import Prose, Story, find_story
from groundswell.pages.text import language_code, one_line
from groundswell.pages.threads import find_thread
from groundswell.pages.tree import HEADINGS, Node, Tree, parse

URL_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)([/_-]?)(\d\d|[a-z]{3})\2(\d\d)(?![\da-z])")
BYLINE_REACH = 400  # characters around the headline or the story


def split_page(html: str, url: str, captured: datetime | None = None, language: str | None = None) -> Page:
    """`captured` dates "3 hours ago". `language` is the server's word, used if the page declares none."""
    tree = parse(html)
    metadata = Metadata(tree.root)
    language = next(iter(metadata.values("language")), language)
    stamps = Stamps(tree, captured, language)
    titles = metadata.values("title")
    headline = _headline(tree, titles)
    title = one_line(tree.line(headline)) if headline else next(iter(titles), None)

    prose = Prose(tree)
    thread = find_thread(tree, stamps, prose)
    comments = read_posts(tree, stamps, thread.slots) if thread else []
    taken = [node for slot in thread.slots for node in slot.siblings] if thread and comments else []
    story = find_story(prose, taken, headline)
    if thread and comments and not thread.under_story and not _opens_thread(tree, stamps, story, headline, taken[0]):
        return Page(title, language_code(language), comments[0], _after_first(comments))
    spans = _byline_spans(tree, story, headline, taken)
    author = _author(tree, metadata, spans)
    when = _published(metadata, stamps, url, spans)
    return Page(title, language_code(language), Part(story.text, author, when) if story.text else None, comments)


def _opens_thread(tree: Tree, stamps: Stamps, story: Story, headline: Node | None, first_post: Node) -> bool:
    """Whether the text above the posts is a question or an article, not the forum's own blurb."""
    top = headline.start if headline else story.start
    if not top <= story.start < first_post.start:
        return False
    return len(story.text) > 1000 or (
        len(story.text) > 100 and bool(stamps.between(top, first_post.start)) and story.stop <= first_post.start
    )


def _after_first(posts: list[Part]) -> list[Part]:
    """The answers to a thread's opening post, which has become its story."""
    return [replace(post, parent=post.parent - 1 if post.parent else None) for post in posts[1:]]


def _headline(tree: Tree, titles: list[str]) -> Node | None:
    """The heading that repeats most of a declared title, or else the only `<h1>`."""
    headings = [node for node in tree.nodes if node.tag in HEADINGS and 0 < tree.size(node) < 300]
    declared = [_letters(title) for title in titles]
    repeated = [
        node
        for node in headings
        if (text := _letters(tree.line(node)))
        and any(text in title and len(text) > len(title) / 3 for title in declared)
    ]
    if repeated:
        return max(repeated, key=lambda node: (tree.size(node), node.tag == "h1"))
    first_level = [node for node in headings if node.tag == "h1" and not tree.link_size(node)]
    return first_level[0] if len(first_level) == 1 else None


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


def _byline_spans(tree: Tree, story: Story, headline: Node | None, taken: list[Node]) -> list[tuple[int, int]]:
    """The ranges of pieces where the story's author and date may stand, likeliest first."""

    def moved(piece: int, characters: int) -> int:
        return bisect_left(tree.sizes, tree.sizes[piece] + characters)

    top = headline.start if headline else story.start
    end = min([moved(story.stop, BYLINE_REACH), *(node.start for node in taken if node.start > top)])
    return [
        (top, min(moved(top, BYLINE_REACH), end)),
        (moved(top, -BYLINE_REACH // 3), top),
        (moved(story.start, -BYLINE_REACH // 2), story.start),
        (moved(story.stop, -BYLINE_REACH), end),
    ]


def _author(tree: Tree, metadata: Metadata, spans: list[tuple[int, int]]) -> str | None:
    if declared := next(filter(None, map(plain_name, metadata.values("author"))), None):
        return declared
    return find_author(tree, (node for start, stop in spans for node in tree.nodes if start <= node.start < stop))


def _published(metadata: Metadata, stamps: Stamps, url: str, spans: list[tuple[int, int]]) -> When | None:
    def declared(role: str) -> When | None:
        return next(filter(None, map(stamps.reader.read, metadata.values(role))), None)

    near = [stamp for span in spans for stamp in stamps.between(*span) if stamp.when]
    shown = next((stamp.when for stamp in near if stamp.of_posting), None)
    day = URL_DAY.search(urlsplit(url).path)
    in_url = stamps.reader.read(f"{day[4]}.{day[3]}.{day[1]}") if day else None
    if when := declared("published"):
        # Markup often gives the time in UTC, which may be another day than the one that readers were shown.
        local = next((other for other in (in_url, shown) if other and _within_a_day(other, when)), when)
        return replace(when, day=local.day)
    if in_url and not (shown and _within_a_day(shown, in_url)):
        return replace(in_url, source="url")
    return (
        shown
        or declared("dated")
        or next((stamp.when for stamp in near), None)
        or declared("modified")
        or _only_date(stamps)
    )


def _within_a_day(one: When, other: When) -> bool:
    return abs(one.day - other.day).days <= 1


def _only_date(stamps: Stamps) -> When | None:
    dates = {stamp.when.day: stamp.when for stamp in stamps.all if stamp.when}
    return next(iter(dates.values())) if len(dates) == 1 else None
