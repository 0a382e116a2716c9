import random
import re
from collections import Counter

import pytest

from groundswell import Batch, Grammar, GroundswellError
from groundswell.annotations import Table
from groundswell.grammar import kernel
from helpers import apply, gate_cases, words, write_files


# The caret in each rule stands before the character that the message must point at.
@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("^(({A}):m --> :m.M = {}", "This '(' needs a ')'"),
        ("(^{A):m --> :m.M = {}", "This '{' needs a '}'"),
        ("({A.f ^= 1}):m --> :m.M = {}", "compares with =="),
        ("({A.f == ^'x'}):m --> :m.M = {}", "double quotes"),
        ('({A.f == ^"x}):m --> :m.M = {}', "no closing quote"),
        ('({A.f =~ "^\\d"}):m --> :m.M = {}', "written twice"),
        ('({A.f ^=~ "("}):m --> :m.M = {}', "regular expression is not valid"),
        ("({A}^+):m --> :m.M = {}", "Repetition follows round brackets"),
        ("({A}):m ^-> :m.M = {}", "is written -->"),
        ("({A}):m --> :m.M = {} ^/* more", "never closed"),
        ("({A}):match --> ^:mach.M = {}", "Did you mean 'match'?"),
        ("({A ^withn B}):m --> :m.M = {}", "Did you mean 'within'?"),
        ("({A^@lenght == 1}):m --> :m.M = {}", "Did you mean 'length'?"),
        ("(^NAME):m --> :m.M = {}", "no macro 'NAME'"),
        ("({A})^[3,2]:m --> :m.M = {}", "smaller number first"),
        ("({A}):m --> :m.M = {a = ^lowr(x)}", "Did you mean 'lower'?"),
        ("({A}):m --> :m.M = {a = ^abs(1, 2)}", "takes 1 argument"),
        ("({A}):m --> :m.M = {a = ^:m.A}", "Say what to read"),
        ("({A}):m --> :m.M = {a = ^}", "Expected"),
        ("({A}):m ^(?= ({B}):b) --> :m.M = {}", "cannot hold a label"),
        ("({A}):m ^(?! ({B})?) --> :m.M = {}", "can match nothing"),
        ("({A}):m ^((?= {B}))* --> :m.M = {}", "repeat for ever"),
        ("({A}):m where ^:s contains {B}, :m within ({S}):s --> {}", "used before"),
        ("({A}):m --> if (true) ^{ :m.M = {} }", "round brackets, not braces"),
        ("({A}):m where :m within ^{B, C} --> :m.M = {}", "one type"),
    ],
)
def test_a_fault_is_shown_with_its_place_and_cause(rule, cause):
    with pytest.raises(GroundswellError) as caught:
        Grammar(f"Phase: P\nRule: R\n{rule.replace('^', '')}")
    first, _, caret = str(caught.value).split("\n")
    assert first.startswith(f"grammar:3:{rule.index('^') + 1}: ")
    assert cause in first
    assert caret.index("^") == 4 + rule.index("^")


def test_all_java_blocks_are_listed_at_once_with_the_way_to_say_them(tmp_path):
    files = {
        "main.jape": "MultiPhase: M Phases: one two",
        "one.jape": 'Phase: A\nMacro: J { String s = "}"; inputAS.remove(a); }\nRule: R ({A}):m --> J',
        "two.jape": 'Phase: B\nRule: R ({A}):m\n--> :m { if (x) { outputAS.add(s, e, "X", f); } }',
    }
    with pytest.raises(GroundswellError) as caught:
        Grammar.load(write_files(tmp_path, files) / "main.jape")
    assert re.findall(r"(\w+\.jape:\d+)", str(caught.value)) == ["one.jape:2", "two.jape:3"]
    assert re.findall(r"  to (\w+)", str(caught.value)) == ["remove", "add", "branch"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Phases: main", "include itself"),
        (b"Phases: other", "no phase file"),
        (b"// a\n// \xe9", ":2: this is not utf-8"),
    ],
)
def test_bad_files_are_named(tmp_path, content, cause):
    (tmp_path / "main.jape").write_bytes(content)
    with pytest.raises(GroundswellError, match=cause):
        Grammar.load(tmp_path / "main.jape")


def test_any_damage_to_a_grammar_gives_a_plain_error_or_a_grammar_that_runs():
    chance, refused = random.Random(1), 0
    cases = [case for case in gate_cases("jape-cases") if case.get("grammar")]
    for _ in range(1500):
        case = chance.choice(cases)
        text, place = case["grammar"], chance.randrange(len(case["grammar"]))
        junk = chance.choice(["", *'(){}[]:.,!|*"@=\\-', " where ", " remove ", ":m", " if ", "(?=", "\0", "9" * 30])
        try:
            grammar = Grammar(text[:place] + junk + text[place + chance.randrange(3) :])
            apply(grammar, {"text": case["text"], "annotations": case["annotations"]})
        except GroundswellError:
            refused += 1
    assert 1000 < refused < 1450


