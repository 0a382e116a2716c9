from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundswell.pages import PageRefused, split_page
from groundswell.pages.flatten import MAX_DEPTH

CAPTURED = datetime(2013, 3, 20, 12, tzinfo=UTC)
ONE = "The council has closed the old bridge for repairs that are expected to last until the autumn."
TWO = "Engineers found cracks in two of its arches during a routine inspection in the last month."
STORY = f"<p>{ONE}</p><p>{TWO}</p>"
STORY_TEXT = f"{ONE}\n\n{TWO}"
OTHER = "These are enough words about something else to pass for a paragraph of real prose."
SAID = [
    ("Ann", 2, "The council has handled this badly, and I hate the diversion through the estate."),
    ("Bob", 3, "I think that the engineers did an excellent job of finding the damage in time."),
    ("Cy", 14, "Great post!"),
]


def split(body, head="", url="http://town.example/bridge", language="en"):
    html = f'<html lang="{language}"><head><title>Bridge closed | Town News</title>{head}</head><body>{body}'
    return split_page(html, url, CAPTURED)


def article(after="", byline="", story=STORY):
    return f"<article><h1>Bridge closed</h1>{byline}{story}</article>{after}"


def filled(template):
    return "".join(template.format(author=author, day=day, text=text) for author, day, text in SAID)


def said(parts):
    return [(part.author, part.when.day.day, part.text) for part in parts]


TEASER = f'<div class="card"><h3><a href="/{{day}}">More news from {{author}} on day {{day}}</a></h3><p>{OTHER}</p>'
TEASERS = filled(TEASER + '<span class="author">{author}</span><time>March {day}, 2013</time></div>')
FORM = f'<p>{OTHER}</p><label class="author">Name</label><textarea></textarea>'
LATEST = filled('<li class="comment"><b class="author">{author}</b><time>March {day}, 2013</time><p>{text}</p></li>')


@pytest.mark.parametrize(
    "boilerplate",
    [
        f"<nav><p>{OTHER}</p></nav>",
        f'<div id="cookie-notice"><p>{OTHER}</p></div>',
        f'<div class="shareButtons">{OTHER}</div>',
        f'<div style="display: none">{OTHER}</div>',
        f"<figure><figcaption>{OTHER}</figcaption></figure>",
        f"<footer>{OTHER}</footer>",
        f"<form>{FORM}</form>",
        f'<div id="comments"><h3>Comments</h3><div class="comment">{FORM}</div></div>',
        f'<aside><ul class="recent-comments">{LATEST}</ul></aside>',
        f"<div>{TEASERS}</div>",
        '<p><a href="/other">A headline that leads to some other page of this site</a></p>',
        "<p>Advertisement</p>",
    ],
)
@pytest.mark.parametrize("inside", [True, False])
def test_boilerplate_is_in_no_post(boilerplate, inside):
    page = split(article(story=f"<p>{ONE}</p>{boilerplate}<p>{TWO}</p>") if inside else article(boilerplate))
    assert (page.title, page.language, page.story.text, page.comments) == ("Bridge closed", "en", STORY_TEXT, [])


@pytest.mark.parametrize(
    "body",
    [
        f'<div class="left sidebar">{article()}</div>',
        f"<form>{article()}</form>",
        f"<nav><a href='/'>Home</a>{article()}",
        f"<button>Menu{article()}",
        f'<h1>Bridge closed</h1><div class="widget"><p>{ONE}</p></div><div class="widget"><p>{TWO}</p></div>',
        f"<h1>Bridge closed</h1><p>{ONE}</p></body></html><p>{TWO}</p>",
        f"<table><tr><td><a href='/'>Home</a></td><td><b>{ONE[:11]}</b>{ONE[11:]}<br><br>{TWO}</td></tr></table>",
        f'<h1>Bridge closed</h1><p>{ONE}</p><div class="article-body"><p>{TWO}</p></div>',
    ],
)
def test_the_story_survives_misleading_markup(body):
    assert split(body).story.text == STORY_TEXT


def test_a_sentence_keeps_all_its_words():
    marked = ONE.replace("the autumn", '<time>the</time> <span class="tooltip popup menu">autumn</span>')
    assert split(article(story=f'<p>{marked} <img alt="😡"></p>')).story.text == f"{ONE} 😡"


