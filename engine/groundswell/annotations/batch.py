"""Many documents and their annotations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from groundswell.annotations.arrays import Ints, code_points, ints, search
from groundswell.annotations.dicts import Row, check_annotations, check_document, document_dict, document_features
from groundswell.annotations.pool import MISSING, Pool
from groundswell.annotations.spans import distinct_spans
from groundswell.annotations.table import EMPTY, NO_ID, Table
from groundswell.annotations.trace import NO_TRACE, TRACED, TraceLog
from groundswell.annotations.views import Document
from groundswell.errors import GroundswellError

MOST_CHARACTERS = 2**31 - 2


class Batch:
    """Documents laid end to end in one text, with one table of annotations for each set and type.

    Document `i` starts at `bases[i]`. One spare character follows each, so that no span of one document
    touches another's.
    """

    def __init__(self, texts: Iterable[str], features: Iterable[Mapping[str, Any]] | None = None) -> None:
        self.texts = list(texts)
        if isinstance(texts, str) or not all(isinstance(text, str) for text in self.texts):
            raise GroundswellError("A batch is made from a list of strings, or by Batch.from_dicts.")
        self.features = [dict(f) for f in features] if features is not None else [{} for _ in self.texts]
        if len(self.features) != len(self.texts):
            raise GroundswellError(f"There are {len(self.texts)} texts but features for {len(self.features)}.")
        bases = np.cumsum([0, *(len(text) + 1 for text in self.texts)])
        if bases[-1] > MOST_CHARACTERS:
            raise GroundswellError(f"A batch holds at most {MOST_CHARACTERS:,} characters. Use several.")
        self.bases = ints(bases)
        self.pool = Pool()
        self.traces = TraceLog()
        self.tables: dict[tuple[str, str], Table] = {}

    @classmethod
    def from_dicts(cls, documents: Iterable[Row]) -> "Batch":
        """Each document is `{"text": ...}`, with `language`, `features` and `annotations` if it has any."""
        documents = list(documents)
        for index, document in enumerate(documents):
            check_document(document, index)
        batch = cls((document["text"] for document in documents), map(document_features, documents))
        batch._add_rows((i, a) for i, document in enumerate(documents) for a in document.get("annotations") or ())
        return batch

    def to_dicts(self) -> list[dict[str, Any]]:
        return [document_dict(document) for document in self]

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: int) -> Document:
        return Document(self, range(len(self))[index])

    def __iter__(self) -> Iterator[Document]:
        return (Document(self, index) for index in range(len(self)))

    @cached_property
    def text(self) -> str:
        return "".join(f"{text}\n" for text in self.texts)

    @cached_property
    def characters(self) -> Ints:
        return code_points(self.text)

    def document_of(self, offsets: Ints) -> Ints:
        return search(self.bases, offsets, right=True) - 1

    def local(self, offsets: Ints) -> Ints:
        """Offsets into `text` as offsets into their own documents."""
        return ints(offsets - self.bases[self.document_of(offsets)])

    def covered(self, start: Ints, end: Ints) -> list[str]:
        text = self.text
        return [text[first:stop] for first, stop in zip(start.tolist(), end.tolist(), strict=True)]

    def distinct_covered(self, start: Ints, end: Ints) -> tuple[list[str], Ints]:
        """The distinct strings that the spans cover, and each span's place among them."""
        examples, places = distinct_spans(self.characters, ints(start), ints(end))
        return self.covered(start[examples], end[examples]), places

    def covered_codes(self, start: Ints, end: Ints) -> Ints:
        """The text of each span, as codes into the pool."""
        strings, places = self.distinct_covered(start, end)
        return self.pool.encode(strings)[places]

    def types(self, set: str = "") -> list[str]:
        return sorted(type_name for set_name, type_name in self.tables if set_name == set)

    def get(self, type: str, set: str = "") -> Table:
        """The annotations of one type, in text order."""
        return self.tables.get((set, type), EMPTY)

    def put(self, type: str, table: Table, set: str = "") -> None:
        """Replace the annotations of one type."""
        if len(table):
            self.tables[set, type] = table.in_text_order()
        else:
            self.tables.pop((set, type), None)

    def add(self, type: str, table: Table, set: str = "") -> None:
        self.put(type, Table.concat([self.get(type, set), table]), set)

    def traced(self, table: Table, sources: Sequence[Ints] = ()) -> Table:
        """The table with a new step in the history of each score, computed from the steps in `sources`."""
        rows = np.flatnonzero(table.column(TRACED) != MISSING)
        if not len(rows):
            return table
        trace = np.full(len(table), NO_TRACE, dtype=np.int32)
        start = self.local(table.start[rows])
        end = start + (table.end - table.start)[rows]
        earlier = [source[rows] for source in sources]
        trace[rows] = self.traces.add(table.rule[rows], start, end, table.column(TRACED)[rows], earlier)
        return replace(table, trace=trace)

    def annotate(self, annotations: Iterable[tuple[int, Row]]) -> None:
        """Add (document index, annotation) pairs, with the annotations shaped as `from_dicts` takes them."""
        pairs = list(annotations)
        for index, annotation in pairs:
            if index not in range(len(self)):
                raise GroundswellError(f"There is no document {index} in a batch of {len(self)}.")
            check_annotations([annotation], len(self.texts[index]), index)
        self._add_rows(pairs)

    def _add_rows(self, annotations: Iterable[tuple[int, Row]]) -> None:
        groups: dict[tuple[str, str], list[tuple[int, Row]]] = defaultdict(list)
        for index, annotation in annotations:
            groups[annotation.get("set") or "", annotation["type"]].append((index, annotation))
        for (set_name, type_name), group in groups.items():
            self.add(type_name, self.table_of(group), set_name)

    def table_of(self, annotations: Sequence[tuple[int, Row]]) -> Table:
        """(document index, annotation) pairs of one type, as a table."""
        rows = [row for _, row in annotations]
        features = [row.get("features") or {} for row in rows]
        names = dict.fromkeys(name for own in features for name in own)
        columns = {name: self.pool.encode(own.get(name) for own in features) for name in names}
        table = Table.of([row["start"] for row in rows], [row["end"] for row in rows], columns)
        if any(row.get("rule") for row in rows):
            table = replace(table, rule=self.pool.encode(row.get("rule") for row in rows))
        if any(row.get("trace") for row in rows):
            table = replace(table, trace=self._log([row.get("trace") or () for row in rows]))
        if any(row.get("id") is not None for row in rows):
            table = replace(table, id=ints([NO_ID if row.get("id") is None else row["id"] for row in rows]))
        return table.shifted(self.bases[[index for index, _ in annotations]])

    def _log(self, histories: Sequence[Sequence[Row]]) -> Ints:
        code = self.pool.code
        steps = [(code(s["rule"]), s["start"], s["end"], code(s["score"])) for own in histories for s in own]
        return self.traces.add_histories(np.cumsum([0, *map(len, histories)]), ints(steps).reshape(-1, 4))

    def select(self, documents: Sequence[int]) -> "Batch":
        """Some documents, in order, as a batch that shares this one's pool. `merge` brings its changes back."""
        part = Batch(self.texts[index] for index in documents)
        part.features = [self.features[index] for index in documents]
        part.pool, part.traces = self.pool, self.traces
        if len(part) == len(self):
            part.tables = dict(self.tables)
            return part
        place = np.full(len(self), -1)
        place[list(documents)] = np.arange(len(documents))
        for key, table in self.tables.items():
            owner = self.document_of(table.start)
            rows = np.flatnonzero(place[owner] >= 0)
            shift = part.bases[place[owner[rows]]] - self.bases[owner[rows]]
            part.put(key[1], table.take(rows).shifted(shift), key[0])
        return part

    def merge(self, part: "Batch", documents: Sequence[int]) -> None:
        """Replace the annotations of `documents` with those of `part`, which `select` made from them."""
        chosen = ints(documents)
        for set_name, type_name in {**self.tables, **part.tables}:
            old, new = self.get(type_name, set_name), part.get(type_name, set_name)
            others = old.take(~np.isin(self.document_of(old.start), chosen))
            owner = part.document_of(new.start)
            moved = new.shifted(self.bases[chosen[owner]] - part.bases[owner])
            self.put(type_name, Table.concat([others, moved]), set_name)
