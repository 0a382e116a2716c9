"""Annotated documents in the formats of GATE and gatenlp, as the dicts that `Batch.from_dicts` takes."""

from groundswell.interchange.documents import FORMATS, read_document, write_document

__all__ = ["FORMATS", "read_document", "write_document"]
