"""Writing Token annotations, whichever tokeniser found them."""

import unicodedata

import numpy as np

from groundswell.annotations import Batch, Ints, Table

TOKENISER = "tokeniser"
TOKEN_FEATURES = {
    **dict.fromkeys(("string", "lower", "length")),
    "kind": ("word", "number", "punctuation", "symbol"),
    "orth": ("lowercase", "upperInitial", "allCaps", "mixedCaps"),
}


def token_table(batch: Batch, start: Ints, end: Ints, rule: str) -> Table:
    """Tokens at these spans, with the features that their own characters decide."""
    pool = batch.pool
    strings, places = batch.distinct_covered(start, end)
    kinds, orths = zip(*map(_kind_and_orth, strings), strict=True) if strings else ((), ())
    label_codes = {label: pool.code(label) for label in dict.fromkeys(kinds + orths)}
    features = {
        "string": pool.encode(strings),
        "lower": pool.encode(map(str.lower, strings)),
        "kind": np.array([label_codes[kind] for kind in kinds], np.int32),
        "orth": np.array([label_codes[orth] for orth in orths], np.int32),
        "length": pool.encode(np.fromiter(map(len, strings), np.int32)),
    }
    return Table.of(start, end, {name: codes[places] for name, codes in features.items()}, rule=pool.code(rule))


def with_strings(batch: Batch, tokens: Table) -> Table:
    """The tokens with `string` and `lower` as text. Those given with the input may lack them."""
    if (tokens.rule == batch.pool.find(TOKENISER)).all():
        return tokens
    made = token_table(batch, tokens.start, tokens.end, TOKENISER)
    return tokens.with_features(string=made.column("string"), lower=made.column("lower"))


def _kind_and_orth(string: str) -> tuple[str, str | None]:
    if string.isalpha():
        return "word", _orth(string)
    if string.startswith(("#", "@", ":", ";", "=")) or "://" in string:
        # The letters of a mention, a link or a face do not make it a word. Those of a hashtag do.
        hashtag = string[0] == "#" and any(map(str.isalpha, string))
        return ("word", _orth(string[1:])) if hashtag else (_mark_kind(string), None)
    if string.lstrip("+-.'’")[:1].isdigit():
        return "number", None
    if any(map(str.isalpha, string)):
        return "word", _orth(string)
    return _mark_kind(string), None


def _mark_kind(string: str) -> str:
    marks = all(unicodedata.category(character)[0] == "P" for character in string)
    repeated = len(set(string)) == 1 or not string.strip("!?.")
    return "punctuation" if marks and repeated and string[:1] not in "#%&*@" else "symbol"


def _orth(word: str) -> str | None:
    if word.islower():
        return "lowercase"
    if word[0].isupper() and word[1:] == word[1:].lower():
        return "upperInitial"
    if word.isupper():
        return "allCaps"
    return None if word == word.lower() else "mixedCaps"
