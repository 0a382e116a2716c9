import random
import shutil

import pytest

from groundswell import Batch, GroundswellError, Pipeline
from helpers import annotation, apply, texts, word_pipeline, write_files

OWN_STEP = """
from pathlib import Path
from groundswell import Resource

class Mark(Resource):
    makes = ["Mark"]

    def __init__(self, *, size: int = 1, note: Path | None = None) -> None:
        self.size = size

    def __call__(self, batch):
        batch.annotate((i, {"type": "Mark", "start": 0, "end": self.size}) for i in range(len(batch)))

class Broken:
    def __call__(self, batch):
        raise KeyError("oops")

def shout(match):
    return [{"type": "Shout", "start": 0, "end": match["m"][0].end}]
"""


def load(folder, text, **files):
    return Pipeline.load(write_files(folder, {"p.yaml": text, "own.py": OWN_STEP, **files}) / "p.yaml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "p.yaml:1: a pipeline file starts with 'steps:'"),
        ("steps: []", "'steps' must be a list of steps"),
        ("description: x\nstep:\n  - tokeniser", "p.yaml:2: unknown key 'step'. Did you mean 'steps'?"),
        ("steps:\n  - tokeniser\n  - tokenizer", "p.yaml:3: .*no resource 'tokenizer'. Did you mean 'tokeniser'?"),
        ("steps:\n  - use: grammar\n    pth: a", "p.yaml:2: .*no option 'pth'. Did you mean 'path'?"),
        ("steps:\n  - grammar", "option 'path' is required"),
        ("steps:\n  - {use: grammar, path: no.jape}", "There is no file .*no.jape"),
        ("steps:\n  - {use: 'own.py:Mark', size: big}", "option 'size' cannot be 'big'"),
        ("steps:\n  - {use: 'own.py:Mark', note: gone.txt}", "There is no file .*gone.txt"),
        ("steps:\n  - own.py:Mrak", "Cannot import 'own.py:Mrak'"),
        ("steps:\n  - no_such_module:Mark", "ModuleNotFoundError"),
        ("steps:\n  - tagger\n  - tokeniser", "p.yaml:2: step 'tagger' needs Token .* Move it after 'tokeniser'"),
        ("steps:\n  - {use: grammar, path: g.jape}", "needs Mark annotations, which no earlier step makes"),
        ("steps:\n  - {use: tokeniser, when: en}", "'when' names document features"),
        ("steps:\n  - {wen: {a: b}, steps: [tokeniser]}", "Did you mean 'when'?"),
        ("steps:\n  - {use: tokeniser, when: {langauge: en}}", "Did you mean 'language'"),
        ("steps:\n  - {use: tokeniser, when: {language: {not: en}}}", "takes a value or a list"),
        ("steps: [{use: tokeniser, when: {language: de}}, {use: tagger, when: {language: EN}}]", "needs Token"),
        ("steps:\n  - tokeniser: {}", "a step is a resource's name"),
        ("steps:\n\t- tokeniser", "p.yaml:2:1: this is not valid YAML.*spaces, not tabs"),
        ("steps: [language]\nsteps: [tokeniser]", "p.yaml:2:1: .*'steps' is given twice"),
        ("steps: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
)
def test_a_bad_pipeline_is_refused_when_loaded(tmp_path, text, message):
    with pytest.raises(GroundswellError, match=message):
        load(tmp_path, text, **{"g.jape": "Phase: P Rule: R ({Mark} ({Optional})?):m --> :m.X = {}"})


def test_an_unknown_name_suggests_a_shipped_one():
    with pytest.raises(GroundswellError, match="Did you mean 'default'"):
        Pipeline.load("defualt")


def test_users_add_steps_and_actions_from_a_file(tmp_path):
    text = "steps:\n- {use: 'own.py:Mark', size: 3}\n- {use: grammar, path: g.jape, actions: {loud: 'own.py:shout'}}"
    pipeline = load(tmp_path, text, **{"g.jape": "Phase: P Rule: R ({Mark}):m --> call loud"})
    assert texts(apply(pipeline, {"text": "abcdef"}), "Shout") == ["abc"]


def test_users_add_steps_through_an_entry_point(tmp_path, monkeypatch):
    files = {
        "plugged_in.py": OWN_STEP,
        "plugged_in-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: plugged_in\nVersion: 1\n",
        "plugged_in-1.dist-info/entry_points.txt": "[groundswell.resources]\nmark = plugged_in:Mark\n",
    }
    monkeypatch.syspath_prepend(write_files(tmp_path / "site", files))
    assert texts(apply(load(tmp_path, "steps: [{use: mark, size: 2}]"), {"text": "abc"}), "Mark") == ["ab"]


def test_a_users_failing_step_is_named(tmp_path):
    with pytest.raises(
        GroundswellError, match=r"p\.yaml:1: step 'own\.py:Broken' failed: KeyError: 'oops' at .*own.py:16"
    ):
        apply(load(tmp_path, "steps: ['own.py:Broken']"), {"text": "a"})


def test_given_types_need_no_step(tmp_path):
    assert len(load(tmp_path, "given: [Token]\nsteps: [tagger]").steps) == 1


def test_steps_run_only_where_their_conditions_hold(tmp_path):
    text = """steps:
      - {use: 'own.py:Mark', size: 1, when: {language: [no, en]}}
      - when: {language: en}
        steps: [{use: 'own.py:Mark', size: 2}, {use: 'own.py:Mark', size: 3, when: {long: true}}]
      - {use: 'own.py:Mark', size: 4}"""
    features = [{"language": "de"}, {"language": "no"}, {"language": "en"}, {"language": "en", "long": True}]
    batch = Batch(["abcd"] * 4, features)
    load(tmp_path, text)(batch)
    assert [[mark.end for mark in document.annotations()] for document in batch] == [
        [4],
        [1, 4],
        [1, 2, 4],
        [1, 2, 3, 4],
    ]


def test_the_digest_follows_the_files_content_and_not_their_place(tmp_path):
    digest = Pipeline.load(word_pipeline(tmp_path / "a")).digest
    assert Pipeline.load(shutil.copytree(tmp_path / "a", tmp_path / "b") / "words.yaml").digest == digest
    assert Pipeline.load(word_pipeline(tmp_path / "a", good=0.6)).digest != digest


TEXTS = [
    "Mitt Romney gave a wonderful speech. Critics said Romney was not honest.",
    "",
    "I love the new library!!! The bus service is bloody awful, though.\n\nIs the council any good?",
    "Das ist ein sehr schlechter Film, und die Handlung ist leider bad und terrible von Anfang bis Ende.",
    "not",
    "good 😀 #sarcasm",
    "Romney",
    " \n ",
    "If it rains, the match will be a disaster for Saltmere Rovers. " * 40,
]


def test_a_documents_results_do_not_depend_on_its_batch(default_pipeline):
    alone = {text: apply(default_pipeline, {"text": text}).to_dicts()[0] for text in TEXTS}
    assert sum(a["type"] == "Opinion" for document in alone.values() for a in document["annotations"]) > 5
    for seed in range(5):
        mixed = random.Random(seed).choices(TEXTS, k=12)
        together = apply(default_pipeline, *({"text": text} for text in mixed)).to_dicts()
        assert together == [alone[text] for text in mixed]


def test_text_in_a_language_without_rules_is_not_scored(default_pipeline):
    batch = apply(
        default_pipeline, {"text": TEXTS[3]}, {"text": "Great film!", "language": "fr"}, {"text": "Great film!"}
    )
    assert [(d.features["language"], bool(d.annotations("Opinion"))) for d in batch] == [
        ("de", False),
        ("fr", False),
        ("en", True),
    ]


def test_a_foreign_comment_or_row_is_not_scored_in_an_english_context(default_pipeline):
    story, german = (
        "The new pool is a wonderful place for all of the people of this town.",
        "Das Bad ist leider kalt und die Duschen sind alt.",
    )
    page = {
        "text": f"{story}\n\n{german}",
        "language": "en",
        "annotations": [annotation("Comment", len(story) + 2, len(story + german) + 2)],
    }
    rows = ["Ужасный мэр, fail", "No me gusta el hotel, es terrible.", "Not good at all, no"]
    batch = apply(default_pipeline, page, *({"text": text, "features": {"context_language": "en"}} for text in rows))
    assert [a.text for a in batch[0].annotations("Opinion") if a.features["type"] == "individual"] == ["wonderful"]
    assert [document.features["language"] for document in batch] == ["en", "ru", "es", "en"]


def test_editing_a_function_that_builds_a_step_changes_the_digest(tmp_path):
    source = "def make():\n    return lambda batch: {}"
    assert len({load(tmp_path, "steps: ['f.py:make']", **{"f.py": source.format(n)}).digest for n in (1, 22)}) == 2
