"""Signs that a script would have loaded comments, which the crawled page therefore lacks."""

from groundswell.pages import marks
from groundswell.pages.hints import hints
from groundswell.pages.tree import Tree


def comment_script(tree: Tree) -> str | None:
    """The service's name. Only markup is searched: a style sheet or a story may mention a service that is not used."""
    filled = [value for node in tree.nodes if node.marks & marks.SCRIPTED for value in node.element.values()]
    signs = "\n".join({*tree.embedded, *filled}).lower()
    return next((service for service, pattern in hints().comment_scripts if pattern.search(signs)), None)
