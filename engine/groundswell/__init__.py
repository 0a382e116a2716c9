"""Groundswell mines opinions, and the events in which they changed, from web archives."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from groundswell.errors import GroundswellError

if TYPE_CHECKING:
    from groundswell.annotations import Batch, Resource
    from groundswell.collection import Collection
    from groundswell.gazetteer import FlexibleGazetteer, Gazetteer
    from groundswell.grammar import Grammar
    from groundswell.job import run
    from groundswell.pipeline import Pipeline

__all__ = [
    "Batch",
    "Collection",
    "FlexibleGazetteer",
    "Gazetteer",
    "Grammar",
    "GroundswellError",
    "Pipeline",
    "Resource",
    "run",
]

# Imported on first use, so that `groundswell --help` loads neither NumPy nor Numba.
_HOMES = {
    "Batch": "annotations",
    "Collection": "collection",
    "FlexibleGazetteer": "gazetteer",
    "Gazetteer": "gazetteer",
    "Grammar": "grammar",
    "Pipeline": "pipeline",
    "Resource": "annotations",
    "run": "job",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'groundswell' has no attribute {name!r}")
    return getattr(import_module(f"groundswell.{_HOMES[name]}"), name)
