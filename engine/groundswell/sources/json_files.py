"""The rows of JSON Lines, and of a JSON document."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

from groundswell.sources.columns import Named, count_roles
from groundswell.sources.compression import find_codec, peek_inflated, read_whole
from groundswell.sources.items import MAX_WHOLE_BYTES, TOO_LARGE, Unusable
from groundswell.sources.lines import Line, text_lines
from groundswell.sources.options import Layout
from groundswell.sources.rows import parse_json, unwrapped

DEEPEST_LIST = 3


def json_rows(file: BinaryIO, layout: Layout) -> Iterator[Line]:
    detected = json.detect_encoding(peek_inflated(file, find_codec(file)))
    encoding = layout.encoding or detected.removesuffix("-sig")
    return (
        _line_rows(file, encoding) if _is_json_lines(file, encoding) else _document_rows(file, encoding, layout.named)
    )


def _is_json_lines(file: BinaryIO, encoding: str) -> bool:
    """Whether there are several lines, and a whole object is among the first. The file's name often misleads."""
    has_object = False
    for index, line in enumerate(islice(_line_rows(file, encoding), 3)):
        data = line.data if isinstance(line.data, bytes) else b""
        if not index and (data.startswith(b"[") or data.endswith((b"[", b"{"))):
            return False
        has_object = has_object or (data.startswith(b"{") and data.endswith(b"}"))
        if index and has_object:
            return True
    return False


def _line_rows(file: BinaryIO, encoding: str) -> Iterator[Line]:
    for number, (offset, line) in enumerate(text_lines(file, encoding), 1):
        if line is None:
            yield Line(number, offset, Unusable(TOO_LARGE, damaged=False))
        elif line := line.strip():
            yield Line(number, offset, line.encode(errors="surrogatepass"))


def _document_rows(file: BinaryIO, encoding: str, named: Named) -> Iterator[Line]:
    file.seek(0)
    document = parse_json(read_whole(file, MAX_WHOLE_BYTES), encoding)
    rows = document if isinstance(document, list) else list(_listed_rows(document, named, DEEPEST_LIST)) or [document]
    for index, row in enumerate(rows):
        yield Line(index + 1, index, json.dumps(row).encode())


def _listed_rows(value: Any, named: Named, depth: int) -> Iterator[Any]:
    """The rows in an answer such as `{"response": {"docs": [...]}}`, unless the object is a row itself."""
    if isinstance(value, list):
        if any(isinstance(row, dict) and count_roles(unwrapped(row, named), named) for row in value):
            yield from value
    elif isinstance(value, dict) and depth and count_roles(value, named) < 2:
        for inner in value.values():
            yield from _listed_rows(inner, named, depth - 1)
