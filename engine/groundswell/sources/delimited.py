"""The rows of a CSV or TSV file."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any, BinaryIO

from groundswell.sources.columns import Named
from groundswell.sources.grids import HEADER_SEARCH, Cells, Header, find_header, grid_rows
from groundswell.sources.items import MAX_RECORD_BYTES, TOO_LARGE, Unusable
from groundswell.sources.lines import Line, find_encoding, first_lines, text_lines
from groundswell.sources.options import Layout

Dialect = dict[str, Any]

DELIMITERS = "\t,;|"  # the tab is first because, in a file of one column, commas are part of the text
SAMPLE_ROWS = 1000


def delimited_rows(file: BinaryIO, layout: Layout) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    encoding = layout.encoding or find_encoding(first_lines(file))
    dialect = _find_dialect(file, encoding, layout.named)
    return grid_rows(_grid(file, encoding, dialect), layout.named, aligned=False)


def _find_dialect(file: BinaryIO, encoding: str, named: Named) -> Dialect:
    """The delimiter that gives the best header, and the way of quoting under which most rows fit it."""

    def sample(dialect: Dialect, size: int) -> list[Cells]:
        rows: list[Cells] = []
        with suppress(Unusable):  # reported when reading reaches it
            rows.extend(takewhile(_is_within_limit, islice(_grid(file, encoding, dialect), size)))
        return rows

    headers = {each: find_header(sample({"delimiter": each}, HEADER_SEARCH), named) for each in DELIMITERS}
    delimiter = max(headers, key=lambda each: headers[each][:2])
    # Spark escapes a quote with a backslash, and many TSV files have no quoting at all.
    styles: list[Dialect] = [{}, {"escapechar": "\\"}, *[{"quoting": csv.QUOTE_NONE}] * (delimiter == "\t")]
    dialects = [{"delimiter": delimiter, **style} for style in styles]
    return min(dialects, key=lambda dialect: _misfits(sample(dialect, SAMPLE_ROWS), headers[delimiter]))


def _is_within_limit(row: Cells) -> bool:
    return not isinstance(row.values, Unusable) or row.values.damaged


def _misfits(rows: list[Cells], header: Header) -> int:
    values = (row.values for row in rows[header.place :])
    return sum(isinstance(cells, Unusable) or len(cells) not in (0, len(header.cells)) for cells in values)


class _Feed:
    """Lines for the CSV parser, which notes where the present row began and how large it has become."""

    def __init__(self, lines: Iterator[tuple[int, str | None]]) -> None:
        self._lines = lines
        self.number = 0
        self.start: int | None = None

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        offset, line = next(self._lines)
        self.number += 1
        self.start = offset if self.start is None else self.start
        if line is None or offset + len(line) - self.start >= MAX_RECORD_BYTES:
            raise OverflowError
        return line


def _grid(file: BinaryIO, encoding: str, dialect: Dialect) -> Iterator[Cells]:
    feed = _Feed(text_lines(file, encoding))
    reader = csv.reader(feed, strict=True, skipinitialspace=True, **dialect)
    while True:
        number, feed.start = feed.number + 1, None
        values: list[str] | Unusable
        try:
            values = next(reader)
        except StopIteration:
            return
        except OverflowError:
            values = Unusable(TOO_LARGE, damaged=False)
        except csv.Error:
            values = Unusable(f"a quotation mark is out of place or never closed (read up to line {feed.number})")
        yield Cells(number, feed.start or 0, values)
