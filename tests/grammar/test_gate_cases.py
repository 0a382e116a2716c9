"""The engine and the gazetteer against results recorded from GATE."""

import re

import pytest

from groundswell import Gazetteer, Grammar, GroundswellError
from helpers import apply, gate_cases, multiset, write_files

CASES = [case for name in ("jape-cases", "jape-random", "gazetteer-cases") for case in gate_cases(name)]
# The quirks that we do not copy. docs/gate.md lists them.
DIFFERENCES = {
    "kleene-range-negative",
    "kleene-only-star-once",
    "label-unbound-copy-all",
    "label-unbound-copy-all-typed",
    "label-with-dash",
    "context-nested-contains",
    "context-nested-within",
    "context-nested-notContains",
    "context-nested-mixed",
    "rhs-huge-integer",
    "rhs-unknown-meta-of-type-reads-feature",
    "syntax-arrow-touching-label",
    "unicode-astral-length-is-utf16",
    "unicode-astral-order-is-utf16",
    "def-blank-lines",
    "def-missing-list",
    "def-list-twice",
    "astral",
}


def annotate(case, folder):
    write_files(folder, case.get("files", {"main.jape": case.get("grammar")}))
    if "options" in case:
        options = {
            re.sub("([A-Z])", r"_\1", name).lower().removeprefix("gazetteer_"): v for name, v in case["options"].items()
        }
        resource = Gazetteer.load(folder / "lists.def", **options)
    else:
        resource = Grammar.load(folder / "main.jape")
    document = {"text": case["text"], "annotations": case["annotations"]}
    # Twice in one batch, so that anything that leaks from one document into the next shows.
    first, second = apply(resource, document, document).to_dicts()
    assert first == second
    return multiset(second["annotations"]) - multiset(case["annotations"])


def agrees(case, folder):
    try:
        found = annotate(case, folder)
    except GroundswellError:
        return bool(case.get("error"))
    return bool(case.get("may_accept")) if case.get("error") else found == multiset(case["expected"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_results_equal_gates(case, tmp_path):
    assert agrees(case, tmp_path) == (case["name"] not in DIFFERENCES)


@pytest.mark.parametrize("case", gate_cases("jape-undefined"), ids=lambda case: case["name"])
def test_where_gate_varies_the_result_is_one_of_its_own_and_where_it_hangs_empty_matches_are_ignored(case, tmp_path):
    if isinstance(case["observed"], list):
        assert annotate(case, tmp_path / "a") in map(multiset, case["observed"])
    else:
        at_least_one = {**case, "grammar": case["grammar"].replace(")*", ")+")}
        assert annotate(case, tmp_path / "a") == annotate(at_least_one, tmp_path / "b") != {}


def test_only_quirks_differ():
    assert {case["name"] for case in CASES if case.get("quirk")} >= DIFFERENCES
