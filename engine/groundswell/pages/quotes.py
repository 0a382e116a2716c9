"""A post's text, with the spans of it that quote someone else."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from groundswell.pages import marks
from groundswell.pages.hints import hints
from groundswell.pages.parts import Part
from groundswell.pages.tree import BLOCK_TAGS, Block, Node, Paragraph, Tree, outermost

LONGEST_ATTRIBUTION = 160


def quote_nodes(tree: Tree, nodes: Iterable[Node]) -> list[Node]:
    """The elements that are named as quotations, and stand apart from the writer's own sentences."""
    return [
        node
        for node in nodes
        if node.marks & marks.QUOTE
        and not node.marks & (marks.BODY | marks.STORY | marks.POST | marks.COMMENT)
        and (node.tag in BLOCK_TAGS or (node.tag != "a" and tree.fills_paragraphs(node)))
    ]


def nested(quotes: list[Node]) -> list[Node]:
    """Those that are inside another."""
    outer = set(outermost(sorted(quotes, key=lambda node: node.index)))
    return [node for node in quotes if node not in outer]


def labelled_boxes(tree: Tree, blocks: list[Block]) -> list[Node]:
    """Quote boxes without a name: the element after a label such as "Quote:", if the two have a box to themselves."""
    is_label, boxes = hints().phrases["quote_label"].fullmatch, []
    for block in blocks:
        if block.size < 12 and (box := block.node.parent) and is_label(tree.line(block)):
            inside = list(tree.children(box))
            if len(inside) == 2 and box.start == block.start and inside[0].stop == inside[1].start:
                boxes.append(inside[1])
    return boxes


def written(paragraphs: list[Paragraph]) -> Part:
    text = "\n\n".join(paragraph.text for paragraph in paragraphs)
    if ">" not in text and not any(paragraph.quoted for paragraph in paragraphs):
        return Part(text)
    lines = list(_lines(paragraphs))
    spans: list[tuple[int, int]] = []
    was_quoted = False
    for (start, line, quoted), (_, _, before_quote) in pairwise([*lines, (0, "", False)]):
        if quoted := quoted or (before_quote and _is_attribution(line)):
            spans.append((spans.pop()[0] if was_quoted else start, start + len(line)))
        was_quoted = quoted
    return Part(text, quotes=tuple(spans))


def _lines(paragraphs: list[Paragraph]) -> Iterator[tuple[int, str, bool]]:
    """Each line's offset, its text, and whether it is quoted."""
    start, is_marked = 0, hints().phrases["quoted_line"].match
    for paragraph in paragraphs:
        for line in paragraph.text.split("\n"):
            yield start, line, paragraph.quoted or is_marked(line) is not None
            start += len(line) + 1
        start += 1


def _is_attribution(line: str) -> bool:
    phrases = hints().phrases
    return len(line) < LONGEST_ATTRIBUTION and any(
        phrases[kind].fullmatch(line) for kind in ("quote_label", "attribution")
    )
