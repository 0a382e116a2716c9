"""Finding the story: the element that holds most of the page's prose, less the boilerplate inside it."""

from dataclasses import dataclass
from itertools import accumulate

from groundswell.pages import marks
from groundswell.pages.hints import hints
from groundswell.pages.tree import HEADINGS, Block, Node, Tree

NOT_STORY = marks.BOILERPLATE | marks.ASIDE | marks.HIDDEN | marks.BYLINE | marks.SECTION | marks.COMMENT
SHORT_LINE = 30  # characters that a paragraph must exceed to count as prose
WRAPPER_SHARE = 0.5
DESCEND = 0.8
DESCEND_NAMED = 0.5


class Prose:
    """How much running text any part of the page holds. Menus and labels hold none."""

    def __init__(self, tree: Tree, without: list[Node] | None = None) -> None:
        self.tree = tree
        self.weights = [max(block.size - 2 * block.linked - SHORT_LINE, 0) for block in tree.blocks]
        for node in without or ():
            blocks = tree.block_range(node.start, node.stop)
            if blocks.start < blocks.stop and tree.blocks[blocks.stop - 1].stop - 1 <= node.stop:
                self.weights[blocks] = [0] * (blocks.stop - blocks.start)
        self._totals = [0, *accumulate(self.weights)]
        self.total = self._totals[-1]

    def amount(self, start: int, stop: int) -> int:
        blocks = self.tree.block_range(start, stop)
        return self._totals[blocks.stop] - self._totals[blocks.start]

    def share(self, node: Node) -> float:
        return self.amount(node.start, node.stop) / (self.total or 1)

    def unlinked(self, start: int, stop: int) -> int:
        tree = self.tree
        return tree.sizes[stop] - tree.sizes[start] - tree.linked[stop] + tree.linked[start]


@dataclass(frozen=True)
class Story:
    node: Node
    start: int  # the piece where its prose begins
    text: str


def find_story(tree: Tree, taken: list[Node], headline: Node | None) -> Story:
    """`taken` are the elements that belong to the comments."""
    boilerplate = taken + _boilerplate(tree, Prose(tree, taken), headline)
    prose = Prose(tree, boilerplate)
    node = _container(tree, prose)
    blocks = tree.block_range(node.start, node.stop)
    weighed = list(zip(tree.blocks[blocks], prose.weights[blocks], strict=True))
    heavy = [block for block, weight in weighed if weight and block.node is not headline]
    without: list[Node | Block] = [part for part in boilerplate if not part.holds(node)]
    without += [block for block, _ in weighed if _is_clutter(tree, block)]
    if headline and heavy and not headline.holds(node):
        without.append(headline)
    start = node.start
    if headline and node.holds(headline) and prose.amount(start, headline.start) < 0.2 * prose.total:
        start = headline.start
    paragraphs = tree.paragraphs(start, node.stop, without)
    return Story(node, heavy[0].start if heavy else node.start, "\n\n".join(paragraphs))


def _boilerplate(tree: Tree, prose: Prose, headline: Node | None) -> list[Node]:
    """The outermost elements named as boilerplate, except wrappers such as `<div class="with sidebar">`."""
    found, index = [], 0
    while index < len(tree.nodes):
        node = tree.nodes[index]
        if node.marks & NOT_STORY and not _wraps_story(tree, node, prose, headline):
            found.append(node)
            index = node.after
        else:
            index += 1
    return found


def _wraps_story(tree: Tree, node: Node, prose: Prose, headline: Node | None) -> bool:
    share = prose.share(node)
    if share < 0.1:
        return False
    if headline and node.holds(headline) and share > 0.25:
        return True
    if node.marks & (marks.SECTION | marks.COMMENT) and share < 0.95:
        return False
    named = any(part.marks & marks.STORY and prose.share(part) > share / 2 for part in [node, *tree.inside(node)])
    return share > (0.25 if named else WRAPPER_SHARE)


def _container(tree: Tree, prose: Prose) -> Node:
    """Go down from the root for as long as one child holds nearly all of the prose."""
    node = best = tree.nodes[0]
    while children := list(tree.children(node)):
        node = max(children, key=prose.share)
        share = prose.share(node)
        if (
            share < DESCEND_NAMED * prose.share(best)
            or not share
            or node.tag in ("p", "li", "ul", "ol", "blockquote", "pre")
        ):
            break
        if share >= DESCEND * prose.share(best) or (node.marks & marks.STORY):
            best = node
    return best


def _is_clutter(tree: Tree, block: Block) -> bool:
    if block.linked > 0.7 * block.size and block.node.tag not in HEADINGS:
        return True
    return block.size < 200 and hints().phrases["clutter"].match(tree.line(block).lower()) is not None