def test_text_is_clean():
    text = split(f"<p>{ONE}<br>Cafe\u0301&nbsp;\n clo\xadsed\0.<br> <br>{TWO}</p>").story.text
    assert text == f"{ONE}\nCafé closed.\n\n{TWO}"


def test_a_listing_has_no_story():
    assert split(f"<table>{filled('<tr><td><a href=/{day}>Re: Bridge</a><td>{author}<td>{day}') * 9}").story is None


def test_a_page_built_by_script_gives_its_declared_text():
    assert split("", f'<script type="application/ld+json">{{"articleBody": "{ONE}"}}</script>').story.text == ONE


@pytest.mark.parametrize(
    "comments",
    [
        '<ol class="comment-list">'
        + filled(
            '<li class="comment" id="comment-{day}"><div class="comment-author"><cite class="fn">{author}</cite> says:'
            '</div><time datetime="2013-03-{day:02}T10:00:00Z"></time><div class="comment-content"><p>{text}</p></div>'
            '<a class="reply" href="#">Reply</a></li>'
        )
        + "</ol>",
        "<h2>3 Comments</h2>" + filled("<div><p><b>{author}</b> March {day}, 2013</p><p>{text}</p></div>"),
        "<h2>Kommentare</h2>" + filled("<div><h5><b>{author}</b> am {day}. März 2013</h5>{text}</div>"),
        '<dl id="comments-block">'
        + filled(
            '<dt class="comment-author"><a href="/profile/{author}">{author}</a> said...</dt>'
            '<dd class="comment-body">{text}</dd><dd class="comment-footer">3/{day}/2013 9:00 AM</dd>'
        )
        + "</dl>",
        filled(
            '<div itemtype="https://schema.org/Comment"><span itemprop="author">{author}</span>'
            '<span itemprop="dateCreated">{day} Mar 2013</span><div itemprop="text">{text}</div></div>'
        ),
        "<h2>Comments</h2>"
        + filled(
            '<div><b class="name">{author}</b><abbr class="timeago" title="2013-03-{day:02}"></abbr><p>{text}</p></div>'
        ),
    ],
    ids=["blog engine", "heading only", "german", "no wrapper", "microdata", "dates left to a script"],
)
def test_comments(comments):
    page = split(article(f"<div>{comments}</div><footer>{OTHER}</footer>"))
    assert page.story.text == STORY_TEXT
    assert said(page.comments) == SAID
    assert {comment.parent for comment in page.comments} == {None}


def comment(author, text, replies=""):
    return (
        f'<li class="comment"><span class="author">{author}</span><time>2 hours ago</time><p>{text}</p>'
        f"<ul>{replies}</ul></li>"
    )


def test_replies_name_their_parents():
    replies = comment("Bob", "No.", comment("Ann", "Yes!")) + comment("Cy", "Perhaps.")
    page = split(article(f"<ul>{comment('Ann', 'Good.', replies)}{comment('Di', 'Bad.')}</ul>"))
    found = [(part.text, part.parent) for part in page.comments]
    assert found == [("Good.", None), ("No.", 0), ("Yes!", 1), ("Perhaps.", 0), ("Bad.", None)]
    assert page.comments[0].when.moment == datetime(2013, 3, 20, 10, tzinfo=UTC)


def test_a_long_chain_of_replies():
    chain = ""
    for _ in range(20):
        chain = comment("Ann", ONE, chain)
    assert [part.parent for part in split(article(chain)).comments] == [None, *range(19)]


def test_a_lone_comment_keeps_the_date_that_it_mentions():
    text = "I crossed the bridge myself on 5 March 2013 and saw nothing wrong."
    assert [part.text for part in split(article(f"<ul>{comment('Ann', text)}</ul>")).comments] == [text]


def test_a_forum_thread_opens_with_its_story():
    posts = filled(
        '<div class="row"><div><a href="/member.php?u={day}">{author}</a><div>1 Jan 2009</div><div>Posts: {day}</div>'
        '</div><div><div>{day} Mar 2013, 10:00</div><div class="said">{text}</div>'
        f'<div class="signature">{OTHER[:40]}</div></div></div>'
    )
    page = split(f"<p>Welcome to the forum of our little town and its people.</p><h1>Bridge closed</h1>{posts}")
    assert said([page.story, *page.comments]) == SAID


