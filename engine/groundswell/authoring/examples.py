"""Running the example sentences that rules carry."""

import re
from dataclasses import dataclass

from groundswell.annotations import Batch, Table
from groundswell.annotations.views import copy_annotations
from groundswell.authoring.running import rules_of, stages
from groundswell.authoring.workspace import own_steps
from groundswell.grammar import Grammar, syntax
from groundswell.grammar.actions import Changes
from groundswell.grammar.conditions import Snapshot
from groundswell.grammar.phase import CompiledPhase
from groundswell.grammar.syntax import Example, Rule
from groundswell.pipeline import Pipeline

Span = tuple[int, int]
AUTHOR = "Author"
CASE = "example"  # the document feature that numbers the examples


@dataclass
class Outcome:
    """One example, and what is wrong with it, if anything."""

    rule: Rule
    example: Example
    phase: CompiledPhase
    text: str
    spans: list[Span]
    fault: str | None = "The step did not run on this text."

    def __str__(self) -> str:
        return self.example.place.describe(f"Rule {self.rule.name}: {self.fault or 'passed'}")


@dataclass
class Report:
    outcomes: list[Outcome]
    untested: list[Rule]
    """The rules without an example on which they must fire."""

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.fault]


def run_examples(pipeline: Pipeline) -> Report:
    """Run each example through the pipeline, and judge it at the end of its rule's phase."""
    rules = [(step, phase, rule) for step in own_steps(pipeline) for phase, rule in rules_of(step)]
    cases = [(step, phase, rule, example) for step, phase, rule in rules for example in rule.examples]
    outcomes = [Outcome(rule, example, phase, *unmark(example)) for _, phase, rule, example in cases]
    # An example meets its step's conditions, so a short one is not taken for another language.
    features = [{**{k: v[0] for k, v in step.when if v}, CASE: n} for n, (step, *_) in enumerate(cases)]
    batch = Batch((outcome.text for outcome in outcomes), features)
    authors = batch.pool.encode([AUTHOR] * len(batch))
    batch.add("Story", Table.of(batch.bases[:-1], batch.bases[1:] - 1, {"author": authors}))
    for step, part, phase, changes in stages(pipeline, batch):
        for index, own in enumerate(part.features):
            if (outcome := outcomes[own[CASE]]).phase is phase:
                assert isinstance(step.resource, Grammar) and changes
                outcome.fault = _fault(outcome, step.resource, changes, index)
    return Report(outcomes, [rule for *_, rule in rules if all(example.counter for example in rule.examples)])


def unmark(example: Example) -> tuple[str, list[Span]]:
    """The text without its square brackets, and the spans that they enclosed. `\\[` is a bracket itself."""
    text, opened, spans = "", [], []
    for piece in re.findall(r"(?s)\\[\[\]]|.", example.marked):
        if piece == "[":
            opened.append(len(text))
        elif piece == "]" and opened:
            spans.append((opened.pop(), len(text)))
        else:
            text += piece[-1]
    if opened:
        raise example.place.error("This example has a '[' that is never closed. For a bracket itself, write \\\\[.")
    return text, spans


def _fault(outcome: Outcome, grammar: Grammar, changes: Changes, index: int) -> str | None:
    name, batch = outcome.phase.name_of(outcome.rule), changes.batch
    matched = _spans(batch, changes.matched(name), index)
    touched = _spans(batch, changes.touched(name), index) if _annotates(outcome.rule) else matched
    shown = ", ".join(f"[{outcome.text[start:end]}]" for start, end in touched)
    if outcome.example.counter:
        wrong = set(touched) & set(outcome.spans) if outcome.spans else touched
        return f"it should not fire, but did at {shown}." if wrong else None
    if not touched:
        return "it matched, but its actions did nothing." if matched else "it did not fire."
    if not set(outcome.spans) <= set(touched):
        return f"it fired at {shown} instead."
    if (gives := outcome.example.gives) is None:
        return None
    after = Snapshot(batch, grammar.output_set if gives.type in outcome.phase.makes else grammar.input_set)
    table = after.table(gives.type)
    passing = _spans(batch, table.take(after.passing(gives)), index)
    if set(outcome.spans) <= set(passing) and set(passing) & set(touched):
        return None
    found = copy_annotations(batch, table.take(batch.document_of(table.start) == index), gives.type)
    seen = "; ".join(f"[{a.text}] {dict(a.features)}" for a in found if (a.start, a.end) in touched)
    return f"it gave {seen or f'no {gives.type}'}."


def _annotates(rule: Rule) -> bool:
    kinds = syntax.Add, syntax.Assign, syntax.Remove, syntax.Call
    return any(isinstance(node, kinds) for node in syntax.walk(rule.actions, object))


def _spans(batch: Batch, table: Table, index: int) -> list[Span]:
    own = Table.of(table.start, table.end).take(batch.document_of(table.start) == index)
    return sorted(set(zip(batch.local(own.start).tolist(), batch.local(own.end).tolist(), strict=True)))
