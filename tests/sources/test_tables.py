import bz2
import csv
import gzip
import io
import json
import lzma
from datetime import UTC, date, datetime

import lz4.frame
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from groundswell import GroundswellError
from groundswell.sources import Layout, Record, extract, find_inputs, read_records
from groundswell.sources.compression import zstd

HEADER = ["id", "date", "author", "text", "shelf"]
ROWS = [
    ["a1", "2024-02-01 10:30:00", "Zoë", "The café is “great”, really – I love it.", "A 12"],
    ["a2", "2024-03-25 08:00:00", "Bob", 'He said "no"; then left.\nIt cost £5.', "007"],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows=(HEADER, *ROWS), encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def parquet(table):
    file = io.BytesIO()
    pq.write_table(table, file)
    return file.getvalue()


def json_lines(rows=OBJECTS, encoding="utf-8"):
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).encode(encoding)


@pytest.fixture
def read(tmp_path):
    def read(data, name="t.csv", **options):
        (tmp_path / name).write_bytes(data)
        [source] = find_inputs([tmp_path / name], Layout(**options))
        return [extract(item) if isinstance(item, Record) else item for item in read_records(source)]

    return read


def content(captures):
    return [(each.document_id, each.record_id, each.fields, each.posts) for each in captures]


TIMED = [[row[0], datetime.fromisoformat(row[1]), *row[2:]] for row in ROWS]
SAVINGS = {
    "semicolons.csv": delimited(delimiter=";"),
    "tabs.TSV": delimited(delimiter="\t"),
    "mark.csv": delimited(encoding="utf-8-sig"),
    "windows.csv": delimited(encoding="cp1252"),
    "unicode text.txt": delimited(encoding="utf-16", delimiter="\t"),
    "mac.csv": delimited(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "spark.csv": delimited(doublequote=False, escapechar="\\"),
    "titled.csv": b"sep=;\r\n" + delimited([["Comment"], [], HEADER, ROWS[0], [""] * 5, ROWS[1]], delimiter=";"),
    "padded.csv": delimited([[*row, ""] for row in [HEADER, *ROWS]]),
    "plain.xlsx": workbook(data=[HEADER, *TIMED]),
    "indented.xlsx": workbook(data=[[], ["Export"], *([None, *row] for row in [HEADER, *ROWS])]),
    "two sheets.xlsx": workbook(one=[HEADER, ROWS[0]], two=[HEADER, ROWS[1]]),
    "lines.json": json_lines(),
    "wide.jsonl": json_lines(encoding="utf-16"),
    "array.json": json.dumps(OBJECTS, indent=1).encode(),
    "answer.json": json.dumps({"message": "ok", "response": {"docs": OBJECTS}}).encode(),
    "listing.json": json.dumps({"data": {"children": [{"data": row} for row in OBJECTS]}}).encode(),
    "plain.parquet": parquet(pa.Table.from_pylist([dict(zip(HEADER, row, strict=True)) for row in TIMED])),
    "a.csv.gz": gzip.compress(delimited(encoding="cp1252")),
    "a.csv.lz4": lz4.frame.compress(delimited()),
    "a.csv.bz2": bz2.compress(delimited()),
    "a.json.xz": lzma.compress(json.dumps(OBJECTS).encode()),
    "RC_2024-02.zst": zstd.compress(json_lines()),
    "a.parquet.gz": gzip.compress(parquet(pa.Table.from_pylist(OBJECTS))),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_every_saving_gives_what_the_clean_file_gives(read, name):
    clean = read(delimited())
    assert [(each.record_id, each.posts[0].text, each.fields["shelf"]) for each in clean] == [
        (row[0], row[3], row[4]) for row in ROWS
    ]
    assert content(read(SAVINGS[name], name)) == content(clean)


@pytest.mark.parametrize(
    "text", ["Café.", "It costs £5 now", "It’s fine", "Größe, Übermaß", "¿Qué pasó, señor?", "Très déçu à Noël"]
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_short_files_keep_their_accents(read, text, encoding):
    assert read(delimited([["text"], [text]], encoding))[0].posts[0].text == text


def test_another_encoding_is_refused_until_it_is_named(read):
    text = "Совет закрыл старый мост, и объезд отнимает слишком много времени."
    data = delimited([["id", "text"], [1, text]], "cp1251")
    with pytest.raises(GroundswellError, match="--encoding"):
        read(data)
    assert read(data, encoding="cp1251")[0].posts[0].text == text


def test_a_file_cut_within_a_character_keeps_its_other_rows(read):
    first, second, skipped = read(delimited() + b"a3,2024-01-01,Cy,Cut at the caf\xc3")
    assert [first.posts[0].text, second.posts[0].text] == [row[3] for row in ROWS]
    assert skipped.reason.startswith("line 5: this is not UTF-8")


def test_one_column_keeps_its_commas_and_unquoted_tabs_their_quotes(read):
    assert read(b"text\nGood, cheap; fast.\n")[0].posts[0].text == "Good, cheap; fast."
    texts = ['"Great" he said', '"Never closed', "Fine."]
    data = "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [each.posts[0].text for each in read(f"id\ttext\n{data}".encode(), "t.tsv")] == texts


@pytest.mark.parametrize(("line", "reason"), [(b"2,Good, cheap", "more cells than"), (b'2,"Good" x', "quotation mark")])
def test_a_broken_row_is_listed_and_costs_no_other(read, line, reason):
    _, skipped, last = read(b"id,text\n1,One.\n" + line + b"\n3,Three.\n")
    assert (skipped.reason[:7], skipped.file_offset, skipped.damaged, last.record_id) == ("line 3:", 15, True, "3")
    assert reason in skipped.reason


def test_columns_without_a_name_of_their_own_are_kept(read):
    assert read(b"text,tag,tag,\nGood.,a,b,c\n")[0].fields == {"tag": "a", "tag (column 3)": "b", "(column 4)": "c"}


def test_options_name_the_columns(read):
    data = b"Words,When,kind,text\nGood.,2024-02-01,comment,other\n"
    [capture] = read(data, columns={"text": "words", "date": "When"})
    assert (capture.posts[0].text, capture.posts[0].published_day) == ("Good.", date(2024, 2, 1))
    assert capture.fields == {"kind": "comment", "text": "other"}
    with pytest.raises(GroundswellError, match=r"no column 'Wen'.* Words, When, kind, text.*--date-column"):
        read(data, columns={"date": "Wen"})


def test_a_value_is_not_taken_for_the_header(read):
    with pytest.raises(GroundswellError, match=r"The columns are: words, kind.*--text-column"):
        read(b"words,kind\nGood.,comment\nBad.,story\n")


def test_doubtful_dates_are_refused_until_an_option_settles_them(read):
    data = delimited([["date", "text"], *[["01/01/2024", "Good."]] * 300, ["01/02/2024", "Bad."]])
    with pytest.raises(GroundswellError, match=r"line 302: .*--day-first or --month-first"):
        read(data)
    assert read(data, day_first=True)[-1].posts[0].published_day == date(2024, 2, 1)
    assert read(data, day_first=False)[-1].posts[0].published_day == date(2024, 1, 2)


@pytest.mark.parametrize("written", ["45323.4375", "45323,4375", "1706783400", "1.7067834000E+12"])
def test_dates_as_numbers(read, written):
    [capture] = read(delimited([["date", "text"], [written, "Good."]]))
    assert capture.posts[0].published == datetime(2024, 2, 1, 10, 30, tzinfo=UTC)


def test_a_time_that_a_spreadsheet_has_rounded_is_not_believed(read):
    assert "'1.70678E+12' is not understood" in read(b"date,text\n1.70678E+12,Good.\n")[0].reason


def test_parquet_types_are_kept(read):
    moment = pa.array([1706783400_000_000_001], pa.timestamp("ns", "UTC"))
    table = pa.table({"text": [b"Good."], "date": moment, "id": [2**60], "tags": [["a"]], "x": [float("nan")]})
    [capture] = read(parquet(table), "t.parquet")
    assert (capture.record_id, capture.fields, capture.posts[0].text) == (str(2**60), {"tags": ["a"]}, "Good.")
    assert capture.posts[0].published == datetime(2024, 2, 1, 10, 30, tzinfo=UTC)


def test_a_sheet_of_notes_is_listed(read):
    notes, capture = read(workbook(Notes=[["Made by Ann"]], Data=[HEADER, ROWS[0]]), "t.xlsx")
    assert (notes.reason, notes.damaged) == ("line 1: the sheet 'Notes' has no text column", False)
    assert capture.record_id == "a1"


@pytest.mark.parametrize("name", ["plain.xlsx", "plain.parquet"])
def test_a_cut_file_is_refused(read, name):
    with pytest.raises(GroundswellError, match="not a sound"):
        read(SAVINGS[name][:-100], name)


def test_the_rows_of_an_archives_export_are_crawls_of_pages(read):
    header = ["crawl_date", "last_modified_date", "domain", "url", "mime_type_tika", "language", "content"]
    rows = [[day, "20080101120000", "a.example", "http://a.example/", "text/html", "en", day] for day in ("20080430",)]
    first, second = read(delimited([header, *rows, ["20090101", "", "", "http://www.a.example/", "", "", "New."]]))
    assert first.document_id == second.document_id
    assert (first.captured.date(), first.last_modified.hour) == (date(2008, 4, 30), 12)
    assert (first.posts[0].date_source, first.language) == ("crawl", "en")


def test_scraped_comments_of_one_page_stay_apart(read):
    rows = [["20080430", "http://a.example/", text] for text in ("Good.", "Bad.")]
    assert len({each.document_id for each in read(delimited([["crawl_date", "url", "comment"], *rows]))}) == 2


def test_tweet_and_reddit_dumps(read):
    tweet = {"id": 1.2e18, "id_str": "1200000000000000001", "text": "Cut…", "user": {"id": 5, "screen_name": "ann"}}
    tweet["extended_tweet"] = {"full_text": "Cut no more."}
    reddit = {"id": "c1", "author": "[deleted]", "body": "Still here.", "created_utc": 1706783400}
    first, second, gone = read(json_lines([tweet, reddit, reddit | {"body": "[removed]"}]), "t.jsonl")
    assert (first.record_id, first.posts[0].text, first.posts[0].author) == (tweet["id_str"], "Cut no more.", "ann")
    assert (second.posts[0].author, second.posts[0].published_day) == (None, date(2024, 2, 1))
    assert "no text" in gone.reason
