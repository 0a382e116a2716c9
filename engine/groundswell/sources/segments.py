"""An archive's bytes, in stretches that can be read without the ones before.

A plain file, or one that was compressed whole, is one segment. In a file that was compressed record by record,
each member is one, so neither bad data nor a wrong length can reach the next record.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from groundswell.sources.compression import CHUNK, Codec, inflate_member, peek, peek_inflated
from groundswell.sources.items import Unusable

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
        except Unusable as error:
            self.fault = str(error)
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


def segments(file: BinaryIO, record_start: re.Pattern[bytes], codec: Codec | None) -> Iterator[Segment]:
    """Each segment must be read to its end before the next is taken."""
    if not codec:
        yield Segment(iter(partial(file.read, CHUNK), b""), 0)
        return
    while peek(file, 1):
        start = file.tell()
        segment = Segment(_inflate_segment(file, codec, record_start), start)
        yield segment
        if segment.fault:
            # Corrupt data can run on into later members, so the search starts from the segment's beginning.
            _seek_record_member(file, codec, start + 1, record_start)


def _inflate_segment(file: BinaryIO, codec: Codec, record_start: re.Pattern[bytes]) -> Iterator[bytes]:
    """Inflate a member, and any after it that continue its last record (block compressors write those)."""
    yield from inflate_member(file, codec)
    while peek(file, 1) and not record_start.match(peek_inflated(file, codec)) and _is_sound(file, codec):
        yield from inflate_member(file, codec)


def _is_sound(file: BinaryIO, codec: Codec) -> bool:
    """Whether the next member inflates. A broken one must not be blamed on the record before it."""
    start = file.tell()
    try:
        for _ in inflate_member(file, codec):
            pass
    except Unusable:
        return False
    finally:
        file.seek(start)
    return True


def _seek_record_member(file: BinaryIO, codec: Codec, position: int, record_start: re.Pattern[bytes]) -> None:
    """Move to the first member from `position` on that begins a record, or else to the file's end."""
    file.seek(position)
    while len(data := peek(file, CHUNK)) >= len(codec.magic):
        found = data.find(codec.magic)
        if found < 0:
            file.seek(len(data) - len(codec.magic) + 1, 1)
            continue
        file.seek(found, 1)
        if record_start.match(peek_inflated(file, codec)):
            return
        file.seek(1, 1)
    file.seek(0, 2)
