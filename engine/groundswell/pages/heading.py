"""The story's headline, and the author and date that stand near it or are declared for it."""

import re
from bisect import bisect_left
from dataclasses import replace
from urllib.parse import urlsplit

from groundswell.pages import marks
from groundswell.pages.bylines import author_nodes, find_author, plain_name
from groundswell.pages.dates import When
from groundswell.pages.metadata import Metadata
from groundswell.pages.stamps import Stamp, Stamps
from groundswell.pages.story import Story
from groundswell.pages.tree import Node, Tree

Span = tuple[int, int]

URL_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)([/_-]?)(\d\d|[a-z]{3})\2(\d\d)(?![\da-z])")
LETTERS = re.compile(r"\w+")
NOT_LETTERS = re.compile(r"\W+")
LONGEST_HEADLINE = 300
BYLINE_REACH = 400  # characters around the headline or the story
MOST_STORY_DATES = 6  # in one place; more are a list of other things


def find_headline(tree: Tree, metadata: Metadata) -> tuple[Node | None, str | None]:
    """The heading that repeats most of a declared title, or else the only `<h1>`; and the page's title."""
    titles = metadata.values("title")
    declared, site = list(map(_letters, titles)), list(map(_letters, metadata.values("site")))
    headings = (node for node in tree.headings if 0 < tree.size(node) < LONGEST_HEADLINE)
    lines = ((node, "".join(tree.pieces[node.start : node.stop]).lower()) for node in headings)
    # A heading's first word rules most out, before the slower comparison.
    every_title = "".join(declared)
    likely = ((node, line) for node, line in lines if node.tag == "h1" or _first_word(line) in every_title)
    texts = {node: text for node, line in likely if (text := _letters(line)) not in site}
    repeated = [
        node for node, text in texts.items() if any(len(text) > len(title) / 3 and text in title for title in declared)
    ]
    if repeated:
        headline = max(repeated, key=lambda node: (tree.size(node), node.tag == "h1"))
        return headline, " ".join(tree.paragraphs(headline.start, headline.stop)).replace("\n", " ")
    first_level = [node for node in texts if node.tag == "h1" and not tree.link_size(node)]
    return first_level[0] if len(first_level) == 1 else None, next(iter(titles), None)


def _first_word(line: str) -> str:
    return word[0] if (word := LETTERS.search(line)) else ""


def _letters(text: str) -> str:
    return NOT_LETTERS.sub("", text.lower())


def byline_spans(tree: Tree, story: Story, headline: Node | None, comments: list[Node]) -> list[Span]:
    """The ranges of pieces where the story's author and date may stand, likeliest first; the last is its foot."""

    def moved(piece: int, characters: int) -> int:
        return bisect_left(tree.sizes, tree.sizes[piece] + characters)

    top = headline.start if headline else story.start
    end = min([moved(story.stop, BYLINE_REACH), *(node.start for node in comments if node.start > top)])
    return [
        (top, min(moved(top, BYLINE_REACH), end)),
        (moved(top, -BYLINE_REACH // 3), top),
        (moved(story.start, -BYLINE_REACH // 2), story.start),
        (moved(story.stop, -BYLINE_REACH // 2), end),
    ]


def story_author(tree: Tree, metadata: Metadata, spans: list[Span]) -> str | None:
    if declared := next(filter(None, map(plain_name, metadata.values("author"))), None):
        return declared
    named = (node for span in spans for node in author_nodes(tree, *span))
    return find_author(tree, (node for node in named if node.tag not in ("h1", "article")))


def story_date(metadata: Metadata, stamps: Stamps, url: str, spans: list[Span]) -> When | None:
    def declared(role: str) -> When | None:
        return next(filter(None, map(stamps.reader.read, metadata.values(role))), None)

    near = _datelines(stamps, spans)
    shown = next((stamp.when for stamp in near if stamp.of_posting), None)
    day = URL_DAY.search(urlsplit(url).path)
    in_url = stamps.reader.read(f"{day[4]}.{day[3]}.{day[1]}") if day else None
    if when := declared("published"):
        # Markup often gives the time in UTC, which may be another day than the one that readers were shown.
        others = [in_url, *(stamp.when for stamp in near if stamp.of_posting)]
        days = [other.day for other in others if other and _within_a_day(other, when)]
        return replace(when, day=days[0]) if days and when.day not in days else when
    if in_url and not (shown and _within_a_day(shown, in_url)):
        return replace(in_url, source="url")
    changed = next((stamp.when for stamp in near), None) or declared("modified")
    return shown or declared("dated") or changed or _only_date(stamps)


def _datelines(stamps: Stamps, spans: list[Span]) -> list[Stamp]:
    found = []
    for span in spans:
        dated = [stamp for stamp in stamps.between(*span) if stamp.when]
        if span is spans[-1]:  # any date at all can stand at the foot of a page
            dated = [stamp for stamp in dated if stamp.shows_time or stamp.node.marks & (marks.DATE | marks.BYLINE)]
        if len(dated) > MOST_STORY_DATES:
            dated = [stamp for stamp in dated[:1] if stamp.node.marks & marks.DATE]
        found += dated
    return sorted(found, key=lambda stamp: bool(stamp.when and stamp.when.inferred))


def _only_date(stamps: Stamps) -> When | None:
    dates = {stamp.when.day: stamp.when for stamp in stamps.all if stamp.when and stamp.of_posting}
    return next(iter(dates.values())) if len(dates) == 1 else None


def _within_a_day(one: When, other: When) -> bool:
    return abs(one.day - other.day).days <= 1
