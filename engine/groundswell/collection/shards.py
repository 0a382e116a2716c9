"""One shard: what a run of records showed, and what the pipeline made of it."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from groundswell.annotations import Batch, Table
from groundswell.collection.fingerprints import fingerprints
from groundswell.collection.opinion_rows import opinion_rows
from groundswell.collection.stored_annotations import load_annotations, store_annotations, to_json
from groundswell.errors import GroundswellError
from groundswell.files import atomically, remove
from groundswell.opinions.individual import POST_TYPES
from groundswell.sources import Capture, Skipped

Row = dict[str, Any]
TEXT, TIME, NUMBER = pa.string(), pa.timestamp("us"), pa.int64()
BETWEEN_POSTS = "\n\n"
OWN_COLUMNS = ("url", "title", "language", "context_language")


def _schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(list(columns.items()))


CAPTURES = _schema(
    capture=NUMBER,
    **dict.fromkeys(("document_id", "url", "canonical_url", "title", "language", "context_language"), TEXT),
    **dict.fromkeys(("file", "record_id", "digest", "fields", "comment_script"), TEXT),
    page=NUMBER,
    split=pa.bool_(),
    file_offset=NUMBER,
    captured=TIME,
    last_modified=TIME,
)
POSTS = _schema(
    capture=NUMBER,
    position=NUMBER,
    **dict.fromkeys(("id", "kind", "text", "author", "date_source", "reply_to"), TEXT),
    published=TIME,
    published_day=pa.date32(),
    quotes=pa.list_(pa.struct({"start": pa.int32(), "stop": pa.int32()})),
)
SKIPPED = _schema(file=TEXT, file_offset=NUMBER, url=TEXT, reason=TEXT, damaged=pa.bool_())
COUNTS = _schema(kind=TEXT, records=NUMBER)


@dataclass(frozen=True)
class Shard:
    collection: Path
    key: str

    @property
    def folder(self) -> Path:
        return self.collection / "shards" / self.key

    def tagged(self, digest: str) -> Path:
        return self.folder / f"tagged-{digest}"

    def analysis(self, digest: str) -> Path:
        return self.folder / f"analysis-{digest}"

    def write_records(self, found: Sequence[Capture | Skipped], passed: Counter[str]) -> None:
        captures = [item for item in found if isinstance(item, Capture)]
        capture_rows = [
            _row(capture, CAPTURES, capture=n, fields=_json(capture.fields)) for n, capture in enumerate(captures)
        ]
        post_rows = [
            _row(post, POSTS, capture=n, position=position)
            for n, capture in enumerate(captures)
            for position, post in enumerate(capture.posts)
        ]
        skipped_rows = [_row(item, SKIPPED) for item in found if isinstance(item, Skipped)]
        count_rows = [{"kind": kind, "records": records} for kind, records in passed.items()]
        prints = fingerprints([row["text"] for row in post_rows])
        tables = {
            "captures": pa.Table.from_pylist(capture_rows, CAPTURES),
            "posts": pa.Table.from_pylist(post_rows, POSTS).append_column("fingerprint", prints),
            "skipped": pa.Table.from_pylist(skipped_rows, SKIPPED),
            "counts": pa.Table.from_pylist(count_rows, COUNTS),
        }
        self._write(self.folder, tables)

    def read_batch(self, *stored: Path) -> Batch:
        """One document for each capture: its posts, with a blank line between them.

        It has the annotations in the `stored` folders (`tagged`, then perhaps `analysis`), or else only its posts'.
        """
        captures = self._read(self.folder / "captures.parquet").to_pylist()
        rows = self._read(self.folder / "posts.parquet").drop_columns("fingerprint").to_pylist()
        posts = {number: list(own) for number, own in groupby(rows, lambda post: post["capture"])}
        pages = [posts.get(number, []) for number in range(len(captures))]
        batch = Batch((BETWEEN_POSTS.join(post["text"] for post in page) for page in pages), map(_features, captures))
        for folder in stored:
            self.load(batch, folder)
        if not stored:
            batch.annotate((n, annotation) for n, page in enumerate(pages) for annotation in _post_annotations(page))
        return batch

    def load(self, batch: Batch, folder: Path) -> None:
        load_annotations(batch, lambda name: self._read(folder / f"{name}.parquet"))

    def write_tagged(self, batch: Batch, digest: str) -> None:
        self._write(self.tagged(digest), store_annotations(batch, {}))

    def write_analysis(self, batch: Batch, digest: str, tagged: Mapping[tuple[str, str], Table]) -> None:
        """`tagged` are the batch's tables as they were stored before the rules ran."""
        posts = self._read(self.folder / "posts.parquet")
        languages = [features.get("language") for features in batch.features]
        documents = {
            "capture": pa.array(range(len(batch)), NUMBER),
            "language": pa.array([language and str(language) for language in languages], TEXT),
            "fields": pa.array(
                [_json({k: v for k, v in own.items() if k not in OWN_COLUMNS}) for own in batch.features], TEXT
            ),
        }
        tables = {"opinions": opinion_rows(batch, posts, len(BETWEEN_POSTS)), "documents": pa.table(documents)}
        self._write(self.analysis(digest), tables | store_annotations(batch, tagged))

    def document_ids(self) -> list[str]:
        return list(self._read(self.folder / "captures.parquet")["document_id"].to_pylist())

    def count_damaged(self) -> int:
        return sum(self._read(self.folder / "skipped.parquet")["damaged"].to_pylist())

    def keep_only(self, *results: Path) -> None:
        """Remove what other pipelines made, and what a crash left."""
        for path in self.folder.iterdir():
            if path.is_dir() and path not in results:
                remove(path)

    def _write(self, folder: Path, tables: Mapping[str, pa.Table]) -> None:
        with atomically(folder) as partial:
            partial.mkdir()
            for name, table in tables.items():
                with (partial / f"{name}.parquet").open("wb") as file:
                    pq.write_table(table, file, compression="zstd", write_statistics=False)

    def _read(self, path: Path) -> pa.Table:
        try:
            with path.open("rb") as file:
                return pq.ParquetFile(file).read(use_threads=False)
        except (OSError, pa.ArrowException) as error:
            raise GroundswellError(f"The collection's file {path} is missing or damaged: {error}") from None


