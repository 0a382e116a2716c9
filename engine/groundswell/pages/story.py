"""Finding the story: the element that holds most of the page's prose, less the boilerplate inside it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, compress, takewhile
from operator import attrgetter

from groundswell.pages import marks
from groundswell.pages.hints import hints
from groundswell.pages.parts import Part
from groundswell.pages.quotes import nested, quote_nodes, written
from groundswell.pages.text import SENTENCE_END
from groundswell.pages.tree import HEADINGS, SHORT_LINE, Block, Node, Paragraph, Tree, outermost

NOT_STORY = marks.BOILERPLATE | marks.ASIDE | marks.HIDDEN | marks.BYLINE | marks.SECTION | marks.COMMENT
TEXT_TAGS = frozenset(["p", "li", "ul", "ol", "blockquote", "pre"])  # parts of a story, never its container

# In characters.
LONGEST_TEASER = 450
LONGEST_CLUTTER = 200
LEAST_LEAD = 50

NAMED_BOOST = 2  # how much more prose counts inside an element that is named as the story's
DESCEND = 0.8  # the share of the container's prose at which a child becomes the container
DESCEND_NAMED = 0.5  # the same, for a child that is named as the story's
LEAST_PROSE = 0.35  # a container with a smaller share of prose is a listing
INDENTED = 0.85  # a larger share of a story is not a quotation in it
LINKY = 0.7  # a line with a larger share in links is navigation

_index = attrgetter("index")


class Prose:
    """How much running text any part of the page holds. Menus and labels hold none."""

    def __init__(self, tree: Tree, weights: list[int] | None = None) -> None:
        self.tree = tree
        self.weights = [block.weight for block in tree.blocks] if weights is None else weights
        self._totals: list[int] = [0, *accumulate(self.weights)]
        self.total = self._totals[-1]

    def scaled(self, nodes: Iterable[Node], factor: int) -> "Prose":
        if not (nodes := list(nodes)):
            return self
        weights = self.weights.copy()
        for node in nodes:
            blocks = self.tree.block_range(node.start, node.stop)
            if blocks.start < blocks.stop:
                weights[blocks] = [weight * factor for weight in self.weights[blocks]]
        return Prose(self.tree, weights)

    def amount(self, start: int, stop: int) -> int:
        blocks = self.tree.block_range(start, stop)
        return self._totals[blocks.stop] - self._totals[blocks.start]

    def share(self, node: Node) -> float:
        return self.amount(node.start, node.stop) / (self.total or 1)


@dataclass(frozen=True)
class Story:
    start: int  # the piece where its prose begins
    stop: int
    part: Part


def find_story(prose: Prose, comments: list[Node], headline: Node | None) -> Story:
    tree, gone = prose.tree, _not_story(prose, comments, headline)
    prose = prose.scaled(gone, 0)
    node = _container(prose, headline)
    span = tree.block_range(node.start, node.stop)
    blocks = tree.blocks[span]
    heavy = [block for block in compress(blocks, prose.weights[span]) if block.node is not headline]
    without: list[Node | Block] = [part for part in gone if node.holds(part) and part is not node]
    dropped = {block for part in without for block in tree.blocks[tree.block_range(part.start, part.stop)]}
    without += [block for block in blocks if block not in dropped and _is_clutter(tree, block)]
    without += _stray_lines(tree, node, blocks, heavy)
    start = node.start
    if headline and heavy and node.holds(headline) and node is not headline:
        without.append(headline)
        # The little that stands above a headline is not yet the story.
        if prose.amount(start, headline.start) < 0.2 * prose.amount(start, node.stop):
            start = headline.stop
    lead = map(Paragraph, _lead(prose, headline, node, gone))
    part = written([*lead, *tree.passage(start, node.stop, without, _quotes(tree, node))])
    return Story(heavy[0].start if heavy else node.start, heavy[-1].stop if heavy else node.stop, part)


def selected_story(tree: Tree, nodes: list[Node], without: list[Node]) -> Story:
    """All the text of the elements that a site's selector picks."""
    passages = (tree.passage(node.start, node.stop, without, _quotes(tree, node)) for node in nodes)
    return Story(nodes[0].start, nodes[-1].stop, written([paragraph for part in passages for paragraph in part]))


def _quotes(tree: Tree, container: Node) -> list[Node]:
    """Old pages set all of a story in `<blockquote>`, only to indent it."""
    quotes = quote_nodes(tree, filter(container.holds, tree.marked(marks.QUOTE)))
    return nested(quotes) if sum(map(tree.size, outermost(quotes))) > INDENTED * tree.size(container) else quotes


def _not_story(prose: Prose, comments: list[Node], headline: Node | None) -> list[Node]:
    gone = comments + _after_comments(comments, headline, prose.tree)
    gone += _boilerplate(prose.scaled(gone, 0), headline)
    prose, teasers = prose.scaled(gone, 0), _teasers(prose.tree)
    # A post that is itself a round-up of links has nothing else.
    return gone + teasers if prose.scaled(teasers, 0).total > 0.15 * prose.total else gone


def _after_comments(comments: list[Node], headline: Node | None, tree: Tree) -> list[Node]:
    """A story comes before its comments, so everything from there on is something else."""
    if not comments or not headline or headline.start > comments[0].start:
        return []
    found, index = [], comments[0].index
    while index < len(tree.nodes):
        found.append(tree.nodes[index])
        index = tree.nodes[index].after
    return found


