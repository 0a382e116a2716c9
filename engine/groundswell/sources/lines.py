"""What every table's reader yields, and the text of the files that are text."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time
from typing import Any, BinaryIO, NamedTuple

from groundswell.sources.compression import decompressed
from groundswell.sources.items import MAX_RECORD_BYTES, Unusable

ENCODING_SAMPLE = 2**22
USUAL_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


class Line(NamedTuple):
    """A row as a JSON object in UTF-8, or why there is none."""

    number: int  # from 1, as an editor or a spreadsheet shows it
    offset: int  # in bytes of UTF-8 text; in a file that has no lines, the number of rows before
    data: bytes | Unusable


def encode_row(row: dict[str, Any]) -> bytes:
    """Bytes that could not be decoded stay invalid, so that the row is refused when it is parsed."""
    return json.dumps(row, ensure_ascii=False, default=_plain).encode(errors="surrogatepass")


def _plain(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return value.isoformat() if isinstance(value, date | time) else str(value)


def find_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # One stray byte rules UTF-8 out for the detector, and every accent would then be misread.
    lenient = data.decode(errors="replace")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) >= 2 * lenient.count("\ufffd") > 0 and b"\0" not in data:
        return "utf-8"
    if (best := from_bytes(data, cp_isolation=USUAL_ENCODINGS, preemptive_behaviour=False).best()) is None:
        raise Unusable("this is not text in UTF-8, UTF-16 or Windows-1252; name its encoding with --encoding")
    return "utf-8" if best.encoding == "ascii" else best.encoding


def first_lines(file: BinaryIO) -> bytes:
    """Enough to tell the encoding. Only whole lines, since half a character would rule out the true encoding."""
    stream, sample = decompressed(file), bytearray()
    with suppress(Unusable):  # reported when reading reaches it
        while line := stream.readline(ENCODING_SAMPLE - len(sample)):
            sample += line
    size = max(sample.rfind(b"\n"), sample.rfind(b"\r")) + 1 or len(sample)
    return bytes(sample[:size]) + b" " * (size % 2)  # UTF-16 has two bytes to a line break


def text_lines(file: BinaryIO, encoding: str) -> Iterator[tuple[int, str | None]]:
    """From the file's start, each line with its offset. A line that is past the limit is None."""
    file.seek(0)
    text = io.TextIOWrapper(decompressed(file), encoding, errors="surrogateescape", newline="")
    offset = 0
    try:
        while line := text.readline(MAX_RECORD_BYTES):
            size = _size(line)
            yield offset, line.removeprefix("\ufeff") if size < MAX_RECORD_BYTES else None
            while len(line) == MAX_RECORD_BYTES and not line.endswith(("\n", "\r")):
                size += _size(line := text.readline(MAX_RECORD_BYTES))
            offset += size
    except UnicodeError:
        raise Unusable(f"this is not {encoding} text") from None
    finally:
        if not text.closed:
            text.detach()  # or it would close the file


def _size(line: str) -> int:
    return len(line) if line.isascii() else len(line.encode(errors="replace"))
