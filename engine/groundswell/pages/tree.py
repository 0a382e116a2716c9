"""A page flattened for measuring: its text in pieces, with elements and paragraphs as ranges of pieces.

The document is walked once. After that, the size or text of any element is a slice, not another walk.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from lxml import etree

from groundswell.pages import marks

Element = etree._Element


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


SHORT_LINE = 30  # characters that a paragraph must exceed to count as prose
PARAGRAPH_BREAK, LINE_BREAK = "\x1e", "\x1f"  # both count as white space
HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
BLOCK_TAGS = HEADINGS | _tags(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form header hr html legend li main nav ol p pre section summary table tbody td tfoot th thead tr "
    "ul"
)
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
    # The addresses of scripts and frames, and the tags and attributes of empty elements.
    embedded: list[str] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    named: list[Node] = field(default_factory=list)  # those with any marks
    links: list[Node] = field(default_factory=list)
    headings: list[Node] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    block_starts: list[int] = field(default_factory=list)
    block_ends: list[int] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    # Running totals of characters before each piece, in all and inside links.
    sizes: list[int] = field(default_factory=lambda: [0])
    linked: list[int] = field(default_factory=lambda: [0])

    def marked(self, wanted: int) -> list[Node]:
        return [node for node in self.named if node.marks & wanted]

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
        return slice(first, bisect_right(self.block_ends, stop, first))

    def line(self, span: Node | Block) -> str:
        line = "".join(self.pieces[span.start : span.stop]).strip()
        return line if line.isprintable() and "  " not in line else " ".join(line.split())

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


def outermost(nodes: Iterable[Node]) -> list[Node]:
    found: list[Node] = []
    for node in nodes:
        if not found or not found[-1].holds(node):
            found.append(node)
    return found


def _paragraphs(pieces: list[str]) -> list[str]:
    blocks = "".join(pieces).split(PARAGRAPH_BREAK)
    return [paragraph for block in blocks if block for paragraph in _split_at_breaks(block)]


def _split_at_breaks(block: str) -> list[str]:
    """One `<br>` ends a line, and two end a paragraph."""
    if (line := block.strip()).isprintable() and "  " not in line:  # most are, and need no more
        return [normalize("NFC", line)] if line else []
    block = normalize("NFC", INVISIBLE_CHARACTERS.sub("", block))
    lines = "\n".join(" ".join(line.split()) for line in block.split(LINE_BREAK))
    return [paragraph for part in lines.split("\n\n") if (paragraph := part.strip())]
