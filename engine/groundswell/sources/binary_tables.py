"""The rows of a Parquet file, and of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count, islice
from typing import Any, BinaryIO

from groundswell.sources.compression import find_codec, read_whole
from groundswell.sources.grids import HEADER_SEARCH, Cells, find_header, grid_rows
from groundswell.sources.items import MAX_WHOLE_BYTES, MAX_WORKBOOK_BYTES, Unusable
from groundswell.sources.lines import Line, encode_row
from groundswell.sources.options import Layout

PARQUET_BATCH = 128


def parquet_rows(file: BinaryIO, _: Layout) -> Iterator[Line]:
    import pyarrow.parquet as pq

    with _reading("Parquet"):
        table = pq.ParquetFile(_seekable(file), buffer_size=2**20, pre_buffer=False)
        batches = table.iter_batches(PARQUET_BATCH, use_threads=False)
        for index, row in enumerate(row for batch in batches for row in _in_microseconds(batch).to_pylist()):
            yield Line(index + 1, index, encode_row(row))


def _in_microseconds(batch: Any) -> Any:
    """pandas writes nanoseconds, which Python's times cannot hold."""
    import pyarrow as pa

    fields = [f.with_type(pa.timestamp("us", f.type.tz)) if pa.types.is_timestamp(f.type) else f for f in batch.schema]
    return batch.cast(pa.schema(fields), safe=False)


def workbook_rows(file: BinaryIO, layout: Layout) -> Iterator[Line]:
    """Those of every sheet with a text column. If there is none, all sheets, so that their columns can be named."""
    with _reading("xlsx"):
        sheets, offsets = _open_workbook(_seekable(file)).worksheets, count()
        beginnings = [list(islice(_grid(sheet, count()), HEADER_SEARCH)) for sheet in sheets]
        tables = [
            sheet for sheet, rows in zip(sheets, beginnings, strict=True) if find_header(rows, layout.named).roles
        ]
        for sheet, rows in zip(sheets, beginnings, strict=True):
            if sheet in tables or not tables:
                yield from grid_rows(_grid(sheet, offsets), layout.named, aligned=True)
            elif rows:
                yield Line(1, next(offsets), Unusable(f"the sheet '{sheet.title}' has no text column", damaged=False))


def _open_workbook(file: BinaryIO) -> Any:
    from openpyxl import load_workbook

    if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_WORKBOOK_BYTES:
        limit = f"the limit of {MAX_WORKBOOK_BYTES // 2**20} MiB"
        raise Unusable(f"the decompressed workbook is larger than {limit}; save it as CSV", damaged=False)
    warnings.filterwarnings("ignore", module="openpyxl")  # of styles and extensions that it could not write back
    return load_workbook(file, read_only=True, data_only=True, keep_links=False)


def _grid(sheet: Any, offsets: Iterator[int]) -> Iterator[Cells]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some writers state them wrongly, and rows would be lost
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield Cells(number, next(offsets), [unescape(value) if isinstance(value, str) else value for value in values])


def _seekable(file: BinaryIO) -> BinaryIO:
    compressed = find_codec(file)
    file.seek(0)
    return BytesIO(read_whole(file, MAX_WHOLE_BYTES)) if compressed else file


@contextmanager
def _reading(format_name: str) -> Iterator[None]:
    try:
        yield
    except Unusable:
        raise
    except Exception as error:  # the libraries let through whatever their own parsers raise
        raise Unusable(f"this is not a sound {format_name} file ({error})") from None
