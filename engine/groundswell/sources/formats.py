"""Telling a file's format: by its first bytes where they are sure, and otherwise by its name."""

import re
import zipfile
from pathlib import PurePosixPath
from typing import BinaryIO

from groundswell.sources.columns import Named, count_roles
from groundswell.sources.compression import CODECS, Codec, find_codec, peek_inflated
from groundswell.sources.locations import File
from groundswell.sources.wacz import ZIP_FAULTS, is_archive

FORMATS = "Groundswell reads WARC, ARC, WACZ, WET, CSV, TSV, xlsx, JSON, JSON Lines, Parquet, .txt and .html files."
BEGINNINGS = {b"WARC/": "warc", b"filedesc:": "arc", b"PAR1\x15": "parquet"}
SUFFIXES = {
    **{f".{name}": name for name in ("warc", "arc", "wacz", "csv", "xlsx", "json", "parquet", "html")},
    **{".wet": "warc", ".tsv": "csv", ".tab": "csv", ".xlsm": "xlsx", ".jsonl": "json", ".ndjson": "json"},
    **{".txt": "text", ".text": "text", ".htm": "html", ".xhtml": "html"},
}
JSON_BEGINNING = re.compile(r'(?:\[\s*)?\{\s*"')
BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"


def find_format(file: File, named: Named = ()) -> str | None:
    suffix = _suffixes(file.name)[0]
    with file.open() as stream:
        if not stream.read(1):
            return "text" if SUFFIXES.get(suffix) == "text" else None
        stream.seek(0)
        head = peek_inflated(stream, find_codec(stream))
        if head.startswith(b"PK\3\4"):
            return _zip_format(stream) or (SUFFIXES[suffix] if suffix in (".wacz", ".xlsx", ".xlsm") else None)
    head = head.lstrip(BYTE_ORDER_MARKS).lstrip()
    for beginning, name in BEGINNINGS.items():
        if head.startswith(beginning):
            return name
    by_name = SUFFIXES.get(suffix)
    return by_name if by_name not in (None, "text") else _table_format(head, named) or by_name


def archive_codec(stream: BinaryIO, name: str) -> Codec | None:
    """The first bytes may be the damaged ones, so the name counts too, unless they begin a record."""
    if codec := find_codec(stream):
        return codec
    return None if peek_inflated(stream, None).lstrip().startswith(tuple(BEGINNINGS)) else _suffixes(name)[1]


def _suffixes(name: str) -> tuple[str, Codec | None]:
    """The suffix that names the format, and the compression that any after it names."""
    path = PurePosixPath(name.lower())
    codec = next((codec for codec in CODECS if path.suffix in codec.suffixes), None)
    return PurePosixPath(path.stem).suffix if codec else path.suffix, codec


def _zip_format(stream: BinaryIO) -> str | None:
    try:
        members = zipfile.ZipFile(stream).namelist()
    except ZIP_FAULTS:
        return None
    return "xlsx" if "xl/workbook.xml" in members else "wacz" if any(map(is_archive, members)) else None


def _table_format(head: bytes, named: Named) -> str | None:
    """A table may be named like a text file, as when a spreadsheet saves "Unicode Text"."""
    text = head.replace(b"\0", b"").decode(errors="replace")
    if JSON_BEGINNING.match(text):
        return "json"
    line = next(iter(text.splitlines()), "")
    roles = count_roles(re.split("[\t,;]", line), named)
    return "csv" if roles > 1 or (roles and "\t" in line.strip()) else None
