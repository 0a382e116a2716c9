"""An archive's bytes, in stretches that can be read without the ones before.

A plain file, or one that was gzipped whole, is one segment. In a file that was gzipped record by record, each
member is one, so neither bad gzip data nor a wrong length can reach the next record.
"""

import re
import zlib
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

GZIP_MAGIC = b"\x1f\x8b\x08"
GZIP_WINDOW = 16 + zlib.MAX_WBITS
CHUNK = 2**15
LONGEST_START = 2**13  # of the line that begins a record; an ARC record's holds its URL


class Segment:
    """A forward reader with a buffer. Bad data ends it early, and `fault` then says why."""

    def __init__(self, chunks: Iterator[bytes], offset: int) -> None:
        self.offset = offset  # of the buffer's first byte
        self.buffer = bytearray()
        self.fault: str | None = None
        self._chunks = chunks

    def fill(self, size: int) -> bool:
        """Buffer at least `size` bytes, and tell whether there were that many."""
        try:
            while len(self.buffer) < size:
                self.buffer += next(self._chunks)
        except StopIteration:
            return False
        except (zlib.error, EOFError) as error:
            self.fault = "the gzip data " + ("is cut short" if isinstance(error, EOFError) else "is corrupt")
            return False
        return True

    def drop(self, size: int) -> None:
        self.offset += min(size, len(self.buffer))
        del self.buffer[:size]

    def skip_to(self, pattern: re.Pattern[bytes]) -> bool:
        """Drop everything before the next match, and tell whether there was one."""
        while True:
            more = self.fill(len(self.buffer) + CHUNK)
            if match := pattern.search(self.buffer):
                self.drop(match.start())
                return True
            self.drop(max(len(self.buffer) - LONGEST_START, 0) if more else len(self.buffer))
            if not more:
                return False


def segments(file: BinaryIO, record_start: re.Pattern[bytes], *, gzipped: bool) -> Iterator[Segment]:
    """Each segment must be read to its end before the next is taken."""
    if not gzipped:
        yield Segment(iter(partial(file.read, CHUNK), b""), 0)
        return
    while peek(file, 1):
        start = file.tell()
        segment = Segment(_inflate_segment(file, record_start), start)
        yield segment
        if segment.fault:
            # Corrupt data can run on into later members, so the search starts from the segment's beginning.
            _seek_record_member(file, start + 1, record_start)


def peek(file: BinaryIO, size: int) -> bytes:
    data = file.read(size)
    file.seek(-len(data), 1)
    return data


def peek_inflated(file: BinaryIO) -> bytes:
    """How the gzip member at this position begins; empty if there is no member."""
    try:
        return zlib.decompressobj(GZIP_WINDOW).decompress(peek(file, LONGEST_START), 2**10)
    except zlib.error:
        return b""


def _inflate_segment(file: BinaryIO, record_start: re.Pattern[bytes]) -> Iterator[bytes]:
    """Inflate a member, and any after it that continue its last record (block compressors write those)."""
    yield from _inflate_member(file)
    while (head := peek_inflated(file)) and not record_start.match(head) and _is_sound(file):
        yield from _inflate_member(file)


def _inflate_member(file: BinaryIO) -> Iterator[bytes]:
    inflater = zlib.decompressobj(GZIP_WINDOW)
    while not inflater.eof:
        data = inflater.unconsumed_tail or file.read(CHUNK)
        inflated = inflater.decompress(data, 32 * CHUNK)
        if not data and not inflated:
            raise EOFError
        yield inflated
    file.seek(-len(inflater.unused_data), 1)


def _is_sound(file: BinaryIO) -> bool:
    """Whether the next member inflates. A broken one must not be blamed on the record before it."""
    start = file.tell()
    try:
        for _ in _inflate_member(file):
            pass
    except (zlib.error, EOFError):
        return False
    finally:
        file.seek(start)
    return True


def _seek_record_member(file: BinaryIO, position: int, record_start: re.Pattern[bytes]) -> None:
    """Move to the first member from `position` on that begins a record, or else to the file's end."""
    file.seek(position)
    while len(data := peek(file, CHUNK)) >= len(GZIP_MAGIC):
        found = data.find(GZIP_MAGIC)
        if found < 0:
            file.seek(len(data) - len(GZIP_MAGIC) + 1, 1)
            continue
        file.seek(found, 1)
        if record_start.match(peek_inflated(file)):
            return
        file.seek(1, 1)
    file.seek(0, 2)
