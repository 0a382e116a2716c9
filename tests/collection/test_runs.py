import json
import shutil
import statistics

import pytest
from filelock import FileLock

from groundswell import Collection, GroundswellError, run
from groundswell.job import Progress, planning
from groundswell.language.tokeniser import Tokeniser
from helpers import all_tables, page, warc_record, word_pipeline, write_files, write_rows

URL = "http://news.example/bridge"
STORY = "The council has closed the old bridge for repairs until the autumn, which is a bad plan for the whole town."
ROWS = [
    {"text": f"The {'good' if n % 3 else 'bad'} bridge opened on day {n}.", "date": f"2020-01-{n:02}"}
    for n in range(1, 29)
]


@pytest.fixture
def collect(tmp_path):
    pipeline = word_pipeline(tmp_path / "rules")

    def collect(*inputs, out="c", **options):
        return run(inputs, tmp_path / out, **{"pipeline": pipeline, "workers": 1, **options})

    return collect


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.setattr(planning, "SHARD_TEXT", 400)
    return write_rows(tmp_path / "rows.jsonl", ROWS)


def archive(path, *records):
    path.write_bytes(b"".join(records))
    return path


def test_opinions_lead_back_to_their_words_and_rules(tmp_path, collect):
    html = page(
        STORY, ("ann", "What a 😀 good plan this is for all of us."), ("bob", "It has a good view and a bad smell.")
    )
    collection = collect(archive(tmp_path / "a.warc.gz", warc_record(URL, html))).collection
    found = collection.sql("""
        SELECT kind, substr(text, start + 1, stop - start), target, score, list_transform(trace, lambda s: s.rule)
        FROM opinions o JOIN posts p ON p.id = post_id WHERE type = 'individual' ORDER BY position, start""")
    rules = ["words.lst", "Words.Judged"]
    assert found.fetchall() == [
        ("story", "bad", "plan", -0.5, rules),
        ("comment", "good", "plan", 0.5, rules),
        ("comment", "good", "view", 0.5, rules),
        ("comment", "bad", "smell", -0.5, rules),
    ]
    aggregates = "SELECT type, holder, round(score, 3), round(score_std_dev, 3) FROM opinions"
    assert collection.sql(f"{aggregates} WHERE type IN ('commentSet', 'author') ORDER BY ALL").fetchall() == [
        ("author", "ann", 0.5, 0.0),
        ("author", "bob", 0.0, 0.707),
        ("commentSet", None, 0.167, 0.577),
    ]


def test_a_recaptured_page_counts_once_in_any_order(tmp_path, collect):
    comments = [(name, f"I think it is a good {name} for the people of this town.") for name in ("one", "two", "three")]
    early = archive(tmp_path / "1.warc.gz", warc_record(URL, page(STORY, *comments[:2]), 10))
    late = archive(
        tmp_path / "2.warc.gz", warc_record(f"{URL}?utm_source=x", page(f"{STORY} Updated.", *comments[1:]), 20)
    )
    together = collect(early, late, out="a").collection
    collect(late, out="b")
    assert all_tables(collect(early, out="b").collection) == all_tables(together)
    posts = together.sql("SELECT position, author, ends_with(text, 'Updated.') FROM posts").fetchall()
    assert posts == [(0, None, True), (1, "one", False), (2, "two", False), (3, "three", False)]
    counts = "SELECT (SELECT count(*) FROM captures), opinion_count FROM opinions WHERE type = 'document'"
    assert together.sql(counts).fetchall() == [(2, 4)]


def test_serial_parallel_and_resumed_runs_give_the_same_tables(collect, rows):
    class Interrupting(Progress):
        def advance(self, work, documents):
            raise KeyboardInterrupt

    serial = collect(rows, out="serial").collection
    assert len(serial.manifest.shards) > 3
    assert all_tables(collect(rows, out="parallel", workers=2).collection) == all_tables(serial)
    with pytest.raises(KeyboardInterrupt):
        collect(rows, out="resumed", progress=Interrupting())
    with pytest.raises(GroundswellError, match="has not finished"):
        Collection.open(serial.folder.with_name("resumed"))
    assert all_tables(collect(rows, out="resumed").collection) == all_tables(serial)


def test_the_same_content_is_read_once_under_any_name(tmp_path, collect, rows):
    before = all_tables(collect(rows).collection)
    again = collect(rows, shutil.copy(rows, tmp_path / "copy.jsonl"))
    assert (again.new_inputs, again.known_inputs) == (0, 1)
    assert all_tables(again.collection) == before


