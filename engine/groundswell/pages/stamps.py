"""The dates that a page shows, and where."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from operator import attrgetter

from groundswell.language.identify import identify
from groundswell.pages import marks
from groundswell.pages.dates import When, day_comes_first, find_date, iso_date, may_hold_date
from groundswell.pages.hints import hints
from groundswell.pages.tree import Block, Node, Tree
from groundswell.pages.wording import Wording, wording

LONGEST_DATELINE = 130
DATE_ATTRIBUTES = (
    "datetime",
    "content",
    "data-time",
    "data-timestamp",
    "title",
    "data-date",
    "data-content",
    "data-utime",
)
EPOCH = re.compile(r"(1\d{9})(?:\d{3})?")
CLOCK = re.compile(r"\d:\d\d")
BEFORE_DIGITS = re.compile(r"\d")
FOREIGN_LETTER = re.compile(r"[^\x00-\x7f\W]")
UNDOTTED = re.compile(r"\d[/-]\d")
FIRST_YEAR = 1990
LANGUAGE_SAMPLE = 200  # characters


@dataclass(frozen=True, slots=True)
class Stamp:
    span: Node | Block
    node: Node
    when: When | None  # None for a date that names no day, such as "May 2019"
    of_posting: bool  # not the date of an edit, or of the author's joining
    shows_time: bool


@dataclass(frozen=True)
class DateReader:
    """Reads dates as one page writes them."""

    captured: datetime | None
    day_first: bool
    wording: Wording | None

    def read(self, text: str) -> When | None:
        text = text.strip()[: 2 * LONGEST_DATELINE]
        if epoch := EPOCH.fullmatch(text):
            moment = datetime.fromtimestamp(int(epoch[1]), UTC)
            return self._possible(When(moment, moment.date()))
        # Dotted dates are day-first wherever they are written.
        day_first = self.day_first or not UNDOTTED.search(text)
        plain = self.wording.translate(text) if self.wording else text
        return self._possible(iso_date(text) or find_date(plain, now=self.captured, day_first=day_first))

    def read_element(self, tree: Tree, node: Node) -> When | None:
        """The date that an element gives in an attribute, its own or a child's, or else in its text."""
        inner = [node, *tree.nodes[node.index + 1 : min(node.index + 4, node.after)]]
        given = {name: value for part in reversed(inner) for name, value in part.element.items()}
        values = [given[name] for name in DATE_ATTRIBUTES if name in given]
        return next(filter(None, map(self.read, [*values, tree.line(node)])), None)

    def _possible(self, when: When | None) -> When | None:
        if not when or when.day.year < FIRST_YEAR:
            return None
        return None if self.captured and when.moment - self.captured > timedelta(days=1) else when


class Stamps:
    """Every date of the page that stands in a short line or in an element made for it, in order."""

    def __init__(self, tree: Tree, captured: datetime | None, language: str | None) -> None:
        own = wording(_text_language(tree, language), language)
        # Pieces are joined with spaces, since style sheets often part a name from the date beside it.
        short = (block for block in tree.blocks if 4 < block.size <= LONGEST_DATELINE)
        texts = ((block, " ".join(tree.pieces[block.start : block.stop]).strip()) for block in short)
        lines = [(block, line) for block, line in texts if may_hold_date(own.translate(line) if own else line)]
        shown = {day_comes_first(line) for _, line in lines} - {None}
        day_first = shown == {True} if shown else (language or "en").lower() not in hints().month_first
        self.reader = DateReader(captured, day_first, own)
        found = [stamp for node in tree.marked(marks.DATE) if (stamp := self._marked(tree, node))]
        marked = sorted(stamp.span.start for stamp in found if stamp.when)
        for block, line in lines:
            if bisect_left(marked, block.start) == bisect_left(marked, block.stop):
                found += self._in_line(block, line)
        self.all = sorted(found, key=lambda stamp: stamp.span.start)
        self._starts = [stamp.span.start for stamp in self.all]

    def between(self, start: int, stop: int) -> list[Stamp]:
        return self.all[bisect_left(self._starts, start) : bisect_left(self._starts, stop)]

    def _marked(self, tree: Tree, node: Node) -> Stamp | None:
        if tree.size(node) > LONGEST_DATELINE:
            return None
        line, when = tree.line(node), self.reader.read_element(tree, node)
        if not when and not may_hold_date(line):
            return None
        # "Joined:" usually stands just before the element.
        label = "".join(tree.pieces[max(node.start - 2, 0) : node.start]).strip()[-20:]
        return Stamp(node, node, when, _is_of_posting(node, f"{label} {line}"), _shows_time(line))

    def _in_line(self, block: Block, line: str) -> list[Stamp]:
        if not (when := self.reader.read(line)) or hints().phrases["site_date"].search(line):
            return []
        return [Stamp(block, block.node, when, _is_of_posting(block.node, line), _shows_time(line))]


def _text_language(tree: Tree, declared: str | None) -> str | None:
    """Many pages declare no language, or that of their theme, which letters beyond ASCII give away."""
    longest = max(tree.blocks, key=attrgetter("weight"), default=None)
    sample = tree.line(longest)[:LANGUAGE_SAMPLE] if longest else ""
    return None if declared and not FOREIGN_LETTER.search(sample) else identify(sample)


def _shows_time(line: str) -> bool:
    return CLOCK.search(line) is not None


def _is_of_posting(node: Node, line: str) -> bool:
    named = node.marks | (node.parent.marks if node.parent else 0)
    return not named & marks.OTHER_DATE and not hints().phrases["other_date"].search(
        BEFORE_DIGITS.split(line, 1)[0][-40:]
    )
