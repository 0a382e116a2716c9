"""A batch's individual opinions as rows, each placed in its sentence, paragraph and post."""

import re
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from groundswell.annotations import Batch, Ints, Table
from groundswell.errors import GroundswellError

POST_TYPES = {"story": "Story", "comment": "Comment"}
"""The annotation type of each kind of post."""
BLANK_LINE = re.compile(r"\n[ \t\r]*\n\s*")


class Individual(NamedTuple):
    """The annotations, and one row for each. Offsets are into `Batch.text`."""

    annotations: Table
    rows: pa.Table


def individual_opinions(batch: Batch) -> Individual:
    pool, opinions = batch.pool, batch.get("Opinion")
    # A rule need not say that its opinion is an individual one.
    opinions = opinions.take(np.isin(opinions.column("type"), [pool.code("individual"), pool.code(None)]))
    document = batch.document_of(opinions.start)
    pages = Table.of(batch.bases[:-1], batch.bases[1:] - 1).take(document)
    posts = _holding(_posts(batch), opinions, pages)
    paragraphs = _holding(_paragraphs(batch), opinions, posts)
    sentences = _holding(batch.get("Sentence"), opinions, paragraphs)
    columns = {
        "document": pa.array(document, pa.int32()),
        "start": opinions.start,
        "stop": opinions.end,
        "post_start": posts.start,
        "post_stop": posts.end,
        "paragraph_start": np.maximum(paragraphs.start, posts.start),
        "paragraph_stop": np.minimum(paragraphs.end, posts.end),
        "sentence_start": np.maximum(sentences.start, posts.start),
        "sentence_stop": np.minimum(sentences.end, posts.end),
        "post_kind": text_column(batch, posts.column("kind")),
        "author": text_column(batch, posts.column("author")),
        "target": text_column(batch, opinions.column("target")),
        "score": _scores(batch, opinions),
    }
    return Individual(opinions, pa.table(columns))


def text_column(batch: Batch, codes: Ints) -> pa.Array:
    distinct, places = np.unique(codes, return_inverse=True)
    texts = [None if value in (None, "") else _encodable(str(value)) for value in batch.pool.decode(distinct)]
    return pa.array(texts, pa.string()).take(places)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _scores(batch: Batch, opinions: Table) -> Any:
    scores = batch.pool.spread(score_number, opinions.column("score"), float)
    for row in np.flatnonzero(~(np.abs(scores) <= 1))[:1]:
        rule, score = batch.pool.values[opinions.rule[row]], batch.pool.values[opinions.column("score")[row]]
        raise GroundswellError(
            f"An Opinion{f' made by rule {rule}' if rule else ''} has the score {score!r}. "
            "It needs a number from -1 to 1: in a grammar, write score = clamp(...)."
        )
    return scores


def score_number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return np.nan


def _posts(batch: Batch) -> Table:
    tables = [batch.get(name) for name in POST_TYPES.values()]
    kinds = np.repeat(batch.pool.encode(POST_TYPES), [len(table) for table in tables])
    return Table.concat(tables).with_features(kind=kinds).in_text_order()


def _paragraphs(batch: Batch) -> Table:
    starts, ends = [], []
    for base, text in zip(batch.bases.tolist(), batch.texts, strict=False):
        gaps = [gap.span() for gap in BLANK_LINE.finditer(text)]
        starts += [base, *(base + after for _, after in gaps)]
        ends += [*(base + before for before, _ in gaps), base + len(text)]
    return Table.of(starts, ends)


def _holding(units: Table, opinions: Table, wider: Table) -> Table:
    """For each opinion, the unit in which it starts. Where there is none, the wider unit stands in."""
    rows = units.row_at(opinions.start)
    both = Table.concat([units, Table.of(wider.start, wider.end)])
    return both.take(np.where(rows >= 0, rows, len(units) + np.arange(len(opinions))))
