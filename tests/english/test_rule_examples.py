"""Every rule shows what it does, and does it."""

from groundswell import Grammar, Pipeline
from groundswell.authoring.examples import run_examples


def test_every_rule_has_an_example():
    grammars = [step.resource for step in Pipeline.load("rules").steps if isinstance(step.resource, Grammar)]
    rules = [rule for grammar in grammars for phase in grammar.phases for rule in phase.phase.rules]
    assert rules
    assert [rule.name for rule in rules if all(example.counter for example in rule.examples)] == []


def test_examples_pass():
    assert [str(outcome) for outcome in run_examples(Pipeline.load("rules")) if outcome.fault] == []