def _boilerplate(prose: Prose, headline: Node | None) -> list[Node]:
    """The outermost elements named as boilerplate, except wrappers such as `<div class="left sidebar">`."""
    tree = prose.tree
    marked = tree.marked(NOT_STORY | marks.WIDGET)
    # Page builders call every part of a page a widget.
    if prose.scaled([node for node in marked if node.marks & marks.WIDGET], 0).total < 0.4 * prose.total:
        marked = [node for node in marked if node.marks & NOT_STORY]
    anchors = [node for node in tree.nodes if node.tag == "main" or node.marks & marks.STORY]
    found: list[Node] = []
    top = headline.stop if headline else len(tree.pieces)
    dropped = 0  # of the prose since the headline
    for node in marked:
        if (found and node.index < found[-1].after) or tree.is_in_sentence(node):
            continue
        amount = prose.amount(node.start, node.stop) if tree.size(node) > SHORT_LINE else 0
        if not amount or not _wraps_story(node, prose, headline, anchors, prose.amount(top, node.start) - dropped):
            found.append(node)
            dropped += amount if node.start >= top else 0
    return found


def _wraps_story(node: Node, prose: Prose, headline: Node | None, anchors: list[Node], prose_before: int) -> bool:
    """`anchors` are the page's elements that are named as a story's or are `<main>`.

    `prose_before` is what already looks like the story, between the headline and this element.
    """
    share = prose.share(node)
    if headline and node.holds(headline):
        return share > 0.2 or prose.amount(headline.stop, node.stop) > 400
    parts = anchors[bisect_left(anchors, node.index, key=_index) : bisect_left(anchors, node.after, key=_index)]
    if any(part.tag == "main" for part in parts):
        return True
    if (node.marks & (marks.SECTION | marks.COMMENT) and not node.marks & marks.STORY) or prose_before > 1000:
        return share > 0.95
    if any(part.marks & marks.STORY and prose.share(part) > max(share / 2, 0.25) for part in parts):
        return True
    return share > (0.9 if prose_before > 300 else 0.5)


def _teasers(tree: Tree) -> list[Node]:
    """Small elements of one kind, side by side, that each have a link for a headline."""
    by_kind: dict[tuple[Node | None, str, str], dict[Node, None]] = defaultdict(dict)
    for block in tree.blocks:
        if block.size > 20 and block.linked > 0.9 * block.size:
            for node in takewhile(lambda part: tree.size(part) <= LONGEST_TEASER, block.node.lineage()):
                if tree.size(node) > block.size:
                    by_kind[node.parent, node.tag, node.element.get("class", "")[:8]][node] = None
    return [node for nodes in by_kind.values() if len(nodes) > 2 for node in nodes]


def _container(prose: Prose, headline: Node | None) -> Node:
    """Go down from the root for as long as one child holds nearly all of the prose."""
    tree = prose.tree
    prose = prose.scaled([node for node in tree.marked(marks.STORY) if node.tag != "article"], NAMED_BOOST)
    node = best = tree.nodes[0]
    while children := list(tree.children(node)):
        node = max(children, key=prose.share) if len(children) > 1 else children[0]
        share = prose.share(node) / (prose.share(best) or 1)
        if (
            share < DESCEND_NAMED
            or node.tag in TEXT_TAGS
            or node is headline
            or _is_one_of_several(node, children, prose)
        ):
            break
        if share >= DESCEND or node.marks & marks.STORY:
            best = node
    return best


def _is_one_of_several(node: Node, siblings: list[Node], prose: Prose) -> bool:
    """Whether the story is cut into like sections, of which this is only the longest."""
    name = node.element.get("class")
    return (
        bool(name)
        and node.tag != "article"
        and any(
            other is not node and other.element.get("class") == name and prose.share(other) > 0.1 for other in siblings
        )
    )


def _lead(prose: Prose, headline: Node | None, container: Node, gone: list[Node]) -> list[str]:
    """The summary that newspapers set between the headline and the story's own element."""
    tree = prose.tree
    if not headline or headline.stop > container.start or prose.amount(headline.stop, container.start) > 1000:
        return []
    between = tree.block_range(headline.stop, container.start)
    leads = [
        block
        for block, weight in zip(tree.blocks[between], prose.weights[between], strict=True)
        if weight > LEAST_LEAD and not _is_clutter(tree, block)
    ]
    return [text for block in leads[:2] for text in tree.paragraphs(block.start, block.stop, gone)]


def _stray_lines(tree: Tree, container: Node, blocks: list[Block], heavy: list[Block]) -> list[Block]:
    """Labels before and after the prose. In a listing, where prose is the exception, all labels."""
    is_listing = sum(block.size for block in heavy) < LEAST_PROSE * tree.size(container)
    if is_listing or not heavy:
        return [block for block in blocks if not block.weight and not _is_sentence(tree, block)]
    before = [block for block in blocks if block.start < heavy[0].start and block.node.tag not in HEADINGS]
    after = [block for block in blocks if block.start > heavy[-1].start]
    return [block for block in before + after if block.node.tag not in ("li", "pre") and not _is_sentence(tree, block)]


def _is_sentence(tree: Tree, block: Block) -> bool:
    return block.node.tag not in HEADINGS and SENTENCE_END.search(tree.line(block)) is not None


def _is_clutter(tree: Tree, block: Block) -> bool:
    if block.linked > LINKY * block.size and block.size - block.linked < SHORT_LINE and block.node.tag not in HEADINGS:
        return True
    return block.size < LONGEST_CLUTTER and hints().phrases["clutter"].match(tree.line(block)) is not None
