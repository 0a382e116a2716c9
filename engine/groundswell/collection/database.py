"""DuckDB, set up to read a collection's files."""

import glob
from collections.abc import Iterable
from pathlib import Path

import duckdb

Database = duckdb.DuckDBPyConnection


def connect(spill: Path, threads: int | None = None) -> Database:
    # DuckDB would download any extension that a query names.
    config = {"autoinstall_known_extensions": "false", "temp_directory": str(spill)}
    database = duckdb.connect(config={**config, **({"threads": str(threads)} if threads else {})})
    return database.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def glob_literal(path: Path) -> str:
    """A pattern for exactly this file, whatever `[` or `*` its name holds."""
    return literal(glob.escape(str(path.absolute())))


def parquet_sql(paths: Iterable[Path], options: str = "") -> str:
    names = ", ".join(map(glob_literal, paths))
    return f"read_parquet([{names}], hive_partitioning = false{options})"
