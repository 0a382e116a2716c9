"""Cutting a WARC or ARC stream into records, and finding the next one after damage.

warcio's iterator stops at the first fault and writes to stderr, so only its header parser is used.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO

from warcio.statusandheaders import StatusAndHeadersParser

from groundswell.sources.compression import CHUNK
from groundswell.sources.items import MAX_RECORD_BYTES, Unusable
from groundswell.sources.segments import LONGEST_START, Segment

WARC_START = re.compile(rb"WARC/\d\.\d+\r?\n(?=[\w-]+:)")
ARC_START = re.compile(
    rb"^(?P<url>[a-z]{2,12}:[^\n]{1,8000}?) \S+ (?P<date>\d{14}) (?P<type>\S*)[^\n]{0,999} (?P<length>\d+)\r?\n",
    re.MULTILINE,
)
HEADERS_END = re.compile(rb"\n\r?\n")
PADDING = re.compile(rb"[\r\n\0]*")
LENGTH = re.compile(r"[0-9]{1,15}")
MAX_HEADER_BYTES = 2**18
WRONG_LENGTH = "the record is not as long as its header says"


@dataclass(frozen=True, slots=True)
class Frame:
    """One record. ARC headers are given WARC's names, in lower case."""

    offset: int
    headers: dict[str, str]
    block: bytes = b""  # only its beginning, if the record is oversized
    oversized: bool = False
    damage: str | None = None


@dataclass(frozen=True)
class Dialect:
    start: re.Pattern[bytes]
    trailer: bytes
    read_header: Callable[[Segment], tuple[dict[str, str], int]]  # also gives the header's size


def split_headers(data: bytes | bytearray) -> tuple[str, dict[str, str], int]:
    """The first line after its protocol, the headers by lower-case name, and where the body begins."""
    blank_line = HEADERS_END.search(data, 0, MAX_HEADER_BYTES)
    size = blank_line.end() if blank_line else min(len(data), MAX_HEADER_BYTES)
    parsed = StatusAndHeadersParser([], verify=False).parse(BytesIO(data[:size].replace(b"\0", b"")))
    return parsed.statusline, {name.lower(): value for name, value in parsed.headers}, size


def _warc_header(segment: Segment) -> tuple[dict[str, str], int]:
    if not HEADERS_END.search(segment.buffer):
        segment.fill(MAX_HEADER_BYTES)
    _, headers, size = split_headers(segment.buffer)
    if WARC_START.search(segment.buffer, 1, size):
        raise Unusable("the record's header is cut short")
    return headers, size


def _arc_header(segment: Segment) -> tuple[dict[str, str], int]:
    line = ARC_START.match(segment.buffer)
    assert line
    url, date, media_type, length = (part.decode(errors="replace") for part in line.groups())
    headers = {
        "warc-type": "warcinfo" if url.startswith("filedesc:") else "response",
        "warc-target-uri": url.replace("\0", ""),
        "warc-date": f"{date[:8]}T{date[8:]}Z",
        "content-type": media_type,
        "content-length": length,
    }
    return headers, line.end()


WARC = Dialect(WARC_START, b"\r\n\r\n", _warc_header)
ARC = Dialect(ARC_START, b"\n", _arc_header)


def frames(segment: Segment, dialect: Dialect) -> Iterator[Frame]:
    """Every record of the segment. A damaged stretch is one frame that says what is wrong with it."""
    while _skip_padding(segment):
        offset, headers = segment.offset, dict[str, str]()
        try:
            if not dialect.start.match(segment.buffer):
                raise Unusable("there is no record header here")
            headers, header_size = dialect.read_header(segment)
            yield _read_block(segment, dialect, headers, header_size)
        except Unusable as error:
            found = _skip_to_record(segment, dialect)
            yield Frame(offset, headers, damage=str(error) if found else segment.fault or str(error))
            if not found:
                return
    if segment.fault:
        yield Frame(segment.offset, {}, damage=segment.fault)


