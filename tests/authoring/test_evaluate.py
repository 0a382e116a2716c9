import pytest

from groundswell import GroundswellError, Pipeline
from groundswell.authoring import evaluate
from groundswell.interchange import write_document
from helpers import annotation, word_pipeline, write_files, write_rows

LABELLED = [
    ("good film", "positive"),
    ("good grief, no", "negative"),
    ("bad film", "negative"),
    ("a film", "neutral"),
    ("fine film", "positive"),
]


@pytest.fixture
def pipeline(tmp_path):
    return Pipeline.load(word_pipeline(tmp_path))


def mistakes(evaluation):
    return {rule: [mistake.cause for mistake in own] for rule, own in evaluation.mistakes.items()}


def test_spans_are_scored_strictly_and_leniently(tmp_path, pipeline):
    gold = [(0, 4, "a"), (7, 15, "b"), (18, 22, "c"), (35, 38, "other")]
    annotations = [{**annotation("Opinion", start, end, target=target), "set": "Key"} for start, end, target in gold]
    write_document({"text": "good a very bad b fine c good d so bad e", "annotations": annotations}, tmp_path / "g.xml")
    without_aggregates = Pipeline(pipeline.steps[:-1])
    evaluation = evaluate(without_aggregates, [tmp_path], language="en")
    assert evaluation.tallies["Opinion"].strict == (0.5, 0.5, 0.5)
    assert evaluation.tallies["Opinion"].lenient == (0.75, 0.75, 0.75)
    assert mistakes(evaluation) == {
        "Words.Judged": ["Opinion should be [very bad]", "spurious Opinion"],
        "(nothing found)": ["missing Opinion"],
    }
    assert evaluate(without_aggregates, [tmp_path], features=["target"], language="en").micro.strict.f1 == 0.25
    assert evaluate(pipeline, [tmp_path], language="en").tallies["Opinion"].found == 4


@pytest.mark.parametrize(
    "content",
    [
        "text,label\n" + "".join(f'"{text}",{label}\n' for text, label in LABELLED),
        "\ufeffLabel;Text\r\n" + "".join(f"{label.title()} ;{text}\r\n" for text, label in LABELLED) + ";\r\n",
    ],
)
def test_labels_are_scored_by_class_with_errors_by_rule(tmp_path, pipeline, content):
    evaluation = evaluate(pipeline, [write_files(tmp_path, {"g.csv": content}) / "g.csv"], language="en")
    assert {name: round(tally.strict.f1, 3) for name, tally in evaluation.tallies.items()} == {
        "negative": 0.667,
        "neutral": 0.667,
        "positive": 0.5,
    }
    assert evaluation.macro().f1 == pytest.approx((2 / 3 + 2 / 3 + 0.5) / 3)
    assert mistakes(evaluation) == {
        "words.lst": ["positive, should be negative"],
        "(nothing found)": ["neutral, should be positive"],
    }


def test_a_row_with_a_target_is_judged_by_the_opinion_on_it(tmp_path, pipeline):
    rows = [
        {"text": "good food bad wine", "target": t, "label": label}
        for t, label in (("food", "positive"), ("wine", "negative"))
    ]
    assert evaluate(pipeline, [write_rows(tmp_path / "g.jsonl", rows)], language="en").micro.strict.f1 == 1


def test_token_tags_are_gold_spans(tmp_path, default_pipeline):
    row = {
        "tokens": ["Barack", "Obama", "flew", "to", "France", "."],
        "tags": ["B-PER", "E-PER", "O", "O", "S-LOC", "O"],
    }
    evaluation = evaluate(default_pipeline, [write_rows(tmp_path / "g.jsonl", [row])], language="en")
    assert {name: tally.strict.f1 for name, tally in evaluation.tallies.items()} == {"location": 1, "person": 1}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "nothing to evaluate"),
        ([{"text": "a", "label": "positve"}], "g.jsonl:1: .*Did you mean 'positive'"),
        ([{"text": "a", "label": "neutral"}, {"label": "neutral"}], "g.jsonl:2: a row needs a 'text'"),
        ([{"text": "a", "label": "neutral", "target": "b"}], "'b' is not in the text"),
        ([{"tokens": ["a"], "tags": [1]}], "must be strings"),
        ([{"text": "a"}, {"text": "b", "label": "neutral"}], "g.jsonl:1: a row needs"),
        ([{"text": "a", "sentiment": "neutral"}], "no 'label'"),
    ],
)
def test_bad_gold_is_refused_with_its_line(tmp_path, pipeline, rows, message):
    with pytest.raises(GroundswellError, match=message):
        evaluate(pipeline, [write_rows(tmp_path / "g.jsonl", rows)])
