"""A batch's individual opinions as a shard stores them: by capture and post, with offsets into the post's text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from groundswell.annotations import Batch, Ints, Table
from groundswell.opinions.individual import individual_opinions, score_number, text_column

OFFSETS = ("start", "stop", "sentence_start", "sentence_stop", "paragraph_start", "paragraph_stop")


def opinion_rows(batch: Batch, posts: pa.Table, gap: int) -> pa.Table:
    """`posts` are the shard's, and `gap` is the number of characters between two in a document."""
    opinions, rows = individual_opinions(batch)
    captures, lengths = posts["capture"].to_numpy(), pc.utf8_length(posts["text"]).to_numpy()
    before = np.cumsum(lengths + gap) - (lengths + gap)
    starts = batch.bases[captures] + before - before[np.searchsorted(captures, captures)]
    post = np.searchsorted(starts, opinions.start, "right") - 1
    offsets = {name: np.clip(rows[name].to_numpy() - starts[post], 0, lengths[post]) for name in OFFSETS}
    return pa.table(
        {
            "capture": captures[post],
            "position": posts["position"].to_numpy()[post],
            **{name: pa.array(column, pa.int32()) for name, column in offsets.items()},
            "target": rows["target"],
            "target_kind": text_column(batch, opinions.column("targetKind")),
            "holder": text_column(batch, opinions.column("holder")),
            "score": rows["score"],
            "sarcastic": np.isin(opinions.column("sarcastic"), batch.pool.encode([True, "true"])),
            "rule": text_column(batch, opinions.rule),
            "trace": _traces(batch, opinions, batch.bases[captures[post]]),
        }
    )


def _traces(batch: Batch, opinions: Table, bases: Ints) -> pa.Array:
    bounds, steps = batch.traces.histories(opinions.trace)
    rule, start, end, score = steps.T
    base = np.repeat(bases, np.diff(bounds))
    fields = {
        "rule": text_column(batch, rule),
        "text": text_column(batch, batch.covered_codes(base + start, base + end)),
        "score": pa.array(batch.pool.spread(score_number, score, float), from_pandas=True),
    }
    return pa.ListArray.from_arrays(pa.array(bounds, pa.int32()), pa.StructArray.from_arrays(fields.values(), fields))