def test_posts_with_a_table_for_a_header():
    posts = filled(
        '<div class="post"><table><tr><td><b>Poster:</b><td>{author}<td><b>Date:</b><td>March {day}, 2013 10:00'
        "<tr><td><b>Subject:</b><td>Bridge, by {author}</table><p>{text}</p></div>"
    )
    page = split(posts)
    assert said([page.story, *page.comments]) == SAID


def test_answers_and_the_remarks_under_them():
    answers = "".join(
        f'<div class="answer"><div class="post-text">{text}</div><div><a href="/users/1">{author}</a>'
        f"<span>March {day}, 2013</span></div><ul>{comment('Di', 'Quite so.')}{comment('Ed', 'Not so.')}</ul></div>"
        for author, day, text in SAID[:2]
    )
    found = [(part.author, part.parent) for part in split(article(answers)).comments]
    assert found == [("Ann", None), ("Di", 0), ("Ed", 0), ("Bob", None), ("Di", 3), ("Ed", 3)]


@pytest.mark.parametrize(
    ("byline", "head"),
    [
        ('<p class="byline">By Ann Reed | March 1, 2013</p>', ""),
        (
            '<div class="meta">Posted on <time datetime="2013-03-01">Friday</time> <a rel="author">Ann Reed</a></div>',
            "",
        ),
        ("", '<meta name="author" content="Ann Reed"><meta property="article:published_time" content="2013-03-01">'),
        (
            '<p class="meta">Updated March 9, 2013</p>',
            '<script type="application/ld+json">{"@graph": [{"@id": "#a", "@type": "Person", "name": "Ann Reed"},'
            '{"headline": "Bridge closed", "author": {"@id": "#a"}, "datePublished": "2013-03-01"}]}</script>',
        ),
    ],
)
def test_the_storys_author_and_date(byline, head):
    story = split(article(byline=byline), head).story
    assert (story.text, story.author) == (STORY_TEXT, "Ann Reed")
    assert (story.when.day, story.when.source) == (date(2013, 3, 1), "page")


def test_the_day_is_the_one_that_readers_were_shown():
    head = '<meta property="article:published_time" content="2013-03-02T02:00:00Z">'
    when = split(article(byline="<time>March 1, 2013</time>"), head).story.when
    assert (when.day, when.moment) == (date(2013, 3, 1), datetime(2013, 3, 2, 2, tzinfo=UTC))


def test_a_date_in_the_url():
    when = split(article(), url="http://town.example/2013/03/01/bridge").story.when
    assert (when.day, when.source) == (date(2013, 3, 1), "url")


@pytest.mark.parametrize("line", ["Terms of Use (10 Mar 2001)", "The fair opens on 5 June 2014"])
def test_other_dates_are_not_the_storys(line):
    assert split(article(f"<div>{line}</div>")).story.when is None


@pytest.mark.parametrize(("language", "day"), [("en-US", date(2013, 1, 2)), ("en-GB", date(2013, 2, 1))])
def test_the_pages_language_settles_day_and_month(language, day):
    assert split(article(byline="<time>01/02/2013</time>"), language=language).story.when.day == day


SOUP = st.sampled_from(
    [
        *"<div> </div> <p> <li> <ul> </ul> <br> <h1> </h1> <b> <pre> <table><tr><td> </html> <form> <nav>".split(" "),  # noqa: SIM905
        *(f'<div class="{name}">' for name in ("comment", "comments", "author", "post", "date", "text", "share")),
        *('<a href="/user/1">', "</a>", "<time>", "1 March 2013", "3 days ago", "Ann", ONE, "\0\x1e\ud800", "&#0;"),
        comment("Ann", "Good."),
    ]
)


@given(st.lists(SOUP, max_size=60))
def test_any_markup_gives_well_formed_posts(pieces):
    page = split_page("".join(pieces), "http://town.example/", CAPTURED)
    for part in filter(None, [page.story, *page.comments]):
        assert all(text and text == text.strip() for text in part.text.split("\n\n"))
        assert b"\0" not in part.text.encode()
    assert all(part.parent is None or part.parent < index for index, part in enumerate(page.comments))


