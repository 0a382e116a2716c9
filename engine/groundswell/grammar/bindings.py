"""The matches of one rule, and what their labels are bound to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from groundswell.annotations import Flags, Ints, Table
from groundswell.annotations.arrays import ints, run_starts
from groundswell.grammar import kernel
from groundswell.grammar.layout import Layout
from groundswell.grammar.places import Runaway
from groundswell.grammar.syntax import Query, Reference

MOST_PAIRS, PAIRS_PER_ANNOTATION = 20_000_000, 20
QUERIES = {"contains": Table.within, "within": Table.covering, "overlaps": Table.overlapping}


class Bound(NamedTuple):
    """Annotations of one type, as pairs of a match and a row of the type's table, in the order matched."""

    type: str
    matches: Ints
    rows: Ints
    order: Ints  # among all types


@dataclass(frozen=True)
class Matches:
    """One row for each annotation on each match's path. Matches are numbered from 0."""

    layout: Layout
    bits: dict[str, int]
    count: int
    match: Ints
    annotation: Ints
    labels: Ints
    taken: Ints
    _spans: dict[str | None, tuple[Ints, Ints, Ints]] = field(default_factory=dict, init=False)

    def only(self, chosen: Flags) -> "Matches":
        keep, number = chosen[self.match], np.cumsum(chosen) - 1
        columns = number[self.match[keep]], self.annotation[keep], self.labels[keep], self.taken[keep]
        return Matches(self.layout, self.bits, int(chosen.sum()), *columns)

    def _under(self, label: str | None) -> Ints:
        return np.flatnonzero(self.taken if label is None else self.labels & self.bits[label])

    def spans(self, label: str | None = None) -> tuple[Ints, Ints, Ints]:
        """The matches that bind the label, with the start and end of what it covers. None is the whole match."""
        if label not in self._spans:
            places = self._under(label)
            matches, annotations = self.match[places], self.annotation[places]
            firsts = run_starts(matches)
            start = np.minimum.reduceat(self.layout.start[annotations], firsts)
            self._spans[label] = (
                matches[firsts],
                start,
                np.maximum.reduceat(self.layout.end[annotations], firsts),
            )
        return self._spans[label]

    def one_for_each_span(self, label: str) -> tuple["Matches", Ints]:
        """The last match for each span of the label, and for every match the place of its like among them.

        A query's answer depends on the span alone, and many matches may share a long one.
        """
        matches, start, end = self.spans(label)
        keys = np.full(self.count, -1, dtype=np.int64)
        keys[matches] = start.astype(np.int64) << 32 | end
        _, from_end, places = np.unique(keys[::-1], return_index=True, return_inverse=True)
        chosen = np.zeros(self.count, dtype=bool)
        chosen[self.count - 1 - from_end] = True
        return self.only(chosen), (np.cumsum(chosen) - 1)[self.count - 1 - from_end][places[::-1]]

    def documents(self) -> Ints:
        return self.layout.snapshot.batch.document_of(self.spans()[1])

    def select(self, target: Reference | Query) -> Iterator[Bound]:
        """The annotations that a reference or a query names."""
        if isinstance(target, Query):
            yield self._query(target)
            return
        places = self._under(target.label)
        annotations = self.annotation[places]
        for name in [target.type] if target.type else self.layout.types:
            first, stop = self.layout.numbers(name)
            own = places[(annotations >= first) & (annotations < stop)]
            if len(own):
                yield Bound(name, self.match[own], self.annotation[own] - first, own)

    def _query(self, query: Query) -> Bound:
        snapshot = self.layout.snapshot
        matches, start, end = self.spans(query.source.label)
        table = snapshot.table(query.condition.type)
        first, stop = table.starting_in(start, end)
        if query.relation != "within" and (stop - first).sum() > MOST_PAIRS + PAIRS_PER_ANNOTATION * len(table):
            document = snapshot.batch.document_of(start)[np.argmax(stop - first)]
            raise Runaway("its query finds an explosive number of annotations", query.source.place, int(document))
        spans, rows = QUERIES[query.relation](table, start, end)
        keep = snapshot.passing(query.condition, rows)
        return Bound(query.condition.type, matches[spans[keep]], rows[keep], np.flatnonzero(keep))


def by_rule(trail: kernel.Records, layout: Layout, bits: list[dict[str, int]]) -> Iterator[tuple[int, Matches]]:
    """Split the kernel's record of its paths into each rule's matches."""
    rules = trail["rule"].astype(np.min_scalar_type(len(bits)))  # NumPy sorts small integers in linear time
    order = np.argsort(rules, kind="stable")
    bounds = np.searchsorted(rules[order], np.arange(len(bits) + 1))
    for rule in np.flatnonzero(np.diff(bounds)).tolist():
        own = order[bounds[rule] : bounds[rule + 1]]
        starts = np.zeros(len(own), dtype=np.int32)
        starts[run_starts(trail["match"][own])] = 1
        match = np.cumsum(starts) - 1
        columns = ints(trail["annotation"][own]), trail["labels"][own], trail["taken"][own]
        yield rule, Matches(layout, bits[rule], int(match[-1]) + 1, match, *columns)
