"""Finding an author's name."""

from collections.abc import Iterable

from groundswell.pages import marks
from groundswell.pages.dates import may_hold_date
from groundswell.pages.hints import hints
from groundswell.pages.text import one_line
from groundswell.pages.tree import Node, Tree

LONGEST_NAME = 60
NAME_TAGS = ("a", "b", "strong", "cite")


def names_author(node: Node) -> bool:
    if node.marks & (marks.AUTHOR | marks.NAME):
        return True
    return (
        node.tag == "a" and hints().links["profile"].search(node.element.get("href", "").lower()) is not None
    )


def find_author(tree: Tree, nodes: Iterable[Node]) -> str | None:
    """The name in the first of the nodes that is marked as an author's."""
    for node in nodes:
        if names_author(node) and tree.size(node) and (name := _name_within(tree, node)):
            return name
    return None


def guess_author(tree: Tree, nodes: Iterable[Node]) -> str | None:
    """For posts without telling markup: the first link or bold text that could be a name."""
    return next(filter(None, (_name_of(tree, node) for node in nodes if node.tag in NAME_TAGS)), None)


def _name_within(tree: Tree, node: Node) -> str | None:
    inner = [part for part in [node, *tree.inside(node)] if tree.size(part) > 1]
    for candidates in (
        [part for part in inner if part.marks & marks.NAME],
        [part for part in inner if part.tag == "a" and names_author(part)],
        [part for part in inner if part.tag in NAME_TAGS],
    ):
        for part in candidates:
            if name := (part is not node and _name_within(tree, part)) or _name_of(tree, part):
                return name
    return _name_of(tree, node)


def _name_of(tree: Tree, node: Node) -> str | None:
    if tree.size(node) > 10 * LONGEST_NAME:
        return None
    extras = [part for part in tree.inside(node) if part.marks & (marks.DATE | marks.HIDDEN)]
    paragraphs = tree.paragraphs(node.start, node.stop, extras)
    return plain_name(paragraphs[0].partition("\n")[0]) if paragraphs else None


def plain_name(byline: str) -> str | None:
    """`Ann` from "By Ann" or "Ann says:". None if what remains cannot be a name."""
    phrases = hints().phrases
    name = phrases["after_name"].sub("", phrases["before_name"].sub("", one_line(byline))).strip(" :,|·•–—-")
    if not 1 < len(name) <= LONGEST_NAME or not any(map(str.isalpha, name)) or "://" in name:
        return None
    lower = name.lower()
    return None if phrases["control"].fullmatch(lower) or (" " in name and may_hold_date(lower)) else name
