"""Finding the posts of a discussion: elements of one shape that each give a date or an author in the same way."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import log
from statistics import median_low

from groundswell.pages import marks
from groundswell.pages.bylines import author_nodes, names_author
from groundswell.pages.hints import hints
from groundswell.pages.stamps import Stamps
from groundswell.pages.story import Prose
from groundswell.pages.tree import HEADINGS, Node, Tree, outermost

NEVER_POSTS = HEADINGS | {"a", "b", "html", "body", "main", "form", "time", "strong", "cite"}
POST_OR_COMMENTS = marks.POST | marks.ABOUT_COMMENTS
HEADING_REACH = 600  # characters from a "Comments" heading to the first comment: room for a form
LEAST_FORUM_SHARE = 0.4  # of the page's prose
MOST_CLUES = 12  # looked at in one post; an element with more is a list of posts


@dataclass(eq=False)
class Slot:
    """Where one post is: an element or a run of siblings, less the replies nested in it."""

    siblings: list[Node]
    replies: list["Slot"] = field(default_factory=list)
    template: int = 0  # which kind of post it is, on a page with two
    clues: set[str] = field(default_factory=set)  # which of "date", "time" and "author" it gives as others do

    def __post_init__(self) -> None:
        self.first = self.siblings[0]

    def ranges(self) -> Iterator[tuple[int, int]]:
        """Its own pieces."""
        start = self.first.start
        for reply in self.replies:
            yield start, reply.first.start
            start = reply.first.stop
        yield start, self.siblings[-1].stop

    def nodes(self, tree: Tree) -> list[Node]:
        """Its own elements."""
        own, index = [], self.first.index
        for reply in self.replies:
            own += tree.nodes[index : reply.first.index]
            index = reply.first.after
        return own + tree.nodes[index : self.siblings[-1].after]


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


def place(node: Node, slot: Slot) -> tuple[str, int]:
    """Roughly where an element is in its post. A template puts every post's date in the same place."""
    return node.tag, node.depth - slot.first.depth


def find_thread(prose: Prose, stamps: Stamps, headline: Node | None, *, continued: bool) -> Thread | None:
    """`continued` tells that the page is known to be a later one of a thread, where one post may stand alone."""
    named = prose.tree.marked(POST_OR_COMMENTS)
    if len(stamps.all) > 1 or len(named) > 1 or (named and (continued or named[0].marks & marks.ABOUT_COMMENTS)):
        return _Search(prose, stamps, headline, continued).best()
    return None


def selected_thread(nodes: list[Node]) -> Thread:
    """The comments that a site's selector picks."""
    return Thread(_nest([Slot([node]) for node in nodes]), under_story=True)


