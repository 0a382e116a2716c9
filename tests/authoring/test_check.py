import pytest

from groundswell.authoring import check
from helpers import write_files

PIPELINE = "steps: [tokeniser, {use: gazetteer, path: l.def}, {use: grammar, path: g.jape}]"
HEAD = "Phase: P Input: Token Lookup Options: control = appelt\n"


def findings(folder, grammar, entries="good:score=1\n"):
    write_files(folder, {"pipeline.yaml": PIPELINE, "l.def": "a.lst:sentiment", "a.lst": entries, "g.jape": grammar})
    return [
        f"{finding.severity}: {finding.message.splitlines()[0].removeprefix(f'{folder}/')}" for finding in check(folder)
    ]


def test_a_sound_grammar_has_no_findings(tmp_path):
    first = "Rule: A ({Lookup.majorType == sentiment, Token.kind == word}):w --> :w.Word = {:w.Lookup, loud = true}"
    second = "Phase: Q Input: Word Rule: B ({Word.loud == true, Word.score > 0.0}):w --> :w.Word.n = :w.Word.majorType"
    assert findings(tmp_path, f"{HEAD}{first} {second}") == []


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (
            "({Token} ({Token within Lokup})?):m --> {}",
            "g.jape:2:33: Nothing before this makes Lokup annotations. Did you mean 'Lookup'?",
        ),
        ("({Token.strng == a}):m --> {}", "gives Token a feature 'strng'. Did you mean 'string'?"),
        ("({Token.category == NN}):m --> {}", "gives Token a feature 'category'"),
        ("({Lookup.majorType == sentimnt}):m --> {}", "sets Lookup.majorType to 'sentimnt'. Did you mean 'sentiment'?"),
        ("({Lookup}):m --> :m.X = {a = :m.Lookup.scor}", "Did you mean 'score'?"),
        ("({Lookup}):m --> :m.X = {a = :m.Token.string}", ":m binds only Lookup, never Token"),
        ("({Token, !Comment}):m --> {}", "Comment is not in this phase's Input"),
        ("(({Token})*):m --> {}", "can match nothing at all"),
        ("({Token.string == a, Token.string == b}):m --> {}", "this never matches"),
        ("({Token, !Token.string == a, !Token.string == b}):m --> {}", "Use != instead"),
        ("({Token, !Token}):m --> {}", "they never match"),
        ("({Token.length > 5, Token.length < 3}):m --> {}", "this never matches"),
        ('({Token@length == "5"}):m --> {}', "@length is a number"),
        ("({Lookup.score > 0}):m --> {}", "Write 0.0"),
        ("({Token}):m --> {} Macro: SPARE ({Token})", "The macro SPARE is never used"),
        ("({Token}):m --> {} Template: spare = 1", "The template spare is never used"),
        ("({Token}):m --> {} Rule: R {Lookup} --> {}", "another rule named R"),
        ("({Token}):m --> {} Options: control = apelt", "Did you mean 'appelt'?"),
    ],
)
def test_likely_mistakes_are_warnings(tmp_path, rule, expected):
    [finding] = findings(tmp_path, f"{HEAD}Rule: R {rule}")
    assert finding.startswith("warning: g.jape:") and expected in finding


def test_a_type_that_a_rule_cannot_do_without_is_an_error_too(tmp_path):
    warning, error = findings(tmp_path, "Phase: P Rule: R {Tokn} --> {}")
    assert "Did you mean 'Token'?" in warning and error.startswith("error: pipeline.yaml:1: step 'grammar' needs Tokn")


def test_a_syntax_error_is_the_only_finding(tmp_path):
    assert findings(tmp_path, f"{HEAD}Rule: R ({{Token}} --> {{}}") == [
        "error: g.jape:2:9: This '(' needs a ')' by line 2."
    ]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("good \n", "a.lst:1: 'good ' has a space at one end"),
        ("good:score=1\nbad\ngood:score=2\n", "a.lst:3: 'good' is on line 1 too"),
        ("# praise\ngood\n", "a.lst:1: this looks like a comment"),
        ("good\tscore=1\n", "a.lst:1: this looks like an entry with features"),
        ("good\n10:30\n", "a.lst:2: '30' follows the feature separator"),
    ],
)
def test_faults_in_lists(tmp_path, entries, expected):
    write_files(
        tmp_path,
        {"pipeline.yaml": PIPELINE, "l.def": "a.lst:m", "a.lst": entries, "g.jape": "Phase: P Rule: R {Token} --> {}"},
    )
    [finding] = check(tmp_path)
    assert expected in finding.message


def test_a_lone_grammar_is_checked_against_annie(tmp_path):
    write_files(tmp_path, {"g.jape": "Phase: P Input: Person Split Rule: R {Person.gendr == male} {Split} --> {}"})
    [finding] = check(tmp_path / "g.jape")
    assert "Did you mean 'gender'?" in finding.message
