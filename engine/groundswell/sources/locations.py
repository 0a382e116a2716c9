"""From what the user names (a file, a folder, a glob or an fsspec URL) to files that can be opened."""

import glob
import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO, cast

from groundswell.errors import GroundswellError


@dataclass(frozen=True)
class File:
    name: str  # a path or a URL
    label: str  # its name within the folder that the user named

    @classmethod
    def named(cls, name: str) -> "File":
        return cls(name, Path(name).name)

    @property
    def url(self) -> str:
        return self.name if is_url(self.name) else Path(self.name).absolute().as_uri()

    def open(self) -> BinaryIO:
        if not is_url(self.name):
            return Path(self.name).open("rb")
        system, path = _file_system(self.name)
        return cast(BinaryIO, system.open(path, "rb"))

    def status(self) -> tuple[int, int]:
        """Its size, and a number that changes when it is written."""
        if not is_url(self.name):
            status = Path(self.name).stat()
            return status.st_size, status.st_mtime_ns
        system, path = _file_system(self.name)
        return system.size(path) or 0, system.checksum(path) % 2**63


def is_url(name: str) -> bool:
    return "://" in name


def absolute(name: str) -> str:
    return name if is_url(name) else str(Path(name).absolute())


def files_in(name: str) -> list[File] | None:
    """The files under a folder, or that match a glob, in order. None if the name is one file's."""
    if name.startswith("file://"):  # as a path, so that collections in it are left out
        name = _file_system(name)[1]
    if is_url(name):
        return _remote_files(name)
    path = Path(name)
    if path.is_dir():
        return _files_under(path)
    if path.exists() and not path.is_file():
        raise GroundswellError(f"Cannot read {name}: it is a pipe or a device. Save its content to a file.")
    if path.exists() or not glob.has_magic(name):
        return None
    matches = map(Path, sorted(glob.glob(name, recursive=True)))  # noqa: PTH207 (Path.glob refuses absolute patterns)
    return [file for match in matches for file in _matched(match)]


def _matched(path: Path) -> list[File]:
    if any(map(_is_collection, path.parents)):
        return []
    return _files_under(path) if path.is_dir() else [File.named(str(path))] if path.is_file() else []


def _is_collection(folder: Path) -> bool:
    return all((folder / name).exists() for name in ("manifest.json", "shards", "tables"))


def _files_under(top: Path) -> list[File]:
    """Through links, but not into hidden folders or collections."""

    def refuse(error: OSError) -> None:
        raise GroundswellError(f"Cannot read {error.filename}: {error.strerror}.")

    paths, visited = [], set()
    for folder, inner, names in os.walk(top, onerror=refuse, followlinks=True):
        if os.path.realpath(folder) in visited or _is_collection(Path(folder)):
            inner.clear()
            continue
        visited.add(os.path.realpath(folder))
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        paths += [Path(folder, name) for name in names if not name.startswith(".")]
    return [File(str(path), path.relative_to(top).as_posix()) for path in sorted(filter(Path.is_file, paths))]


def _remote_files(url: str) -> list[File] | None:
    system, path = _file_system(url)
    if system.isfile(path):
        return None
    if system.isdir(path):
        labels = {found: PurePosixPath(found).relative_to(path) for found in sorted(system.find(path))}
        shown = {found: label for found, label in labels.items() if not any(p.startswith(".") for p in label.parts)}
        return [File(f"{url.rstrip('/')}/{label}", str(label)) for label in shown.values()]
    if not glob.has_magic(path):
        raise GroundswellError(f"Cannot read {url}: there is no such file or folder, or it cannot be reached.")
    return [File.named(system.unstrip_protocol(found)) for found in sorted(system.glob(path)) if system.isfile(found)]


def _file_system(url: str) -> tuple[Any, str]:
    from fsspec.core import url_to_fs

    try:
        return cast(tuple[Any, str], url_to_fs(url))
    except (ImportError, ValueError) as error:  # fsspec names the package that a protocol needs
        raise GroundswellError(f"Cannot read {url}: {error}") from None
