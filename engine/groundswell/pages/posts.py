"""Reading each post of a thread: its text, its author, its date and the post that it answers."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice, pairwise

from groundswell.pages import marks
from groundswell.pages.bylines import find_author, guess_author, names_author, plain_name
from groundswell.pages.dates import When
from groundswell.pages.hints import hints
from groundswell.pages.parts import Part
from groundswell.pages.quotes import labelled_boxes, nested, quote_nodes, written
from groundswell.pages.sites import Selected, with_selected_byline
from groundswell.pages.stamps import Stamps
from groundswell.pages.text import SENTENCE_END
from groundswell.pages.threads import Slot, place, shape_keys
from groundswell.pages.tree import BLOCK_TAGS, Block, Node, Paragraph, Tree

NOT_TEXT = marks.FURNITURE | marks.HIDDEN | marks.BOILERPLATE
LABEL_WORDS = 30  # characters that a line may hold besides an author or a date, and still be a label
LONGEST_SIGNATURE = 4  # paragraphs

Column = tuple[tuple[str, int], int]  # a place in the template, and which of the dates in that place


class _Post:
    """One post's elements, with what is plainly not its text set aside."""

    def __init__(self, tree: Tree, stamps: Stamps, slot: Slot) -> None:
        self.tree, self.slot = tree, slot
        self.nodes = [node for node in slot.nodes(tree) if node.stop > node.start and node not in slot.siblings[:1]]
        self.size = sum(tree.sizes[stop] - tree.sizes[start] for start, stop in slot.ranges())
        self.blocks = [block for span in slot.ranges() for block in tree.blocks[tree.block_range(*span)]]
        self.stamps = [stamp for span in slot.ranges() for stamp in stamps.between(*span)]
        # A plug-in may prefix every name with its own, such as `social-`, which then says nothing.
        self.not_text = NOT_TEXT & ~(slot.first.marks & marks.BOILERPLATE)
        self.quotes = quote_nodes(tree, self.nodes) + labelled_boxes(tree, self.blocks)
        quoted = {part for node in self.quotes for part in tree.inside(node)}
        self.unquoted = [node for node in self.nodes if node not in quoted]
        self.bylines = [node for node in self.unquoted if names_author(node) and not self._wraps_text(node)]
        self.furniture = [node for node in self.nodes if node.marks & self.not_text and not self._is_text(node)]
        self.fields = self._fields()
        self.labels = self._labels() + [block for field in self.fields for block in field]

    def _is_text(self, node: Node) -> bool:
        return self.tree.is_in_sentence(node) or self._wraps_text(node)

    def _wraps_text(self, node: Node) -> bool:
        """Whether an element with a misleading name in fact holds the post's text."""
        size = self.tree.size(node)
        return size > 0.9 * self.size or any(
            part.marks & marks.BODY and not part.marks & self.not_text and self.tree.size(part) > self.size / 3
            for part in self.tree.inside(node)
        )

    def _fields(self) -> list[tuple[Block, Block]]:
        """Names and values, where a post's header is a table: "Poster:", "Ann", "Subject:", "Bridge"."""
        cells = [block for block in self.blocks if block.node.tag in ("td", "th", "dt", "dd")]
        fields = [
            (name, value)
            for name, value in pairwise(cells)
            if name.size < LABEL_WORDS / 2 and value.start == name.stop and self.tree.line(name).endswith(":")
        ]
        # Alone, such a pair is more likely a writer's name and words.
        return fields if len(fields) > 2 else []

    def _labels(self) -> list[Node | Block]:
        """The elements and short lines that give the author and the date."""
        named: list[Node | Block] = [*self.bylines, *(stamp.span for stamp in self.stamps)]
        spans = [span for span in named if not self._is_said(span)]
        sizes = {span.start: self.tree.size(span) for span in spans}
        for block in self.blocks:
            taken = sum(sizes.get(piece, 0) for piece in range(block.start, block.stop))
            if taken and block.size - max(taken, block.linked) < LABEL_WORDS:
                spans.append(block)
        return spans

    def _is_said(self, span: Node | Block) -> bool:
        """Whether a name or a date is part of what the writer says."""
        if isinstance(span, Node):
            return self.tree.is_in_sentence(span) and span not in self.bylines[:1]
        return span.weight > 0 and SENTENCE_END.search(self.tree.line(span)) is not None

    def plain_blocks(self) -> list[Block]:
        spans: list[Node | Block] = [*self.labels, *self.furniture]
        gone = {piece for span in spans for piece in range(span.start, span.stop)}
        # A long paragraph may well begin with its author's name.
        return [
            block
            for block in self.blocks
            if block.start not in gone or (block.size > 5 * LABEL_WORDS and block.stop - 2 not in gone)
        ]

    def paragraphs(self, body: Node | None, boilerplate: list[Block]) -> list[Paragraph]:
        without: list[Node | Block] = [reply.first for reply in self.slot.replies]
        without += [node for node in self.furniture if not (body and node.holds(body))]
        if body:
            start, stop = body.start, body.stop
        else:
            start, stop = self.slot.first.start, self.slot.siblings[-1].stop
            without += [*self.labels, *boilerplate]
        control = hints().phrases["control"]
        quotes = [node for node in self.quotes if not (body and node.holds(body))]
        paragraphs = self.tree.passage(start, stop, without, quotes)
        return _before_signature([paragraph for paragraph in paragraphs if not control.fullmatch(paragraph.text)])

    def author(self, body: Node | None) -> str | None:
        outside = [node for node in self.unquoted if not (body and (body.holds(node) or node.holds(body)))]
        line, is_author = self.tree.line, hints().phrases["author_field"].fullmatch
        given = next((plain_name(line(value)) for name, value in self.fields if is_author(line(name))), None)
        return find_author(self.tree, self.bylines) or given or guess_author(self.tree, outside)

    def dates(self, body: Node | None) -> dict[Column, When]:
        found: dict[Column, When] = {}
        seen: Counter[tuple[str, int]] = Counter()
        outside = [stamp for stamp in self.stamps if not (body and body.holds(stamp.node))]
        posted = [stamp for stamp in outside if stamp.of_posting]
        for stamp in posted or [stamp for stamp in outside if stamp.shows_time]:
            if stamp.when:
                where = place(stamp.node, self.slot)
                found[where, seen[where]] = stamp.when
                seen[where] += 1
        return found


