"""Parsing a page, and the one walk over its elements that makes a `Tree` of them."""

from collections.abc import Iterator
from itertools import accumulate

from lxml import etree

from groundswell.pages import marks
from groundswell.pages.parts import PageRefused
from groundswell.pages.tree import (
    BLOCK_TAGS,
    HEADINGS,
    LINE_BREAK,
    PARAGRAPH_BREAK,
    SHORT_LINE,
    Block,
    Element,
    Node,
    Tree,
)

MAX_DEPTH = 2000  # libxml2 stops at 2,048
MAX_TAGS = 600_000
TOO_DEEP = f"the page's elements are nested more than {MAX_DEPTH:,} deep"
TEXTLESS_TAGS = frozenset(
    "audio br canvas datalist iframe img input link math meta noembed noframes object option path rp rt "  # noqa: SIM905
    "script select source style svg template textarea title video".split()
)
TELLING_TAGS = frozenset(["a", "b", "strong", "cite"])  # of a link or a name
MEASURED_TAGS = HEADINGS | {"a", "pre"}
UNREAD = marks.MENU | marks.FOOTER | marks.PANEL
OWN_FOOTER = marks.STORY | marks.POST | marks.ABOUT_COMMENTS
UNREAD_DEPTH = 24  # each test searches all that is below, so testing deeper would let a page take quadratic time
SITE_FOOTER_DEPTH = 4  # a deeper footer may be a story's or a comment's
HOLDS_PROSE = etree.XPath(
    "boolean(descendant::text()[string-length() > 80 and string-length(normalize-space()) > 80][1])"
)
PAGE_TAGS = ("h1", "main", "article")
TEXT_SIGNS = (*PAGE_TAGS, "p", "br", "time")


def parse(html: str) -> Element:
    data = html.encode(errors="ignore")
    if 0 in data:
        data = data.replace(b"\0", b"")
    if len(data) > 3 * MAX_TAGS and data.count(b"<") > MAX_TAGS:
        raise PageRefused(f"the page has more than {MAX_TAGS:,} tags")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    if (root := etree.fromstring(data, parser)) is None:
        return etree.Element("html")
    # Past a depth of its own, libxml2 drops the rest of the page, perhaps from a part that is not walked.
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise PageRefused(TOO_DEEP)
    # Careless pages have `</html>` in their middle. libxml2 makes what follows a second root.
    root.extend(list(root.itersiblings()))
    return root


def flatten(root: Element, wanted: set[Element]) -> Tree:
    """The `wanted` elements become nodes even if they are empty or in a menu."""
    tree = Tree(root)
    _walk(tree, wanted)
    _measure(tree)
    return tree


