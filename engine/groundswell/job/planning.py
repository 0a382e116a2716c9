"""Cutting inputs into shards. The cuts depend on the input alone, never on the number of workers."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from groundswell.collection.manifest import Input, Manifest
from groundswell.collection.shards import Shard
from groundswell.files import read_text, shipped
from groundswell.job.analysis import Item, Task
from groundswell.sources import Record, read_records

SHARD_TEXT = 1_000_000
"""About this many characters of text make a shard."""
MARKUP_PER_TEXT = 8
MOST_ITEMS = 50_000


def fingerprint(path: Path, manifest: Manifest) -> str:
    """The SHA-256 of a file's content, so that a copied or renamed input is still the same input."""
    status = path.stat()
    for digest, known in manifest.inputs.items():
        if (known.path, known.size, known.modified_ns) == (str(path.absolute()), status.st_size, status.st_mtime_ns):
            return digest
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def reader() -> str:
    return hashlib.sha256(read_text(shipped("rules", "pages.yaml")).encode()).hexdigest()[:8]


def is_known(digest: str, manifest: Manifest) -> bool:
    """Whether the input has been read, and would be split in the same way today."""
    return digest in manifest.inputs and manifest.inputs[digest].reader == reader()


def earlier_versions(path: Path, digest: str, manifest: Manifest) -> dict[str, bool]:
    """The inputs that were read from this path with other content, and whether the file has only grown since."""
    same_path = {other: known for other, known in manifest.inputs.items() if known.path == str(path.absolute())}
    return {other: _start_digest(path, known.size) == other for other, known in same_path.items() if other != digest}


def _start_digest(path: Path, size: int) -> str:
    total = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(min(2**20, size - file.tell())):
            total.update(chunk)
    return total.hexdigest()


def describe(path: Path) -> Input:
    status = path.stat()
    return Input(
        path=str(path.absolute()), size=status.st_size, modified_ns=status.st_mtime_ns, reader=reader(), shards=[]
    )


def read_tasks(path: Path, digest: str, source: Input, collection: Path) -> Iterator[Task]:
    """The input's shards, in order. Their keys are added to `source` on the way."""
    first = done = 0
    for items in _batches(read_records(path)):
        key = f"{digest[:16]}-{source.reader}-{first:010}-{len(items)}"
        source.shards.append(key)
        reached = max([done, *(item.progress for item in items)])
        yield Task(Shard(collection, key), reached - done, items)
        first, done = first + len(items), reached


def _batches(items: Iterable[Item]) -> Iterator[tuple[Item, ...]]:
    batch: list[Item] = []
    text = 0
    for item in items:
        if text >= SHARD_TEXT or len(batch) >= MOST_ITEMS:
            yield tuple(batch)
            batch, text = [], 0
        batch.append(item)
        if isinstance(item, Record):
            text += item.size // MARKUP_PER_TEXT if item.is_page else item.size
    yield tuple(batch)
