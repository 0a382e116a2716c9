from datetime import date

import pytest

from groundswell import GroundswellError
from groundswell.pages import hints, hints_digest, split_page

LONG = "These are enough words about something else to pass for the longest paragraph of real prose on the page."
PAGE = f"""<div class="x">Bridge closed.<span id="offer">Buy!</span></div><i class="w">By Di</i>
<meta class="t" content="2013-03-01"><p>{LONG}</p><nav>
<div class="y"><i class="w">Ann</i><i class="t" title="2013-03-02"></i><p>Good.</p>Rank 3
<div class="y"><i class="w">Bob</i><i class="t">3 March 2013</i><p>Bad.</p></div></div></nav>"""
SITE = """sites:
  town.example: {story: div.x, comment: .y, author: .w, date: .t, text: p, drop: ['#offer']}"""


@pytest.fixture
def own_hints(tmp_path, monkeypatch):
    def use(text):
        (tmp_path / "own.yaml").write_text(text, encoding="utf-8")
        monkeypatch.setenv("GROUNDSWELL_PAGES", str(tmp_path / "own.yaml"))
        hints.cache_clear()

    yield use
    hints.cache_clear()


def test_no_site_is_shipped():
    assert hints().sites == {}


def test_a_sites_selectors_overrule_the_general_hints(own_hints):
    own_hints(SITE)
    page = split_page(PAGE, "http://www.news.town.example/bridge")
    assert [(part.text, part.author, part.when.day, part.parent) for part in [page.story, *page.comments]] == [
        ("Bridge closed.", "Di", date(2013, 3, 1), None),
        ("Good.", "Ann", date(2013, 3, 2), None),
        ("Bad.", "Bob", date(2013, 3, 3), 0),
    ]
    assert LONG in split_page(PAGE, "http://othertown.example/bridge").story.text


def test_what_is_not_selected_is_found_as_usual(own_hints):
    own_hints("sites: {town.example: {story: .absent, comment: .y}}")
    page = split_page(PAGE, "http://town.example/bridge")
    assert (LONG in page.story.text, len(page.comments)) == (True, 2)


def test_words_are_added_to_the_shipped_ones(own_hints):
    shipped = hints_digest()
    own_hints("comment_scripts: {Chatter: chatterbox}\nphrases: {clutter: ['these are enough']}")
    page = split_page(f'<p>{LONG}</p><p>Advertisement</p><div id="chatterbox"></div>', "http://town.example/")
    assert (page.story, page.comment_script) == (None, "Chatter")
    assert hints_digest() != shipped


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("site: {}", "Did you mean 'sites'"),
        ("names: {boilerplat: offer}", "Did you mean 'boilerplate'"),
        ("sites: {a.example: {coment: p}}", "Did you mean 'comment'"),
        ("sites: {a.example: {story: 'p['}}", "story selector of a.example is wrong"),
        ("sites:\n  a.example:\n    story: #main", "in quotes"),
        ("sites: {'http://a.example/': {story: p}}", "by its host alone"),
        ("phrases: {clutter: ['(']}", "a pattern is wrong"),
        ("page_numbers: {pages: side-2}", "needs a group"),
        ("- sites", "not laid out in sections"),
        ("sites: {", "line"),
    ],
)
def test_faults_name_the_file(own_hints, text, message):
    own_hints(text)
    with pytest.raises(GroundswellError, match=f"(?s)own.yaml: .*{message}"):
        hints_digest()
