"""Where a pipeline's rules match, and where their time goes."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from groundswell.annotations import Batch
from groundswell.authoring.running import rules_of, stages
from groundswell.collection import Collection
from groundswell.collection.batches import stored_batches
from groundswell.job.analysis import Analyser
from groundswell.pipeline import Pipeline


@dataclass
class Cost:
    matches: int = 0
    seconds: float = 0.0


@dataclass
class Part(Cost):
    """A phase, or a step that is no grammar. A phase's time also holds its tests, which its rules share."""

    name: str = ""
    rules: dict[str, Cost] = field(default_factory=dict)


class Profile(NamedTuple):
    documents: int
    tokens: int
    parts: list[Part]

    @property
    def never_fired(self) -> list[str]:
        return [name for part in self.parts for name, cost in part.rules.items() if not cost.matches]


def profile(pipeline: Pipeline, collection: Collection, *, most: int | None = None) -> Profile:
    """Run the pipeline's gazetteers and grammars on the collection's stored tokens. Times are CPU-seconds."""
    rules = Analyser(pipeline).rules
    parts: dict[int, Part] = {}
    for step in rules.steps:
        for phase, rule in rules_of(step):
            parts.setdefault(id(phase), Part(name=phase.phase.name)).rules[phase.name_of(rule)] = Cost()
        if step.name != "grammar":
            parts[id(step)] = Part(name=f"{step.name} {step.files[0].name if step.files else ''}".strip())
    documents = tokens = 0
    for stored in stored_batches(collection, most):
        if not documents:
            rules(stored.tagged.select([0]))  # so that loading the kernels is charged to no rule
        documents, tokens = documents + len(stored.tagged), tokens + len(stored.tagged.get("Token"))
        _measure(rules, stored.tagged, parts)
    return Profile(documents, tokens, list(parts.values()))


def _measure(pipeline: Pipeline, batch: Batch, parts: dict[int, Part]) -> None:
    began = time.process_time()
    for step, _, phase, changes in stages(pipeline, batch):
        part = parts.get(id(phase or step), Part())
        part.seconds += time.process_time() - began
        for name, spans in changes.fired if changes else ():
            part.matches += len(spans)
            part.rules[name].matches += len(spans)
        for name, seconds in changes.seconds.items() if changes else ():
            part.rules[name].seconds += seconds
        began = time.process_time()
