"""Applying the selectors that a user has given for one site."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

from groundswell.pages.bylines import plain_name
from groundswell.pages.hints import hints
from groundswell.pages.parts import Part
from groundswell.pages.stamps import Stamps
from groundswell.pages.tree import Element, Node, Tree


class Selected:
    """The elements that a site's selectors pick in one page. Making this removes those that are to be dropped."""

    def __init__(self, url: str, root: Element) -> None:
        labels = (urlsplit(url).hostname or "").split(".")
        hosts = (".".join(labels[at:]) for at in range(len(labels)))
        selectors = next(filter(None, map(hints().sites.get, hosts)), {})
        for element in selectors["drop"](root) if "drop" in selectors else ():
            element.clear(keep_tail=True)
        self._elements = {role: set(select(root)) for role, select in selectors.items() if role != "drop"}

    def elements(self) -> set[Element]:
        """All that are picked, and those that hold them."""
        picked = {element for elements in self._elements.values() for element in elements}
        return picked.union(*(element.iterancestors() for element in picked))

    def among(self, nodes: list[Node], role: str) -> list[Node]:
        picked = self._elements.get(role)
        return [node for node in nodes if node.element in picked] if picked else []

    def outside(self, tree: Tree, comments: list[Node], role: str) -> list[Node]:
        """Those that are the story's."""
        found = self.among(tree.nodes, role)
        return [node for node in found if not any(comment.holds(node) for comment in comments)]


def with_selected_byline(part: Part, tree: Tree, stamps: Stamps, select: Callable[[str], list[Node]]) -> Part:
    """The post with the author and the date that are selected for it, where there are any."""
    names = (plain_name(tree.line(node) or node.element.get("content", "")) for node in select("author"))
    dates = (stamps.reader.read_element(tree, node) for node in select("date"))
    return replace(part, author=next(filter(None, names), part.author), when=next(filter(None, dates), part.when))
