"""Finding the inputs, and choosing each one's reader."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from groundswell.errors import GroundswellError
from groundswell.sources.archives import read_archive
from groundswell.sources.documents import DOCUMENT_FORMATS, read_documents
from groundswell.sources.formats import FORMATS, archive_codec, find_format
from groundswell.sources.framing import ARC, WARC
from groundswell.sources.items import Passed, Record, Skipped
from groundswell.sources.locations import File, absolute, files_in, is_url
from groundswell.sources.options import Layout
from groundswell.sources.tables import READERS, Survey, Table
from groundswell.sources.wacz import read_wacz


@dataclass(frozen=True)
class Source:
    """One archive or table; or many text and HTML files, which are too small to be an input each."""

    name: str
    files: dict[File, str]  # with their formats
    layout: Layout
    survey: Survey | None = None  # if it is a table

    @property
    def is_documents(self) -> bool:
        return next(iter(self.files.values())) in DOCUMENT_FORMATS

    @property
    def location(self) -> str:
        return absolute(self.name)


def find_inputs(names: Iterable[str | Path], layout: Layout | None = None) -> list[Source]:
    """The files named, and the readable files in the folders and globs named, each once."""
    layout = layout or Layout()
    sources: list[Source] = []
    loose: dict[File, str] = {}
    seen: set[str] = set()
    for name in map(str, names):
        listed = files_in(name)
        found = _named_file(name, layout) if listed is None else _readable(name, listed, layout)
        documents = loose if listed is None else {}
        for file, format_name in found.items():
            if (place := file.name if is_url(file.name) else os.path.realpath(file.name)) in seen:
                continue
            seen.add(place)
            if format_name in DOCUMENT_FORMATS:
                documents[file] = format_name
            else:
                sources.append(_single(file, format_name, layout, required=listed is None))
        if documents and listed is not None:
            sources.append(Source(name, documents, layout))
    if loose:
        first = next(iter(loose)).name
        sources.append(Source(f"{first} and {len(loose) - 1} more" if len(loose) > 1 else first, loose, layout))
    return sources


def read_records(source: Source | Path | str) -> Iterator[Record | Skipped | Passed]:
    """Stream one input. This only frames records; `extract` decodes them."""
    if not isinstance(source, Source):
        [(file, format_name)] = _named_file(str(source), Layout()).items()
        source = _single(file, format_name, Layout(), required=False)
    if source.is_documents:
        return read_documents(source.files.items(), source.layout.encoding)
    [(file, format_name)] = source.files.items()
    if source.survey:
        return Table(file, format_name, source.layout).records(source.survey)
    return _read_crawl(file, format_name)


def unread_files(names: Iterable[str | Path], layout: Layout | None = None) -> list[Path]:
    """The files in the folders and globs named that `find_inputs` leaves out."""
    files = (file for name in names for file in files_in(str(name)) or [])
    return [Path(file.name) for file in files if not _format(file, layout or Layout())]


def _read_crawl(file: File, format_name: str) -> Iterator[Record | Skipped | Passed]:
    with file.open() as stream:
        if format_name == "wacz":
            yield from read_wacz(stream, file.name)
        else:
            dialect = WARC if format_name == "warc" else ARC
            yield from read_archive(stream, file.name, dialect, archive_codec(stream, file.name))


def _single(file: File, format_name: str, layout: Layout, *, required: bool) -> Source:
    """A table that cannot be read is refused if it is `required`, and otherwise listed as skipped in its turn."""
    survey = Table(file, format_name, layout).survey() if format_name in READERS else None
    if required and survey and survey.problem:
        raise GroundswellError(f"Cannot read {file.name}: {survey.problem}.")
    return Source(file.name, {file: format_name}, layout, survey)


def _named_file(name: str, layout: Layout) -> dict[File, str]:
    file = File.named(name)
    if format_name := _format(file, layout):
        return {file: format_name}
    problem = "its format is not known" if file.status()[0] else "it is empty"
    raise GroundswellError(f"Cannot read {name}: {problem}. {FORMATS}")


def _readable(name: str, files: list[File], layout: Layout) -> dict[File, str]:
    if found := {file: format_name for file in files if (format_name := _format(file, layout))}:
        return found
    raise GroundswellError(f"There is nothing to read in {name}. {FORMATS}")


def _format(file: File, layout: Layout) -> str | None:
    try:
        return find_format(file, layout.named)
    except OSError as error:
        raise GroundswellError(f"Cannot read {file.name}: {error.strerror or error}.") from None
