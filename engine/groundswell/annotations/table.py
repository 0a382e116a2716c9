"""The annotations of one type, as columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from groundswell.annotations.arrays import Flags, Ints, constant, gather, ints, ranges, search
from groundswell.annotations.pool import MISSING
from groundswell.annotations.trace import NO_TRACE

NO_ID = -1


@dataclass(frozen=True, eq=False)
class Table:
    """One row an annotation. A table is never changed; a batch keeps its tables in text order.

    `start` and `end` are offsets into `Batch.text`, so a span query needs no document column. `features` and
    `rule` are codes into the batch's pool, `trace` is the last step of each score's history, and `id` is the
    number that an annotation had in the GATE document that it came from.
    """

    start: Ints
    end: Ints
    features: Mapping[str, Ints] = field(repr=False)
    rule: Ints = field(repr=False)
    trace: Ints = field(repr=False)
    id: Ints = field(repr=False)

    @classmethod
    def of(
        cls,
        start: ArrayLike = (),
        end: ArrayLike = (),
        features: Mapping[str, Ints] | None = None,
        *,
        rule: int = MISSING,
    ) -> "Table":
        start, end = ints(start), ints(end)
        columns = {name: ints(codes) for name, codes in (features or {}).items()}
        return cls(start, end, columns, *(constant(value, len(start)) for value in (rule, NO_TRACE, NO_ID)))

    @classmethod
    def concat(cls, tables: Sequence["Table"]) -> "Table":
        tables = [table for table in tables if len(table)]
        if len(tables) <= 1:
            return tables[0] if tables else cls.of()
        names = dict.fromkeys(name for table in tables for name in table.features)
        return cls(
            np.concatenate([table.start for table in tables]),
            np.concatenate([table.end for table in tables]),
            {name: np.concatenate([table.column(name) for table in tables]) for name in names},
            _join([table.rule for table in tables]),
            _join([table.trace for table in tables]),
            _join([table.id for table in tables]),
        )

    def __len__(self) -> int:
        return len(self.start)

    def column(self, feature: str) -> Ints:
        """A feature's codes: MISSING where an annotation lacks it."""
        return self.features[feature] if feature in self.features else constant(MISSING, len(self))

    def with_features(self, **columns: Ints) -> "Table":
        return replace(self, features={**self.features, **{k: ints(v) for k, v in columns.items()}})

    def with_rules(self, rules: Ints) -> "Table":
        return replace(self, rule=ints(rules))

    def take(self, rows: Ints | Flags | slice) -> "Table":
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            rows = np.flatnonzero(rows)
        start = self.start[rows]

        def pick(column: Ints) -> Ints:
            return constant(column[0], len(start)) if _is_constant(column) else column[rows]

        features = {name: codes[rows] for name, codes in self.features.items()}
        return Table(start, self.end[rows], features, pick(self.rule), pick(self.trace), pick(self.id))

    def shifted(self, by: Ints) -> "Table":
        return replace(self, start=ints(self.start + by), end=ints(self.end + by))

    def in_text_order(self) -> "Table":
        """Sorted by start, then end. Annotations with one span stay in the order in which they were made."""
        keys = self.start.astype(np.int64) << 32 | self.end
        return self if (keys[1:] >= keys[:-1]).all() else self.take(np.argsort(keys, kind="stable"))

    # The span queries below need this table in text order. The spans that they are given may be in any.

    def starting_in(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """For each span, the first and the stop row of the annotations that start inside it."""
        return search(self.start, start), search(self.start, end)

    def within(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The pairs (span, row) in which the annotation lies within the span. An equal span counts."""
        spans, rows = ranges(*self.starting_in(start, end))
        keep = self.end[rows] <= end[spans]
        return spans[keep], rows[keep]

    def covering(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The pairs (span, row) in which the annotation covers the span. An equal span counts."""
        return self._reaching(start, end)

    def overlapping(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The pairs (span, row) in which each starts before the other ends."""
        return self._reaching(end - 1, start + 1)

    def _reaching(self, latest_start: Ints, earliest_end: Ints) -> tuple[Ints, Ints]:
        # Sorting the spans and searching per annotation keeps one long annotation from making this quadratic.
        order = np.argsort(latest_start, kind="stable")
        latest, earliest = latest_start[order], earliest_end[order]
        least_ahead = np.minimum.accumulate(earliest[::-1])[::-1]
        first, stop = np.searchsorted(latest, self.start), np.searchsorted(least_ahead, self.end, "right")
        rows, places = ranges(first, stop)
        keep = earliest[places] <= self.end[rows]
        spans, rows = order[places[keep]], rows[keep]
        by_span = np.argsort(spans, kind="stable")
        return spans[by_span], rows[by_span]

    def any_within(self, start: Ints, end: Ints) -> Flags:
        """For each span, whether an annotation lies within it."""
        least_end_ahead = np.minimum.accumulate(np.append(self.end, np.iinfo(np.int32).max)[::-1])[::-1]
        first, stop = self.starting_in(start, end)
        # An empty annotation at the span's very end does not count, as in GATE.
        flags: Flags = (least_end_ahead[first] <= end) & (first < stop)
        doubtful = np.flatnonzero(flags & (least_end_ahead[stop] <= end))
        flags[doubtful] = False
        flags[doubtful[self.within(start[doubtful], end[doubtful])[0]]] = True
        return flags

    def any_covering(self, start: Ints, end: Ints) -> Flags:
        """For each span, whether an annotation covers it."""
        furthest_end = np.maximum.accumulate(np.append(-1, self.end))
        flags: Flags = gather(furthest_end, search(self.start, start, right=True)) >= end
        return flags

    def row_at(self, offsets: Ints) -> Ints:
        """The row that holds each offset, or -1. For annotations that do not overlap, such as sentences."""
        rows = search(self.start, offsets, right=True) - 1
        return np.where(offsets < np.append(self.end, 0)[rows], rows, -1)


def _is_constant(column: Ints) -> bool:
    return len(column) > 0 and column.strides == (0,)


def _join(columns: Sequence[Ints]) -> Ints:
    if all(_is_constant(column) and column[0] == columns[0][0] for column in columns):
        return constant(columns[0][0], sum(map(len, columns)))
    return np.concatenate(columns)


EMPTY = Table.of()
