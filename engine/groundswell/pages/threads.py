"""Finding the posts of a discussion: elements of one shape, each with a date or an author, and some prose."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log
from statistics import median_low

from groundswell.pages import marks
from groundswell.pages.bylines import names_author
from groundswell.pages.hints import hints
from groundswell.pages.stamps import Stamps
from groundswell.pages.story import Prose
from groundswell.pages.tree import HEADINGS, Node, Tree

NEVER_POSTS = HEADINGS | {"a", "b", "html", "body", "main", "form", "time", "strong", "cite"}
HEADING_REACH = 600  # characters from a "Comments" heading to the first comment: room for a form
LEAST_FORUM_SHARE = 0.4  # of the page's prose


@dataclass(eq=False)
class Slot:
    """Where one post is: an element or a run of siblings, less the replies nested in it."""

    first: Node
    last: Node
    replies: list["Slot"] = field(default_factory=list)

    def ranges(self) -> Iterator[tuple[int, int]]:
        """Its own pieces."""
        start = self.first.start
        for reply in self.replies:
            yield start, reply.first.start
            start = reply.last.stop
        yield start, self.last.stop

    def nodes(self, tree: Tree) -> list[Node]:
        own, index = [], self.first.index
        for reply in self.replies:
            own += tree.nodes[index : reply.first.index]
            index = reply.last.after
        return own + tree.nodes[index : self.last.after]


@dataclass(frozen=True)
class Thread:
    slots: list[Slot]
    under_story: bool  # comments on something else, not a forum thread that opens with its own first post


def shape_keys(node: Node) -> list[tuple[str, str]]:
    """The groups that an element belongs to: one for each class and for its id, or else its parent's."""
    element = node.element
    names = marks.shapes(element.get("class", "")) + marks.shapes(element.get("id", ""))
    if not names and node.parent:
        names = (f"{node.parent.tag}.{node.parent.element.get('class', '')}>",)
    return [(node.tag, name) for name in dict.fromkeys(names)]


def find_thread(tree: Tree, stamps: Stamps, prose: Prose) -> Thread | None:
    return _Search(tree, stamps, prose).best()


