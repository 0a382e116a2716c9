"""Seeded random patterns, with what OpenJDK 17 made of them: 0 no match, 1 found, 2 matched whole."""

import gzip
import json

import regex

from groundswell.grammar.java_regex import compile_java
from helpers import DATA

RECORDED = json.loads(gzip.decompress((DATA / "java-regex.json.gz").read_bytes()))
# A count of nothing, a reference to a group from inside it, and (?i) on an intersection. docs/gate.md lists them.
DIFFERENCES = {"(?x) {2}", r"(?m)((a)\1|\z?)++", r"((?:(a)\1{2})*?)*?", "(?iu)[a-z&&[^a]^]*"}


def results(pattern):
    try:
        compiled = compile_java(pattern)
    except regex.error:
        return "error"
    return "".join(
        "2" if compiled.fullmatch(text) else "1" if compiled.search(text) else "0" for text in RECORDED["texts"]
    )


def test_patterns_match_what_they_match_in_java():
    assert len(RECORDED["patterns"]) > 800
    assert {pattern for pattern, java in RECORDED["patterns"].items() if results(pattern) != java} == DIFFERENCES


def test_a_surrogate_pair_is_one_character():
    assert compile_java(r"[\ud83d\ude00-\ud83d\ude4f]\uD83D\uDE00").fullmatch("🙂😀")
