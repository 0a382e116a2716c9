"""Writing a collection as RDF, a lot of rows at a time.

DuckDB turns rows into N-Triples, and Oxigraph turns those into the other formats.
"""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import pyoxigraph
from duckdb.func import FunctionNullHandling
from pyoxigraph import RdfFormat

from groundswell.collection import Collection
from groundswell.errors import GroundswellError
from groundswell.export.mapping import queries
from groundswell.export.terms import PREFIXES, as_iri
from groundswell.files import atomically

BASE = "urn:groundswell:"
FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".rdf": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
}
ROWS_AT_ONCE = 2000
# XML has no way to write most control characters. One character in their place keeps the offsets right.
NOT_XML = re.compile(r"(\\\\)|\\u00[01][0-9a-fA-F]|\\[bf]|[\ufffe\uffff]")


def export_rdf(collection: Collection, path: Path | str, *, base: str = BASE) -> int:
    """Write the format that the file's suffix names, with every IRI of our own under `base`. Returns the triples."""
    path = Path(path)
    if path.suffix.lower() not in FORMATS:
        raise GroundswellError(f"The name {path.name} does not say which format to write. Use {', '.join(FORMATS)}.")
    if path.is_dir() or not path.parent.is_dir():
        raise GroundswellError(f"Cannot write {path}: {'it is a folder' if path.is_dir() else 'no such folder'}.")
    triples = _Triples(collection, _checked(base))
    try:
        with atomically(path) as partial, partial.open("wb") as file:
            _write(iter(triples), file, FORMATS[path.suffix.lower()])
    except OSError as error:
        raise GroundswellError(f"Cannot write {path}: {error.strerror or error}.") from None
    return triples.count


def _checked(base: str) -> str:
    base = base if base.endswith(("/", "#", ":")) else f"{base}/"
    try:
        pyoxigraph.NamedNode(f"{base}post/0")
    except ValueError as error:
        raise GroundswellError(
            f"The base '{base}' is not an IRI such as https://example.org/opinions/: {error}"
        ) from None
    return base


class _Triples:
    """Lots of N-Triples lines."""

    def __init__(self, collection: Collection, base: str) -> None:
        self._collection, self._base, self.count = collection, base, 0

    def __iter__(self) -> Iterator[str]:
        with Collection(self._collection.folder, self._collection.manifest, self._collection.replay_prefix) as own:
            own.database.create_function("as_iri", as_iri, null_handling=FunctionNullHandling.SPECIAL)
            for query in queries(own, self._base):
                rows = own.sql(query).iter_rows()
                while lines := "".join(text for (text,) in islice(rows, ROWS_AT_ONCE)):
                    self.count += lines.count("\n")
                    yield lines


class _EscapingReturns:
    """Oxigraph writes a carriage return as it is, and an XML parser would read that as a line feed."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.flush = file, file.flush

    def write(self, data: bytes) -> int:
        self._file.write(data.replace(b"\r", b"&#13;"))
        return len(data)


def _write(lots: Iterator[str], file: BinaryIO, rdf_format: RdfFormat) -> None:
    if rdf_format == RdfFormat.N_TRIPLES:
        file.writelines(lot.encode() for lot in lots)
        return
    output: Any = file
    if rdf_format == RdfFormat.RDF_XML:
        lots = (NOT_XML.sub(lambda match: match[1] or "\ufffd", lot) for lot in lots)
        output = _EscapingReturns(file)
    triples = (triple for lot in lots for triple in pyoxigraph.parse(lot, RdfFormat.N_TRIPLES))
    pyoxigraph.serialize(triples, output, rdf_format, prefixes=PREFIXES)
