"""Lists of processing resources, read from YAML."""

from groundswell.pipeline.pipeline import Pipeline
from groundswell.pipeline.steps import Step

__all__ = ["Pipeline", "Step"]
