"""The main job: from inputs to a collection with its tables."""

from groundswell.job.progress import Progress
from groundswell.job.run import Result, run

__all__ = ["Progress", "Result", "run"]
