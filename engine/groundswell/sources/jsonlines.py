"""Reading a JSON Lines file, plain or gzipped."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from groundswell.language.identify import identify
from groundswell.pages import day_comes_first, is_ambiguous
from groundswell.sources.columns import columns_by_role
from groundswell.sources.items import MAX_RECORD_BYTES, TOO_LARGE, Record, RowRecord, Skipped, Unusable
from groundswell.sources.rows import Row, parse_row, take_roles

NO_OBJECTS = "no line is a JSON object in UTF-8, or the file is damaged. JSON Lines has one whole object on each line"
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 100  # of each row, to identify the file's language


class Line(NamedTuple):
    number: int
    offset: int  # in the decompressed text
    progress: int
    data: bytes


def read_json_lines(path: Path, *, gzipped: bool) -> Iterator[Record | Skipped]:
    file = str(path)
    if problem := missing_text(path, gzipped=gzipped):
        yield Skipped(file, 0, None, problem, problem == NO_OBJECTS, path.stat().st_size)
        return
    language, day_first = _conventions(path, gzipped=gzipped)
    for line in _lines(path, gzipped=gzipped):
        if isinstance(line, Skipped):
            yield line
        else:
            yield RowRecord(file, line.offset, line.progress, line.data, line.number, language, day_first)


def missing_text(path: Path, *, gzipped: bool) -> str | None:
    """What to tell the user, if no row of the file has a text column."""
    found: dict[str, None] = {}
    for row in _rows(path, gzipped=gzipped):
        if columns_by_role(tuple(row))["text"]:
            return None
        found |= dict.fromkeys(islice(row, max(30 - len(found), 0)))
    if not found:
        return NO_OBJECTS
    return f"no row has a text column. The columns are: {', '.join(found)}. Name the one with the text 'text'"


def _conventions(path: Path, *, gzipped: bool) -> tuple[str | None, bool | None]:
    """The file's language, and whether its dates put the day first, where they show it."""
    rows = map(take_roles, _rows(path, gzipped=gzipped))
    sample = list(islice(rows, SAMPLE_ROWS))
    language = identify("\n".join(row.get("text", "")[:SAMPLE_CHARACTERS] for row in sample))
    dates = [row.get("date", "") for row in sample]
    orders = set(map(day_comes_first, dates)) - {None}
    if not orders and any(map(is_ambiguous, dates)):
        later = (day_comes_first(row.get("date", "")) for row in rows)
        orders = set(islice((order for order in later if order is not None), SAMPLE_ROWS))
    return language, orders.pop() if len(orders) == 1 else None


def _rows(path: Path, *, gzipped: bool) -> Iterator[Row]:
    """The rows that can be parsed. The others are reported when the file is read."""
    for line in _lines(path, gzipped=gzipped):
        if isinstance(line, Line):
            with suppress(Unusable):
                yield parse_row(line.data)


def _lines(path: Path, *, gzipped: bool) -> Iterator[Line | Skipped]:
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if gzipped else file
        offset = 0
        try:
            for number in count(1):
                if not (data := stream.readline(MAX_RECORD_BYTES)):
                    return
                size = len(data)
                if size == MAX_RECORD_BYTES:
                    while data and not data.endswith(b"\n"):
                        size += len(data := stream.readline(MAX_RECORD_BYTES))
                    yield Skipped(str(path), offset, None, f"line {number}: {TOO_LARGE}", False, file.tell())
                elif data := data.removeprefix(codecs.BOM_UTF8).strip():
                    yield Line(number, offset, file.tell(), data)
                offset += size
        except (zlib.error, EOFError, gzip.BadGzipFile):
            reason = f"line {number}: the gzip data is corrupt or cut short, and the rest of the file is lost"
            yield Skipped(str(path), offset, None, reason, True, file.tell())
