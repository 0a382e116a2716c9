"""Cutting inputs into shards. The cuts depend on the input alone, never on the number of workers."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from groundswell.collection.shards import Shard
from groundswell.job.analysis import Item, Task
from groundswell.job.identity import Given
from groundswell.sources import Record, read_records

SHARD_TEXT = 1_000_000
"""About this many characters of text make a shard."""
MARKUP_PER_TEXT = 8
MOST_ITEMS = 50_000


def read_tasks(given: Given, collection: Path) -> Iterator[Task]:
    """The input's shards, in order. Their keys are added to its entry in the manifest on the way."""
    first = done = 0
    for items in _batches(map(given.selection.screen, read_records(given.source))):
        key = f"{given.digest[:16]}-{given.entry.reader}-{first:010}-{len(items)}"
        given.entry.shards.append(key)
        reached = max([done, *(item.progress for item in items)])
        yield Task(Shard(collection, key), reached - done, items, given.selection)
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
