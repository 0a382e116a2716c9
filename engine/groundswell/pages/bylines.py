"""Finding an author's name."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice
from operator import attrgetter

from groundswell.pages import marks
from groundswell.pages.dates import may_hold_date
from groundswell.pages.hints import hints
from groundswell.pages.text import one_line
from groundswell.pages.tree import Node, Tree

LONGEST_NAME = 60
MOST_TRIED = 30  # bylines, and elements in each: a name comes early or not at all
_start = attrgetter("start")
NAME_TAGS = ("a", "b", "strong", "cite")


def names_author(node: Node) -> bool:
    if node.marks & (marks.AUTHOR | marks.NAME):
        return True
    return node.tag == "a" and hints().links["profile"].search(node.element.get("href", "").lower()) is not None


def author_nodes(tree: Tree, start: int, stop: int) -> list[Node]:
    """Every element that begins in a range of pieces, and seems to name an author."""
    marked = [node for node in tree.marked(marks.AUTHOR | marks.NAME) if start <= node.start < stop]
    links = tree.links[bisect_left(tree.links, start, key=_start) : bisect_left(tree.links, stop, key=_start)]
    profiles = [link for link in links if 0 < tree.size(link) <= LONGEST_NAME / 2 and names_author(link)]
    return [node for node in dict.fromkeys(marked + profiles) if tree.size(node)]


def find_author(tree: Tree, nodes: Iterable[Node]) -> str | None:
    """The first name in elements that are marked as an author's."""
    return _likeliest(_name_within(tree, node) for node in islice(nodes, MOST_TRIED))


def guess_author(tree: Tree, nodes: Iterable[Node]) -> str | None:
    """For posts without telling markup: the first link or bold text that could be a name."""
    return _likeliest(
        _name_of(tree, node) for node in nodes if node.tag in NAME_TAGS and tree.size(node) <= LONGEST_NAME / 2
    )


def _likeliest(names: Iterable[str | None]) -> str | None:
    """A lone letter is usually an avatar's, and a number the post's, so those are the last resort."""
    last_resort = None
    for name in filter(None, names):
        if len(name) > 1 and not name.isdigit():
            return name
        last_resort = last_resort or name
    return last_resort


def _name_within(tree: Tree, node: Node) -> str | None:
    """A byline may hold a rank or a date too, so the most telling element inside it is tried first."""
    inner = list(islice(filter(tree.size, tree.inside(node)), MOST_TRIED))
    named = [part for part in inner if part.marks & marks.NAME]
    profiles = [part for part in inner if part.tag == "a" and names_author(part)]
    stressed = [part for part in inner if part.tag in NAME_TAGS]
    return _likeliest(_name_of(tree, _link_in(tree, part)) for part in [*named, *profiles, *stressed, node])


def _link_in(tree: Tree, node: Node) -> Node:
    return next(
        (part for part in tree.inside(node) if part.tag == "a" and tree.size(part) > 1 and node.marks & marks.NAME),
        node,
    )


def _name_of(tree: Tree, node: Node) -> str | None:
    if tree.size(node) > 10 * LONGEST_NAME:
        return None
    extras = [part for part in tree.inside(node) if part.marks & (marks.DATE | marks.HIDDEN)]
    paragraphs = tree.paragraphs(node.start, node.stop, extras)
    lines = (line for paragraph in paragraphs for line in paragraph.split("\n"))
    return plain_name(next((line for line in lines if not hints().phrases["label"].match(line.rstrip(": "))), ""))


def plain_name(byline: str) -> str | None:
    """`Ann` from "By Ann" or "Ann says:". None if what remains cannot be a name."""
    phrases = hints().phrases
    name = (
        phrases["after_name"]
        .sub("", phrases["before_name"].sub("", one_line(byline[: 3 * LONGEST_NAME])))
        .strip(" :,|·•–—-")
    )
    if len(name) > LONGEST_NAME or not any(map(str.isalnum, name)) or "://" in name:
        return None
    return (
        None
        if phrases["control"].fullmatch(name)
        or phrases["other_date"].match(name)
        or (" " in name and may_hold_date(name))
        else name
    )
