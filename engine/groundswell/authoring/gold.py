"""Reading what a pipeline is evaluated against: annotated documents, or a table of labelled texts."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import duckdb

from groundswell.collection.database import glob_literal
from groundswell.errors import GroundswellError
from groundswell.interchange import FORMATS, read_document

Row = dict[str, Any]
JSON_LINES, TABLES = (".jsonl", ".ndjson"), (".csv", ".tsv")


def read_gold(names: Iterable[Path | str]) -> Iterator[tuple[str, Row]]:
    """Each document or row, with the place that it came from."""
    for name in map(Path, names):
        paths = [path for path in sorted(name.rglob("*")) if path.suffix.lower() in FORMATS.values()]
        if name.is_dir() and not paths:
            raise GroundswellError(f"There is no .xml or .bdocjs file in {name}.")
        for path in paths or [name]:
            try:
                yield from _read(path)
            except (OSError, EOFError, duckdb.Error) as error:
                raise GroundswellError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def _read(path: Path) -> Iterator[tuple[str, Row]]:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in JSON_LINES:
        rows = _json_lines(path)
    elif suffix in TABLES:
        path.stat()
        table = duckdb.connect().sql(f"FROM read_csv({glob_literal(path)}, header = true, all_varchar = true)")
        rows = enumerate(table.to_arrow_table().to_pylist(), 2)
    elif suffix in FORMATS.values():
        yield str(path), {"annotations": [], **read_document(path)}
        return
    else:
        raise GroundswellError(
            f"The name {path} does not say which format it has. Use .xml, .bdocjs, .jsonl, .csv or .tsv."
        )
    for number, row in rows:
        if own := {name.strip().lower(): value for name, value in row.items() if value not in (None, "")}:
            yield f"{path}:{number}", own


def _json_lines(path: Path) -> Iterator[tuple[int, Row]]:
    with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
        for number, line in enumerate(file, 1):
            try:
                row = json.loads(line) if line.strip() else {}
            except ValueError as error:
                raise GroundswellError(f"{path}:{number}: this is not JSON: {error}.") from None
            if not isinstance(row, dict):
                raise GroundswellError(f"{path}:{number}: this is not a JSON object.")
            yield number, row
