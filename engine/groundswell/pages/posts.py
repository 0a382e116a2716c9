"""Reading each post of a thread: its text, its author, its date and the post that it answers."""

from collections import Counter, defaultdict

from groundswell.pages import marks
from groundswell.pages.bylines import find_author, guess_author, names_author
from groundswell.pages.dates import When
from groundswell.pages.hints import hints
from groundswell.pages.parts import Part
from groundswell.pages.stamps import Stamp, Stamps
from groundswell.pages.threads import Slot, shape_keys
from groundswell.pages.tree import BLOCK_TAGS, Block, Node, Tree

NOT_TEXT = marks.FURNITURE | marks.HIDDEN | marks.BOILERPLATE
LONGEST_LABEL = 200


class _Post:
    """One post's elements, with what is plainly not its text set aside."""

    def __init__(self, tree: Tree, stamps: Stamps, slot: Slot) -> None:
        self.tree, self.slot = tree, slot
        self.nodes = slot.nodes(tree)
        self.stamps = [stamp for span in slot.ranges() for stamp in stamps.between(*span)]
        blocks = [block for span in slot.ranges() for block in tree.blocks[tree.block_range(*span)]]
        self.labels = self._labels(blocks)
        self.furniture = self._furniture()
        gone: list[Node | Block] = [*self.labels, *self.furniture]
        self.plain = [b for b in blocks if not any(g.start <= b.start and b.stop - 1 <= g.stop for g in gone)]

    def _labels(self, blocks: list[Block]) -> list[Node | Block]:
        """The elements and short lines that give the author and the date."""
        tree = self.tree
        spans: list[Node | Block] = [stamp.span for stamp in self.stamps]
        spans += [node for node in self.nodes[1:] if names_author(node) and not self._holds_text(node)]
        for block in blocks:
            taken = max(
                (tree.size(span) for span in spans if block.start <= span.start < block.stop), default=0
            )
            if taken and block.size - max(taken, block.linked) < 30:
                spans.append(block)
        return spans

    def _furniture(self) -> list[Node]:
        return [node for node in self.nodes[1:] if node.marks & NOT_TEXT and not self._holds_text(node)]

    def _holds_text(self, node: Node) -> bool:
        """Whether an element with a misleading name is in fact the wrapper of the post's text."""
        if any(part.marks & marks.BODY and not part.marks & NOT_TEXT for part in self.tree.inside(node)):
            return True
        return self.tree.size(node) > 0.9 * (
            self.tree.sizes[self.slot.last.stop] - self.tree.sizes[self.slot.first.start]
        )

    def plain_size(self, node: Node | None = None) -> int:
        start, stop = (node.start, node.stop) if node else (0, len(self.tree.pieces))
        return sum(block.size - block.linked for block in self.plain if start <= block.start < stop)

    def text(self, body: Node | None) -> str:
        without: list[Node | Block] = [n for r in self.slot.replies for n in (r.first, r.last)]
        without += [node for node in self.furniture if not (body and node.holds(body))]
        if body is None or not body.marks & marks.BODY:
            without += self.labels
        start, stop = (body.start, body.stop) if body else (self.slot.first.start, self.slot.last.stop)
        control = hints().phrases["control"]
        paragraphs = self.tree.paragraphs(start, stop, without)
        return "\n\n".join(text for text in paragraphs if not control.fullmatch(text.lower()))

    def author(self, body: Node | None) -> str | None:
        quotes = [node for node in self.nodes[1:] if node.marks & marks.QUOTE]
        own = [node for node in self.nodes[1:] if not any(quote.holds(node) for quote in quotes)]
        outside = [node for node in own if not (body and (body.holds(node) or node.holds(body)))]
        return (
            find_author(self.tree, outside) or find_author(self.tree, own) or guess_author(self.tree, outside)
        )

    def when(self, body: Node | None) -> When | None:
        def rank(stamp: Stamp) -> tuple[bool, bool]:
            return not stamp.of_posting, body is not None and body.holds(stamp.node)

        best = min((stamp for stamp in self.stamps if stamp.when), key=rank, default=None)
        return best.when if best and (best.of_posting or len(self.stamps) == 1) else None


def read_posts(tree: Tree, stamps: Stamps, slots: list[Slot]) -> list[Part]:
    posts = [_Post(tree, stamps, slot) for slot in slots]
    bodies = _bodies(tree, posts)
    parts: list[Part] = []
    ancestors: list[tuple[int, int]] = []  # depth in the document, and index in `parts`
    for post in posts:
        body, depth = bodies.get(post), post.slot.first.depth
        while ancestors and ancestors[-1][0] >= depth:
            ancestors.pop()
        if text := post.text(body):
            parts.append(
                Part(text, post.author(body), post.when(body), ancestors[-1][1] if ancestors else None)
            )
            ancestors.append((depth, len(parts) - 1))
    return parts


def _bodies(tree: Tree, posts: list[_Post]) -> dict[_Post, Node]:
    """Each post's text element: the tightest that nearly all have one of, and that holds most of their text."""
    by_shape: dict[tuple[str, str], dict[_Post, Node]] = defaultdict(dict)
    repeats: Counter[tuple[str, str]] = Counter()
    for post in posts:
        for node in post.nodes[1:]:
            if node.marks & marks.BODY or (node.tag in BLOCK_TAGS and node.tag != "p"):
                for key in shape_keys(node):
                    first = by_shape[key].setdefault(post, node)
                    repeats[key] += not first.holds(node)
    total = sum(post.plain_size() for post in posts)
    candidates = []
    for key, bodies in by_shape.items():
        if len(bodies) < 0.7 * len(posts) or repeats[key] > 0.2 * len(posts):
            continue
        named = all(node.marks & marks.BODY for node in bodies.values())
        if sum(post.plain_size(node) for post, node in bodies.items()) >= (0.4 if named else 0.7) * total:
            candidates.append((not named, sum(map(tree.size, bodies.values())) / len(bodies), bodies))
    return min(candidates, key=lambda candidate: candidate[:2])[2] if candidates else {}
