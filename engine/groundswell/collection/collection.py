"""Reading a collection."""

import tempfile
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import duckdb

from groundswell.collection.database import connect, literal, parquet_sql
from groundswell.collection.manifest import TABLES, Manifest
from groundswell.errors import GroundswellError

EXAMPLE_PREFIX = "https://web.archive.org/web/"


class Collection:
    """The tables of a collection, as its last finished run left them."""

    def __init__(self, folder: Path, manifest: Manifest, replay_prefix: str | None = None) -> None:
        self.folder, self.manifest, self.replay_prefix = folder, manifest, replay_prefix
        if replay_prefix and not replay_prefix.startswith(("http://", "https://")):
            raise GroundswellError(f"A replay prefix is a URL such as {EXAMPLE_PREFIX}, not '{replay_prefix}'.")
        prefix = literal(f"{replay_prefix.rstrip('/')}/") if replay_prefix else "CAST(NULL AS VARCHAR)"
        extra = {"captures": f", {prefix} || strftime(captured, '%Y%m%d%H%M%S') || '/' || url AS replay"}
        if manifest.tables is None:
            raise GroundswellError(f"The first run into {folder} has not finished. Run it again to go on.")
        files = sorted((folder / "tables" / manifest.tables).glob("*.parquet"))
        if TABLES.keys() - {path.stem for path in files}:
            raise GroundswellError(f"Tables of {folder} are missing. Repeat `groundswell run` to make them again.")
        self.tables = [path.stem for path in files if not path.stem.startswith("_")]
        # Large sorts spill outside the collection, which may be on a read-only disk.
        self.database = connect(Path(tempfile.gettempdir(), f"groundswell-{uuid.uuid4().hex}"))
        for path in files:
            try:
                self.database.execute(
                    f"CREATE VIEW {path.stem} AS SELECT * {extra.get(path.stem, '')} FROM {parquet_sql([path])}"
                )
            except duckdb.Error:
                raise GroundswellError(f"{path} is damaged. Delete it and repeat `groundswell run`.") from None

    @classmethod
    def open(cls, folder: Path | str, *, replay_prefix: str | None = None) -> Self:
        """With the address of a pywb or Wayback collection, `captures.replay` links to each capture there."""
        return cls(Path(folder), Manifest.read(Path(folder)), replay_prefix)

    def sql(self, query: str, parameters: Sequence[Any] | None = None) -> duckdb.DuckDBPyRelation:
        """Run DuckDB's SQL on the tables. `parameters` fill in its question marks."""
        try:
            return self.database.sql(query, params=parameters)
        except duckdb.CatalogException as error:
            raise GroundswellError(f"{error}\nThe tables are: {', '.join(self.tables)}.") from None
        except duckdb.Error as error:
            raise GroundswellError(str(error)) from None

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
