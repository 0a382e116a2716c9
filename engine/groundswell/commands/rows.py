"""A query's result on standard output."""

import csv
import io
import json
import math
import sys
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

import click
import duckdb

from groundswell.commands.terminal import CONTROL, console, printable, table
from groundswell.errors import GroundswellError

Rows = Iterator[Sequence[Any]]
TABLE_ROWS = 1000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def print_rows(relation: duckdb.DuckDBPyRelation | None, style: str) -> None:
    if relation is None:  # a statement without a result
        return
    try:
        print_values(relation.columns, relation.iter_rows(), style)
    except duckdb.Error as error:
        raise GroundswellError(str(error)) from None


def print_values(columns: Sequence[str], rows: Rows, style: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and style != "table":
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    {"table": _table, "csv": _csv, "jsonl": _jsonl}[style](columns, rows)


def _plain(value: Any) -> Any:
    """The value as JSON can hold it."""
    match value:
        case datetime():
            return f"{value.replace(tzinfo=None).isoformat()}Z"
        case date() | time():
            return value.isoformat()
        case Decimal() | float():
            return float(value) if math.isfinite(value) else None
        case list() | tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
    return value if value is None or isinstance(value, str | int) else str(value)


def _json(value: Any) -> str:
    # JSON leaves some control characters as they are, and terminals act on them.
    return CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


def _cell(value: Any) -> str:
    value = _plain(value)
    return "" if value is None else value if isinstance(value, str) else _json(value)


def _jsonl(columns: Sequence[str], rows: Rows) -> None:
    # Two columns with one name would lose a value.
    names = [f"{name}_{n}" if (n := columns[:place].count(name)) else name for place, name in enumerate(columns)]
    sys.stdout.writelines(_json(dict(zip(names, map(_plain, row), strict=True))) + "\n" for row in rows)


def _csv(columns: Sequence[str], rows: Rows) -> None:
    shown = printable if sys.stdout.isatty() else str

    def cell(value: Any) -> str:
        # A spreadsheet would run such a text as a formula.
        return shown(f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else _cell(value))

    writer = csv.writer(sys.stdout)
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)


def _table(columns: Sequence[str], rows: Rows) -> None:
    shown = list(islice(rows, TABLE_ROWS))
    numeric = [any(isinstance(row[place], int | float | Decimal) for row in shown) for place in range(len(columns))]
    console().print(table(columns, ([_table_cell(value) for value in row] for row in shown), numeric))
    if next(rows, None) is not None:
        click.echo(f"These are the first {TABLE_ROWS:,} rows. For all, add --format csv or --format jsonl.", err=True)


def _table_cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_table_cell, value))
    if isinstance(value, dict):
        return f"({' '.join(map(_table_cell, value.values()))})"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
    return _cell(round(value, 6) if isinstance(value, float) else value)
