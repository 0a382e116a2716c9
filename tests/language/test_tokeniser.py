import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundswell.annotations import Batch
from groundswell.language import pieces
from groundswell.language.tokeniser import Tokeniser

TOKENISER = Tokeniser()
SPACY = pieces.spacy_tokenizer()


def tokens(text, tokeniser=TOKENISER):
    batch = Batch([text])
    tokeniser(batch)
    return batch[0].annotations("Token")


def strings(text, tokeniser=TOKENISER):
    return [token.text for token in tokens(text, tokeniser)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't pay Mr. Li $5.50, e.g. today.", "I ca n't pay Mr. Li $ 5.50 , e.g. today ."),
        ("DON'T say it’s well-made", "DO N'T say it ’s well - made"),
        ("#fail, @ann's (http://a.org/x-y?z=1).", "#fail , @ann 's ( http://a.org/x-y?z=1 ) ."),
        ("#1 fan#2 ann@example.org", "# 1 fan#2 ann@example.org"),
        ("good:) bad:-( <3 :D", "good :) bad :-( <3 :D"),
        ("wow👍🏽👍 🇬🇧🇫🇷", "wow 👍🏽 👍 🇬🇧 🇫🇷"),
        ("Great!Really", "Great ! Really"),
        (" a\t\r\n\nb\xa0c\u200bd\x00e ", "a b c d e"),
        ("", ""),
    ],
)
def test_cuts(text, expected):
    assert strings(text) == expected.split()


@pytest.mark.parametrize(
    ("string", "kind", "orth"),
    [
        ("Paris", "word", "upperInitial"),
        ("I", "word", "upperInitial"),
        ("BBC", "word", "allCaps"),
        ("café", "word", "lowercase"),
        ("iPhone", "word", "mixedCaps"),
        ("#Fail", "word", "upperInitial"),
        ("3,000", "number", None),
        ("...", "punctuation", None),
        ("$", "symbol", None),
        (":)", "symbol", None),
        ("http://a.org", "symbol", None),
    ],
)
def test_features(string, kind, orth):
    [token] = tokens(string)
    expected = {"string": string, "lower": string.lower(), "kind": kind, "orth": orth, "length": len(string)}
    assert token.features == {name: value for name, value in expected.items() if value}
    assert token.rule == "tokeniser"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from(["", "(", '"', "“"]),
    st.text("abdeimnostADIMS", min_size=1, max_size=5) | st.sampled_from(sorted(filter(str.isalpha, SPACY.rules))),
    st.sampled_from(["", *'.,!?;)"”']),
)
def test_the_shortcut_for_plain_words_agrees_with_spacy(before, word, after):
    piece = before + word + after
    assert strings(piece) == [token.text for token in SPACY(piece)]


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from(" .:)#@'an")))
def test_tokens_hold_every_visible_character_once(text):
    found = "".join(strings(text))
    assert [c for c in found if c.isprintable()] == [c for c in text if c.isprintable() and c != " "]


def test_forgetting_changes_no_result(monkeypatch):
    monkeypatch.setattr(pieces, "MOST_REMEMBERED", 3)
    cutter, text = pieces.PieceCutter(), ["it's", "(so-so)", ":", ")", "U.S.", "fine."]
    first = cutter.cut(text)
    assert cutter.cut(text[::-1]) == first[::-1]
    cutter.cut(["new"])
    assert list(cutter._known) == ["new"]


@pytest.mark.parametrize("unit", ["a", "!", "(a.", "www.", "#1", "🇬"])
def test_a_huge_piece_is_cut_without_spacys_quadratic_loop(unit):
    batch = Batch([unit * 50_000])
    TOKENISER(batch)
    table = batch.get("Token")
    assert (table.end - table.start).sum() == len(unit) * 50_000
