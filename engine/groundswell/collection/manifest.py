"""The one file that says what a collection holds."""

import json
from pathlib import Path

from pydantic import BaseModel, ValidationError

from groundswell.errors import GroundswellError
from groundswell.files import atomically
from groundswell.opinions.aggregation import Level
from groundswell.opinions.interestingness import BORINGNESS

FILE = "manifest.json"
FORMAT = "groundswell-collection"
FORMAT_VERSION = 1
TABLES = {
    "documents": "id",
    "captures": "document_id, captured, file, file_offset",
    "posts": "document_id, position",
    "versions": "document_id, version",
    "opinions": "document_id, type, post_id, start, stop, target, id",
    "events": "strength DESC, id",
    "evidence": "event_id, post_id",
    "skipped": "file, file_offset, url, reason",
    "passed": "records DESC, kind",
    "_superseded": "shard, capture",
}
"""Each table, and the order of its rows."""


class Input(BaseModel):
    """A file that has been read to its end. Its size and time spare hashing it again."""

    path: str
    size: int
    modified_ns: int
    reader: str  # a digest of the hints and options by which it was read
    options: dict[str, object] = {}  # what was selected from it, and how its columns were named
    members: list[str] = []  # if it is a set of text and HTML files, a digest of each
    shards: list[str]


class Settings(BaseModel):
    """What the tables were made with. A later run keeps these unless it is told otherwise."""

    pipeline: str = "default"
    boringness: float = BORINGNESS


class Analysis(BaseModel):
    """The pipeline that made the opinions."""

    digest: str
    tagging_digest: str  # of the steps before the first gazetteer or grammar
    levels: list[Level]
    steps: list[tuple[str, str]]  # name and digest
    software: str


class Manifest(BaseModel):
    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    inputs: dict[str, Input] = {}  # by the SHA-256 of their content
    settings: Settings = Settings()
    analysis: Analysis | None = None
    tables: str | None = None

    @property
    def shards(self) -> list[str]:
        return sorted(key for source in self.inputs.values() for key in source.shards)

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / FILE
        if not path.is_file():
            cause = f"it has no {FILE}" if folder.is_dir() else "there is no such folder"
            raise GroundswellError(f"{folder} is not a collection: {cause}.")
        try:
            written = json.loads(path.read_bytes())
            if not isinstance(written, dict) or written.get("format") != FORMAT:
                raise GroundswellError(f"{folder} is not a collection: its {FILE} belongs to something else.")
            if written.get("format_version") != FORMAT_VERSION:
                raise GroundswellError(
                    f"{folder} has format version {written.get('format_version')}, and this Groundswell reads "
                    f"version {FORMAT_VERSION}. Upgrade Groundswell to open it."
                )
            return cls.model_validate(written)
        except (OSError, ValueError, ValidationError) as error:
            raise GroundswellError(f"{folder} is not a collection that can be opened: {path}: {error}") from None

    def write(self, folder: Path) -> None:
        with atomically(folder / FILE) as partial:
            partial.write_text(json.dumps(self.model_dump(), indent=1), encoding="utf-8")
