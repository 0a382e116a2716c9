"""Recaptures, threads, copies and quotations, from captures that the tests make up."""

import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from groundswell import Collection, GroundswellError, Pipeline
from groundswell.collection.derive import derive_tables
from groundswell.collection.manifest import Input
from groundswell.collection.shards import Shard
from groundswell.collection.writing import writing
from groundswell.job.analysis import Analyser, Task
from groundswell.sources import Capture, Post
from groundswell.sources.ids import content_id
from helpers import all_tables


def post(text, kind="comment", author=None, day=1, **more):
    published = datetime(2013, 3, day, tzinfo=UTC)
    return {"kind": kind, "text": text, "author": author, "published": published, "date_source": "page", **more}


def story(text, **more):
    return post(text, "story", **more)


def capture(name, day, *posts, digest=None, **more):
    own = tuple(Post(id=content_id(name, fields["author"], fields["text"]), **fields) for fields in posts)
    url, captured = f"http://{name}.example/", datetime(2013, 3, day, tzinfo=UTC)
    digest = digest or content_id(*(fields["text"] for fields in posts))
    return Capture(name, "a.warc", day, url, url, language="en", captured=captured, digest=digest, posts=own, **more)


@pytest.fixture
def collect(tmp_path, default_pipeline):
    def collect(*captures, pipeline=None):
        """Each capture is an input of its own."""
        folder, analyser = tmp_path / f"c{len(list(tmp_path.iterdir()))}", Analyser(pipeline or Pipeline([]))
        with writing(folder) as manifest:
            for own in captures:
                shard = Shard(folder, content_id(repr(own)))
                shard.write_records([own], Counter())
                analyser(Task(shard, 0))
                manifest.inputs[shard.key] = Input.model_construct(
                    path="", size=0, modified_ns=0, reader="", shards=[shard.key]
                )
            manifest.analysis = analyser.analysis
            manifest.tables = derive_tables(folder, manifest, 1)
            manifest.write(folder)
        return Collection.open(folder)

    return collect


def test_an_edited_story_is_one_story_with_its_versions(collect):
    first, second = story("First wording."), story("Second wording.")
    captures = [
        capture("a", 1, first, digest="A"),
        capture("a", 2, second),
        capture("a", 3, digest="A"),
        capture("b", 1, first),
    ]
    collection = collect(*captures)
    assert collection.sql("SELECT document_id, text FROM posts").fetchall() == [
        ("a", "First wording."),
        ("b", "First wording."),
    ]
    versions = collection.sql(
        "SELECT document_id, version, current, day(first_captured), day(last_captured), text FROM versions"
    )
    assert versions.fetchall() == [("a", 1, True, 1, 3, "First wording."), ("a", 2, False, 2, 2, "Second wording.")]
    assert all_tables(collect(*reversed(captures))) == all_tables(collection)


def test_a_story_from_html_beats_the_same_page_as_plain_text(collect):
    collection = collect(capture("a", 1, story("Story.")), capture("a", 2, story("Menu. Story."), split=False))
    assert collection.sql("SELECT text FROM posts UNION ALL SELECT text FROM versions").fetchall() == [("Story.",)]


def test_a_revisit_finds_its_original_under_any_url(collect):
    revisits = capture("mirror", 5, digest="A"), capture("lost", 5, digest="B")
    collection = collect(*revisits, capture("a", 1, story("Text."), digest="A"))
    assert collection.sql("SELECT document_id, url[8:11], revisit, has_content FROM captures").fetchall() == [
        ("a", "a.ex", False, True),
        ("a", "mirr", True, True),
        ("lost", "lost", True, False),
    ]
    assert collection.sql("SELECT id, language FROM documents").fetchall() == [("a", "en"), ("lost", None)]


def test_the_pages_of_a_thread_are_one_document_in_page_order(collect):
    second = capture(
        "t", 1, story("Repeated, cut short"), post("Third."), page=2, title="Page 2", comment_script="Disqus"
    )
    collection = collect(second, capture("t", 2, story("Opening."), post("Second."), title="Thread"))
    assert collection.sql("SELECT text FROM posts").fetchall() == [("Opening.",), ("Second.",), ("Third.",)]
    assert collection.sql("SELECT title, comment_script FROM documents").fetchall() == [("Thread", "Disqus")]
    assert collection.sql("FROM versions").fetchall() == []


@pytest.mark.parametrize("separator", [" ", ""])
def test_near_copies_of_a_long_text_point_to_the_earliest(collect, separator):
    chance = random.Random(0)
    vocabulary = [f"w{n}" if separator else chr(0x4E00 + n) for n in range(2000)]
    wire, other = (separator.join(chance.choices(vocabulary, k=300)) for _ in range(2))
    collection = collect(
        capture(
            "late", 9, story(f"LEEDS (Wire) — {wire.upper()} Reporting by the night desk.", day=3), post("Great post!")
        ),
        capture("first", 9, story(f"“{wire}”", day=1), post("Great post!")),
        capture("spam", 9, story(other), post(wire, day=2)),
        capture("half", 9, story(wire[: len(wire) // 2] + separator + other[: len(other) // 2], day=4)),
    )
    copies = "SELECT c.document_id, c.kind, o.document_id FROM posts c JOIN posts o ON o.id = c.copy_of ORDER BY ALL"
    assert collection.sql(copies).fetchall() == [("late", "story", "first"), ("spam", "comment", "first")]


def test_quoted_text_is_not_the_quoters_opinion(collect, default_pipeline):
    text, quotes = "The bridge is ugly.\n\nThe bridge is lovely.", ((0, 19),)
    page = capture("a", 1, story(text, author="ann", quotes=quotes), post(text, author="bob", quotes=quotes))
    collection = collect(page, pipeline=default_pipeline)
    opinions = "SELECT kind, polarity, holder FROM opinions JOIN posts p ON p.id = post_id WHERE type = 'individual'"
    assert collection.sql(f"{opinions} ORDER BY position, start").fetchall() == [
        ("story", "negative", None),
        ("story", "positive", "ann"),
        ("comment", "positive", "bob"),
    ]
    assert collection.sql("SELECT DISTINCT quotes FROM posts").fetchall() == [([{"start": 0, "stop": 19}],)]


def test_replay_links_follow_the_prefix(collect):
    folder, query = collect(capture("a", 7, story("Text."))).folder, "SELECT replay FROM captures"
    assert Collection.open(folder).sql(query).fetchall() == [(None,)]
    linked = Collection.open(folder, replay_prefix="http://localhost:8080/o'news")
    assert linked.sql(query).fetchall() == [("http://localhost:8080/o'news/20130307000000/http://a.example/",)]
    with pytest.raises(GroundswellError, match="replay prefix is a URL"):
        Collection.open(folder, replay_prefix="javascript:")