def _walk(tree: Tree, wanted: set[Element]) -> None:
    """This is the hot loop of page splitting, so it is one function, and calls as little as it can."""
    nodes, pieces, blocks, tag_marks = tree.nodes, tree.pieces, tree.blocks, marks.by_tag()
    nodes.append(node := Node(tree.root, "html", 0, None, 0, 0, 0))
    owner = node  # the innermost block-level node
    begun = 0  # the first piece of the present paragraph
    above: list[tuple[Node, Node, Iterator[Element]]] = []
    children, text = iter(tree.root[:]), tree.root.text
    while True:
        if text and (len(pieces) > begun or not text.isspace()):
            pieces.append(text)
        child = next(children, None)
        if child is None:
            if node is owner and len(pieces) > begun:
                pieces.append(PARAGRAPH_BREAK)
                blocks.append(Block(owner, begun, begun := len(pieces)))
            node.stop, node.after = len(pieces), len(nodes)
            if not above:
                return
            text = node.element.tail
            node, owner, children = above.pop()
            continue
        tag: str = child.tag  # type: ignore[assignment]  # the parser has removed comments
        if tag in TEXTLESS_TAGS and child not in wanted:
            if tag == "script" or tag == "iframe":
                tree.embedded.append(child.get("src", ""))
            elif (tag == "br" or tag == "img") and len(pieces) > begun:
                pieces.append(LINE_BREAK if tag == "br" else _emoji(child))
            text = child.tail
            continue
        if (is_block := tag in BLOCK_TAGS) and len(pieces) > begun:
            pieces.append(PARAGRAPH_BREAK)
            blocks.append(Block(owner, begun, begun := len(pieces)))
        text, has_children = child.text, len(child)
        is_empty = not has_children and (not text or (is_block and text.isspace()))
        if is_empty and child not in wanted and not _awaits_date(child, tag):
            if is_block or not tag.isalpha():  # other empty elements are icons
                tree.embedded += (tag, *child.values())
            text = child.tail
            continue
        found = tag_marks.get(tag, 0)
        if tag != "body" and tag != "main" and (attributes := child.items()):  # their classes describe the whole page
            found |= marks.of_attributes(attributes)
        if not has_children and not (is_block or found or node.marks or tag in TELLING_TAGS or child in wanted):
            if text and (len(pieces) > begun or not text.isspace()):
                pieces.append(text)  # its words are all there is to it
            text = child.tail
            continue
        # A few words of a sentence are read, whatever they are named.
        if (
            (found & UNREAD or tag == "footer")
            and len(pieces) == begun
            and child not in wanted
            and _is_unread(child, tag, found, node)
        ):
            text = child.tail
            continue
        if len(above) >= MAX_DEPTH:
            raise PageRefused(TOO_DEEP)
        above.append((node, owner, children))
        parent, node = node, object.__new__(Node)  # `__init__` would be one more call
        node.element, node.tag, node.marks = child, tag, found
        node.parent, node.depth = parent, len(above)
        node.index, node.start = len(nodes), len(pieces)
        nodes.append(node)
        children = iter(child[:] if has_children else ())  # a slice is made faster than lxml's own iterator
        if is_block:
            owner = node


def _awaits_date(empty: Element, tag: str) -> bool:
    """Whether a script would have written a date here, from one of the element's attributes."""
    if marks.by_tag().get(tag, 0) & marks.DATE:
        return True
    return tag in ("span", "abbr") and len(given := empty.items()) > 1 and bool(marks.of_attributes(given) & marks.DATE)


def _emoji(image: Element) -> str:
    """Blogs show a writer's emoji as an image. Any other image only parts the words around it."""
    text = image.get("alt", "")
    return text if 0 < len(text) < 8 and not any(map(str.isalnum, text)) else " "


def _is_unread(element: Element, tag: str, found: int, parent: Node) -> bool:
    """Menus and footers hold half of a page's elements, so they are not walked. An unclosed one holds the page."""
    if parent.depth > UNREAD_DEPTH or found & (marks.STORY | marks.ABOUT_COMMENTS | marks.BODY | marks.POST):
        return False
    is_footer = (tag == "footer" or found & marks.FOOTER) and _is_in_frame(parent)
    if is_footer or (found & marks.MENU and tag in ("nav", "ul")):
        return next(element.iter(PAGE_TAGS), None) is None
    is_panel = found & marks.PANEL and tag in BLOCK_TAGS
    if not (found & marks.MENU or is_panel) or next(element.iter(TEXT_SIGNS), None) is not None:
        return False
    return bool(found & marks.MENU) or not HOLDS_PROSE(element)


def _is_in_frame(node: Node) -> bool:
    """Whether a footer in this element is the site's, not a story's or a comment's."""
    return node.depth < SITE_FOOTER_DEPTH and not any(part.marks & OWN_FOOTER for part in node.lineage())


def _measure(tree: Tree) -> None:
    pieces = tree.pieces
    lengths = list(map(len, map(str.strip, pieces)))
    link_lengths = [0] * len(pieces)
    tree.named = [node for node in tree.nodes if node.marks]
    for node in [node for node in tree.nodes if node.tag in MEASURED_TAGS]:
        if node.tag in HEADINGS:
            tree.headings.append(node)
        elif node.tag == "a" and node.element.get("href") is not None:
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
