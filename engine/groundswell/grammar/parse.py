"""Text to a parse tree, with syntax errors put in plain words."""

from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from groundswell.grammar.places import GrammarError, Place, Source

WORDS = {
    "NAME": "a name",
    "LABEL": "a label",
    "STRING": "a quoted string",
    "NUMBER": "a number",
    "INTEGER": "a whole number",
    "OPERATOR": "an operator such as ==",
    "META": "a meta-property such as @string",
    "KLEENE": "*, + or ?",
    "STEP": "a dependency step such as >nsubj",
    "PATH": "a phase file's name",
    "_RULE": "'Rule:'",
    "_PHASE": "'Phase:'",
    "_DOCUMENT": "@document",
}
CLOSERS = {"(": ")", "{": "}", "[": "]"}
# (the text at the error starts with, a terminal that would have been valid, cause)
CAUSES = (
    (("=",), "OPERATOR", "A test compares with ==, not =."),
    (("'", "“", "‘"), "STRING", 'Strings go in straight double quotes: "like this".'),
    (
        ("*", "+", "?", "["),
        "LBRACE",
        "Repetition follows round brackets and precedes a label: ({Token})+:name.",
    ),
    (("->", "=>", "—>", "–>"), "LBRACE", "The arrow between a pattern and its actions is written -->."),
    ((":",), "LBRACE", "Either --> is missing here, or this label needs round brackets: ({Token}):name."),
    (("}",), "OPERATOR", 'A feature needs a test, such as == "value". To ask that it exists, write =~ ".".'),
    (("}",), "BANG", "An element needs an annotation type, such as {Token}."),
)


@cache
def _parser() -> Lark:
    # Lark's cache would be a pickle, and loading a grammar must never run code.
    text = Path(__file__).with_name("jape.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", regex=True, propagate_positions=True, start=["start", "search"])


@lru_cache(maxsize=256)  # after an edit, only the edited file is parsed again
def parse(source: Source, start: str = "start") -> Tree[Token]:
    parser: Any = _parser().parse_interactive(source.text, start=start)
    opened: list[Token] = []
    token = None
    try:
        for token in parser.iter_parse():
            if token[0] in CLOSERS and "JAVA" not in token.type:
                opened.append(token)
            elif opened and token == CLOSERS[opened[-1][0]]:
                opened.pop()
        tree: Tree[Token] = parser.feed_eof(token)
    except UnexpectedInput as error:
        raise _explain(source, error, opened, parser.accepts()) from None
    return tree


def _explain(source: Source, error: UnexpectedInput, opened: list[Token], valid: Collection[str]) -> GrammarError:
    assert isinstance(error, UnexpectedToken | UnexpectedCharacters)
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    place = Place(source, len(source.text.rstrip()) if ended else error.pos_in_stream or 0)
    rest = source.text[place.offset :].strip()
    if rest.startswith('"') and "STRING" in valid:
        return place.error("This string has no closing quote.")
    if rest.startswith(("/*", "#|")):
        return place.error("This comment is never closed with */.")
    if rest.startswith("{") and "JAVA" in valid:
        return place.error("This '{' is never closed.")
    for starts, terminal, cause in CAUSES:
        if rest.startswith(starts) and terminal in valid:
            return place.error(cause)
    if opened and (ended or rest.lower().startswith(("-->", "rule:", "macro:", "phase:", ")", "}"))):
        bracket = Place(source, opened[-1].start_pos or 0)
        closer = CLOSERS[opened[-1][0]]
        if not rest.startswith(closer):
            return bracket.error(f"This '{opened[-1][0]}' needs a '{closer}' by line {place.line}.")
    found = f"'{rest.split()[0][:20]}'" if rest else "the end of the file"
    return place.error(f"Expected {_choices(valid)}, but found {found}.")


def _choices(terminals: Collection[str]) -> str:
    fixed = {t.name: f"'{t.pattern.value}'" for t in _parser().terminals if t.pattern.type == "str"}
    *others, last = sorted({(fixed | WORDS).get(name, "") for name in terminals} - {""}) or ["nothing more"]
    return f"{', '.join(others)} or {last}" if others else last
