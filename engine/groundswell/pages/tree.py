"""A page flattened for measuring: its text in pieces, with elements and paragraphs as ranges of pieces.

The document is walked once. After that, the size or text of any element is a slice, not another walk.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from groundswell.pages import marks
from groundswell.pages.parts import PageRefused
from groundswell.pages.text import clean

Element = etree._Element


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


MAX_DEPTH = 700
TOO_DEEP = f"the page's elements are nested more than {MAX_DEPTH} deep"
MAX_TAGS = 600_000
SHORT_LINE = 30  # characters that a paragraph must exceed to count as prose
PARAGRAPH_BREAK, LINE_BREAK = "\x1e", "\x1f"  # both count as white space
HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
BLOCK_TAGS = HEADINGS | _tags(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form header hr html legend li main nav ol p pre section summary table tbody td tfoot th thead tr "
    "ul"
)
TEXTLESS_TAGS = _tags(
    "audio br canvas datalist iframe img input link math meta noembed noframes object option path rp rt "
    "script select source style svg template textarea title video"
)
SITE_FOOTER_DEPTH = 3  # a deeper `<footer>` may be a story's or a comment's
PAGE_TAGS = ("h1", "main", "article")
INVISIBLE_CHARACTERS = re.compile("[\x01-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")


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
    size: int = 0
    linked: int = 0
    weight: int = 0  # how much of it counts as prose


class Paragraph(NamedTuple):
    text: str
    quoted: bool = False


@dataclass
class Tree:
    root: Element
    wanted: set[Element]  # these become nodes, even if they are empty or in a menu
    vacant: list[Element] = field(default_factory=list)  # scripts, frames and elements with nothing in them
    nodes: list[Node] = field(default_factory=list)
    links: list[Node] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    block_starts: list[int] = field(default_factory=list)
    block_ends: list[int] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    # Running totals of characters before each piece, in all and inside links.
    sizes: list[int] = field(default_factory=lambda: [0])
    linked: list[int] = field(default_factory=lambda: [0])

    def size(self, span: Node | Block) -> int:
        return self.sizes[span.stop] - self.sizes[span.start]

    def link_size(self, span: Node | Block) -> int:
        return self.linked[span.stop] - self.linked[span.start]

    def unlinked(self, start: int, stop: int) -> int:
        return self.sizes[stop] - self.sizes[start] - self.linked[stop] + self.linked[start]

    def is_in_sentence(self, node: Node) -> bool:
        """Whether an element is a few words of a paragraph of prose, whatever it is named."""
        if node.tag in BLOCK_TAGS or node.tag in ("button", "noscript") or node.marks & marks.HIDDEN:
            return False
        block = self.blocks[bisect_right(self.block_starts, node.start) - 1] if self.blocks else None
        return block is not None and node.stop < block.stop and block.size - self.size(node) > 2 * SHORT_LINE

    def fills_paragraphs(self, node: Node) -> bool:
        """Whether no other text shares a line with an element."""
        beside = self.pieces[max(node.start - 1, 0) : node.start] + self.pieces[node.stop : node.stop + 1]
        return not any(map(str.strip, beside))

    def inside(self, node: Node) -> list[Node]:
        return self.nodes[node.index + 1 : node.after]

    def children(self, node: Node) -> Iterator[Node]:
        index = node.index + 1
        while index < node.after:
            yield self.nodes[index]
            index = self.nodes[index].after

    def block_range(self, start: int, stop: int) -> "slice[int, int, None]":
        """Which blocks lie wholly in a range of pieces, their closing breaks aside."""
        first = bisect_left(self.block_starts, start)
        return slice(first, max(first, bisect_right(self.block_ends, stop)))

    def line(self, span: Node | Block) -> str:
        return " ".join("".join(self.pieces[span.start : span.stop]).split())

    def paragraphs(self, start: int, stop: int, without: Iterable[Node | Block] = ()) -> list[str]:
        return _paragraphs(self._remaining(start, stop, without))

    def passage(self, start: int, stop: int, without: Iterable[Node | Block], quotes: list[Node]) -> list[Paragraph]:
        """The paragraphs, each with whether it is in one of the `quotes`."""
        pieces, found, done = self._remaining(start, stop, without), [], 0
        for quote in sorted(quotes, key=lambda node: node.index):
            first, last = max(quote.start - start, done), min(quote.stop, stop) - start
            if first < last:
                found += [Paragraph(text) for text in _paragraphs(pieces[done:first])]
                found += [Paragraph(text, True) for text in _paragraphs(pieces[first:last])]
                done = last
        return found + [Paragraph(text) for text in _paragraphs(pieces[done:])]

    def _remaining(self, start: int, stop: int, without: Iterable[Node | Block]) -> list[str]:
        pieces = self.pieces[start:stop]
        for span in without:
            first, last = max(span.start - start, 0), min(span.stop, stop) - start
            if first < last:
                gap = PARAGRAPH_BREAK if PARAGRAPH_BREAK in pieces[first:last] else " "
                pieces[first:last] = [gap] + [""] * (last - first - 1)
        return pieces


def _paragraphs(pieces: list[str]) -> list[str]:
    blocks = "".join(pieces).split(PARAGRAPH_BREAK)
    return [paragraph for block in blocks if block for paragraph in _split_at_breaks(block)]


def _split_at_breaks(block: str) -> list[str]:
    """One `<br>` ends a line, and two end a paragraph."""
    if block.isprintable() and "  " not in block:  # most are, and need no more
        return [clean(line)] if (line := block.strip()) else []
    block = clean(INVISIBLE_CHARACTERS.sub("", block))
    lines = "\n".join(" ".join(line.split()) for line in block.split(LINE_BREAK))
    return [paragraph for part in lines.split("\n\n") if (paragraph := part.strip())]


def parse(html: str) -> Element:
    data = html.encode(errors="ignore")
    if 0 in data:
        data = data.replace(b"\0", b"")
    if len(data) > 3 * MAX_TAGS and data.count(b"<") > MAX_TAGS:
        raise PageRefused(f"the page has more than {MAX_TAGS:,} tags")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    if (root := etree.fromstring(data, parser)) is None:
        return etree.Element("html")
    # Past a depth of its own, libxml2 drops the rest of the page, perhaps from a part that is not walked.
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise PageRefused(TOO_DEEP)
    # Careless pages have `</html>` in their middle. libxml2 makes what follows a second root.
    root.extend(list(root.itersiblings()))
    return root


def flatten(root: Element, wanted: set[Element]) -> Tree:
    tree = Tree(root, wanted)
    top = Node(tree.root, "html", 0, None, 0, 0, 0)
    _walk(tree, top, top, 0)
    _measure(tree)
    return tree


def _walk(tree: Tree, node: Node, owner: Node, begun: int) -> int:
    """Add a node and all inside it. This is the hot loop of page splitting, so it calls as little as it can.

    `owner` is the innermost block-level node, and `begun` the first piece of the present paragraph, which is
    also what is returned.
    """
    if (depth := node.depth + 1) > MAX_DEPTH:
        raise PageRefused(TOO_DEEP)
    nodes, pieces, element = tree.nodes, tree.pieces, node.element
    nodes.append(node)
    if (text := element.text) and (len(pieces) > begun or not text.isspace()):
        pieces.append(text)
    for child in element if len(element) else ():
        tag: str = child.tag  # type: ignore[assignment]  # the parser has removed comments
        if tag in TEXTLESS_TAGS:
            if tag in ("br", "img") and len(pieces) > begun:
                pieces.append(LINE_BREAK if tag == "br" else _emoji(child))
            elif tag in ("script", "iframe"):
                tree.vacant.append(child)
            elif child in tree.wanted:
                nodes.append(Node(child, tag, 0, node, depth, len(nodes), len(pieces), len(pieces), len(nodes) + 1))
        else:
            if (is_block := tag in BLOCK_TAGS) and len(pieces) > begun:
                begun = _end_paragraph(tree, owner, begun)
            if (
                len(child)
                or ((text := child.text) and not (is_block and text.isspace()))
                or tag == "time"
                or child in tree.wanted
            ):
                found = marks.of_element(tag, child.items())
                is_site_footer = tag == "footer" and depth <= SITE_FOOTER_DEPTH and not node.marks
                if (
                    not ((found & marks.MENU or is_site_footer) and _is_only_menu(child, tag, found))
                    or child in tree.wanted
                ):
                    inner = Node(child, tag, found, node, depth, len(nodes), len(pieces))
                    begun = _walk(tree, inner, inner if is_block else owner, begun)
            else:
                tree.vacant.append(child)
        if (text := child.tail) and (len(pieces) > begun or not text.isspace()):
            pieces.append(text)
    if node is owner and len(pieces) > begun:
        begun = _end_paragraph(tree, owner, begun)
    node.stop, node.after = len(pieces), len(nodes)
    return begun


def _end_paragraph(tree: Tree, owner: Node, start: int) -> int:
    tree.pieces.append(PARAGRAPH_BREAK)
    tree.blocks.append(Block(owner, start, stop := len(tree.pieces)))
    return stop


def _emoji(image: Element) -> str:
    """Blogs show a writer's emoji as an image. Any other image only parts the words around it."""
    text = image.get("alt", "")
    return text if 0 < len(text) < 8 and not any(map(str.isalnum, text)) else " "


