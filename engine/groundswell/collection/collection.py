"""Reading a collection."""

import tempfile
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import duckdb

from groundswell.collection.database import connect, parquet_sql
from groundswell.collection.manifest import TABLES, Manifest
from groundswell.errors import GroundswellError


class Collection:
    """The tables of a collection, as its last finished run left them."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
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
                self.database.execute(f"CREATE VIEW {path.stem} AS FROM {parquet_sql([path])}")
            except duckdb.Error:
                raise GroundswellError(f"{path} is damaged. Delete it and repeat `groundswell run`.") from None

    @classmethod
    def open(cls, folder: Path | str) -> Self:
        return cls(Path(folder), Manifest.read(Path(folder)))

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
