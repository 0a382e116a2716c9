"""Files that are one document each: plain text, and saved pages."""

from collections.abc import Iterable, Iterator

from groundswell.sources.compression import read_whole
from groundswell.sources.items import MAX_RECORD_BYTES, PageRecord, Record, RowRecord, Skipped, Unusable
from groundswell.sources.lines import encode_row, find_encoding
from groundswell.sources.locations import File

DOCUMENT_FORMATS = ("text", "html")


def read_documents(files: Iterable[tuple[File, str]], encoding: str | None) -> Iterator[Record | Skipped]:
    """Each file comes with its format."""
    progress = 0
    for file, format_name in files:
        progress += file.status()[0]
        try:
            with file.open() as stream:
                data = read_whole(stream, MAX_RECORD_BYTES)
            yield _page(file, data, progress) if format_name == "html" else _text(file, data, progress, encoding)
        except Unusable as error:
            yield Skipped(file.name, 0, None, str(error), error.damaged, progress)


def _page(file: File, data: bytes, progress: int) -> PageRecord:
    return PageRecord(file.name, 0, progress, data, file.url, None, _own_id(file), None, revisit=False, http={})


def _text(file: File, data: bytes, progress: int, encoding: str | None) -> RowRecord:
    encoding = encoding or find_encoding(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Unusable(f"this is not {encoding} text") from None
    return RowRecord(file.name, 0, progress, encode_row({"id": _own_id(file), "text": text}))


def _own_id(file: File) -> str:
    return file.label.encode(errors="backslashreplace").decode()  # a file's name need not be UTF-8
