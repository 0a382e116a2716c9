import gzip
import json
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundswell import GroundswellError
from groundswell.sources import Capture, Record, Skipped, extract, find_inputs, read_records


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("rows") / "rows.jsonl"

    def read(data):
        path.write_bytes(data)
        return [extract(item) if isinstance(item, Record) else item for item in read_records(path)]

    return read


def test_a_row_is_one_story(read):
    row = {
        "Full Text": "Cafe\u0301 closed.\r\n \r\n\r\nShame.\nTruly.",
        "ID": 7,
        "Link": "http://town.example/a?utm_source=x",
        "Headline": "Closed",
        "Created_At": "2024-02-01T23:30:00-05:00",
        "userName": "ann",
        "lang": "en-GB",
        "likes": [3],
    }
    [capture] = read(lines(row))
    [story] = capture.posts
    assert (story.kind, story.text, story.author) == ("story", "Café closed.\n\nShame.\nTruly.", "ann")
    assert (story.published, story.published_day) == (datetime(2024, 2, 2, 4, 30, tzinfo=UTC), date(2024, 2, 1))
    assert (capture.record_id, capture.title, capture.language, story.date_source) == ("7", "Closed", "en", "field")
    assert (capture.canonical_url, capture.fields) == ("http://town.example/a", {"likes": [3]})


def test_a_rows_id_comes_from_its_content(read):
    others = {"id": 2}, {"id": 2, "likes": 1}, {}, {}, {"likes": 1}
    results = read(lines(*({"text": "Good.", **columns} for columns in others)))
    ids = [result.document_id for result in results]
    assert [ids.index(id) for id in ids] == [0, 0, 2, 2, 4]
    assert results[0].posts[0].date_source is None


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_files_as_windows_saves_them(read, pack):
    results = read(pack(b'\xef\xbb\xbf{"text": "One."}\r\n\r\n  \r\n{"text": "Two."}'))
    assert [result.posts[0].text for result in results] == ["One.", "Two."]


@pytest.mark.parametrize(
    "written",
    [
        1706783400,
        1706783400000,
        "1706783400.0",
        "20240201103000",
        "2024-02-01 10:30:00",
        "2024-02-01 10:30:00 UTC",
        "2024/02/01 10:30",
        "Thu Feb 01 10:30:00 +0000 2024",
        "Thu, 01 Feb 2024 11:30:00 +0100",
        "February 1st, 2024 at 5:30 AM EST",
        "1-Feb-24 10:30",
        "1. Februar 2024, 10:30",
    ],
)
def test_date_spellings(read, written):
    [capture] = read(lines({"text": "Good.", "date": written}))
    assert capture.posts[0].published == datetime(2024, 2, 1, 10, 30, tzinfo=UTC)


@pytest.mark.parametrize(("telling", "day"), [("25/12/2023", date(2024, 2, 1)), ("12/25/2023", date(2024, 1, 2))])
def test_day_or_month_first_is_settled_by_the_whole_file(read, telling, day):
    results = read(lines(*[{"text": "Good.", "date": "01/02/2024"}] * 300, {"text": "Good.", "date": telling}))
    assert results[0].posts[0].published_day == day


@pytest.mark.parametrize("others", [[], ["25/12/2023", "12/25/2023"]])
def test_an_ambiguous_date_is_not_guessed(read, others):
    with pytest.raises(GroundswellError, match="line 1: the date '01/02/2024' could be day-first or month-first"):
        read(lines(*({"text": "Good.", "date": written} for written in ["01/02/2024", *others])))


@pytest.mark.parametrize(
    ("line", "reason", "damaged"),
    [
        (b'{"text": "cut', "line 2: this is not JSON", True),
        (b"[1]", "line 2: this is not a JSON object", True),
        (b'{"text": "caf\xe9"}', "line 2: this is not UTF-8", True),
        (b'{"text": "Good.", "date": 42}', "line 2: the date '42' is not understood", True),
        (b'{"text": " "}', "line 2: the row has no text", False),
    ],
)
def test_a_bad_line_costs_that_line(read, line, reason, damaged):
    good = lines({"text": "Good.", "date": "n/a"})
    first, skipped, last = read(good + line + b"\n" + good)
    assert skipped.reason.startswith(reason)
    assert (skipped.damaged, skipped.file_offset) == (damaged, len(good))
    assert first.posts == last.posts


def test_cut_gzip_keeps_the_rows_before(read):
    results = read(gzip.compress(lines(*({"text": f"Row {number}."} for number in range(5000))))[:-200])
    assert results[0].posts[0].text == "Row 0."
    assert results[-1].damaged


def test_short_rows_share_the_files_language(read):
    long = "Der Stadtrat hat die alte Brücke geschlossen, und die Umleitung ist eine Zumutung für alle Anwohner."
    assert [result.context_language for result in read(lines({"text": "Gut."}, {"text": long}))] == ["de", "de"]


ANY_TEXT = st.text(st.characters() | st.sampled_from("\0\ud800\n "))


@given(st.dictionaries(st.sampled_from(["date", "url", "author", "lang", "x"]), ANY_TEXT | st.floats()), ANY_TEXT)
def test_any_row_can_be_stored_or_is_refused_with_a_reason(read, row, text):
    [result] = read(lines(row | {"text": text}))
    if isinstance(result, Capture):
        stored = json.dumps([result.fields, result.url, result.posts[0].text], ensure_ascii=False, allow_nan=False)
        assert b"\\u0000" not in stored.encode().replace(b"\\\\", b"")
    else:
        assert "could not be processed" not in result.reason


def test_folders_give_their_readable_files_in_order(tmp_path):
    for name in ("b.jsonl", "a/c.data", ".cache/d.jsonl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(lines({"text": "Good."}))
    (tmp_path / "notes.pdf").write_text("Not an input.")
    names = [source.name for source in find_inputs([tmp_path, tmp_path / "b.jsonl"])]
    assert names == [str(tmp_path / "a/c.data"), str(tmp_path / "b.jsonl")]


def test_a_folders_file_without_text_is_listed(read):
    [skipped] = read(lines({"words": "Good."}, {"words": "Bad."}))
    assert isinstance(skipped, Skipped)
    assert "The columns are: words" in skipped.reason


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"", "it is empty"),
        (b"%PDF-1.4\n", "its format is not known. Groundswell reads WARC"),
        (b"text,date\n", "the table has no rows"),
        (lines({"words": "Good.", "when": 1}), "no row has a text column. The columns are: words, when"),
        (b'{\n "text": "Good.",\n}', r"this is not JSON \(.*line \d, column"),
    ],
)
def test_unreadable_inputs_are_refused_before_reading(tmp_path, content, message):
    if content is not None:
        (tmp_path / "input").write_bytes(content)
    with pytest.raises(GroundswellError, match=message):
        find_inputs([tmp_path / "input"])


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(GroundswellError, match="nothing to read"):
        find_inputs([tmp_path])