def test_edited_rules_are_applied_to_everything_without_tagging_again(tmp_path, collect, rows, monkeypatch):
    collect(rows)
    word_pipeline(tmp_path / "rules", good=0.9)
    fresh = all_tables(collect(rows, out="fresh").collection)
    monkeypatch.setattr(Tokeniser, "__call__", lambda *_: pytest.fail("tokenised again"))
    collection = collect(rows, pipeline=None).collection
    assert all_tables(collection) == fresh
    assert collection.sql("SELECT max(score) FROM opinions").fetchall() == [(0.9,)]
    assert len(list(collection.folder.glob("shards/*/analysis-*"))) == len(collection.manifest.shards)


def test_a_failing_run_leaves_the_earlier_tables(tmp_path, collect, rows):
    before = all_tables(collect(rows).collection)
    word_pipeline(tmp_path / "rules", good=7)
    with pytest.raises(GroundswellError, match=r"rule Words\.Judged has the score 7"):
        collect(rows)
    assert all_tables(Collection.open(tmp_path / "c")) == before


@pytest.mark.parametrize("boringness", [None, 0, 0.5])
def test_interestingness_is_the_distance_outside_the_boring_range(tmp_path, collect, boringness):
    texts = ["good A, good A, good A, bad B", "bad A, bad B, bad.", "good B, bad B"]
    source = write_rows(tmp_path / "in.jsonl", [{"text": text, "language": "en"} for text in texts])
    collection = collect(source, boringness=boringness).collection
    columns = "document_id, target, score, interestingness, target_interestingness"
    found = collection.sql(f"SELECT {columns} FROM opinions WHERE type = 'individual'").fetchall()

    def distance(score, others):
        reach = (1 if boringness is None else boringness) * statistics.stdev(others)
        return pytest.approx(max(0, abs(score - statistics.mean(others)) - reach), abs=1e-5)

    assert len(found) == 9
    for _, target, score, overall, own in found:
        assert overall == distance(score, [row[2] for row in found])
        assert own == (target and distance(score, [row[2] for row in found if row[1] == target]))
    for document, value in collection.sql("SELECT id, interestingness FROM documents").fetchall():
        assert value == pytest.approx(statistics.mean(row[3] for row in found if row[0] == document), abs=1e-5)


def test_sentence_and_paragraph_aggregates_are_stored_on_request(tmp_path, collect):
    source = write_rows(tmp_path / "in.jsonl", [{"text": "good A bad B\n\ngood C", "language": "en"}])
    query = "SELECT start, stop, score FROM opinions WHERE type = 'paragraph'"
    assert collect(source).collection.sql(query).fetchall() == []
    word_pipeline(tmp_path / "rules", levels="[paragraph]")
    assert collect(source).collection.sql(query).fetchall() == [(0, 12, 0.0), (14, 20, 0.5)]


def test_other_languages_are_kept_and_dated_but_not_scored(tmp_path, collect):
    german = "Das neue Schwimmbad ist ein good Beispiel dafür, wie die Stadt unser Geld zum Fenster hinauswirft."
    source = write_rows(tmp_path / "in.jsonl", [{"text": german, "date": "2020-01-02", "shelf": "A 12"}])
    collection = collect(source).collection
    query = (
        "SELECT language, fields->>'shelf', published_day::VARCHAR FROM documents d JOIN posts ON d.id = document_id"
    )
    assert collection.sql(query).fetchall() == [("de", "A 12", "2020-01-02")]
    assert collection.sql("FROM opinions").fetchall() == []


def test_one_damaged_record_costs_that_record_only(tmp_path, collect):
    records = [warc_record(f"{URL}/{n}", page(f"{STORY} Part {n}.")) for n in range(3)]
    records[1] = records[1][:200] + bytes(40) + records[1][240:]
    result = collect(archive(tmp_path / "a.warc.gz", *records))
    assert result.damaged == 1
    assert result.collection.sql("SELECT url FROM captures ORDER BY url").fetchall() == [(f"{URL}/0",), (f"{URL}/2",)]
    assert result.collection.sql("SELECT file_offset FROM skipped").fetchall() == [(len(records[0]),)]


@pytest.mark.parametrize(
    "files", [{"thesis.txt": "mine"}, {"manifest.json": '{"name": "web app"}'}, {"manifest.json": "["}]
)
def test_a_folder_that_is_not_a_collection_is_left_alone(tmp_path, collect, rows, files):
    folder = write_files(tmp_path / "c", files)
    with pytest.raises(GroundswellError, match="not a collection"):
        collect(rows)
    assert {path.name: path.read_text() for path in folder.iterdir()} == files


def test_nothing_is_created_before_inputs_and_pipeline_have_been_checked(tmp_path, collect, rows):
    for inputs, pipeline in (([rows, tmp_path / "gone.warc"], "default"), ([rows], "gone.yaml")):
        with pytest.raises(GroundswellError, match="gone"):
            collect(*inputs, pipeline=pipeline)
    assert not (tmp_path / "c").exists()