@pytest.mark.parametrize(
    ("markup", "service"),
    [
        ('<div id="disqus_thread"><noscript>Enable scripts.</noscript></div>', "Disqus"),
        ('<script src="//town.disqus.com/embed.js"></script>', "Disqus"),
        ('<div class="fb-comments" data-href="/bridge">\n</div>', "Facebook"),
        ('<fb:comments href="/bridge"></fb:comments>', "Facebook"),
        ('<iframe src="//facebook.com/v2.0/plugins/comments.php"></iframe>', "Facebook"),
        ('<script src="//town.disqus.com/count.js"></script><span class="fb-comments-count"></span>', None),
        ("<style>#disqus_thread, .fb-comments {margin: 0}</style><p>We gave up disqus_thread.</p>", None),
        ('<div id="commento-12"></div><div id="commento"></div><div class="commento"></div>', None),
    ],
)
def test_comments_that_a_script_loads_are_flagged(markup, service):
    assert split(article(markup)).comment_script == service


@pytest.mark.parametrize(
    ("language", "written", "expected"),
    [
        ("fi", "3 tuntia sitten", "03-20 09"),
        ("tr", "2 gün önce", "03-18 12"),
        ("uk", "5 годин тому", "03-20 07"),
        ("cs", "před 2 dny", "03-18 12"),
        ("hu", "3 órával ezelőtt", "03-20 09"),
        ("ar", "قبل ٣ ساعات", "03-20 09"),
        ("ar", "قبل ساعتين", "03-20 10"),
        ("hi", "3 घंटे पहले", "03-20 09"),
        ("ko", "3시간 전", "03-20 09"),
        ("zh-TW", "3 小時前", "03-20 09"),
        ("vi", "3 giờ trước", "03-20 09"),
        ("vi", "5 tháng 3, 2013", "03-05 00"),
        ("hu", "2013. március 5. 10:00", "03-05 10"),
        ("hr", "5. listopada 2012.", "10-05 00"),
        ("pl", "5 listopada 2012", "11-05 00"),
        ("th", "5 มีนาคม 2556", "03-05 00"),
        ("sv", "igår 10:15", "03-19 10"),
        ("no such thing", "just now", "03-20 12"),
    ],
)
def test_dates_in_the_pages_language(language, written, expected):
    item = f"<div><p><b>Ann</b></p><p>{written}</p><p>{OTHER}</p></div>"
    page = split(article(f'<div id="comments">{item * 2}</div>'), language=language)
    assert [(part.text, f"{part.when.moment:%m-%d %H}") for part in page.comments] == [(OTHER, expected)] * 2


def test_the_text_shows_the_language_that_the_page_does_not_declare():
    story = "<p>Kaupunki on sulkenut vanhan sillan korjausten ajaksi, ja töiden odotetaan kestävän syksyyn asti.</p>"
    assert split(article(byline="<time>2 päivää sitten</time>", story=story)).story.when.day == date(2013, 3, 18)


def test_a_page_is_read_down_to_the_limit_of_depth():
    assert split("<div>" * (MAX_DEPTH - 5) + STORY).story.text == STORY_TEXT


@pytest.mark.parametrize("body", ["<div>" * MAX_DEPTH, "<b>" * 100_000, "<nav>" + "<ul>" * 100_000], ids=len)
def test_a_deeper_page_is_refused(body):
    with pytest.raises(PageRefused, match="nested more than"):
        split(body + "Deep" + article())


@pytest.mark.parametrize("wrapper", ["form", 'div class="content-sidebar"', 'div class="modal"'])
def test_a_panel_that_holds_prose_is_looked_into(wrapper):
    assert split(f"<{wrapper}><div>{ONE}</div><div>{TWO}</div>").story.text == STORY_TEXT


def test_a_comments_footer_is_not_the_sites():
    items = filled(
        '<div class="comment"><p>{text}</p><div class="footer"><b>{author}</b> March {day}, 2013</div></div>'
    )
    assert [part.when.day.day for part in split(article(items)).comments] == [2, 3, 14]
