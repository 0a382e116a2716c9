import pytest

from groundswell import Grammar, GroundswellError
from helpers import annotation, apply, texts, words

DOCUMENT = {**words("very Good film", score=[None, "0.5", -0.25], n=[1, 2, 3]), "features": {"site": "gazette"}}
WHOLE = "(({Token}):a ({Token}):b ({Token}):c ({Token})?:none):m"


def run(written, document=DOCUMENT, pattern=WHOLE, **options):
    grammar = Grammar(f"Phase: P Input: Token Options: control = appelt Rule: R {pattern} --> {written}", **options)
    return apply(grammar, document)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(1 + 2 * 3)", 7),
        ("((1 + 2) * -3)", -9),
        ("(5 -2 - 1)", 2),
        ("(0.1 * 3)", 0.3),
        ("(1 / 0)", None),
        ("(-:b.Token.score * 3)", -1.5),
        ("clamp(:b.Token.score * 3)", 1.0),
        ("(:a.Token.score + 1)", None),
        ("(:b.Token.score > 0 and not :c.Token.score > 0)", True),
        ("(:a.Token.score == 0 or :none@string == x)", False),
        ("(:a.Token.n == 1.0)", True),
        ('(:b@string ==~ "[A-Z].*")', True),
        ("default(:a.Token.score, :none@string, 4)", 4),
        ("if(:c.Token.score < 0, negative, positive)", "negative"),
        ("exists(:none)", False),
        ("exists(:m contains {Token.n == 2})", True),
        ("exists(:b.Token.score)", True),
        ('concat(lower(:b@string), "-", :a.Token.n, :none@string)', "good-1"),
        ("capitalise(substring(:m@string, 0, -5))", "Very Good"),
        ('replace(:m@string, "(\\\\w+) (\\\\w+) .*", "$2 $1")', "Good very"),
        ('extract(:m@string, "G(.+)d")', "oo"),
        ("length(trim(upper(:c@string)))", 4),
        ("round(2 / 3, 2)", 0.67),
        ("round(2.5)", 3),
        ('if("0", yes, no)', "no"),
        ('substring(abc, "1e999")', None),
        ("(" + "false or " * 400 + "true)", True),
        ("max(abs(-2), sign(-9), min(1, 5))", 2),
        ("count(:m)", 3),
        ("count(:m contains {Token.n > 1})", 2),
        ("sum(:m.Token.score)", 0.25),
        ("mean(:m.Token.n)", 2.0),
        ("lowest(:m.Token.score)", -0.25),
        ("highest(:b within {Token}.n)", 2),
        ("last(:m.Token.string)", "film"),
        ("join(:m overlaps {Token.n != 2}.string)", "very film"),
        ("mean(:none.Token.n)", None),
        ("@document.site", "gazette"),
    ],
)
def test_expressions(expression, value):
    [made] = run(f":m.X = {{v = {expression}}}")[0].annotations("X")
    assert repr(made.features.get("v")) == repr(value)


def test_features_are_set_and_removed_on_bound_annotations():
    tokens = run(":m.Token.n = 0, :a.Token.score = :none@string, remove :c.Token.score")[0].annotations("Token")
    assert [(t.features["n"], t.features.get("score")) for t in tokens] == [(0, None), (0, "0.5"), (0, None)]


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("remove :a", ["Good", "film"]),
        ("remove :m.Other", ["very", "Good", "film"]),
        ("remove :m contains {Token.n > 1}", ["very"]),
    ],
)
def test_annotations_are_removed(action, left):
    assert texts(run(action), "Token") == left


def test_branches_choose_for_each_match():
    actions = (
        "if (:t.Token.score > 0) (:t.Up = {}, remove :t) else if (:t.Token.score < 0) :t.Down = {} else :t.Flat = {}"
    )
    batch = run(actions, pattern="({Token}):t")
    assert [texts(batch, name) for name in ("Up", "Down", "Flat", "Token")] == [
        ["Good"],
        ["film"],
        ["very"],
        ["very", "film"],
    ]


def test_actions_read_the_phases_snapshot():
    [made] = run(":a.Token.n = 9, remove :a, :a.X = {n = :a.Token.n}")[0].annotations("X")
    assert made.features == {"n": 1}


def test_a_document_feature_is_set():
    assert run("@document.last = :t@string", pattern="({Token}):t")[0].features == {"site": "gazette", "last": "film"}


def test_every_score_keeps_its_history():
    grammar = Grammar("""
        Phase: Word Input: Token Rule: Good ({Token.string == Good}):w --> :w.S = {score = number(:w.Token.score)}
        Phase: Boost Input: Token S Rule: Very {Token.string == very} ({S}):s --> :s.S.score = (:s.S.score * 2)
        Phase: Join Input: Token S Rule: Whole ({Token} ({S}):s):m --> :m.Opinion = {:s}""")
    document = apply(grammar, words("x"), DOCUMENT)[1]
    [opinion], [sentiment] = document.annotations("Opinion"), document.annotations("S")
    assert (opinion.rule, sentiment.rule) == ("Join.Whole", "Word.Good")
    assert opinion.trace == (("Word.Good", 5, 9, 0.5), ("Boost.Very", 5, 9, 1.0), ("Join.Whole", 0, 9, 1.0))


def test_a_summary_keeps_the_history_of_each_score_in_it():
    grammar = Grammar("""
        Phase: A Input: Token Rule: R ({Token}):w --> :w.S = {score = :w.Token.n}
        Phase: B Input: S Options: control = appelt Rule: R ({S})+:all --> :all.T = {score = sum(:all.S.score)}""")
    [total] = apply(grammar, DOCUMENT)[0].annotations("T")
    assert [step.score for step in total.trace] == [1, 2, 3, 6]


def test_a_grammar_reads_one_set_and_adds_to_another():
    document = {"text": "a b", "annotations": [annotation("Token", 0, 1), {**annotation("Token", 2, 3), "set": "In"}]}
    [view] = run(":t.X = {}, :t.Token.seen = true", document, "({Token}):t", input_set="In", output_set="Out")
    assert [(a.set, a.type, a.text, a.features) for a in view.annotations(set=None)] == [
        ("", "Token", "a", {}),
        ("In", "Token", "b", {"seen": True}),
        ("Out", "X", "b", {}),
    ]


def test_a_registered_python_action_adds_annotations():
    def backwards(match):
        return [annotation("X", match["b"][0].start, len(match.document.text), text=match["c"][0].text[::-1])]

    [made] = run("call backwards", actions={"backwards": backwards})[0].annotations("X")
    assert (made.text, made.features, made.rule) == ("Good film", {"text": "mlif"}, "P.R")


def test_a_python_action_must_be_registered_and_its_failure_names_it():
    with pytest.raises(GroundswellError, match="No Python action is registered as 'print'"):
        run("call print")
    with pytest.raises(GroundswellError, match="'broken' failed: ZeroDivisionError"):
        run("call broken", actions={"broken": lambda match: 1 / 0})