def test_a_second_writer_and_a_newer_format_are_refused(tmp_path, collect, rows):
    folder = collect(rows).collection.folder
    with FileLock(folder / ".lock"), pytest.raises(GroundswellError, match="Another run is writing"):
        collect(rows)
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps({**manifest, "format_version": 99}))
    with pytest.raises(GroundswellError, match="format version 99"):
        Collection.open(folder)


@pytest.mark.parametrize("name", ["crawl [2012]", "o'brien*?", "year=2012", "~archiv-ü"])
def test_a_collection_may_have_any_name_and_be_moved(tmp_path, collect, rows, name):
    before = all_tables(collect(rows, out=name).collection)
    assert all_tables(Collection.open((tmp_path / name).rename(tmp_path / f"{name} moved"))) == before
    assert before == all_tables(collect(rows, out="plain").collection)


def test_bad_sql_is_a_plain_error(collect, rows):
    with pytest.raises(GroundswellError, match="The tables are: captures, documents"):
        collect(rows).collection.sql("FROM opinion")


def test_an_input_that_grew_replaces_itself_and_one_that_changed_needs_a_decision(tmp_path, collect):
    def texts(*written, **options):
        source = write_rows(tmp_path / "in.jsonl", [{"text": text} for text in written])
        query = "SELECT text FROM posts JOIN captures USING (document_id) ORDER BY text"
        return [text for (text,) in collect(source, **options).collection.sql(query).fetchall()]

    assert texts("a") == ["a"]
    assert texts("a", "b") == ["a", "b"]
    with pytest.raises(GroundswellError, match="--changed replace"):
        texts("a", "c")
    assert texts("a", "c", changed="replace") == ["a", "c"]
    assert texts("d", changed="add") == ["a", "c", "d"]
    assert texts("e", changed="replace") == ["a", "c", "e"]
    assert len(list((tmp_path / "c/shards").iterdir())) == 2


def test_a_folders_other_files_are_reported_and_collections_in_it_are_left_out(tmp_path, collect):
    write_files(tmp_path / "in", {"a.jsonl": '{"text": "a"}', "b.pdf": "text"})
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    collect(tmp_path / "in", out="in/c")
    result = collect(tmp_path / "in", out="in/c")
    assert (result.new_inputs, result.known_inputs, [path.name for path in result.unread]) == (0, 1, ["b.pdf"])


def test_a_rewritten_story_has_its_own_date(tmp_path, collect):
    later = page(f"{STORY} Rewritten.").replace("2013-03-01", "2013-03-15").replace("1 March", "15 March")
    source = archive(tmp_path / "a.warc.gz", warc_record(URL, page(STORY), 10), warc_record(URL, later, 20))
    assert collect(source).collection.sql("SELECT day(published_day) FROM posts").fetchall() == [(15,)]


def test_rows_keep_their_text_whatever_their_other_columns_hold(tmp_path, collect):
    rows = [{"text": "a", "product": name} for name in "xy"]
    rows += [{"text": "b", "date": day} for day in ("2020", "0000-00-00 00:00:00", "9999-12-31")]
    rows += [{"text": "c", "user": {"screen_name": "ann"}, "date": {"$date": "2020-01-02"}}]
    collection = collect(write_rows(tmp_path / "caf\udce9.jsonl", rows)).collection
    found = collection.sql("SELECT text, author, year(published), count(*) FROM posts GROUP BY ALL ORDER BY ALL")
    assert found.fetchall() == [("a", None, None, 2), ("b", None, None, 3), ("c", "ann", 2020, 1)]


def test_a_surname_joins_its_one_full_name_as_target_and_as_holder(tmp_path):
    def collect(name, *texts):
        source = write_rows(tmp_path / name, [{"text": text, "language": "en"} for text in texts])
        return run(source, tmp_path / "c", workers=1).collection

    query = "SELECT id, target FROM opinions WHERE type IN ('individual', 'documentTarget') AND score < 0 ORDER BY ALL"
    before = (
        collect("1.jsonl", "Obama is dishonest.", "Clinton is dishonest.", "Obama loves the bridge.")
        .sql(query)
        .fetchall()
    )
    names = ("Barack Obama", "Bill Clinton", "Hillary Clinton")
    collection = collect("2.jsonl", *(f"{name} is {word}." for name in names for word in ("wise", "kind", "brave")))
    assert collection.sql(query).fetchall() == [(id, name.replace("Obama", "Barack Obama")) for id, name in before]
    assert collection.sql("SELECT DISTINCT holder FROM opinions WHERE holder NOT NULL").fetchall() == [
        ("Barack Obama",)
    ]
