import pytest

from groundswell import GroundswellError, Pipeline
from groundswell.authoring import check, explain, init, run_examples, watch_examples
from groundswell.job.analysis import Analyser
from helpers import word_pipeline, write_files

HEAD = "Phase: P Input: Token Lookup Options: control = appelt\n"


def pipeline_with(folder, rules):
    path = word_pipeline(folder)
    write_files(
        folder,
        {"main.jape": f"{HEAD}{rules}\nPhase: Last Rule: Opinion ({{Lookup@length > 99}}):w --> :w.Opinion = {{}}"},
    )
    return Pipeline.load(path)


@pytest.mark.parametrize(
    ("example", "fault"),
    [
        ('Example: "very [good]" gives {X.score > 0.0}', None),
        ('Example: "\\\\[very good\\\\]"', None),
        ('Counterexample: "quite good"', None),
        ('Counterexample: "very bad and [good]"', None),
        ('Example: "quite good"', "it did not fire."),
        ('Example: "[very good]"', "it fired at [good] instead."),
        ('Example: "very [bad]" gives {X.score > 0.0}', "it gave [bad] {'score': -0.5}."),
        ('Counterexample: "very good"', "it should not fire, but did at [good]."),
    ],
)
def test_examples_are_judged_by_span_and_features(tmp_path, example, fault):
    rule = f"Rule: R {example} {{Token.string == very}} ({{Lookup}}):w --> :w.X = {{score = number(:w.Lookup.score)}}"
    report = run_examples(pipeline_with(tmp_path, rule))
    assert [outcome.fault for outcome in report.outcomes] == [fault]
    assert [rule.name for rule in report.untested] == ["R"] * example.startswith("Counter") + ["Opinion"]


def test_a_rule_that_matches_but_does_nothing_fails_its_example(tmp_path):
    report = run_examples(pipeline_with(tmp_path, 'Rule: R Example: "[good]" ({Lookup}):w --> if (false) :w.X = {}'))
    assert [outcome.fault for outcome in report.outcomes] == ["it matched, but its actions did nothing."]


def test_watching_answers_each_save_and_outlives_errors(tmp_path):
    path = pipeline_with(tmp_path, 'Rule: R Example: "[fine]" ({Lookup}):w --> :w.X = {}').path
    grammar, reports = (tmp_path / "main.jape").read_text(), watch_examples(path)
    assert len(next(reports).failures) == 1
    write_files(tmp_path, {"words.lst": "fine\n"})
    assert len(next(reports).failures) == 0
    write_files(tmp_path, {"main.jape": grammar.replace("-->", "->")})
    assert "is written -->" in str(next(reports))
    write_files(tmp_path, {"main.jape": grammar.replace("[fine]", "[fine] [words]")})
    assert len(next(reports).failures) == 1


def test_init_gives_rules_that_work_alone_and_tag_as_the_shipped_ones(tmp_path, default_pipeline):
    copy = Pipeline.load(init(tmp_path / "mine"))
    assert check(tmp_path / "mine") == []
    edited = [file for step in copy.steps for file in step.files if file.suffix in (".jape", ".lst", ".yaml", ".tsv")]
    assert len(edited) > 30 and all(file.is_relative_to(tmp_path) for file in edited)
    assert Analyser(copy).analysis.tagging_digest == Analyser(default_pipeline).analysis.tagging_digest
    with pytest.raises(GroundswellError, match="is in use"):
        init(tmp_path / "mine")


RULES = """
Rule: Long {Token.string == not} {Token.string == very} {Lookup} --> {}
Rule: Short {Token.string == not} {Token.string == very} --> {}
Rule: Inner {Token.string == very} {Lookup} --> {}
Rule: Twin Priority: -1 {Token.string == not} {Token} {Lookup} --> {}
Rule: Stopped {Token.string == is} {Token.string == not} {Token.kind == word, Token.string == too} {Lookup} --> {}
Rule: WrongType {Token.string == is} {Lookup} --> {}
Rule: Vetoed {Token.string == very} {Token, !Lookup.score > 0.0} --> {}
Rule: PastTheEnd {Lookup} {Token} --> {}
Rule: NoStart {Token.orth == upperInitial, Token.string == "They"} --> {}
Rule: Behind (?<! {Token.string == very}) {Lookup} --> {}
Rule: Guarded ({Token.string == is}):a ({Token}):b where :a@string == :b@string --> {}
Rule: Remover ({Token.string == It}):w --> remove :w
"""


@pytest.mark.parametrize(
    ("rule", "parts"),
    [
        ("Long", ["P.Long fired at [not very good]."]),
        ("Short", ["matches [not very], but it lost to P.Long on [not very good], which is longer"]),
        ("P.Inner", ["starts inside the match of P.Long"]),
        ("Twin", ["higher priority (0 against -1)"]),
        (
            "Stopped",
            [
                "got as far as [is not]",
                "main.jape:7:",
                "Token.string == \"too\" fails on the Token [very], which has string = 'very'",
            ],
        ),
        ("WrongType", ["got as far as [is]", "needs a Lookup, but finds: Token [not]"]),
        ("Vetoed", ["got as far as [very]", "ruled out by the Lookup [good]"]),
        ("PastTheEnd", ["got as far as [good]", "no more annotations"]),
        ("NoStart", ["no place to start", "fails on the Token [It]"]),
        ("Behind", ["This lookbehind does not allow it"]),
        ("Guarded", ["got as far as [is not]", "This condition does not hold"]),
    ],
)
def test_explain_says_what_stopped_or_beat_a_rule(tmp_path, rule, parts):
    [verdict] = explain(pipeline_with(tmp_path, RULES), "It is not very good", rule=rule, language="en").verdicts
    assert [part for part in parts if part not in verdict] == []


def test_explain_keeps_removed_annotations_and_knows_when_a_step_was_skipped(tmp_path):
    pipeline = pipeline_with(tmp_path, RULES)
    assert [(a.text, a.rule, by) for a, by in explain(pipeline, "It is", language="en").removed] == [
        ("It", "tokeniser", "P.Remover")
    ]
    assert "language = de" in explain(pipeline, "It is", rule="Long", language="de").verdicts[0]
    with pytest.raises(GroundswellError, match="Did you mean 'Long'"):
        explain(pipeline, "It is", rule="Lung")
