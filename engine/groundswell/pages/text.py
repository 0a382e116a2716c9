"""Making strings fit to store."""

import re
import unicodedata

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
SENTENCE_END = re.compile(r"[^\s.]{2}[.!?…。！？؟][^\w:]*$")


def clean(text: str) -> str:
    """NFC, without NULs or lone surrogates."""
    if text.isascii():
        return text.replace("\0", "")
    return unicodedata.normalize("NFC", UNSTORABLE.sub("", text))


def one_line(text: str) -> str:
    return clean(" ".join(text.split()))
