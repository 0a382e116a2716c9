"""A collection in other formats."""

from groundswell.export.rdf import export_rdf

__all__ = ["export_rdf"]