class _Search:
    def __init__(self, tree: Tree, stamps: Stamps, prose: Prose) -> None:
        self.tree, self.prose = tree, prose
        self.dated = [stamp.node for stamp in stamps.all]
        self.signed = [node for node in tree.nodes if names_author(node) and node.stop > node.start]
        self.dates = [stamp.span.start for stamp in stamps.all]
        self.authors = [node.start for node in self.signed]
        heading = hints().phrases["comments_heading"]
        self.headings = [
            block.start
            for block in tree.blocks
            if block.node.tag in HEADINGS and heading.match(tree.line(block).lower())
        ]

    def best(self) -> Thread | None:
        scored = [(self._score(slots), slots) for slots in self._candidates()]
        threads = (
            self._accept(slots) for score, slots in sorted(scored, key=lambda pair: -pair[0]) if score > 0
        )
        return next(filter(None, threads), None)

    def _candidates(self) -> Iterator[list[Slot]]:
        holders: set[Node] = set()
        for anchor in self.dated + self.signed:
            for node in anchor.lineage():
                if node in holders:
                    break
                holders.add(node)
        groups: dict[tuple[str, str], list[Node]] = defaultdict(list)
        for node in sorted(holders, key=lambda node: node.index):
            if node.tag not in NEVER_POSTS:
                for key in shape_keys(node):
                    groups[key].append(node)
        for nodes in dict.fromkeys(map(tuple, groups.values())):
            if len(nodes) > 1 or nodes[0].marks & marks.COMMENT:
                yield self._filled(_nest([Slot(node, node) for node in nodes]))
            if runs := self._runs(nodes):
                yield self._filled(runs)

    def _runs(self, nodes: tuple[Node, ...]) -> list[Slot]:
        """For posts with no element of their own, such as a heading row and a text row: each with its sequels."""
        parent = nodes[0].parent
        if len(nodes) < 2 or not parent or any(node.parent is not parent for node in nodes):
            return []
        siblings, members = list(self.tree.children(parent)), set(nodes)
        places = [place for place, sibling in enumerate(siblings) if sibling in members]
        lengths = [following - place for place, following in zip(places, places[1:], strict=False)]
        lengths.append(min(median_low(lengths), len(siblings) - places[-1]))
        if min(lengths) < 2:
            return []
        return [
            Slot(siblings[at], siblings[at + length - 1]) for at, length in zip(places, lengths, strict=True)
        ]

    def _filled(self, slots: list[Slot]) -> list[Slot]:
        return [slot for slot in slots if _count(self.dates, slot) or _count(self.authors, slot)]

    def _score(self, slots: list[Slot]) -> float:
        """Many posts beat few, so that a list beats its wrapper; prose makes a post beat its own header."""
        total = 0.0
        for slot in slots:
            evidence = bool(_count(self.dates, slot)) + bool(_count(self.authors, slot))
            named = 1.2 if slot.first.marks & (marks.COMMENT | marks.POST) else 1
            whole = 1 if slot.first is slot.last else 0.85
            total += evidence * named * whole * log(1 + self._words(slot) / 10)
        return total

    def _words(self, slot: Slot) -> int:
        return sum(self.prose.unlinked(start, stop) for start, stop in slot.ranges())

    def _accept(self, slots: list[Slot]) -> Thread | None:
        slots = [slot for slot in slots if not self._is_aside(slot.first)]
        if not slots or self._are_teasers(slots):
            return None
        if _most(self._in_comment_section(slot.first) for slot in slots) or self._follows_heading(slots[0]):
            return Thread(slots, under_story=True)
        marked = _most(slot.first.marks & marks.POST for slot in slots)
        dated = _most(_count(self.dates, slot) for slot in slots)
        signed = _most(_count(self.authors, slot) for slot in slots)
        sizes = [sum(self.prose.amount(*span) for span in slot.ranges()) for slot in slots]
        if (
            len(slots) > 1
            and marked + dated + signed > 1
            and sum(sizes) >= LEAST_FORUM_SHARE * self.prose.total
        ):
            return Thread(slots, under_story=False)
        return None

    def _is_aside(self, node: Node) -> bool:
        """In a sidebar or a list of other pages' comments."""
        return any(
            part.marks & marks.ASIDE and not part.marks & marks.COMMENT and self.prose.share(part) < 0.3
            for part in node.lineage()
        )

    def _in_comment_section(self, node: Node) -> bool:
        return any(
            part.marks & (marks.SECTION | marks.COMMENT) and next(part.element.iter("h1"), None) is None
            for part in node.lineage()
        )

    def _follows_heading(self, slot: Slot) -> bool:
        sizes, start = self.tree.sizes, slot.first.start
        return any(0 <= sizes[start] - sizes[heading] <= HEADING_REACH for heading in self.headings)

    def _are_teasers(self, slots: list[Slot]) -> bool:
        """Teasers each have a headline of their own that leads to another page."""
        headlines = {self._headline(slot) for slot in slots} - {None}
        return len(headlines) > max(len(slots) / 2, 1) or (len(slots) == 2 and len(headlines) == 2)

    def _headline(self, slot: Slot) -> str | None:
        for node in slot.nodes(self.tree):
            if node.tag == "a" and self.tree.size(node) > 15 and not names_author(node):
                around = [node.parent, *self.tree.inside(node)]
                target = node.element.get("href", "#")
                if "#" not in target and any(part and part.tag in HEADINGS for part in around):
                    return self.tree.line(node)[-15:]
        return None


def _nest(slots: list[Slot]) -> list[Slot]:
    open_slots: list[Slot] = []
    for slot in slots:
        while open_slots and not open_slots[-1].first.holds(slot.first):
            open_slots.pop()
        if open_slots:
            open_slots[-1].replies.append(slot)
        open_slots.append(slot)
    return slots


def _count(positions: list[int], slot: Slot) -> int:
    return sum(bisect_left(positions, stop) - bisect_left(positions, start) for start, stop in slot.ranges())


def _most(answers: Iterator[object]) -> bool:
    votes = list(map(bool, answers))
    return 2 * sum(votes) > len(votes)
