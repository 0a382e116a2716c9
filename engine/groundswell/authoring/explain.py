"""What a pipeline makes of one text, and why."""

from dataclasses import dataclass, field

from groundswell.annotations import Annotation, Batch, Document
from groundswell.annotations.views import copy_annotations
from groundswell.authoring.running import rules_of, stages
from groundswell.authoring.why_not import why_not
from groundswell.errors import GroundswellError, suggest
from groundswell.grammar.actions import Changes
from groundswell.grammar.syntax import Rule
from groundswell.pipeline import Pipeline


@dataclass
class Explanation:
    document: Document
    removed: list[tuple[Annotation, str]] = field(default_factory=list)
    """The annotations that did not last, each with the rule that removed it."""
    verdicts: list[str] = field(default_factory=list)
    """On the rule that was asked about: where it fired, or else what stopped it."""


def explain(pipeline: Pipeline, text: str, *, rule: str | None = None, language: str | None = None) -> Explanation:
    """`rule` is a rule's name, or `Phase.Rule`."""
    asked = _named(pipeline, rule) if rule else []
    batch = Batch([text], [{"language": language} if language else {}])
    explanation = Explanation(batch[0])
    for _, _, phase, changes in stages(pipeline, batch):
        if phase and changes:
            explanation.removed += _removed(changes)
            explanation.verdicts += [
                why_not(phase, own, changes) for own in phase.rules if any(own is a for a in asked)
            ]
    if asked and not explanation.verdicts:
        features = ", ".join(f"{name} = {value}" for name, value in batch.features[0].items())
        explanation.verdicts.append(
            f"The step of rule {rule} did not run, since its 'when' does not hold for: {features}."
        )
    return explanation


def _named(pipeline: Pipeline, name: str) -> list[Rule]:
    rules = [(phase.name_of(rule), rule) for step in pipeline.steps for phase, rule in rules_of(step)]
    if found := [rule for full, rule in rules if name in (full, rule.name)]:
        return found
    names = {full if "." in name else rule.name for full, rule in rules}
    raise GroundswellError(f"There is no rule '{name}'. {suggest(name, names)}")


def _removed(changes: Changes) -> list[tuple[Annotation, str]]:
    rows = {(edit.type, row): edit.rule for edit in changes.edits if edit.feature is None for row in edit.rows.tolist()}
    return [
        (copy_annotations(changes.batch, changes.snapshot.table(name).take(slice(row, row + 1)), name)[0], rule)
        for (name, row), rule in rows.items()
    ]
