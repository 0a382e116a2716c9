"""The main job: from inputs to a collection with its tables."""

from groundswell.job.progress import Progress
from groundswell.job.run import Result, run
from groundswell.sources import Layout, Selection

__all__ = ["Layout", "Progress", "Result", "Selection", "run"]
