import gzip
import io
import pickle
import random
import zipfile
import zlib
from datetime import UTC, datetime

import brotlicffi
import lz4.frame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundswell.sources import Capture, Passed, Record, Skipped, extract, read_records
from groundswell.sources.compression import zstd
from groundswell.sources.items import MAX_RECORD_BYTES

TEXT = "The council has closed the old bridge for repairs, and the diversion is a waste of time."


def html(text=TEXT, encoding="utf-8"):
    return f"<html><body><p>{text}</p></body></html>".encode(encoding)


def http(body=None, status="200 OK", media="text/html", extra=""):
    return f"HTTP/1.1 {status}\r\nContent-Type: {media}\r\n{extra}\r\n".encode() + (html() if body is None else body)


def record(block=None, url="http://town.example/a", kind="response", length=None, extra=""):
    block = http() if block is None else block
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2013-03-10T12:00:00Z\r\n"
        f"WARC-Record-ID: <urn:uuid:1>\r\n{extra}Content-Length: {length or len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def arc_record(block, url, length=None):
    return f"{url} 192.0.2.1 20130310120000 text/html {length or len(block)}\n".encode() + block + b"\n"


URLS = [f"http://town.example/{number}" for number in range(4)]
RECORDS = [record(http(html(f"{TEXT} Page {url}.")), url) for url in URLS]
MEMBERS = [gzip.compress(data, mtime=0) for data in RECORDS]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archives")

    def read(data, name="crawl.warc"):
        (folder / name).write_bytes(data)
        return [extract(item) if isinstance(item, Record) else item for item in read_records(folder / name)]

    return read


def urls(results):
    return [result.url for result in results if isinstance(result, Capture)]


def damage(results):
    return [result for result in results if isinstance(result, Skipped) and result.damaged]


def blocks(data, size=97):
    return b"".join(gzip.compress(data[at : at + size]) for at in range(0, len(data), size))


@pytest.mark.parametrize(
    "data",
    [b"".join(RECORDS), b"".join(MEMBERS), gzip.compress(b"".join(RECORDS)), blocks(b"".join(RECORDS))],
    ids=["plain", "per record", "whole file", "in blocks"],
)
def test_every_packing_gives_the_same_pages(read, data):
    results = read(data)
    assert [result.posts[0].text for result in results] == [f"{TEXT} Page {url}." for url in URLS]


def test_a_capture_can_be_cited(read):
    modified = "Last-Modified: Fri, 01 Mar 2013 09:30:00 GMT\r\n"
    second = gzip.compress(record(http(extra=modified), "<http://town.example/b?utm_source=x>"))
    capture = read(MEMBERS[0] + second)[1]
    assert (capture.url, capture.canonical_url) == ("http://town.example/b?utm_source=x", "http://town.example/b")
    assert (capture.file_offset, capture.record_id) == (len(MEMBERS[0]), "urn:uuid:1")
    assert capture.captured == datetime(2013, 3, 10, 12, tzinfo=UTC)
    assert capture.last_modified == datetime(2013, 3, 1, 9, 30, tzinfo=UTC)
    assert (capture.posts[0].published, capture.posts[0].date_source) == (capture.captured, "crawl")


def test_items_pickle_and_progress_reaches_the_end(tmp_path):
    path = tmp_path / "crawl.warc.gz"
    path.write_bytes(b"".join(MEMBERS))
    items = list(read_records(path))
    assert pickle.loads(pickle.dumps(items)) == items
    assert [item.progress for item in items] == [sum(map(len, MEMBERS[: n + 1])) for n in range(4)]
    assert pickle.loads(pickle.dumps(extract(items[0]))) == extract(items[0])


def chunked(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:20], body[20:], b""))


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(html()), "Transfer-Encoding: chunked"),
        (html(), "Transfer-Encoding: chunked"),
        (gzip.compress(html()), "Content-Encoding: gzip"),
        (html(), "Content-Encoding: gzip"),
        (chunked(gzip.compress(html())), "Transfer-Encoding: chunked\r\nContent-Encoding: gzip"),
        (brotlicffi.compress(html()), "Content-Encoding: br"),
        (zstd.compress(html()), "Content-Encoding: zstd"),
        (zlib.compress(html()), "Content-Encoding: deflate"),
        (zlib.compress(html(), wbits=-15), "Content-Encoding: deflate"),
    ],
)
def test_bodies_are_decoded(read, body, headers):
    [capture] = read(record(http(body, extra=f"{headers}\r\n")))
    assert capture.posts[0].text == TEXT


@pytest.mark.parametrize(
    ("encoding", "media"),
    [("cp1252", "text/html; charset=iso-8859-1"), ("utf-8", "text/html"), ("utf-16", "text/html")],
)
def test_character_sets(read, encoding, media):
    text = "The café by the old bridge is the town’s best, and has been so for years."
    [capture] = read(record(http(html(text, encoding), media=media)))
    assert capture.posts[0].text == text