def read_posts(tree: Tree, stamps: Stamps, slots: list[Slot], selected: Selected) -> list[Part]:
    by_slot: dict[Slot, Part] = {}
    for template in {slot.template for slot in slots}:
        posts = [_Post(tree, stamps, slot) for slot in slots if slot.template == template]
        by_slot |= _read_alike(tree, posts, selected)
    parts: list[Part] = []
    ancestors: list[tuple[Node, int]] = []  # with their indexes in `parts`
    for slot in slots:
        while ancestors and not _answers(slot.first, ancestors[-1][0]):
            ancestors.pop()
        if by_slot[slot].text:
            part = with_selected_byline(by_slot[slot], tree, stamps, partial(selected.among, slot.nodes(tree)))
            parts.append(replace(part, parent=ancestors[-1][1] if ancestors else None))
            ancestors.append((slot.first, len(parts) - 1))
    return parts


def _answers(reply: Node, post: Node) -> bool:
    """A reply is set deeper than the post that it answers: inside it, or in a list that follows it."""
    return reply.depth > post.depth and any(part.holds(reply) for part in islice(post.lineage(), 3))


def _read_alike(tree: Tree, posts: list[_Post], selected: Selected) -> dict[Slot, Part]:
    plain = {post: post.plain_blocks() for post in posts}
    repeated = _repeated_lines(tree, plain)
    bodies = _bodies(tree, {post: [b for b in blocks if b not in repeated] for post, blocks in plain.items()})
    bodies |= {post: own[0] for post in posts if (own := selected.among(post.slot.nodes(tree), "text"))}
    dates = _posting_dates([post.dates(bodies.get(post)) for post in posts])

    def texts() -> list[list[Paragraph]]:
        return [post.paragraphs(bodies.get(post), [b for b in plain[post] if b in repeated]) for post in posts]

    passages = texts()
    if 2 * sum(bool(passage) and all(part.quoted for part in passage) for passage in passages) > len(posts):
        for post in posts:  # the template sets every post's text in a `<blockquote>`
            post.quotes = nested(post.quotes)
        passages = texts()
    return {
        post.slot: _signed(passage, post.author(bodies.get(post)), when)
        for post, passage, when in zip(posts, passages, dates, strict=True)
    }


