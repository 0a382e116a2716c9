"""A collection's documents with their stored annotations, a shard at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from groundswell.annotations import Batch
from groundswell.collection.collection import Collection
from groundswell.collection.shards import Shard


class Stored(NamedTuple):
    """The same documents before any gazetteer or grammar ran, and after. The batches share one pool."""

    tagged: Batch
    analysed: Batch
    ids: list[str]


def stored_batches(collection: Collection, most: int | None = None) -> Iterator[Stored]:
    """At most `most` documents. A page that was crawled many times comes only in the captures that the tables use."""
    analysis = collection.manifest.analysis
    assert analysis
    for key in collection.manifest.shards:
        if most == 0:
            return
        shard = Shard(collection.folder, key)
        rows = collection.sql("SELECT capture FROM _superseded WHERE shard = ?", [key]).fetchall()
        superseded = {capture for (capture,) in rows}
        ids = shard.document_ids()
        chosen = [index for index in range(len(ids)) if index not in superseded][:most]
        if not chosen:
            continue
        whole = shard.read_batch(shard.tagged(analysis.tagging_digest))
        tagged = whole.select(chosen)
        shard.load(whole, shard.analysis(analysis.digest))
        yield Stored(tagged, whole.select(chosen), [ids[index] for index in chosen])
        most = None if most is None else most - len(chosen)
