"""Reading a table of any format: what its rows have in common, and then each row as a record."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from groundswell.errors import GroundswellError
from groundswell.language.identify import identify
from groundswell.pages import day_comes_first, is_ambiguous
from groundswell.sources.binary_tables import parquet_rows, workbook_rows
from groundswell.sources.columns import columns_by_role
from groundswell.sources.delimited import delimited_rows
from groundswell.sources.items import MAX_RECORD_BYTES, TOO_LARGE, Record, RowRecord, Skipped, Unusable
from groundswell.sources.json_files import json_rows
from groundswell.sources.lines import Line
from groundswell.sources.locations import File
from groundswell.sources.options import Layout
from groundswell.sources.row_dates import ambiguity
from groundswell.sources.rows import parse_row, take_roles, unwrapped

READERS: dict[str, Callable[[BinaryIO, Layout], Iterator[Line]]] = {
    "json": json_rows,
    "csv": delimited_rows,
    "xlsx": workbook_rows,
    "parquet": parquet_rows,
}
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 100  # of each row, to identify the file's language
SHOWN_COLUMNS = 30
YEAR_LAST = re.compile(r"(?<![\d./-])\d\d?[-/.] ?\d\d?[-/.] ?\d\d")


class Survey(NamedTuple):
    """What has to be known of a table before its rows are read."""

    problem: Unusable | None = None  # why none can be
    language: str | None = None
    day_first: bool | None = None


class _Glance(NamedTuple):
    """A row's columns, and the beginnings of the values that a survey needs."""

    number: int
    columns: tuple[str, ...]
    text: str
    date: str


@dataclass(frozen=True)
class Table:
    file: File
    format: str
    layout: Layout

    def survey(self) -> Survey:
        """The first rows mostly suffice. A table whose dates are doubtful is refused here."""
        rows = self._glances()
        sample = list(islice(rows, SAMPLE_ROWS))
        missing = self._missing_column(sample) if sample else self._first_fault()
        if missing and len(sample) == SAMPLE_ROWS:  # the rows of JSON need not all have the same keys
            missing = self._missing_column(chain(sample, rows))
            rows = islice(self._glances(), SAMPLE_ROWS, None)
        if missing:
            return Survey(missing)
        undecided = any(YEAR_LAST.search(row.date) for row in sample)
        day_first = self._day_first(chain(sample, rows)) if undecided else self.layout.day_first
        return Survey(None, identify("\n".join(row.text for row in sample)), day_first)

    def records(self, survey: Survey) -> Iterator[Record | Skipped]:
        name, (problem, language, day_first) = self.file.name, survey
        if problem:
            yield Skipped(name, 0, None, str(problem), problem.damaged, self.file.status()[0])
            return
        for (number, offset, data), progress in self._lines():
            if isinstance(data, Unusable):
                yield Skipped(name, offset, None, f"line {number}: {data}", data.damaged, progress)
            else:
                yield RowRecord(name, offset, progress, data, number, language, day_first, self.layout.named)

    def _missing_column(self, rows: Iterable[_Glance]) -> Unusable | None:
        """What to say if the text's column, or one that the user named, is in none of the rows."""
        missing = {"text": "", **self.layout.columns}
        found: dict[str, None] = {}
        for row in rows:
            present = columns_by_role(row.columns, self.layout.named)
            if not (missing := {role: name for role, name in missing.items() if not present[role]}):
                return None
            found |= dict.fromkeys(row.columns[: max(SHOWN_COLUMNS - len(found), 0)])
        role, name = next(iter(missing.items()))
        lack = f"there is no column '{name}'" if name else "no row has a text column"
        columns = ", ".join(column[:40] for column in found)
        return Unusable(f"{lack}. The columns are: {columns}. Name the right one with --{role}-column", damaged=False)

    def _day_first(self, rows: Iterable[_Glance]) -> bool | None:
        """How the column as a whole writes 01/02/2024, or else what the user says."""
        orders, doubtful = set(), None
        for row in rows:
            orders.add(day_comes_first(row.date))
            doubtful = doubtful or (row if is_ambiguous(row.date) else None)
        if len(shown := orders - {None}) == 1:
            return shown.pop()
        if doubtful and self.layout.day_first is None:
            raise GroundswellError(f"Cannot read {self.file.name}: line {doubtful.number}: {ambiguity(doubtful.date)}.")
        return self.layout.day_first

    def _first_fault(self) -> Unusable:
        for (_, _, data), _ in self._lines():
            try:
                if isinstance(data, Unusable):
                    return data
                parse_row(data)
            except Unusable as error:
                return Unusable(str(error))
        return Unusable("the table has no rows", damaged=False)

    def _glances(self) -> Iterator[_Glance]:
        """Of the rows that can be parsed. The others are reported when the file is read."""
        for (number, _, data), _ in self._lines():
            if isinstance(data, bytes):
                with suppress(Unusable):
                    row = unwrapped(parse_row(data), self.layout.named)
                    columns, values = tuple(row), take_roles(row, self.layout.named)
                    text, date = values.get("text", ""), values.get("date") or values.get("captured", "")
                    yield _Glance(number, columns, text[:SAMPLE_CHARACTERS], date[:SAMPLE_CHARACTERS])

    def _lines(self) -> Iterator[tuple[Line, int]]:
        """Each with the position reached in the file."""
        with self.file.open() as stream:
            line = Line(0, -1, b"")
            try:
                for line in READERS[self.format](stream, self.layout):
                    too_large = isinstance(line.data, bytes) and len(line.data) > MAX_RECORD_BYTES
                    yield line._replace(data=Unusable(TOO_LARGE, damaged=False)) if too_large else line, stream.tell()
            except Unusable as error:
                # A new error, since the caught one would keep its reader's buffers alive.
                fault = Unusable(str(error) + ", and the rest is lost" * bool(line.number), damaged=error.damaged)
                yield Line(line.number + 1, line.offset + 1, fault), stream.tell()