def test_other_records_are_counted_by_kind(read):
    results = read(
        record(b"software: none", "", "warcinfo")
        + record(b"GET / HTTP/1.1\r\n\r\n", kind="request")
        + record(b"192.0.2.1", "dns:town.example")
        + record(http(status="301 Moved"))
        + record(http(status="404 Not Found"))
        + record(http(b"GIF89a", media="image/gif"))
        + record(http(b"%PDF", media="application/pdf"))
    )
    assert all(isinstance(result, Passed) for result in results)
    kinds = [result.kind for result in results]
    assert kinds == ["crawler record"] * 3 + ["redirect", "error page", "image", "other media"]


def test_resources_and_untyped_pages(read):
    results = read(record(html(), kind="resource", extra="Content-Type: text/html\r\n") + record(http(media="")))
    assert [result.posts[0].text for result in results] == [TEXT, TEXT]


def test_a_revisit_is_a_capture_without_posts(read):
    [original] = read(record())
    digest = f"WARC-Payload-Digest: {original.digest}\r\n"
    page, bare, image = read(
        record(http(b""), kind="revisit", extra=digest)
        + record(b"", kind="revisit", extra=digest)
        + record(b"", "http://town.example/a.png", "revisit", extra=digest)
    )
    for revisit in (page, bare):
        assert (revisit.document_id, revisit.digest, revisit.posts) == (original.document_id, original.digest, ())
    assert image.kind == "image"


def test_arc_with_a_wrong_length(read):
    header = arc_record(b"1 0 Town\nURL IP-address Archive-date Content-type Archive-length\n", "filedesc://a.arc")
    pages = [arc_record(http(), url, 30 if url == URLS[1] else None) for url in URLS]
    for data in (header + b"".join(pages), b"".join(map(gzip.compress, [header, *pages]))):
        results = read(data, "crawl.arc")
        assert urls(results) == [URLS[0], *URLS[2:]]
        assert [skipped.url for skipped in damage(results)] == [URLS[1]]
        assert results[1].captured == datetime(2013, 3, 10, 12, tzinfo=UTC)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("length", [10, len(http()) - 5, len(http()) + 50, 700, 10**12, "many"])
def test_a_wrong_length_costs_one_record(read, pack, length, capfd):
    results = read(b"".join(map(pack, [RECORDS[0], record(url=URLS[1], length=length), *RECORDS[2:]])))
    assert urls(results) == [URLS[0], *URLS[2:]]
    [skipped] = damage(results)
    assert (skipped.url, skipped.file_offset) == (URLS[1], len(pack(RECORDS[0])))
    assert "length" in skipped.reason or "as long" in skipped.reason
    assert capfd.readouterr() == ("", "")


@given(st.sampled_from([RECORDS, MEMBERS]), st.integers(1, 4), st.binary(max_size=300))
def test_garbage_between_records_costs_none(read, parts, place, garbage):
    results = read(b"".join([*parts[:place], b"junk" + garbage, *parts[place:]]))
    assert urls(results) == URLS
    assert len(damage(results)) == 1


@given(st.sampled_from([RECORDS, MEMBERS]), st.integers(0, 3), st.integers(0, 999), st.integers(1, 400), st.binary())
def test_damage_anywhere_costs_that_record_only(read, parts, place, at, cut, inserted):
    part = parts[place]
    at = 3 + at % (len(part) - 3)
    broken = part[:at] + inserted + part[at + cut :]
    results = read(b"".join([*parts[:place], broken, *parts[place + 1 :]]))
    others = [url for url in URLS if url != URLS[place]]
    assert [url for url in urls(results) if url in others] == others
    assert len(results) >= 4, "the damaged record vanished without a word"


@pytest.mark.parametrize("data", [b"".join(RECORDS), b"".join(MEMBERS), gzip.compress(b"".join(RECORDS), 0)])
def test_a_file_cut_short_keeps_its_whole_records(read, data):
    results = read(data[:-40])
    assert urls(results) == URLS[:3]
    assert len(damage(results)) == 1


def test_a_page_may_quote_a_warc_record(read):
    [capture] = read(record(http(html() + RECORDS[0])))
    assert capture.url == "http://town.example/a"


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        (lambda: http(b" " * (MAX_RECORD_BYTES + 1)), "record is larger than the limit"),
        (lambda: http(gzip.compress(b" " * 2 * MAX_RECORD_BYTES, 1)), "decompressed page is larger"),
        (lambda: http(b"<div>" * 5000 + b"deep"), "nested more than"),
        (lambda: http(b"\x89PNG\0\0\0\0\0\0"), "binary data"),
        (lambda: http(b""), "no text"),
    ],
)
def test_limits_are_not_damage(read, block, reason):
    skipped, capture = read(record(block()) + RECORDS[1])
    assert reason in skipped.reason
    assert not skipped.damaged
    assert capture.url == URLS[1]


def test_a_corrupt_body_is_damage(read):
    [skipped] = read(record(http(gzip.compress(html())[:12] + b"\xff" * 40, extra="Content-Encoding: gzip\r\n")))
    assert (skipped.damaged, skipped.reason) == (True, "the page's gzip data is corrupt")


