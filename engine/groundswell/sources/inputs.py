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
from groundswell.sources.tables import READERS, Table
from groundswell.sources.wacz import read_wacz


@dataclass(frozen=True)
class Source:
    """One archive or table; or many text and HTML files, which are too small to be an input each."""

    name: str
    files: dict[File, str]  # with their formats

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
                sources.append(Source(file.name, {file: format_name}))
        if documents and listed is not None:
            sources.append(Source(name, documents))
    if loose:
        first = next(iter(loose)).name
        sources.append(Source(f"{first} and {len(loose) - 1} more" if len(loose) > 1 else first, loose))
    return sources


def read_records(source: Source | Path | str, layout: Layout | None = None) -> Iterator[Record | Skipped | Passed]:
    """Stream one input. This only frames records; `extract` decodes them."""
    layout = layout or Layout()
    if not isinstance(source, Source):
        file = File.named(str(source))
        source = Source(file.name, {file: _known_format(file, layout)})
    if source.is_documents:
        return read_documents(source.files.items(), layout.encoding)
    [(file, format_name)] = source.files.items()
    return Table(file, format_name, layout).records() if format_name in READERS else _read_crawl(file, format_name)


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


def _named_file(name: str, layout: Layout) -> dict[File, str]:
    file = File.named(name)
    format_name = _known_format(file, layout)
    if format_name in READERS:
        table = Table(file, format_name, layout)
        if problem := table.problem():
            raise GroundswellError(f"Cannot read {name}: {problem}.")
        table.day_first()  # so that doubtful dates are refused before any work is done
    return {file: format_name}


def _readable(name: str, files: list[File], layout: Layout) -> dict[File, str]:
    """Among these a table without text is no error: it is listed as skipped when its turn comes."""
    if not (found := {file: format_name for file in files if (format_name := _format(file, layout))}):
        raise GroundswellError(f"There is nothing to read in {name}. {FORMATS}")
    for file, format_name in found.items():
        if format_name in READERS and not (table := Table(file, format_name, layout)).problem():
            table.day_first()
    return found


def _known_format(file: File, layout: Layout) -> str:
    if found := _format(file, layout):
        return found
    problem = "its format is not known" if file.status()[0] else "it is empty"
    raise GroundswellError(f"Cannot read {file.name}: {problem}. {FORMATS}")


def _format(file: File, layout: Layout) -> str | None:
    try:
        return find_format(file, layout.named)
    except OSError as error:
        raise GroundswellError(f"Cannot read {file.name}: {error.strerror or error}.") from None
