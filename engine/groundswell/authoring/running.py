"""Running a pipeline so that a tool can look at each phase."""

from collections.abc import Iterator
from typing import NamedTuple

from groundswell.annotations import Batch
from groundswell.grammar import Grammar
from groundswell.grammar.actions import Changes
from groundswell.grammar.phase import CompiledPhase
from groundswell.grammar.syntax import Rule
from groundswell.pipeline import Pipeline, Step


class Stage(NamedTuple):
    """A step that has just run, or one phase of it if it is a grammar."""

    step: Step
    batch: Batch
    phase: CompiledPhase | None = None
    changes: Changes | None = None


def stages(pipeline: Pipeline, batch: Batch) -> Iterator[Stage]:
    for step, part in pipeline.turns(batch):
        if isinstance(step.resource, Grammar):
            yield from (Stage(step, part, *done) for done in step.resource.run_phases(part))
        else:
            step(part)
            yield Stage(step, part)


def rules_of(step: Step) -> Iterator[tuple[CompiledPhase, Rule]]:
    for phase in step.resource.phases if isinstance(step.resource, Grammar) else ():
        yield from ((phase, rule) for rule in phase.phase.rules)
