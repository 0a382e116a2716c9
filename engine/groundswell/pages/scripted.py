"""Signs that a script would have loaded comments, which the crawled page therefore lacks."""

from lxml import etree

from groundswell.pages.hints import hints
from groundswell.pages.tree import Tree

IDS = etree.XPath("descendant::*/@id", smart_strings=False)


def comment_script(tree: Tree) -> str | None:
    """The service's name. Only markup is searched: a style sheet or a story may mention a service that is not used."""
    signs = IDS(tree.root)
    for element in tree.vacant:
        signs += (str(element.tag), element.get("class", ""), element.get("src", ""))
    text = "\n".join(set(signs)).lower()
    return next((service for service, pattern in hints().comment_scripts if pattern.search(text)), None)
