"""Finding the input files, and choosing each one's reader."""

import codecs
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from groundswell.errors import GroundswellError
from groundswell.sources.archives import read_archive
from groundswell.sources.framing import ARC, WARC
from groundswell.sources.items import Passed, Record, Skipped
from groundswell.sources.jsonlines import missing_text, read_json_lines
from groundswell.sources.segments import GZIP_MAGIC, peek, peek_inflated

FORMATS = "Groundswell reads WARC, ARC and JSON Lines files, plain or gzipped."
BEGINNINGS = {b"WARC/": "warc", b"filedesc:": "arc", b"{": "jsonl"}
SUFFIXES = {".warc": "warc", ".arc": "arc", ".jsonl": "jsonl", ".ndjson": "jsonl"}


class Format(NamedTuple):
    name: str
    gzipped: bool


def find_inputs(names: Iterable[str | Path]) -> list[Path]:
    """The files named, and the readable files under the folders named, each once."""
    found: dict[Path, Path] = {}
    for name in map(Path, names):
        for path in _folder_inputs(name) if name.is_dir() else [_checked(name)]:
            found.setdefault(path.resolve(), path)
    return list(found.values())


def read_records(path: Path) -> Iterator[Record | Skipped | Passed]:
    """Stream one input. This only frames records; `extract` decodes them."""
    name, gzipped = _known_format(path)
    if name == "jsonl":
        return read_json_lines(path, gzipped=gzipped)
    return read_archive(path, WARC if name == "warc" else ARC, gzipped=gzipped)


def unread_files(names: Iterable[str | Path]) -> list[Path]:
    """The files under the folders named that `find_inputs` leaves out."""
    return [path for name in map(Path, names) if name.is_dir() for path in _files_under(name) if not _format(path)]


def _folder_inputs(folder: Path) -> list[Path]:
    if paths := [path for path in _files_under(folder) if _format(path)]:
        return paths
    raise GroundswellError(f"There is nothing to read in the folder {folder}. {FORMATS}")


def _files_under(top: Path) -> list[Path]:
    """Through links, but not into hidden folders or collections."""

    def refuse(error: OSError) -> None:
        raise GroundswellError(f"Cannot read {error.filename}: {error.strerror}.")

    files, visited = [], set()
    for folder, inner, names in os.walk(top, onerror=refuse, followlinks=True):
        if os.path.realpath(folder) in visited or ("manifest.json" in names and {"shards", "tables"} <= set(inner)):
            inner.clear()
            continue
        visited.add(os.path.realpath(folder))
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(filter(Path.is_file, files))


def _checked(path: Path) -> Path:
    name, gzipped = _known_format(path)
    if name == "jsonl" and (problem := missing_text(path, gzipped=gzipped)):
        raise GroundswellError(f"Cannot read {path}: {problem}.")
    return path


def _known_format(path: Path) -> Format:
    if path.exists() and not path.is_file():
        raise GroundswellError(f"Cannot read {path}: it is a pipe or a device. Save its content to a file.")
    if found := _format(path):
        return found
    problem = "its format is not known" if path.stat().st_size else "it is empty"
    raise GroundswellError(f"Cannot read {path}: {problem}. {FORMATS}")


def _format(path: Path) -> Format | None:
    """By the file's first bytes, or else, since they may be the damaged ones, by its name."""
    try:
        with path.open("rb") as file:
            raw = peek(file, 2**10)
            gzipped = raw.startswith(GZIP_MAGIC)
            head = peek_inflated(file) if gzipped else raw
    except OSError as error:
        raise GroundswellError(f"Cannot read {path}: {error.strerror}.") from None
    for beginning, name in BEGINNINGS.items():
        if head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(beginning):
            return Format(name, gzipped)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if raw and suffix in SUFFIXES:
        return Format(SUFFIXES[suffix], gzipped or path.suffix.lower() == ".gz")
    return None
