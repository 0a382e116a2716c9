import gzip
from datetime import date

import fsspec
import pytest
from click.testing import CliRunner

from groundswell import Collection, GroundswellError, run
from groundswell.commands.run import run as run_command
from groundswell.job import Layout, Selection
from helpers import all_tables, page, warc_record, word_pipeline, write_files

ENGLISH = "The council has closed the old bridge for repairs until the autumn, which is a bad plan for the whole town."
GERMAN = "Der Stadtrat hat die alte Brücke geschlossen, und die Umleitung ist eine Zumutung für alle Anwohner."
PAGES = {
    "http://town.example/news/1": (ENGLISH, 10),
    "http://blog.town.example:8080/2": (GERMAN, 15),
    "http://oldtown.example/news/3": (ENGLISH, 20),
}
CRAWL = b"".join(warc_record(url, page(text), day) for url, (text, day) in PAGES.items())


@pytest.fixture
def collect(tmp_path):
    pipeline = word_pipeline(tmp_path / "rules")
    return lambda *inputs, out="c", **options: run(inputs, tmp_path / out, pipeline=pipeline, workers=1, **options)


@pytest.fixture
def crawl(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(CRAWL)
    return tmp_path / "a.warc.gz"


def column(result, query):
    return [value for (value,) in result.collection.sql(f"{query} ORDER BY 1").fetchall()]


@pytest.mark.parametrize(
    ("conditions", "kept", "cause"),
    [
        ({"domains": ["Town.example"]}, "12", "domain"),
        ({"url_pattern": r"/news/\d"}, "13", "URL pattern"),
        ({"since": date(2013, 3, 15), "until": date(2013, 3, 15)}, "2", "date"),
        ({"languages": ["German"]}, "2", "language"),
    ],
)
def test_what_a_selection_leaves_out_is_counted(collect, crawl, conditions, kept, cause):
    result = collect(crawl, selection=Selection(**conditions))
    assert "".join(column(result, "SELECT url[-1] FROM captures")) == kept
    assert result.collection.sql("FROM passed").fetchall() == [(f"left out by {cause}", 3 - len(kept))]


def test_another_selection_rereads_the_input_and_leaves_nothing_of_the_last(collect, crawl):
    collect(crawl, selection=Selection(domains=["town.example", "x.example"]))
    assert collect(crawl, selection=Selection(domains=["X.example", "town.example"])).new_inputs == 0
    other = Selection(domains=["oldtown.example"])
    again = collect(crawl, selection=other).collection
    assert all_tables(again) == all_tables(collect(crawl, selection=other, out="fresh").collection)
    assert len(list((again.folder / "shards").iterdir())) == 1


def test_other_column_options_reread_a_table(tmp_path, collect):
    table = write_files(tmp_path, {"t.csv": "text,reply\nfirst,second\n"}) / "t.csv"
    assert column(collect(table), "SELECT text FROM posts") == ["first"]
    assert column(collect(table, layout=Layout(columns={"text": "reply"})), "SELECT text FROM posts") == ["second"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Selection(url_pattern="*.example"), "no regular expression"),
        (lambda: Selection(domains=["town.example/news"]), "--url-pattern"),
        (lambda: Selection(languages=["Elvish tongue"]), "not a language"),
        (lambda: Selection(since=date(2020, 1, 2), until=date(2020, 1, 1)), "No day"),
        (lambda: Layout(encoding="latin-99"), "no encoding"),
        (lambda: Layout(columns={"txt": "a"}), "The roles are: text"),
    ],
)
def test_wrong_options_are_refused(make, message):
    with pytest.raises(GroundswellError, match=message):
        make()


def test_the_command_passes_its_options_on(tmp_path):
    write_files(tmp_path, {"t.csv": "Words;When\ngood A;01/02/2024\nbad B;02/01/2024\nbad C;\n"})
    arguments = [tmp_path / "t.csv", "-o", tmp_path / "c", "--pipeline", word_pipeline(tmp_path / "rules")]
    options = "--workers 1 --text-column Words --date-column When --month-first --until 2024-01-31"
    assert CliRunner().invoke(run_command, [*map(str, arguments), *options.split()]).exit_code == 0
    assert Collection.open(tmp_path / "c").sql("SELECT text FROM posts").fetchall() == [("good A",)]


def test_a_folder_of_small_files_is_one_input_and_one_shard(tmp_path, collect):
    folder = write_files(tmp_path / "in", {f"{n % 3}/{n}.txt": "A good day." for n in range(300)})
    (folder / "page.html.gz").write_bytes(gzip.compress(page(ENGLISH, ("ann", "What a good plan this is.")).encode()))
    (folder / "old.txt").write_bytes("It’s a café.".encode("cp1252"))
    result = collect(folder)
    assert (result.new_inputs, len(result.collection.manifest.shards)) == (1, 1)
    ids = column(result, "SELECT record_id FROM captures")
    assert (len(ids), ids[0], ids[-1]) == (302, "0/0.txt", "page.html.gz")
    texts = column(result, "SELECT DISTINCT text FROM posts")
    assert texts == ["A good day.", "It’s a café.", ENGLISH, "What a good plan this is."]


def test_a_folder_may_grow_but_an_edit_needs_a_decision(tmp_path, collect):
    def texts(files, **options):
        result = collect(write_files(tmp_path / "in", files), **options)
        return column(result, "SELECT text FROM posts JOIN captures USING (document_id)")

    assert texts({"a.txt": "a"}) == ["a"]
    assert texts({"b.txt": "b"}) == ["a", "b"]
    with pytest.raises(GroundswellError, match="--changed replace"):
        texts({"b.txt": "c"})
    assert texts({}, changed="replace") == ["a", "c"]


def test_globs_and_names_that_only_look_like_them(tmp_path, collect):
    write_files(tmp_path, {"in/a.csv": "text\na", "in/x/b.csv": "text\nb", "in/c.txt": "c", "d [1].csv": "text\nd"})
    assert column(collect(f"{tmp_path}/in/**/*.csv", tmp_path / "d [1].csv"), "SELECT text FROM posts") == list("abd")
    with pytest.raises(GroundswellError, match=r"nothing to read in .*\*\.warc"):
        collect(f"{tmp_path}/*.warc")


def test_urls_name_files_folders_and_globs(tmp_path, collect, crawl):
    base = f"memory://{tmp_path.name}"
    fsspec.filesystem("memory").pipe(
        {f"{base}/a.warc.gz": CRAWL, f"{base}/x/t.csv": b"text\na\nb", f"{base}/n.txt": b"c"}
    )
    assert column(collect(f"{base}/*.gz"), "SELECT DISTINCT file[-9:] FROM captures") == ["a.warc.gz"]
    result = collect(base)
    assert (result.new_inputs, result.known_inputs, column(result, "SELECT count(*) FROM captures")) == (2, 1, [6])
    assert collect(f"file://{crawl}", f"{base}/x/t.csv").known_inputs == 2


@pytest.mark.parametrize(("url", "message"), [("memory://gone.warc", "no such file"), ("nonsense://a", "nonsense")])
def test_a_bad_url_is_refused(collect, url, message):
    with pytest.raises(GroundswellError, match=message):
        collect(url)


def test_a_collection_inside_a_folders_url_is_not_an_input(tmp_path, collect):
    url = f"file://{write_files(tmp_path / 'in', {'a.txt': 'a'})}"
    collect(url, out="in/c")
    result = collect(url, out="in/c")
    assert (result.new_inputs, result.known_inputs, result.unread) == (0, 1, [])
