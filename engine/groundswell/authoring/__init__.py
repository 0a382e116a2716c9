"""Tools for the people who write rules. Each `groundswell rules` command is one of these calls."""

from groundswell.authoring.annotate import annotate_files
from groundswell.authoring.check import check
from groundswell.authoring.diff import diff
from groundswell.authoring.evaluate import evaluate
from groundswell.authoring.examples import run_examples
from groundswell.authoring.explain import explain
from groundswell.authoring.find import find
from groundswell.authoring.profile import profile
from groundswell.authoring.watch import watch_examples
from groundswell.authoring.workspace import init, load_rules

__all__ = [
    "annotate_files",
    "check",
    "diff",
    "evaluate",
    "explain",
    "find",
    "init",
    "load_rules",
    "profile",
    "run_examples",
    "watch_examples",
]
