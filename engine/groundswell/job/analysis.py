"""The work on one shard. It is the same in this process and in a worker."""

from collections import Counter
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import dropwhile, takewhile

from groundswell.collection.manifest import Analysis
from groundswell.collection.shards import Shard
from groundswell.errors import GroundswellError
from groundswell.gazetteer.lookup import Lookups
from groundswell.grammar import Grammar
from groundswell.opinions import Aggregator
from groundswell.pipeline import Pipeline
from groundswell.sources import Passed, Record, Selection, Skipped, extract

Item = Record | Skipped | Passed


@dataclass(frozen=True)
class Task:
    shard: Shard
    work: int  # for the progress bar
    items: tuple[Item, ...] = ()  # none if the shard has been written
    selection: Selection = field(default_factory=Selection)


class Analyser:
    """A pipeline in two halves, so that an edit to the rules needs no tagging again."""

    def __init__(self, pipeline: Pipeline) -> None:
        # Aggregates are made from the collection's tables, once recaptures have been merged. So unless a later step
        # may read them, they are not made here too.
        steps = list(dropwhile(lambda step: isinstance(step.resource, Aggregator), pipeline.steps[::-1]))[::-1]
        aggregators = [step.resource for step in pipeline.steps if isinstance(step.resource, Aggregator)]
        self.tagging = Pipeline(takewhile(lambda step: not isinstance(step.resource, Grammar | Lookups), steps))
        self.rules = Pipeline(steps[len(self.tagging.steps) :])
        self.analysis = Analysis(
            digest=Pipeline(steps).digest,
            tagging_digest=self.tagging.digest,
            levels=[level for aggregator in aggregators for level in aggregator.levels],
            steps=[(step.name, step.digest) for step in pipeline.steps],
            software=f"groundswell {version('groundswell')}",
        )

    def is_done(self, shard: Shard) -> bool:
        return shard.analysis(self.analysis.digest).is_dir()

    def __call__(self, task: Task) -> int:
        """Do what is still to do for a shard, and return the number of its documents."""
        try:
            return self._complete(task)
        except GroundswellError as error:
            files = {item.file for item in task.items if not isinstance(item, Passed)}
            raise GroundswellError("\n".join([str(error), *(f"This was in {file}." for file in files)])) from error

    def _complete(self, task: Task) -> int:
        shard, tagged = task.shard, self.analysis.tagging_digest
        if not shard.folder.is_dir():
            found = [task.selection.choose(extract(item)) if isinstance(item, Record) else item for item in task.items]
            kept = [item for item in found if not isinstance(item, Passed)]
            shard.write_records(kept, Counter(item.kind for item in found if isinstance(item, Passed)))
        if shard.tagged(tagged).is_dir():
            batch = shard.read_batch(shard.tagged(tagged))
        else:
            batch = shard.read_batch()
            self.tagging(batch)
            shard.write_tagged(batch, tagged)
        before = dict(batch.tables)
        self.rules(batch)
        shard.write_analysis(batch, self.analysis.digest, before)
        return len(batch)

    def tidy(self, shard: Shard) -> None:
        shard.keep_only(shard.tagged(self.analysis.tagging_digest), shard.analysis(self.analysis.digest))
