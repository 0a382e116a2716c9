import pytest

from groundswell.sources.captures import extract_file
from helpers import page

SAID = "This is what I have to say about the bridge, and it is long enough to be prose, number {}."
SITE = "http://town.example"


def forum(days=(1, 2, 3), pager=""):
    posts = "".join(
        f'<div class="post"><a href="/member.php?u={day}">Ann{day}</a><div>{day} Mar 2013, 10:00</div>'
        f'<div class="said">{SAID.format(day)}</div></div>'
        for day in days
    )
    return f"<h1>Bridge</h1><nav>{pager}</nav>{posts}"


def article(between="", after=""):
    html = page(SAID.format(0) * 3, ("Ann", "Good."), ("Bob", "Bad."))
    return html.replace("</article>", f"</article>{between}").replace("</ol>", f"</ol>{after}")


@pytest.fixture
def capture(tmp_path):
    def read(path, html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        return extract_file(tmp_path / "page.html", SITE + path)

    return read


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("/threads/bridge.12/", "/threads/bridge.12/page-2"),
        ("/talk/bridge/", "/talk/bridge/page/3/"),
        ("/talk?id=12", "/talk?page=2&id=12"),
        ("/talk/bridge.html", "/talk/bridge-page2.html"),
        ("/viewtopic.php?f=2&t=12", "/viewtopic.php?f=2&t=12&postdays=0&postorder=asc&start=20"),
        ("/viewtopic.php?t=12&start=0", "/viewtopic.php?t=12&start=15"),
        ("/showthread.php?12-Bridge", "/showthread.php?12-Bridge/page2"),
        ("/index.php?topic=12.0", "/index.php?topic=12.15"),
    ],
)
def test_the_pages_of_a_thread_are_one_document(capture, first, later):
    one, two = capture(first, forum()), capture(later, forum([4, 5, 6]))
    assert (one.document_id, one.page, one.posts[0].kind) == (two.document_id, 1, "story")
    assert (two.url, two.page > 1, [post.kind for post in two.posts]) == (SITE + later, True, ["comment"] * 3)


@pytest.mark.parametrize(
    ("later", "pager", "first"),
    [
        ("/talk/12-bridge-3.html", '<a href="12-bridge.html">1</a>', "/talk/12-bridge.html"),
        ("/talk-12-3-1.html", '<a href="talk-12-1-1.html">1</a>', "/talk-12-1-1.html"),
        ("/talk/bridge/p2", '<a rel="prev" href="/talk/bridge">Back</a>', "/talk/bridge"),
        ("/talk/124", '<a rel="prev" href="/talk/123">Previous thread</a>', "/talk/124"),
        ("/talk?page=1", '<a href="/talk">1</a><a href="?page=2">3</a>', "/talk"),
    ],
)
def test_the_pager_tells_what_the_url_does_not(capture, later, pager, first):
    found = capture(later, forum(pager=pager))
    assert (found.canonical_url, found.page > 1) == (SITE + first, later != first)


def test_page_one_is_the_first_where_the_pager_counts_from_one(capture):
    assert capture("/talk?page=1", forum(pager='<a href="/talk">1</a><a href="?page=2">2</a>')).page == 1


def test_a_last_page_with_one_post(capture):
    found = capture("/threads/bridge.12/page-2", forum([4]))
    assert [(post.kind, post.author, post.text) for post in found.posts] == [("comment", "Ann4", SAID.format(4))]


@pytest.mark.parametrize(
    ("path", "html"),
    [
        ("/bridge/comment-page-2/", article()),
        ("/bridge/?cpage=2", article()),
        ("/bridge/?page=2", article(after='<a href="/bridge/">1</a>')),
    ],
)
def test_a_later_page_of_comments_joins_its_story(capture, path, html):
    found = capture(path, html)
    assert (found.canonical_url, found.page, found.posts[0].kind) == (f"{SITE}/bridge/", 2, "story")


@pytest.mark.parametrize(
    ("path", "html"),
    [
        ("/bridge?page=2", article(between='<a href="/bridge">1</a>')),
        ("/bridge?page=2", article()),
        ("/news/page/2/", page(SAID)),
        ("/page/2/", forum()),
        ("/tag/bridge/page/2/", forum()),
        ("/2013/03/page/2/", forum()),
        ("/viewforum.php?f=2&start=50", forum()),
    ],
)
def test_listings_and_articles_in_parts_stay_apart(capture, path, html):
    found = capture(path, html)
    assert (found.canonical_url, found.page) == (SITE + path, 1)
