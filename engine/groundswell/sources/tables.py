"""Reading a table of any format: what its rows have in common, and then each row as a record."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import BinaryIO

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
from groundswell.sources.rows import Row, parse_row, take_roles, unwrapped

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


@dataclass(frozen=True)
class Table:
    file: File
    format: str
    layout: Layout

    def records(self) -> Iterator[Record | Skipped]:
        name, named = self.file.name, self.layout.named
        if problem := self.problem():
            yield Skipped(name, 0, None, str(problem), problem.damaged, self.file.status()[0])
            return
        language, day_first = self._language(), self.day_first()
        for (number, offset, data), progress in self._lines():
            if isinstance(data, Unusable):
                yield Skipped(name, offset, None, f"line {number}: {data}", data.damaged, progress)
            else:
                yield RowRecord(name, offset, progress, data, number, language, day_first, named)

    def problem(self) -> Unusable | None:
        """Why no row can be read, if the text's column or one that the user named is in none of them."""
        missing = {"text": "", **self.layout.columns}
        found: dict[str, None] = {}
        for _, row in self._rows():
            present = columns_by_role(tuple(row), self.layout.named)
            if not (missing := {role: name for role, name in missing.items() if not present[role]}):
                return None
            found |= dict.fromkeys(islice(row, max(SHOWN_COLUMNS - len(found), 0)))
        if not found:
            return self._first_fault()
        role, name = next(iter(missing.items()))
        lack = f"there is no column '{name}'" if name else "no row has a text column"
        columns = ", ".join(column[:40] for column in found)
        return Unusable(f"{lack}. The columns are: {columns}. Name the right one with --{role}-column", damaged=False)

    def day_first(self) -> bool | None:
        """How the column of dates as a whole writes 01/02/2024. It is refused if that matters and is not known."""
        if not any(YEAR_LAST.search(_written_date(values)) for values in self._sample):
            return self.layout.day_first
        orders, doubt = set(), None
        for number, row in self._rows():
            written = _written_date(take_roles(row, self.layout.named))
            orders.add(day_comes_first(written))
            doubt = doubt or (f"line {number}: {ambiguity(written)}" if is_ambiguous(written) else None)
        if len(shown := orders - {None}) == 1:
            return shown.pop()
        if doubt and self.layout.day_first is None:
            raise GroundswellError(f"Cannot read {self.file.name}: {doubt}.")
        return self.layout.day_first

    def _language(self) -> str | None:
        return identify("\n".join(values.get("text", "") for values in self._sample))

    @cached_property
    def _sample(self) -> list[dict[str, str]]:
        """The first rows' values by role, cut short."""
        rows = (take_roles(row, self.layout.named) for _, row in islice(self._rows(), SAMPLE_ROWS))
        return [{role: value[:SAMPLE_CHARACTERS] for role, value in values.items()} for values in rows]

    def _first_fault(self) -> Unusable:
        for (_, _, data), _ in self._lines():
            try:
                if isinstance(data, Unusable):
                    return data
                parse_row(data)
            except Unusable as error:
                return error
        return Unusable("the table has no rows", damaged=False)

    def _rows(self) -> Iterator[tuple[int, Row]]:
        """The rows that can be parsed. The others are reported when the file is read."""
        for (number, _, data), _ in self._lines():
            if isinstance(data, bytes):
                with suppress(Unusable):
                    yield number, unwrapped(parse_row(data), self.layout.named)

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


def _written_date(values: dict[str, str]) -> str:
    return values.get("date", values.get("captured", ""))
