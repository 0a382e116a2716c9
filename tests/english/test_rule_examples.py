"""Every shipped rule shows what it does, and does it."""

import pytest

from groundswell import Pipeline
from groundswell.authoring import check, run_examples
from groundswell.files import shipped

PIPELINES = sorted(path.stem for path in shipped("pipelines").glob("*.yaml"))


@pytest.mark.parametrize("name", PIPELINES)
def test_every_rule_has_an_example_and_all_pass(name):
    report = run_examples(Pipeline.load(name))
    assert report.outcomes
    assert [rule.name for rule in report.untested] == []
    assert [str(outcome) for outcome in report.failures] == []


@pytest.mark.parametrize("name", PIPELINES)
def test_check_finds_nothing(name):
    assert check(name) == []