def _skip_to_record(segment: Segment, dialect: Dialect) -> bool:
    """Move to the next record that begins after the present byte, and tell whether there is one."""
    segment.drop(1)
    # An ARC record begins a line, so what is left of the present line must not pass for one.
    if dialect is ARC and not segment.skip_to(re.compile(rb"\n")):
        return False
    return segment.skip_to(dialect.start)


def _skip_padding(segment: Segment) -> bool:
    """Move to the next byte that is not padding, and tell whether there is one."""
    while True:
        segment.fill(LONGEST_START)
        if not (size := _padding_end(segment, 0)):
            return bool(segment.buffer)
        segment.drop(size)


def _padding_end(segment: Segment, position: int) -> int:
    match = PADDING.match(segment.buffer, position)
    return match.end() if match else position


def _read_block(segment: Segment, dialect: Dialect, headers: dict[str, str], header_size: int) -> Frame:
    offset, declared = segment.offset, headers.get("content-length", "")
    if not LENGTH.fullmatch(declared):
        raise Unusable("the record's header gives no length")
    end = header_size + int(declared)
    if int(declared) > MAX_RECORD_BYTES:
        return _pass_oversized(segment, dialect, headers, header_size, end)
    segment.fill(end + LONGEST_START)
    try:
        _check_end(segment, dialect, header_size, end)
    except Unusable:
        if not (end := _response_end(segment, dialect, header_size)):
            raise
    block = bytes(segment.buffer[header_size:end])
    segment.drop(end)
    return Frame(offset, headers, block)


def _check_end(segment: Segment, dialect: Dialect, header_size: int, end: int) -> None:
    """Refuse a block that does not end where its header says, or whose compressed member fails its checksum."""
    buffer = segment.buffer
    if len(buffer) < end:
        raise Unusable(WRONG_LENGTH)
    following = _padding_end(segment, end)
    if following == len(buffer) and segment.fault:
        raise Unusable(segment.fault)
    if buffer.startswith(dialect.trailer, end) and (following == len(buffer) or dialect.start.match(buffer, following)):
        return
    # The end is irregular. That is harmless if the writer was only careless with line breaks, or if what is
    # wrong is the next record, but not if the block has swallowed another record.
    at_boundary = following == len(buffer) or dialect.start.match(buffer, following)
    if dialect.start.search(buffer, header_size, end) or not (
        at_boundary or (buffer.startswith(dialect.trailer, end) and not segment.fault)
    ):
        raise Unusable(WRONG_LENGTH)


def _response_end(segment: Segment, dialect: Dialect, header_size: int) -> int:
    """Where the response's own length ends it, if a record or the data ends there too; otherwise 0.

    That saves a whole page whose record has a wrong length, as when a copy changed the line ends of its headers.
    """
    _, http, body_start = split_headers(segment.buffer[header_size : header_size + MAX_HEADER_BYTES])
    declared = http.get("content-length", "")
    if not LENGTH.fullmatch(declared) or int(declared) > MAX_RECORD_BYTES:
        return 0
    end = header_size + body_start + int(declared)
    segment.fill(end + LONGEST_START)
    buffer = segment.buffer
    if len(buffer) < end or dialect.start.search(buffer, header_size, end):
        return 0
    following = _padding_end(segment, end)
    return end if dialect.start.match(buffer, following) or (following == len(buffer) and not segment.fault) else 0


def _pass_oversized(segment: Segment, dialect: Dialect, headers: dict[str, str], header_size: int, end: int) -> Frame:
    """Search for the next record rather than trust a huge length, which may itself be the damage."""
    offset = segment.offset
    segment.fill(header_size + CHUNK)
    beginning = bytes(segment.buffer[header_size : header_size + CHUNK])
    _skip_to_record(segment, dialect)
    if 0 <= segment.offset - (offset + end) <= LONGEST_START:
        return Frame(offset, headers, beginning, oversized=True)
    return Frame(offset, headers, damage=WRONG_LENGTH)
