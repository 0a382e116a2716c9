"""Compressed files, read a member (or frame) at a time and never more than a step ahead."""

import bz2
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO

import lz4.frame

from groundswell.sources.items import Unusable

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK = 2**15
HEAD = 2**10
GZIP_MAGIC = b"\x1f\x8b\x08"
GZIP_WINDOW = 16 + zlib.MAX_WBITS
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
ZSTD_DICTIONARY = b"\x5d\x2a\x4d\x18"  # the skippable frame in which a WARC file keeps its dictionary
ZSTD_SKIPPABLE = b"\x50\x2a\x4d\x18"  # parallel compressors begin with one
MAX_DICTIONARY_BYTES = 2**24


@dataclass(frozen=True)
class Codec:
    name: str
    suffixes: tuple[str, ...]
    magic: bytes
    decompressor: Callable[[], Any]  # with the interface of `lzma.LZMADecompressor`
    error: type[Exception]


class _GzipDecompressor:
    def __init__(self) -> None:
        self._inflater = zlib.decompressobj(GZIP_WINDOW)
        self.needs_input, self.eof, self.unused_data = True, False, b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        inflater = self._inflater
        inflated = inflater.decompress(inflater.unconsumed_tail + data, max_length)
        self.needs_input, self.eof, self.unused_data = not inflater.unconsumed_tail, inflater.eof, inflater.unused_data
        return inflated


def _zstandard(dictionary: zstd.ZstdDict | None = None) -> Codec:
    options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # Reddit's dumps need it
    decompressor = partial(zstd.ZstdDecompressor, dictionary, options)
    return Codec("Zstandard", (".zst", ".zstd"), ZSTD_MAGIC, decompressor, zstd.ZstdError)


ZSTANDARD = _zstandard()
CODECS = (
    Codec("gzip", (".gz",), GZIP_MAGIC, _GzipDecompressor, zlib.error),
    Codec("LZ4", (".lz4",), b"\x04\x22\x4d\x18", lz4.frame.LZ4FrameDecompressor, RuntimeError),
    ZSTANDARD,
    Codec("bzip2", (".bz2",), b"BZh", bz2.BZ2Decompressor, OSError),
    Codec("xz", (".xz",), b"\xfd7zXZ\0", lzma.LZMADecompressor, lzma.LZMAError),
)


def peek(file: BinaryIO, size: int) -> bytes:
    data = file.read(size)
    file.seek(-len(data), 1)
    return data


def find_codec(file: BinaryIO) -> Codec | None:
    """By the file's first bytes. The file is left at its first member."""
    head = peek(file, 8)
    if head.startswith(ZSTD_DICTIONARY):
        return _with_dictionary(file)
    if head.startswith(ZSTD_SKIPPABLE):
        file.seek(8 + int.from_bytes(head[4:], "little"), 1)
        return ZSTANDARD
    return next((codec for codec in CODECS if head.startswith(codec.magic)), None)


def _with_dictionary(file: BinaryIO) -> Codec:
    """If the dictionary is damaged, each frame that needs it is then found corrupt."""
    size = int.from_bytes(file.read(8)[4:], "little")
    data = file.read(min(size, MAX_DICTIONARY_BYTES))
    try:
        if data.startswith(ZSTD_MAGIC):
            data = zstd.ZstdDecompressor().decompress(data, MAX_DICTIONARY_BYTES)
        codec = _zstandard(zstd.ZstdDict(data))
        codec.decompressor()
    except (zstd.ZstdError, ValueError):
        return ZSTANDARD
    return codec


def inflate_member(file: BinaryIO, codec: Codec, step: int = 32 * CHUNK) -> Iterator[bytes]:
    """The member at this position. Once it is read, the file is at the next."""
    decompressor = codec.decompressor()
    while not decompressor.eof:
        hungry = decompressor.needs_input
        data = file.read(CHUNK) if hungry else b""
        try:
            inflated = decompressor.decompress(data, step)
        except codec.error:
            raise Unusable(f"the {codec.name} data is corrupt") from None
        if hungry and not data and not inflated and not decompressor.eof:
            raise Unusable(f"the {codec.name} data is cut short")
        yield inflated
    file.seek(-len(decompressor.unused_data or b""), 1)


def peek_inflated(file: BinaryIO, codec: Codec | None) -> bytes:
    """How the member at this position begins; empty if there is no member."""
    if not codec:
        return peek(file, HEAD)
    start, head = file.tell(), b""
    with suppress(Unusable):
        for chunk in inflate_member(file, codec, HEAD):
            if len(head := head + chunk) >= HEAD:
                break
    file.seek(start)
    return head


def decompressed(file: BinaryIO) -> BinaryIO:
    """The file's content as a forward stream, which raises `Unusable` where the data is bad."""
    codec = find_codec(file)
    return io.BufferedReader(_Inflated(file, codec)) if codec else file


class _Inflated(io.RawIOBase):
    def __init__(self, file: BinaryIO, codec: Codec) -> None:
        self._chunks = filter(None, self._members(file, codec))
        self._rest = memoryview(b"")

    @staticmethod
    def _members(file: BinaryIO, codec: Codec) -> Iterator[bytes]:
        while peek(file, 8).strip(b"\0"):
            yield from inflate_member(file, codec, CHUNK)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


def read_whole(file: BinaryIO, limit: int) -> bytes:
    """The decompressed content of a file that cannot be streamed."""
    stream, content = decompressed(file), io.BytesIO()
    while chunk := stream.read(32 * CHUNK):
        if content.tell() + len(chunk) > limit:
            raise Unusable(f"the file's content is larger than the limit of {limit // 2**20} MiB", damaged=False)
        content.write(chunk)
    return content.getvalue()
