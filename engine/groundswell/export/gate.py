"""A collection's documents with their annotations, one file each, for GATE Developer or gatenlp."""

from pathlib import Path

from groundswell.annotations.dicts import document_dict
from groundswell.collection import Collection
from groundswell.collection.batches import stored_batches
from groundswell.errors import GroundswellError, suggest
from groundswell.files import new_folder
from groundswell.interchange import FORMATS, write_document


def export_documents(collection: Collection, folder: Path | str, format: str, *, most: int | None = None) -> int:
    """Write at most `most` documents, named by their ids, into a new or empty folder. Returns how many."""
    if format not in FORMATS:
        raise GroundswellError(f"There is no document format '{format}'. {suggest(format, FORMATS)}")
    folder, written = new_folder(Path(folder)), 0
    for stored in stored_batches(collection, most):
        for id, document in zip(stored.ids, stored.analysed, strict=True):
            # A page that lost comments between crawls is stored in more than one capture.
            path = folder / f"{id}{FORMATS[format]}"
            write_document(document_dict(document), path.with_stem(f"{id}-{written}") if path.exists() else path)
            written += 1
    return written