@pytest.mark.parametrize(
    ("url", "same"),
    [
        ("https://www.Town.example:443/a/?page=2&x=1#comments", True),
        ("http://town.example:80/a?x=1&utm_medium=feed&page=2&fbclid=9", True),
        ("http://town.example/%61?page=2&replytocom=7&x=1", True),
        ("http://town.example/a?page=3&x=1", False),
        ("http://town.example/A?page=2&x=1", False),
        ("http://town.example:8080/a?page=2&x=1", False),
        ("http://town.example/a?page=2&x=1#!/other", False),
    ],
)
def test_which_urls_are_one_page(read, url, same):
    first, second = read(record(url="http://town.example/a?page=2&x=1") + record(url=url))
    assert (first.document_id == second.document_id) is same


def test_comment_ids_survive_a_recapture(read):
    def page(*comments):
        items = "".join(
            f'<li class="comment"><cite class="fn">{author}</cite><time datetime="2013-03-02">2 March</time>'
            f'<div class="comment-content">{text}</div></li>'
            for author, text in comments
        )
        return record(http(html() + f'<ol class="comments">{items}</ol>'.encode()))

    praise = [("Ann", "Great post!"), ("Ann", "Great post!"), ("Bob", "Great post!")]
    before, after = read(page(("Cy", "Soon deleted."), *praise) + page(*praise, ("Di", "New.")))
    assert len({post.id for post in before.posts}) == 5
    assert [post.id for post in after.posts[:4]] == [post.id for post in before.posts[:1] + before.posts[2:]]


PACKERS = pytest.mark.parametrize("pack", [lz4.frame.compress, zstd.compress], ids=["lz4", "zstd"])


@PACKERS
def test_other_compressions_by_record_and_whole(read, pack):
    frames = list(map(pack, RECORDS))
    assert urls(read(pack(b"".join(RECORDS)))) == URLS
    results = read(b"".join(frames))
    assert urls(results) == URLS
    assert results[1].file_offset == len(frames[0])


@PACKERS
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_cut_frame_costs_that_record_only(read, pack, place):
    frames = [pack(data)[: -30 if n == place else None] for n, data in enumerate(RECORDS)]
    results = read(b"".join(frames))
    assert urls(results) == [url for url in URLS if url != URLS[place]]
    assert damage(results)


@pytest.mark.parametrize("store", [bytes, zstd.compress])
def test_zstandard_with_a_dictionary_and_a_skippable_frame(read, store):
    dictionary = zstd.train_dict([record(url=f"http://town.example/{n}") for n in range(200)], 2000)
    stored = store(dictionary.dict_content)
    frames = [zstd.compress(data, zstd_dict=dictionary) for data in RECORDS]
    frames.insert(2, b"\x50\x2a\x4d\x18\x02\0\0\0hi")
    results = read(b"\x5d\x2a\x4d\x18" + len(stored).to_bytes(4, "little") + stored + b"".join(frames))
    assert (urls(results), damage(results)) == (URLS, [])


def wacz(method, **members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as package:
        package.writestr("pages/pages.jsonl", '{"text": "An index, not a page."}')
        for name, data in members.items():
            package.writestr(f"archive/{name}.warc.gz", data)
    return file.getvalue()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_wacz_gives_the_pages_of_all_its_archives(read, method):
    picture = gzip.compress(record(http(random.Random(1).randbytes(200_000), media="image/png")))
    first, _, *others = read(wacz(method, a=MEMBERS[0] + picture + MEMBERS[1], b=b"".join(RECORDS[2:])), "c.wacz")
    assert urls([first, *others]) == URLS
    assert others[0].file.endswith("c.wacz#archive/a.warc.gz")
    assert others[0].file_offset == len(MEMBERS[0] + picture)


def test_a_damaged_wacz_is_listed(read):
    whole = wacz(zipfile.ZIP_STORED, a=RECORDS[0], b=RECORDS[1])
    assert "not a sound WACZ file" in read(whole[:-50], "c.wacz")[0].reason
    skipped, capture = read(whole.replace(b"council", b"counsel", 1), "c.wacz")
    assert (skipped.damaged, capture.url) == (True, URLS[1])


def test_a_wet_record_is_a_crawl_of_its_page(read):
    extra = "Content-Type: text/plain\r\nWARC-Block-Digest: sha1:X\r\n"
    page, text = read(record() + record("Café\nIt is shut.".encode(), kind="conversion", extra=extra))
    assert (text.document_id, text.captured, text.record_id) == (page.document_id, page.captured, "urn:uuid:1")
    assert (text.digest, text.fields) == ("sha1:X", {})
    assert (text.posts[0].text, text.posts[0].date_source) == ("Café\n\nIt is shut.", "crawl")


@pytest.mark.parametrize("error", [-9, 9])
@pytest.mark.parametrize("after", [[], RECORDS[1:2]])
def test_a_response_that_states_its_length_survives_a_wrong_record_length(read, error, after):
    block = http(extra=f"Content-Length: {len(html())}\r\n")
    results = read(b"".join([record(block, length=len(block) + error), *after]))
    assert (results[0].posts[0].text, len(urls(results)), damage(results)) == (TEXT, 1 + len(after), [])
