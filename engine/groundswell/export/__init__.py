"""A collection in other formats."""

from groundswell.export.gate import export_documents
from groundswell.export.rdf import export_rdf

__all__ = ["export_documents", "export_rdf"]
