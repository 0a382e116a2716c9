import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundswell.annotations import Batch
from groundswell.errors import GroundswellError
from groundswell.language.identify import LanguageIdentifier, identify

GERMAN = "Der Stadtrat hat gestern eine sehr schlechte Entscheidung über die neue Brücke getroffen."


def language_of(text, fallback="en", **features):
    batch = Batch([text], [features])
    LanguageIdentifier(fallback=fallback)(batch)
    return batch.features[0]["language"]


@pytest.mark.parametrize(
    ("given", "code"),
    [("en-GB", "en"), ("EN", "en"), ("eng", "en"), ("pt_BR", "pt"), ("fre", "fr"), ("iw", "he"), ("Welsh", "cy")],
)
def test_a_given_language_wins_and_is_normalised(given, code):
    assert language_of(GERMAN, language=given) == code


@pytest.mark.parametrize("given", ["und", "", "unknown", "??", 7])
def test_a_given_value_that_names_no_language_is_ignored(given):
    assert language_of(GERMAN, language=given) == "de"


def test_clear_text_wins_over_its_context():
    assert language_of(GERMAN, context_language="en") == "de"


def test_short_text_takes_its_context():
    assert identify("Super!") is None
    assert language_of("Super!", context_language="de-AT") == "de"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("I love it", "en"),
        ("Bad.", "en"),
        ("Great pizza! http://example.org/das-ist-sehr-gut #sehrgut", "en"),
        ("Das ist schlecht.", "de"),
        ("Je déteste ce film.", "fr"),
        ("这很糟糕", "zh"),
        ("Это плохо", "ru"),
    ],
)
def test_short_text_with_no_context(text, code):
    assert language_of(text) == code


def test_text_with_no_evidence_takes_the_fallback():
    assert language_of("12:30 :-)", fallback="cy") == "cy"
    assert language_of("Das ist schlecht und falsch", fallback="tlh") == "de"


def test_a_bad_fallback_is_refused():
    with pytest.raises(GroundswellError, match="fallback"):
        LanguageIdentifier(fallback="not a language")


def test_characters_that_the_detector_refuses_do_not_hide_the_language():
    assert identify(f"\x00\x1b\x85\ud800\ufdd0\uffff\U0001fffe{GERMAN}") == "de"


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gets_a_code(text):
    assert language_of(text).isalpha()