class _Search:
    def __init__(self, prose: Prose, stamps: Stamps, headline: Node | None, continued: bool) -> None:
        self.tree = tree = prose.tree
        self.prose = prose
        self.continued = continued
        headlines = [node for node in tree.headings if node.tag == "h1" or node is headline]
        # What holds a headline is the page's story or its frame, whatever it is named.
        self.frames = {part for node in headlines for part in node.lineage()}
        self.sections = outermost(node for node in tree.marked(marks.ABOUT_COMMENTS) if node not in self.frames)
        clues = [(stamp.span.start, "date", stamp.node) for stamp in stamps.all]
        clues += [(stamp.span.start, "time", stamp.node) for stamp in stamps.all if stamp.shows_time]
        clues += [(node.start, "author", node) for node in author_nodes(tree, 0, len(tree.pieces))]
        self.clues = sorted(clues, key=lambda clue: clue[0])
        self.positions = [clue[0] for clue in self.clues]

    @cached_property
    def headings(self) -> list[int]:
        """Where the "Comments" headings are."""
        is_heading, tree = hints().phrases["comments_heading"].match, self.tree
        return [block.start for block in tree.blocks if block.node.tag in HEADINGS and is_heading(tree.line(block))]

    def best(self) -> Thread | None:
        threads = filter(None, (self._accept(self._alike(slots)) for slots in self._candidates()))
        if not (ranked := sorted(threads, key=self._score, reverse=True)):
            return None
        return next(filter(None, (self._merged(ranked[0], other) for other in ranked[1:])), ranked[0])

    def _merged(self, best: Thread, other: Thread) -> Thread | None:
        """Both, if they are two kinds of post, such as answers and the remarks under each."""
        both = best.slots + other.slots
        if not all(slot.first.marks & marks.COMMENT and len(slot.siblings) == 1 for slot in both):
            return None
        if _repeats(best.slots, other.slots):
            return None
        ours, theirs = (
            [Slot(slot.siblings, template=n) for slot in thread.slots] for n, thread in enumerate((best, other))
        )
        slots = _nest(sorted(ours + theirs, key=lambda slot: slot.first.index))
        # If one kind is only a part of the other, then one of them is now left without its date or author.
        complete = all({"date", "author"} <= slot.clues for slot in self._alike(ours) + self._alike(theirs))
        return Thread(slots, best.under_story) if complete and all(slot.clues for slot in slots) else None

    def _candidates(self) -> Iterator[list[Slot]]:
        holders: set[Node] = set()
        for _, _, clue in self.clues:
            for node in clue.lineage():
                if node in holders:
                    break
                holders.add(node)
        holders -= {node for node in self.frames if not node.marks & marks.POST}
        groups: dict[tuple[str, str], list[Node]] = defaultdict(list)
        for node in sorted(holders, key=lambda node: node.index):
            if node.tag not in NEVER_POSTS:
                for key in shape_keys(node):
                    groups[key].append(node)
        for nodes in dict.fromkeys(map(tuple, groups.values())):
            if not self._is_promising(nodes):
                continue
            yield _nest([Slot([node]) for node in nodes])
            if runs := self._runs(nodes):
                yield runs

    def _is_promising(self, nodes: tuple[Node, ...]) -> bool:
        """A quick test that most groups fail."""
        if len(nodes) == 1:
            return bool(nodes[0].marks & (marks.COMMENT | marks.OF_COMMENTS | (marks.POST if self.continued else 0)))
        return (
            self.prose.amount(nodes[0].start, nodes[-1].stop) >= LEAST_FORUM_SHARE / 4 * self.prose.total
            or self._in_comment_section(nodes[-1])
            or bool(self.headings)
        )

    def _runs(self, nodes: tuple[Node, ...]) -> list[Slot]:
        """For posts with no element of their own, such as a heading row and a text row: each with its sequels."""
        parent = nodes[0].parent
        if len(nodes) < 2 or not parent or any(node.parent is not parent for node in nodes):
            return []
        siblings, members = list(self.tree.children(parent)), set(nodes)
        starts = [at for at, sibling in enumerate(siblings) if sibling in members]
        lengths = [following - at for at, following in pairwise(starts)]
        if min(lengths) < 2:
            return []
        return [
            Slot(siblings[at : at + min(length, median_low(lengths))])
            for at, length in zip(starts, [*lengths, len(siblings)], strict=True)
        ]

    def _alike(self, slots: list[Slot]) -> list[Slot]:
        """The slots of the commonest template: they give a date or an author where the others do."""
        given = list(map(self._clues_in, slots))
        counts = Counter(clue for clues in given for clue in clues)
        if not counts:
            return []
        commonest = max(counts, key=lambda clue: (counts[clue], clue))
        usual = Counter(clue for clues in given if commonest in clues for clue in clues)
        enough = max(min(2, len(slots)), counts[commonest] / 3)
        for slot, clues in zip(slots, given, strict=True):
            slot.clues = {clue[0] for clue in clues if usual[clue] >= enough}
        return [slot for slot in slots if slot.clues]

    def _clues_in(self, slot: Slot) -> set[tuple[str, tuple[str, int]]]:
        """Each one's kind and place."""
        found = []
        for start, stop in slot.ranges():
            first = bisect_left(self.positions, start)
            found += self.clues[first : min(bisect_left(self.positions, stop), first + MOST_CLUES)]
        return {(kind, place(node, slot)) for _, kind, node in found}

    def _score(self, thread: Thread) -> float:
        """Many posts beat few, so that a list beats its wrapper; prose makes a post beat its own header."""
        total = 0.0
        for slot in thread.slots:
            size = sum(self.tree.unlinked(*span) for span in slot.ranges())
            named = 1.2 if slot.first.marks & (marks.COMMENT | marks.POST) else 1
            whole = 1 if len(slot.siblings) == 1 else 0.85
            total += len(slot.clues - {"time"}) * named * whole * log(1 + size / 10)
        return total

    def _accept(self, slots: list[Slot]) -> Thread | None:
        if self.continued and len(slots) == 1 and slots[0].first.marks & marks.POST:
            return Thread(slots, under_story=False) if {"date", "author"} <= slots[0].clues else None
        if not slots or (len(slots) == 1 and not _can_stand_alone(slots[0])):
            return None
        under_story = self._follows_heading(slots[0]) or _most(
            self._in_comment_section(slot.first) for slot in slots[:5]
        )
        if not under_story and not self._is_forum(slots):
            return None
        slots = [slot for slot in slots if not self._is_aside(slot.first) and not _is_form(slot)]
        if len(slots) < (1 if under_story else 2) or self._are_teasers(slots):
            return None
        # Undated posts must be named as posts, or else a row of signed teasers would pass.
        is_post = (
            "date" in slot.clues or slot.first.marks & (marks.COMMENT | marks.POST | marks.OF_COMMENTS)
            for slot in slots
        )
        return Thread(slots, under_story) if _most(is_post) else None

    def _is_forum(self, slots: list[Slot]) -> bool:
        """With nothing to say that they are comments, posts need more signs, and must fill the page."""
        signs = sum(_most(clue in slot.clues for slot in slots) for clue in ("date", "time", "author"))
        signs += _most(slot.first.marks & marks.POST for slot in slots)
        amount = sum(self.prose.amount(*span) for slot in slots for span in slot.ranges())
        share = amount / (self.prose.total or 1)
        written = _most(2 * self.tree.link_size(slot.first) < self.tree.size(slot.first) for slot in slots)
        return signs + written > 2 and share >= LEAST_FORUM_SHARE / (1 if signs < 3 else 3)

    def _is_aside(self, node: Node) -> bool:
        """In a sidebar or a list of other pages' comments."""
        # A comment that can be linked to belongs to this page, wherever it stands.
        sides = 0 if node.marks & marks.COMMENT and node.element.get("id") else marks.ASIDE | marks.WIDGET
        for part in node.lineage():
            beside = part.marks & sides and not part.marks & (marks.ABOUT_COMMENTS | marks.POST)
            elsewhere = part.marks & marks.ELSEWHERE
            # One that holds much of the page is a badly named wrapper.
            if (beside or elsewhere) and self.prose.share(part) < (0.8 if elsewhere else 0.3):
                return True
        return False

    def _in_comment_section(self, node: Node) -> bool:
        at = bisect_right(self.sections, node.index, key=lambda section: section.index)
        return at > 0 and self.sections[at - 1].holds(node)

    def _follows_heading(self, slot: Slot) -> bool:
        sizes, start = self.tree.sizes, slot.first.start
        return any(0 <= sizes[start] - sizes[heading] <= HEADING_REACH for heading in self.headings)

    def _are_teasers(self, slots: list[Slot]) -> bool:
        """Teasers each have a headline of their own that leads to another page."""
        headlines = {self._headline(slot) for slot in slots} - {None}
        return len(headlines) > max(len(slots) / 2, 1)

    def _headline(self, slot: Slot) -> str | None:
        for node in slot.nodes(self.tree):
            if node.tag == "a" and self.tree.size(node) > 15 and not names_author(node):
                around = [node.parent, *self.tree.inside(node)]
                target = node.element.get("href", "#")
                if "#" not in target and any(part and part.tag in HEADINGS for part in around):
                    return self.tree.line(node)[-15:]
        return None


