"""Texts and their stand-off annotations, held in columns."""

from groundswell.annotations.arrays import Flags, Floats, Ints
from groundswell.annotations.batch import Batch
from groundswell.annotations.pool import MISSING, Pool
from groundswell.annotations.resource import Resource
from groundswell.annotations.table import Table
from groundswell.annotations.views import Annotation, Document

__all__ = [
    "MISSING",
    "Annotation",
    "Batch",
    "Document",
    "Flags",
    "Floats",
    "Ints",
    "Pool",
    "Resource",
    "Table",
]
