"""Taking a folder for a run to write in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from groundswell.collection.manifest import FILE, Manifest
from groundswell.errors import GroundswellError
from groundswell.files import PARTIAL


def existing_manifest(folder: Path) -> Manifest:
    """The manifest of the collection in `folder`, or a new one if nothing is there to be overwritten."""
    if re.search("[\ud800-\udfff]", str(folder.absolute())):
        raise GroundswellError(f"The path {folder.absolute()} is not UTF-8, which the database needs. Choose another.")
    if (folder / FILE).exists():
        return Manifest.read(folder)
    if folder.is_file():
        raise GroundswellError(f"{folder} is a file. A collection needs a new or empty folder.")
    if folder.is_dir() and any(not path.match(f".{FILE}.*{PARTIAL}") for path in folder.iterdir()):
        raise GroundswellError(f"{folder} holds other files and is not a collection. Choose a new or empty folder.")
    return Manifest()


@contextmanager
def writing(folder: Path) -> Iterator[Manifest]:
    """Create the collection if need be, and keep other writers out of it."""
    manifest = existing_manifest(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / FILE).exists():
        manifest.write(folder)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise GroundswellError(f"Another run is writing to {folder}. Wait until it has finished.") from None
    with lock:
        for part in ("shards", "tables"):
            (folder / part).mkdir(exist_ok=True)
        yield Manifest.read(folder)
