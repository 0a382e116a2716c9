"""Inputs that expand to more than the process may hold. Each is read under a cap on memory and on CPU time."""

import json
import subprocess
import sys
import zipfile

import brotlicffi
import pytest

from groundswell.sources.compression import zstd

MIB = 2**20
BOMB_MIBS = 264  # a reader that held one whole would need two copies of it, and so exceed the cap
READ_UNDER_CAP = """
import json, resource, sys
import charset_normalizer, openpyxl
from groundswell.sources import Capture, Record, extract, find_inputs, read_records

held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 480 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
found = {}
for source in find_inputs([sys.argv[1]]):
    for item in read_records(source):
        item = extract(item) if isinstance(item, Record) else item
        found.setdefault(item.file.split("/")[-1], []).append("kept" if isinstance(item, Capture) else item.reason)
print(json.dumps(found))
"""
PAGE = b"<p>The council has closed the old bridge for repairs, and the diversion is a waste of time.</p>"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")


def bomb(before=b"", after=b""):
    packer, block = zstd.ZstdCompressor(1), b"a" * MIB
    return b"".join(map(packer.compress, [before, *[block] * BOMB_MIBS, after])) + packer.flush()


def record_head(length):
    return f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.example/\r\nContent-Length: {length}\r\n\r\n"


def response(body, encoding="identity"):
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: {encoding}\r\n\r\n".encode() + body
    return record_head(len(block)).encode() + block + b"\r\n\r\n"


def brotli_bomb():
    packer = brotlicffi.Compressor(quality=1)
    return b"".join(packer.process(b"a" * MIB) for _ in range(BOMB_MIBS)) + packer.finish()


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    http = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
    head, bare = record_head(len(http) + BOMB_MIBS * MIB).encode() + http, bomb()
    files = {
        "record.warc.zst": bomb(head, b"\r\n\r\n" + response(PAGE)),
        "zstd.warc": response(bare, "zstd") + response(PAGE),
        "brotli.warc": response(brotli_bomb(), "br") + response(PAGE),
        "line.jsonl.zst": bomb(b'{"text": "One."}\n{"text": "', b'"}\n{"text": "Two."}\n'),
        "cell.csv.zst": bomb(b"id,text\n1,One.\n2,", b"\n3,Two.\n"),
        "array.json.zst": bomb(b'[{"text": "', b'"}]'),
        "story.txt.zst": bare,
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    book = zipfile.ZipFile(folder / "book.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with book, book.open("xl/workbook.xml", "w") as part:
        part.writelines([bytes(MIB)] * 513)
    done = subprocess.run([sys.executable, "-c", READ_UNDER_CAP, folder], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("record.warc.zst", ["record is larger than the limit of 32 MiB", "kept"]),
        ("zstd.warc", ["decompressed page is larger than the limit of 32 MiB", "kept"]),
        ("brotli.warc", ["decompressed page is larger than the limit of 32 MiB", "kept"]),
        ("line.jsonl.zst", ["kept", "line 2: larger than the limit of 32 MiB", "kept"]),
        ("cell.csv.zst", ["kept", "line 3: larger than the limit of 32 MiB", "kept"]),
        ("array.json.zst", ["larger than the limit of 256 MiB"]),
        ("story.txt.zst", ["larger than the limit of 32 MiB"]),
        ("book.xlsx", ["larger than the limit of 512 MiB"]),
    ],
)
def test_what_is_past_a_limit_is_skipped_and_the_rest_is_read(outcomes, name, expected):
    for outcome, words in zip(outcomes[name], expected, strict=True):
        assert words in outcome
