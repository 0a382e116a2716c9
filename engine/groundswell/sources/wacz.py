"""Reading the WARC files inside a WACZ package, without unpacking it."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import IO, Any, BinaryIO, cast

from groundswell.sources.archives import read_archive
from groundswell.sources.compression import find_codec
from groundswell.sources.framing import WARC
from groundswell.sources.items import Passed, Record, Skipped

BLOCK = 2**16
KEPT_BLOCKS = 256
# zipfile raises RuntimeError for an encrypted member, and for a method of compression that it lacks.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_wacz(file: BinaryIO, name: str) -> Iterator[Record | Skipped | Passed]:
    try:
        package = zipfile.ZipFile(file)
    except ZIP_FAULTS as error:
        yield Skipped(name, 0, None, f"this is not a sound WACZ file ({error})", True)
        return
    members = [member for member in package.infolist() if is_archive(member.filename)]
    if not members:
        yield Skipped(name, 0, None, "the package has no WARC file in its folder 'archive'", True)
    for member in members:
        inner_name = f"{name}#{member.filename}"
        try:
            with package.open(member) as stream:
                inner = cast(BinaryIO, _Rewindable(stream, member.file_size))
                for item in read_archive(inner, inner_name, WARC, find_codec(inner)):
                    yield replace(item, progress=file.tell())
        except ZIP_FAULTS as error:
            yield Skipped(inner_name, 0, None, f"the rest of this file in the package is lost ({error})", True)


def is_archive(member: str) -> bool:
    return member.startswith("archive/") and ".warc" in member.lower()


class _Rewindable(io.RawIOBase):
    """Keeps the last blocks read, because a zip member seeks back by reading again from its start."""

    def __init__(self, stream: IO[bytes], size: int) -> None:
        def block(number: int) -> bytes:
            stream.seek(number * BLOCK)
            return stream.read(BLOCK)

        self._block, self._size, self._position = lru_cache(KEPT_BLOCKS)(block), size, 0

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        filled = 0
        while filled < len(buffer):
            number, start = divmod(self._position, BLOCK)
            if not (data := self._block(number)[start : start + len(buffer) - filled]):
                break
            buffer[filled : filled + len(data)] = data
            filled, self._position = filled + len(data), self._position + len(data)
        return filled
