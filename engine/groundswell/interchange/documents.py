"""Reading and writing one document, in the format that its suffix names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lxml import etree

from groundswell.annotations.dicts import check_document
from groundswell.errors import GroundswellError
from groundswell.files import atomically, read_text
from groundswell.interchange.bdoc import read_bdoc, write_bdoc
from groundswell.interchange.common import Row
from groundswell.interchange.gate_xml import read_gate_xml, write_gate_xml

FORMATS = {"gate-xml": ".xml", "bdocjs": ".bdocjs"}
READERS = {".xml": read_gate_xml, ".bdocjs": read_bdoc}
WRITERS = {".xml": write_gate_xml, ".bdocjs": write_bdoc}


def read_document(path: Path | str) -> Row:
    """A GATE XML (`.xml`), bdocjs (`.bdocjs`) or plain text (`.txt`) file."""
    path, suffix = Path(path), Path(path).suffix.lower()
    if suffix == ".txt":
        return {"text": read_text(path, newline="")}
    if suffix not in READERS:
        raise GroundswellError(f"The name {path} does not say which format it has. Use .xml, .bdocjs or .txt.")
    try:
        document = READERS[suffix](path.read_bytes())
        check_document(document, 1)
    except OSError as error:
        raise GroundswellError(f"Cannot read {path}: {error.strerror}.") from None
    except KeyError as error:
        raise GroundswellError(f"Cannot read {path}: it refers to {error}, which it does not hold.") from None
    except (ValueError, TypeError, AttributeError, RecursionError, etree.XMLSyntaxError, GroundswellError) as error:
        raise GroundswellError(f"Cannot read {path}: {error}") from None
    return document


def write_document(document: Mapping[str, Any], path: Path | str) -> None:
    """Write one of `Batch.to_dicts()` as GATE XML (`.xml`) or bdocjs (`.bdocjs`)."""
    path = Path(path)
    if path.suffix.lower() not in WRITERS:
        raise GroundswellError(f"The name {path} does not say which format to write. Use .xml or .bdocjs.")
    try:
        with atomically(path) as partial:
            partial.write_bytes(WRITERS[path.suffix.lower()](document))
    except OSError as error:
        raise GroundswellError(f"Cannot write {path}: {error.strerror}.") from None
