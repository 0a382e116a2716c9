"""Lookaround, and the conditions after `where`."""

import pytest

from groundswell import Grammar
from helpers import annotation, apply, texts, words

SENTENCE = words(
    "Ann said the old bridge is ugly and unsafe",
    dep=["nsubj", "ROOT", "det", "amod", "nsubj", "ccomp", "acomp", "cc", "conj"],
    head=[1, 0, 2, 1, 1, -4, -1, -1, -2],
)
SENTENCE["annotations"] += [annotation("Entity", 0, 3, name="Ann"), annotation("Entity", 9, 23, name="bridge")]


def found(rule, document, control="appelt", inputs="Token"):
    grammar = Grammar(f"Phase: P Input: {inputs} Options: control = {control} Rule: R {rule}")
    return [(a.text, *a.features.values()) for a in apply(grammar, document, document)[1].annotations("X")]


def test_lookbehind_finds_no_negator_within_three_words():
    rule = "(?<! {Token.string == not} ({Token})[0,2]) ({Token.string =~ good}):w --> :w.X = {}"
    assert found(rule, words("good1 not good2 so good3 good4 not")) == [("good1",), ("good4",)]


def test_lookahead_takes_no_text_and_holds_at_the_end_when_negated():
    assert found("({Token}):w (?= {Token.string == b}) --> :w.X = {}", words("a b b c")) == [("a",), ("b",)]
    assert found("({Token}):w (?! {Token}) --> :w.X = {}", words("a b c")) == [("c",)]


def test_a_failed_condition_lets_a_shorter_match_fire():
    rule = "(({Token}):a ({Token})* ({Token}):b):m where :a.Token.string == :b.Token.string --> :m.X = {}"
    assert found(rule, words("a b a c a d")) == [("a b a c a",)]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        (":a.Token.n < :b.Token.n", ["p q"]),
        (":a.Token.n == :b.Token.n", ["q r"]),
        (":a.Token.n != :b.Token.n", ["p q", "r s", "s s"]),
        (":a.Token.n >= 10", ["q r", "r s"]),
        (":a@string == :b@string", ["s s"]),
        (':m@string == "q r"', ["q r"]),
        (":b@string != s", ["p q", "q r"]),
        (":m@length > :a@length, :m@length <= 3, :a@string == p", ["p q"]),
        (":m@length != 3", []),
        (":a.Token@string > :b.Token@string", []),
    ],
)
def test_comparisons_read_numbers_in_strings_and_fail_on_missing_values(condition, expected):
    document = words("p q r s s", n=["9", 10, "10.0", "x", None])
    rule = f"(({{Token}}):a ({{Token}}):b):m where {condition} --> :m.X = {{}}"
    assert [text for (text,) in found(rule, document, "all")] == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("<acomp >nsubj", [("ugly", "bridge")]),
        ("<conj* <acomp >nsubj", [("ugly", "bridge"), ("unsafe", "bridge")]),
        ("<conj? <(acomp|attr) <ccomp >nsubj", [("ugly", "Ann"), ("unsafe", "Ann")]),
        ("<conj <+ >nsubj", [("unsafe", "Ann")]),
        (">", []),
    ],
)
def test_dependency_paths_label_what_they_reach(path, expected):
    rule = f'({{Token.string =~ "^u"}}):w where :w {path} ({{Entity}}):t --> :w.X = {{t = :t.Entity.name}}'
    assert found(rule, SENTENCE) == expected


def test_under_all_a_path_fires_for_each_annotation_that_it_reaches():
    rule = "({Token.string == said}):w where :w >+ ({Entity}):t --> :w.X = {t = :t.Entity.name}"
    assert found(rule, SENTENCE, "all") == [("said", "Ann"), ("said", "bridge")]


def test_relations_can_be_negated_optional_or_between_labels():
    assert found("({Token.dep == nsubj}):w where !:w >det {Token} --> :w.X = {}", SENTENCE) == [("Ann",)]
    optional = "({Token.dep == nsubj}):w where :w >amod ({Token})?:a --> :w.X = {a = :a@string}"
    assert found(optional, SENTENCE, "all") == [("Ann",), ("bridge", "old")]
    between = "({Token}):a ({Token})* ({Token}):b where :b >nsubj :a --> :b.X = {a = :a@string}"
    assert found(between, SENTENCE, "all") == [("said", "Ann"), ("is", "bridge")]


def test_span_relations_see_types_that_are_not_input():
    rule = "({Token.dep == amod}):w where :w within ({Entity}):e, :e contains ({Token.dep == det}):d --> :d.X = {}"
    assert found(rule, SENTENCE) == [("the",)]
    either = "({Token}):w where (:w overlaps {Entity.name == Ann} | :w >conj {Token}) --> :w.X = {}"
    assert found(either, SENTENCE) == [("Ann",), ("ugly",)]


def test_a_macro_may_hold_conditions():
    source = """Phase: P Input: Token Options: control = appelt
        Macro: SUBJECT where :w >nsubj ({Entity}):t
        Rule: R ({Token}):w where SUBJECT --> :t.X = {}"""
    assert texts(apply(Grammar(source), SENTENCE), "X") == ["Ann", "the old bridge"]


def test_heads_that_loop_or_leave_the_document_lead_nowhere():
    document = words("a b c", dep=["x"] * 3, head=[1, -1, -3])
    assert found("({Token}):w where :w <+ ({Token}):h --> :w.X = {h = :h@string}", document, "all") == [
        ("a", "b"),
        ("b", "a"),
    ]
