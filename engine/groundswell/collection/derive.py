"""Making the public tables from the shards. They can always be made again."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import duckdb

from groundswell.collection.database import Database, connect, literal, parquet_sql
from groundswell.collection.manifest import TABLES, Analysis, Manifest
from groundswell.errors import GroundswellError
from groundswell.events import create_event_tables
from groundswell.files import PARTIAL, atomically, remove
from groundswell.opinions.aggregation import MACROS, Level, aggregate_sql
from groundswell.opinions.interestingness import interestingness_sql

LOST_SHARD = "If a file under shards/ is damaged, restore it from a backup, or run the inputs into a new folder."


def derive_tables(folder: Path, manifest: Manifest, threads: int) -> str:
    """Write the tables for the manifest's shards and settings, unless they exist. Returns their folder's name."""
    assert manifest.analysis
    made_from = [manifest.shards, manifest.analysis.digest, manifest.analysis.levels, manifest.settings.boringness]
    name = hashlib.sha256(repr(made_from).encode()).hexdigest()[:16]
    tables = folder / "tables" / name
    if all((tables / f"{table}.parquet").is_file() for table in TABLES):
        return name
    remove(tables)
    try:
        with atomically(tables) as partial, connect(folder / "tables" / f".spill{PARTIAL}", threads) as database:
            partial.mkdir()
            _read_shards(database, [folder / "shards" / key for key in manifest.shards], manifest.analysis)
            _merge(database, manifest.analysis.levels, manifest.settings.boringness)
            create_event_tables(database)
            for table, order in TABLES.items():
                target = literal(partial.absolute() / f"{table}.parquet")
                database.execute(f"COPY (FROM {table} ORDER BY {order}) TO {target} (FORMAT parquet, COMPRESSION zstd)")
    except (duckdb.IOException, duckdb.InvalidInputException, duckdb.OutOfMemoryException) as error:
        raise GroundswellError(
            f"Cannot make the tables of {folder}: {str(error).splitlines()[0]}\n{LOST_SHARD}"
        ) from None
    except RuntimeError as error:
        # This is how DuckDB reports Ctrl-C.
        if "interrupted" in str(error).lower():
            raise KeyboardInterrupt from None
        raise
    return name


def _read_shards(database: Database, shards: Sequence[Path], analysis: Analysis) -> None:
    parts = dict.fromkeys(("captures", "posts", "skipped", "counts"), "")
    parts |= dict.fromkeys(("opinions", "documents"), f"analysis-{analysis.digest}")
    for name, inner in parts.items():
        files = parquet_sql((shard / inner / f"{name}.parquet" for shard in shards), ", filename = 'shard'")
        key = f"parse_path(shard)[{-3 if inner else -2}]"
        database.execute(f"CREATE VIEW shard_{name} AS SELECT * REPLACE ({key} AS shard) FROM {files}")


def _script(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")


def _merge(database: Database, levels: Sequence[Level], boringness: float) -> None:
    means = (f"exact_mean({name}) AS {name}" for name in ("interestingness", "target_interestingness"))
    firsts = "min(target_kind) AS target_kind", "min(found_target) AS found_target"
    database.execute(MACROS)
    database.execute(_script("captures"))
    database.execute(_script("names"))
    database.execute("CREATE TABLE distinct_opinions AS FROM named; DROP TABLE found")
    database.execute(f"CREATE TABLE individual AS {interestingness_sql('distinct_opinions', boringness)}")
    database.execute("DROP TABLE distinct_opinions")
    aggregates = aggregate_sql(levels, *means, *firsts)
    database.execute(f"CREATE VIEW aggregates AS {aggregates}")
    database.execute(_script("opinions"))
