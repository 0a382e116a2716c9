"""Making strings fit to store."""

import re
import unicodedata

from groundswell.pages.hints import hints

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
SENTENCE_END = re.compile(r"[^\s.]{2}[.!?…。！？؟][^\w:]*$")
LANGUAGE_TAG = re.compile(r"\s*([a-z]{2,3})(?![a-z])")


def clean(text: str) -> str:
    """NFC, without NULs or lone surrogates."""
    if text.isascii():
        return text.replace("\0", "")
    return unicodedata.normalize("NFC", UNSTORABLE.sub("", text))


def one_line(text: str) -> str:
    return clean(" ".join(text.split()))


def language_code(tag: str | None) -> str | None:
    """`en` for `en-GB`, `EN_us`, `eng` or `English`. A name that is not known is kept, in lower case."""
    spelling = (tag or "").strip().lower()
    if code := LANGUAGE_TAG.match(spelling):
        spelling = code[1]
    return None if spelling in hints().no_value else hints().language_names.get(spelling, spelling)