def _can_stand_alone(slot: Slot) -> bool:
    """With no others to compare it to, a comment must be named as one, or nearly so and be signed and dated."""
    named = slot.first.marks & marks.ABOUT_COMMENTS
    return bool(named & marks.COMMENT) or (named == marks.OF_COMMENTS and {"date", "author"} <= slot.clues)


def _repeats(slots: list[Slot], others: list[Slot]) -> bool:
    """Whether two lists are of the same posts: with an element in common, or with one wrapping the other."""
    if not {slot.first for slot in slots}.isdisjoint(slot.first for slot in others):
        return True
    return len(slots) == len(others) and all(
        one.first.start == other.first.start for one, other in zip(slots, others, strict=True)
    )


def _is_form(slot: Slot) -> bool:
    """A comment form has an "author" too. A real post with a reply form in it has a date."""
    return "date" not in slot.clues and not slot.replies and next(slot.first.element.iter("textarea"), None) is not None


def _nest(slots: list[Slot]) -> list[Slot]:
    open_slots: list[Slot] = []
    for slot in slots:
        while open_slots and not open_slots[-1].first.holds(slot.first):
            open_slots.pop()
        if open_slots:
            open_slots[-1].replies.append(slot)
        open_slots.append(slot)
    return slots


def _most(answers: Iterable[object]) -> bool:
    votes = list(map(bool, answers))
    return 2 * sum(votes) > len(votes)
