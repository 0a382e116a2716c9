"""Reading the text files that rule authors edit."""

import codecs
from importlib.resources import files
from pathlib import Path

from groundswell.errors import GroundswellError


def shipped(folder: str, name: str = "") -> Path:
    """A path in one of the folders that ship with the package: `rules`, `gazetteers` or `pipelines`."""
    return Path(str(files(f"groundswell.{folder}"))) / name


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """The file's text, without a byte-order mark and with every line ending as `\\n`."""
    try:
        return path.read_text(encoding=codecs.lookup(encoding).name).removeprefix("\ufeff")
    except OSError as error:
        raise GroundswellError(f"Cannot read {path}: {error.strerror}.") from None
    except LookupError:
        raise GroundswellError(f"Cannot read {path}: there is no encoding named '{encoding}'.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GroundswellError(f"{path}:{line}: this is not {encoding} text. Save the file as UTF-8.") from None
