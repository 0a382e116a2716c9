"""Readable views of one document. They are made on request, and are not on the fast path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from groundswell.annotations.arrays import Ints, ints
from groundswell.annotations.pool import MISSING, Pool
from groundswell.annotations.table import NO_ID, Table
from groundswell.annotations.trace import NO_TRACE, Step, TraceLog


class Store(Protocol):
    """The parts of a batch that a view reads."""

    texts: list[str]
    features: list[dict[str, Any]]
    bases: Ints
    pool: Pool
    traces: TraceLog
    tables: dict[tuple[str, str], Table]


@dataclass(frozen=True)
class Annotation:
    """A copy of one annotation. Offsets count code points from the start of its document."""

    type: str
    start: int
    end: int
    text: str
    features: Mapping[str, Any]
    set: str = field(default="", repr=False)
    rule: str | None = None
    trace: tuple[Step, ...] = field(default=(), repr=False)
    id: int | None = field(default=None, repr=False)


Span = Annotation | tuple[int, int]
Query = Callable[[Table, Ints, Ints], tuple[Ints, Ints]]


class Document:
    """One document of a batch. Queries return annotations in text order, of every type unless one is named."""

    def __init__(self, store: Store, index: int) -> None:
        self._store = store
        self._base = int(store.bases[index])
        self.text = store.texts[index]
        self.features = store.features[index]

    def __repr__(self) -> str:
        return f"Document({self.text[:60] + '...' * (len(self.text) > 60)!r})"

    def annotations(self, type: str | None = None, *, set: str | None = "") -> list[Annotation]:
        """The annotations of one set: the default set unless another is named, or all sets for None."""
        return self._find(type, set, lambda table: table)

    def within(self, span: Span, type: str | None = None, *, set: str | None = "") -> list[Annotation]:
        return self._query(Table.within, span, type, set)

    def covering(self, span: Span, type: str | None = None, *, set: str | None = "") -> list[Annotation]:
        return self._query(Table.covering, span, type, set)

    def overlapping(self, span: Span, type: str | None = None, *, set: str | None = "") -> list[Annotation]:
        return self._query(Table.overlapping, span, type, set)

    def _query(self, query: Query, span: Span, type: str | None, set: str | None) -> list[Annotation]:
        start, end = (span.start, span.end) if isinstance(span, Annotation) else span
        offsets = ints([self._base + start]), ints([self._base + end])
        return self._find(type, set, lambda table: table.take(query(table, *offsets)[1]))

    def _find(self, type: str | None, set: str | None, select: Callable[[Table], Table]) -> list[Annotation]:
        found: list[Annotation] = []
        bounds = ints([self._base, self._base + len(self.text) + 1])
        for (set_name, type_name), table in self._store.tables.items():
            if type in (None, type_name) and set in (None, set_name):
                own = table.take(slice(*np.searchsorted(table.start, bounds)))
                found += copy_annotations(self._store, select(own), type_name, set_name)
        return sorted(found, key=lambda annotation: (annotation.start, annotation.end, annotation.set, annotation.type))


def copy_annotations(store: Store, table: Table, type_name: str, set_name: str = "") -> list[Annotation]:
    values, traces = store.pool.values, _traces(store, table)
    document = np.searchsorted(store.bases, table.start, "right") - 1
    local = table.shifted(-store.bases[document])
    columns = (document, local.start, local.end, table.rule, table.id, *table.features.values())
    return [
        Annotation(
            type_name,
            start,
            end,
            store.texts[index][start:end],
            {name: values[code] for name, code in zip(table.features, codes, strict=True) if code != MISSING},
            set_name,
            values[rule],
            trace,
            None if id == NO_ID else id,
        )
        for trace, index, start, end, rule, id, *codes in zip(
            traces, *(column.tolist() for column in columns), strict=True
        )
    ]


def _traces(store: Store, table: Table) -> list[tuple[Step, ...]]:
    if (table.trace == NO_TRACE).all():
        return [()] * len(table)
    values, (bounds, rows) = store.pool.values, store.traces.histories(table.trace)
    steps = [Step(values[rule], start, end, values[score]) for rule, start, end, score in rows.tolist()]
    return [tuple(steps[first:stop]) for first, stop in pairwise(bounds.tolist())]
