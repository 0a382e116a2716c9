"""A page flattened for measuring: its text in pieces, with elements and paragraphs as ranges of pieces.

The document is walked once. After that, the size or text of any element is a slice, not another walk.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lxml import etree

from groundswell.pages import marks
from groundswell.pages.parts import PageRefused
from groundswell.pages.text import clean

Element = etree._Element

MAX_DEPTH = 700
MAX_ELEMENTS = 300_000
PARAGRAPH_BREAK, LINE_BREAK = "\x1e", "\x1f"  # both count as white space
HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
BLOCK_TAGS = HEADINGS | frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form header hr html legend li main nav ol p pre section summary table tbody td tfoot th thead tr "
    "ul".split()
)
TEXTLESS_TAGS = frozenset(
    "audio canvas datalist head iframe img input link math meta noembed noframes object option path rp rt "
    "script select source style svg template textarea title video".split()
)
INVISIBLE_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
INVISIBLE_CHARACTERS = re.compile("[\x01-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")
# libxml2 drops what follows these tags, which careless pages put in their middle.
DOCUMENT_END = re.compile(rb"</(?:html|body)\s*>", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Node:
    element: Element
    tag: str
    marks: int
    parent: "Node | None"
    depth: int
    index: int  # in `Tree.nodes`; the descendants follow it, up to `after`
    start: int  # of its pieces
    stop: int = 0
    after: int = 0

    def holds(self, other: "Node") -> bool:
        return self.index <= other.index < self.after

    def lineage(self) -> Iterator["Node"]:
        """The node, then its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


@dataclass(slots=True, eq=False)
class Block:
    """A paragraph: a run of text that no block-level tag interrupts."""

    node: Node  # the innermost block-level element around it
    start: int
    stop: int
    size: int
    linked: int


@dataclass
class Tree:
    root: Element
    nodes: list[Node] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    block_starts: list[int] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    # Running totals of characters before each piece, in all and inside links.
    sizes: list[int] = field(default_factory=lambda: [0])
    linked: list[int] = field(default_factory=lambda: [0])

    def size(self, span: Node | Block) -> int:
        return self.sizes[span.stop] - self.sizes[span.start]

    def link_size(self, span: Node | Block) -> int:
        return self.linked[span.stop] - self.linked[span.start]

    def inside(self, node: Node) -> list[Node]:
        return self.nodes[node.index + 1 : node.after]

    def children(self, node: Node) -> Iterator[Node]:
        index = node.index + 1
        while index < node.after:
            yield self.nodes[index]
            index = self.nodes[index].after

    def block_range(self, start: int, stop: int) -> slice:
        """Which blocks begin in a range of pieces."""
        return slice(bisect_left(self.block_starts, start), bisect_left(self.block_starts, stop))

    def line(self, span: Node | Block) -> str:
        return " ".join("".join(self.pieces[span.start : span.stop]).split())

    def paragraphs(self, start: int, stop: int, without: Iterable[Node | Block] = ()) -> list[str]:
        pieces = self.pieces[start:stop]
        for span in without:
            first, last = max(span.start - start, 0), min(span.stop, stop) - start
            if first < last:
                gap = PARAGRAPH_BREAK if PARAGRAPH_BREAK in pieces[first:last] else " "
                pieces[first:last] = [gap] + [""] * (last - first - 1)
        text = clean(INVISIBLE_CHARACTERS.sub("", "".join(pieces)))
        return [paragraph for block in text.split(PARAGRAPH_BREAK) for paragraph in _split_at_breaks(block)]


def _split_at_breaks(block: str) -> list[str]:
    """One `<br>` ends a line, and two end a paragraph."""
    lines = "\n".join(" ".join(line.split()) for line in block.split(LINE_BREAK))
    return [paragraph for part in lines.split("\n\n") if (paragraph := part.strip())]


def parse(html: str) -> Tree:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    data = html.encode(errors="ignore").replace(b"\0", b"")
    if data.count(b"<") > 2 * MAX_ELEMENTS:
        raise PageRefused(f"the page has more than {2 * MAX_ELEMENTS:,} tags")
    root = etree.fromstring(DOCUMENT_END.sub(b"", data) + b"</html>", parser)
    tree = Tree(etree.Element("html") if root is None else root)
    _Flattener(tree).visit(tree.root, None, 0)
    tree.block_starts = [block.start for block in tree.blocks]
    return tree


class _Flattener:
    """The one walk over the document. It is the hot loop of page splitting."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.in_link = False
        self.in_pre = False
        self.block_node: Node | None = None
        self.block_start: int | None = None  # None until the present paragraph has text

    def visit(self, element: Element, parent: Node | None, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise PageRefused(f"the page's elements are nested more than {MAX_DEPTH} deep")
        tree, tag = self.tree, str(element.tag)
        outer = self.in_link, self.in_pre, self.block_node
        if is_block := tag in BLOCK_TAGS:
            self.end_block()
        node = Node(element, tag, _marks(element, tag), parent, depth, len(tree.nodes), len(tree.pieces))
        tree.nodes.append(node)
        if is_block:
            self.block_node = node
            self.in_pre |= tag == "pre"
        elif tag == "a":
            self.in_link |= element.get("href") is not None
        if text := element.text:
            self.add(text)
        for child in element:
            child_tag = child.tag
            if child_tag == "br":
                self.add(LINE_BREAK)
            elif child_tag not in TEXTLESS_TAGS and not (child_tag == "nav" and _is_menu(child)):
                self.visit(child, node, depth + 1)
            if text := child.tail:
                self.add(text)
        if is_block:
            self.end_block()
        node.stop, node.after = len(tree.pieces), len(tree.nodes)
        self.in_link, self.in_pre, self.block_node = outer

    def add(self, text: str) -> None:
        tree = self.tree
        size = len(text.strip())
        if self.block_start is None:
            if not size:
                return
            self.block_start = len(tree.pieces)
        tree.pieces.append(text.replace("\n", LINE_BREAK) if self.in_pre else text)
        tree.sizes.append(tree.sizes[-1] + size)
        tree.linked.append(tree.linked[-1] + size if self.in_link else tree.linked[-1])

    def end_block(self) -> None:
        tree, start = self.tree, self.block_start
        if start is None or self.block_node is None:
            return
        self.add(PARAGRAPH_BREAK)
        size, linked = tree.sizes[-1] - tree.sizes[start], tree.linked[-1] - tree.linked[start]
        tree.blocks.append(Block(self.block_node, start, len(tree.pieces), size, linked))
        self.block_start = None


def _is_menu(nav: Element) -> bool:
    """Menus hold half of a page's elements, so they are not walked. An unclosed one holds the page."""
    return next(nav.iter("h1", "main", "article"), None) is None


def _marks(element: Element, tag: str) -> int:
    found = marks.tag_marks(tag)
    for name, value in element.items():
        if name in ("class", "id", "itemprop", "role", "rel", "data-testid"):
            found |= marks.attribute_marks(value)
        elif name == "itemtype":
            found |= marks.attribute_marks(value.rpartition("/")[2])
        elif name == "hidden" or (name == "style" and INVISIBLE_STYLE.search(value)):
            found |= marks.HIDDEN
    return 0 if tag in ("html", "body") else found