def _is_only_menu(element: Element, tag: str, found: int) -> bool:
    """Menus and footers hold half of a page's elements, so they are not walked. An unclosed one holds the page."""
    signs = PAGE_TAGS if tag in ("nav", "ul", "footer") else (*PAGE_TAGS, "p", "br", "time")
    return not found & (marks.STORY | marks.OF_COMMENTS | marks.BODY) and next(element.iter(signs), None) is None


def _measure(tree: Tree) -> None:
    pieces = tree.pieces
    lengths = list(map(len, map(str.strip, pieces)))
    link_lengths = [0] * len(pieces)
    for node in tree.nodes:
        if node.tag == "a" and node.element.get("href") is not None:
            tree.links.append(node)
            link_lengths[node.start : node.stop] = lengths[node.start : node.stop]
        elif node.tag == "pre":
            pieces[node.start : node.stop] = [text.replace("\n", LINE_BREAK) for text in pieces[node.start : node.stop]]
    tree.sizes = sizes = [0, *accumulate(lengths)]
    tree.linked = linked = [0, *accumulate(link_lengths)]
    for block in tree.blocks:
        block.size = size = sizes[block.stop] - sizes[block.start]
        block.linked = in_links = linked[block.stop] - linked[block.start]
        if size > SHORT_LINE:
            # Outside `<p>`, links are a sign of menus; inside, encyclopedias are full of them.
            block.weight = max(size - (1 if block.node.tag == "p" else 2) * in_links - SHORT_LINE, 0)
    tree.block_starts = [block.start for block in tree.blocks]
    tree.block_ends = [block.stop - 1 for block in tree.blocks]