def _row(item: object, schema: pa.Schema, **extra: Any) -> Row:
    row = {name: extra[name] if name in extra else getattr(item, name) for name in schema.names}
    return row | {"file": _storable(row["file"])} if "file" in row else row


def _storable(text: str) -> str:
    """A file's name, for one, need not be UTF-8."""
    return text.encode(errors="backslashreplace").decode()


def _json(fields: Mapping[str, Any]) -> str | None:
    return _storable(to_json(fields)) if fields else None


def _features(capture: Row) -> Row:
    own = {name: capture[name] for name in OWN_COLUMNS}
    fields: Row = json.loads(capture["fields"] or "{}")
    return fields | {name: value for name, value in own.items() if value is not None}


def _post_annotations(posts: Sequence[Row]) -> Iterator[Row]:
    start, comments = 0, []
    for post in posts:
        end = start + len(post["text"])
        published = post["published"] and f"{post['published'].isoformat()}Z"
        features = {"id": post["id"], "author": post["author"], "published": published, "reply_to": post["reply_to"]}
        yield {"type": POST_TYPES[post["kind"]], "start": start, "end": end, "features": features, "rule": "source"}
        for quote in post["quotes"]:
            span = {"start": start + quote["start"], "end": start + quote["stop"]}
            yield {"type": "Quotation", **span, "features": {"post": post["kind"]}, "rule": "source"}
        comments += [start, end] if post["kind"] == "comment" else []
        start = end + len(BETWEEN_POSTS)
    if comments:
        yield {"type": "CommentSection", "start": comments[0], "end": comments[-1], "rule": "source"}
