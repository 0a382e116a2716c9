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


def parquet_sql(paths: Iterable[Path], options: str = "") -> str:
    """A table function that reads exactly these files, whatever `[`, `*` or `=` their folders' names hold."""
    names = ", ".join(literal(glob.escape(str(path.absolute()))) for path in paths)
    return f"read_parquet([{names}], hive_partitioning = false{options})"