def many_tokens(count):
    batch = Batch(["a " * count], [{"url": "http://long.example/"}])
    batch.add("Token", Table.of(range(0, 2 * count, 2), range(1, 2 * count, 2)))
    return batch


@pytest.mark.parametrize("control", ["appelt", "first", "once", "brill", "all"])
@pytest.mark.parametrize(
    "pattern", ["((({Token})+)+ ({Token} | {Token})*)+ {Never}", "({Token} ({Token})[0,20])[3] {Never}"]
)
def test_hopeless_ambiguous_patterns_finish_on_a_long_document(control, pattern):
    batch = many_tokens(30_000)
    Grammar(f"Phase: P Options: control = {control} Rule: R ({pattern} | {{Token}}):m --> :m.M = {{}}")(batch)
    assert len(batch.get("M")) == (1 if control == "once" else 30_000)


@pytest.mark.parametrize(
    ("control", "rule", "cause"),
    [
        ("brill", "(({Token} | {Token})+):m", "explosive number"),
        ("all", "({Token})+:m", "explosive number"),
        (
            "appelt",
            "({Token})+:m ({Token})+:n ({Token})+:o where :m@string == :n@string, :o within {Never}",
            "too many ways",
        ),
    ],
)
def test_a_runaway_rule_is_stopped_and_named_with_its_document(control, rule, cause):
    grammar = Grammar(f"Phase: P Options: control = {control} Rule: Greedy {rule} --> :m.M = {{}}")
    with pytest.raises(
        GroundswellError, match=f"Rule Greedy was stopped on the document http://long.example/: .*{cause}"
    ):
        grammar(many_tokens(3000))


def test_a_runaway_regex_is_stopped_and_named_with_its_document():
    grammar = Grammar('Phase: P Rule: Slow ({Token.string ==~ "(a|aa)+(a|aa)+\\\\1b"}):m --> :m.M = {}')
    with pytest.raises(GroundswellError, match="Rule Slow was stopped on the document 'then aaa"):
        apply(grammar, words("fine"), words("then " + "a" * 80 + "cb"))


@pytest.mark.parametrize("pattern", ["(({A})[1000])[1000]", "({A})[999999999999]", "(" * 3000 + "{A}" + ")+" * 3000])
def test_a_pattern_past_the_limits_is_refused(pattern):
    with pytest.raises(GroundswellError, match=r"too large|too deeply"):
        Grammar(f"Phase: P Rule: R {pattern} --> {{}}")


@pytest.mark.parametrize(
    "java",
    [
        "ControllerStarted: { begin(); }",
        "Macro: J { int a = b / 2; }",
        "Macro: J { int[] a = {1, 2}; }",
        "Macro: J { do { x(); } while (y); }",
        "Macro: J { char c = '\"'; }",
        "Macro: J { { x(); } }",
    ],
)
def test_java_of_any_shape_is_refused_as_java(java):
    with pytest.raises(GroundswellError, match="has 1 Java block"):
        Grammar(f"Phase: P {java} Rule: R {{A}} --> {{}}")


def test_empty_blocks_and_windows_text_are_no_java():
    source = (
        '\ufeffPhase: P\r\nMacro: E { // none\r\n}\r\nMacro: A {A contains {B.f == ";"}}\r\nRule: R A --> E, {\r\n}'
    )
    assert len(Grammar(source).phases[0].rules) == 1


def test_a_regex_that_is_slow_on_many_short_words_is_stopped():
    grammar = Grammar('Phase: P Rule: Slow {Token.string ==~ "(((\\\\w*)*)*)*\\\\1[!?]"} --> {}')
    with pytest.raises(GroundswellError, match="Rule Slow was stopped"):
        apply(grammar, words(" ".join(f"abcd{n}" for n in range(1000, 9000))))


def test_relations_and_queries_stay_linear_beside_one_long_annotation():
    batch = many_tokens(100_000)
    batch.add("S", Table.of([0, *range(0, 200_000, 20)], [199_999, *range(19, 200_000, 20)]))
    rule = "({Token}):a where :a within ({S}):s --> :a.X = {n = count(:s contains {Token})}, remove :s contains {S}"
    Grammar(f"Phase: P Input: Token Options: control = all Rule: R {rule}")(batch)
    assert Counter(batch.pool.decode(batch.get("X").column("n"))) == {10: 100_000, 100_000: 100_000}


def test_a_phase_that_sees_its_own_output_keeps_what_it_knows_of_the_text_ahead(monkeypatch):
    monkeypatch.setattr(kernel, "FREE_WORK", 0)  # so the work must stay within the linear allowance
    batch = many_tokens(2000)
    rules = "Rule: R {Token} ({Token notWithin X})* {Never} --> {} Rule: S ({Token} {Token}):m --> :m.X = {}"
    Grammar(f"Phase: P Options: control = all {rules}")(batch)
    assert len(batch.get("X")) == 1999
