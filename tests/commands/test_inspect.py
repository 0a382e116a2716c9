import json

import pytest
from click.testing import CliRunner

from groundswell.commands.cli import cli
from helpers import page, warc_record

STORY = "The council has closed the old bridge for repairs that are expected to last until the autumn."
THREADED = page(STORY).replace(
    "</ol>",
    '<li class="comment"><b class="author">Ann</b><time>2 hours ago</time><p>It is a \x9bfine bridge.</p><ul>'
    '<li class="comment"><b class="author">Bob</b><time>1 hour ago</time><blockquote>fine</blockquote><p>No.</p></li>'
    '</ul></li></ol><div id="disqus_thread"></div>',
)
RECORDS = [
    warc_record("http://town.example/other", page(STORY, ("Cy", "Good."))),
    warc_record("http://town.example/bridge", THREADED),
    warc_record("http://town.example/menu", "<nav><a href='/'>Home</a></nav>"),
]


def inspect(*arguments, code=0):
    result = CliRunner().invoke(cli, ["inspect", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "crawl.warc.gz").write_bytes(b"".join(RECORDS))
    return tmp_path / "crawl.warc.gz"


def test_an_html_file_is_shown_post_by_post(tmp_path):
    (tmp_path / "saved").write_text(f'<meta charset="utf-8">{THREADED}', encoding="utf-8")
    shown = inspect(tmp_path / "saved", "--captured", "2013-03-05 12:00:00")
    assert f"Story: no author, 2013-03-01 00:00:00 (from the page)\n    {STORY}\n" in shown
    assert "Comment 1: by Ann, 2013-03-05 10:00:00 (from the page)\n    It is a \ufffdfine bridge.\n" in shown
    assert "Comment 2, answering 1: by Bob, 2013-03-05 11:00:00 (from the page)\n    | fine\n\n    No.\n" in shown
    assert "Disqus" in shown


@pytest.mark.parametrize("choice", [("--url", "www.town.example/bridge?utm_source=x"), ("--offset", len(RECORDS[0]))])
def test_a_record_is_found_by_url_or_offset(archive, choice):
    report = json.loads(inspect(archive, *choice, "--format", "json"))
    assert (report["title"], report["story"]["text"], report["comment_script"]) == ("News", STORY, "Disqus")
    found = [(comment["author"], comment["reply_to"], comment["quotes"]) for comment in report["comments"]]
    assert found == [("Ann", None, []), ("Bob", 1, [[0, 4]])]


def test_a_skipped_page_shows_why(archive):
    assert "no text besides navigation" in inspect(archive, "--url", "http://town.example/menu")


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ((), 1, "--url or --offset"),
        (("--url", "http://town.example/none"), 1, "no page with the URL http://town.example/none"),
        (("--url", "http://[x"), 1, "is not a URL"),
        (("--offset", 3), 1, "no page at offset 3"),
        (("--offset", 0, "--captured", "2013-03-05"), 2, "for HTML files"),
    ],
)
def test_wrong_choices_are_explained(archive, options, code, message):
    assert message in inspect(archive, *options, code=code)


def test_a_missing_file_is_named(tmp_path):
    assert "none.html" in inspect(tmp_path / "none.html", code=1)
