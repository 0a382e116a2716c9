"""Which language a text is in."""

import json
from functools import cache
from pathlib import Path
from types import MappingProxyType

import pycld2
import regex

from groundswell.annotations import Batch, Resource
from groundswell.errors import GroundswellError

CODES_FILE = Path(__file__).with_name("language_codes.json")
SAMPLE = 1500
"""Characters read from the start of a text."""
FEWEST_BYTES = 40
"""Of letters. With fewer, the detector is not trusted over a document's context."""
FEWEST_WORDS_FOR_A_GUESS = 3
FEWEST_WORDS_AGAINST_CONTEXT = 5
SELDOM_MISTAKEN = frozenset({"de", "es", "fr", "it", "lb", "nl", "pl", "pt", "sv", "tr"})
"""A guess at another language, such as Scots or Latin, must hold even when the fallback is favoured."""

_CODE = regex.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*")
_REFUSED = regex.compile(r"[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]")
_NOT_PROSE = regex.compile(r"(?:https?://|www\.|[@#])\S+")
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}]", regex.VERSION1)


class LanguageIdentifier(Resource):
    """Sets each document's `language`: the one given, else what its text or else its context shows.

    A Comment gets its own `language`, and is `foreign` if that is not its page's.
    """

    files = (CODES_FILE,)
    features = MappingProxyType({"Comment": dict.fromkeys(("language", "foreign"))})

    def __init__(self, *, fallback: str = "en") -> None:
        code = language_code(fallback)
        if code is None:
            raise GroundswellError(f"The fallback language must be a code such as 'en', not {fallback!r}.")
        self._fallback = code

    def __call__(self, batch: Batch) -> None:
        for text, features in zip(batch.texts, batch.features, strict=True):
            context = language_code(features.get("context_language"))
            features["language"] = (
                language_code(features.get("language"))
                or identify(text)
                or (context and (_other_than(context, text) or context))
                or _guess(text, self._fallback)
                or self._fallback
            )
        comments = batch.get("Comment")
        languages = (batch.features[index]["language"] for index in batch.document_of(comments.start).tolist())
        pairs = zip(languages, batch.covered(comments.start, comments.end), strict=True)
        own = [(page, identify(text) or _other_than(page, text) or page) for page, text in pairs]
        columns = {
            "language": [language for _, language in own],
            "foreign": [page != language for page, language in own],
        }
        batch.put("Comment", comments.with_features(**{name: batch.pool.encode(v) for name, v in columns.items()}))


def _other_than(context: str, text: str) -> str | None:
    """The language of a short text, if it shows even when its page's or its file's is favoured."""
    sample = _sample(text)
    guess = _detect(sample, bestEffort=True)[0]
    if guess in (None, context):
        return None
    if _is_mostly_not_latin(sample):
        return _favouring(context, sample)
    sure = guess in SELDOM_MISTAKEN and len(sample.split()) >= FEWEST_WORDS_AGAINST_CONTEXT
    return guess if sure and _favouring(context, sample) == guess else None


def _favouring(language: str, sample: str) -> str | None:
    hint = {"hintLanguage": language} if any(code == language for _, code in pycld2.LANGUAGES) else {}
    return _detect(sample, bestEffort=True, **hint)[0]


def _is_mostly_not_latin(sample: str) -> bool:
    return not sample.isascii() and 2 * len(_NOT_LATIN.findall(sample)) > sum(map(str.isalpha, sample))


def identify(text: str) -> str | None:
    """The code of the text's language, or None if the text is short or unclear."""
    language, size = _detect(_sample(text))
    return language if size >= FEWEST_BYTES else None


def language_code(value: object) -> str | None:
    """A language's two-letter code, if it has one, from a tag such as "en-GB", "EN" or "eng", or its name."""
    if not isinstance(value, str):
        return None
    tag = value.strip().lower()
    code = match[1] if (match := _CODE.fullmatch(tag)) else None
    return _codes().get(code or tag, code)


@cache
def _codes() -> dict[str, str | None]:
    """Names, three-letter codes and withdrawn codes. Those that stand for no language give None."""
    listed = json.loads(CODES_FILE.read_text(encoding="utf-8"))
    codes = {other: code or None for code, others in listed.items() for other in others.split()}
    names = {name.lower(): code.partition("-")[0] for name, code in pycld2.LANGUAGES}
    return {name: codes.get(code, code) for name, code in names.items() if len(name) > 3} | codes


def _guess(text: str, fallback: str) -> str | None:
    """The detector's best effort, if the script or several words bear it out."""
    sample = _sample(text)
    guess = _detect(sample, bestEffort=True)[0]
    if guess == fallback or _is_mostly_not_latin(sample):
        return guess
    if len(sample.split()) < FEWEST_WORDS_FOR_A_GUESS:
        return None
    return guess if guess in SELDOM_MISTAKEN else _favouring(fallback, sample)


def _sample(text: str) -> str:
    sample = text[:SAMPLE].replace("\n", " ")
    if not sample.isprintable():
        sample = _REFUSED.sub(" ", sample)
    has_other = any(mark in sample for mark in ("://", "www.", "@", "#"))
    return _NOT_PROSE.sub(" ", sample) if has_other else sample


def _detect(sample: str, **options: object) -> tuple[str | None, int]:
    reliable, size, languages = pycld2.detect(sample, isPlainText=True, **options)
    return language_code(languages[0][1]) if reliable else None, size
