"""Reading the text files that rule authors edit, and writing files whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from groundswell.errors import GroundswellError

PARTIAL = ".partial"


def shipped(folder: str, name: str = "") -> Path:
    """A path in one of the folders that ship with the package: `rules`, `gazetteers` or `pipelines`."""
    return Path(str(files(f"groundswell.{folder}"))) / name


def read_text(path: Path, encoding: str = "utf-8", *, newline: str | None = None) -> str:
    """The file's text without a byte-order mark. Every line ends in `\\n`, unless `newline` is empty."""
    try:
        with path.open(encoding=encoding, newline=newline) as file:
            return file.read().removeprefix("\ufeff")
    except OSError as error:
        raise GroundswellError(f"Cannot read {path}: {error.strerror}.") from None
    except LookupError:
        raise GroundswellError(f"Cannot read {path}: there is no encoding named '{encoding}'.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GroundswellError(f"{path}:{line}: this is not {encoding} text. Save the file as UTF-8.") from None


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


def new_folder(folder: Path) -> Path:
    """Make a folder to fill, unless that could overwrite something."""
    try:
        if folder.is_file() or (folder.exists() and any(folder.iterdir())):
            raise GroundswellError(f"{folder} is in use. Choose a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GroundswellError(f"Cannot make {folder}: {error.strerror}.") from None
    return folder