def _signed(paragraphs: list[Paragraph], author: str | None, when: When | None) -> Part:
    """A name that no markup set apart from the text is still its first paragraph."""
    has_name = len(paragraphs) > 1 and paragraphs[0].text.rstrip(": ") == author
    return replace(written(paragraphs[has_name:]), author=author, when=when)


def _before_signature(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Without a signature that has no element of its own, but follows a rule."""
    is_rule = hints().phrases["signature"].fullmatch
    for at, paragraph in reversed(list(enumerate(paragraphs))[-LONGEST_SIGNATURE:]):
        lines = [] if paragraph.quoted else paragraph.text.split("\n")
        for number, line in enumerate(lines):
            if is_rule(line) and (at or number):
                return paragraphs[:at] + ([Paragraph("\n".join(lines[:number]))] if number else [])
    return paragraphs


def _repeated_lines(tree: Tree, plain: dict[_Post, list[Block]]) -> set[Block]:
    """Lines such as "Posts: 12" that most posts have, numbers aside. A post's only line is its text."""
    by_wording = defaultdict(list)
    for blocks in plain.values():
        for block in blocks if len(blocks) > 1 else ():
            if block.size < 3 * LABEL_WORDS:
                by_wording[marks.NUMBERS.sub("", tree.line(block))].append(block)
    return {block for blocks in by_wording.values() if len(blocks) > max(len(plain) / 2, 2) for block in blocks}


def _bodies(tree: Tree, plain: dict[_Post, list[Block]]) -> dict[_Post, Node]:
    """Each post's text element: the tightest that nearly all have one of, and that holds most of their text."""
    by_shape: dict[tuple[str, str], dict[_Post, Node]] = defaultdict(dict)
    repeats: Counter[tuple[str, str]] = Counter()
    for post in plain:
        for node in post.nodes:
            if node.marks & marks.BODY or (node.tag in BLOCK_TAGS and (node.tag != "p" or node.element.get("class"))):
                for key in shape_keys(node):
                    repeats[key] += not by_shape[key].setdefault(post, node).holds(node)
    total = sum(_written(blocks, post.slot.first.start, len(tree.pieces)) for post, blocks in plain.items())
    candidates = []
    for key, bodies in by_shape.items():
        if len(bodies) < 0.7 * len(plain) or repeats[key] > 0.2 * len(plain) or _hold_headers(bodies):
            continue
        named = all(node.marks & marks.BODY for node in bodies.values())
        held = sum(_written(plain[post], node.start, node.stop) for post, node in bodies.items())
        if held >= (0.3 if named else 0.7) * total:
            candidates.append((not named, sum(map(tree.size, bodies.values())) / len(bodies), bodies))
    return min(candidates, key=lambda candidate: candidate[:2])[2] if candidates else {}


def _written(blocks: list[Block], start: int, stop: int) -> int:
    return sum(block.size - block.linked for block in blocks if start <= block.start < stop)


def _hold_headers(bodies: dict[_Post, Node]) -> bool:
    """Whether elements hold their posts' authors or dates, and so are more than their text."""
    holding = sum(
        any(
            body.holds(node)
            for node in post.bylines[:1] + [stamp.node for stamp in post.stamps[:1] if stamp.of_posting]
        )
        for post, body in bodies.items()
    )
    return holding > len(bodies) / 2


def _posting_dates(dates: list[dict[Column, When]]) -> list[When | None]:
    """Of the dates that posts show, that of posting runs in order and comes after that of joining."""
    columns: dict[Column, list[datetime]] = defaultdict(list)
    for found in dates:
        for column, when in found.items():
            columns[column].append(when.moment)

    def rank(moments: list[datetime]) -> tuple[bool, bool, datetime]:
        rises = sum(earlier <= later for earlier, later in pairwise(moments))
        return len(moments) > len(dates) / 2, rises >= 0.9 * (len(moments) - 1), min(moments)

    ranks = {column: rank(moments) for column, moments in columns.items()}
    return [found[max(found, key=ranks.__getitem__)] if found else None for found in dates]
