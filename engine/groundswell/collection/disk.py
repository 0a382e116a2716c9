"""Writing so that a reader, or a run after a crash, finds all of something or none of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PARTIAL = ".partial"


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """A temporary path, for a file or a folder of files, that becomes `path` if the block succeeds."""
    partial = path.with_name(f".{path.name}.{os.getpid()}{PARTIAL}")
    remove(partial)
    try:
        yield partial
        for file in partial.iterdir() if partial.is_dir() else [partial]:
            with file.open("r+b") as written:
                os.fsync(written.fileno())
        partial.replace(path)
    finally:
        remove(partial)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
