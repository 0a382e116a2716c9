"""Word lists to Lookup annotations."""

from groundswell.gazetteer.exact import Gazetteer
from groundswell.gazetteer.flexible import FlexibleGazetteer

__all__ = ["FlexibleGazetteer", "Gazetteer"]
