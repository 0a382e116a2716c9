"""Parse trees of patterns and literals to `syntax` nodes. Each method is named for a rule of jape.lark."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import regex
from lark import Token, Transformer, v_args
from lark.tree import Meta

from groundswell.errors import suggest
from groundswell.grammar import syntax
from groundswell.grammar.comparisons import DECIMAL, INTEGER, REGEX_OPERATORS, as_text
from groundswell.grammar.java_regex import compile_java
from groundswell.grammar.places import Place, Source
from groundswell.grammar.syntax import Condition, Element, Literal, Pattern, Reference

ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "'": "'", '"': '"', "\\": "\\"}
CONTEXTS = {
    "contains": ("contains", False),
    "within": ("within", False),
    "notContains": ("contains", True),
    "notWithin": ("within", True),
}
KLEENE = {"*": (0, None), "+": (1, None), "?": (0, 1)}


@dataclass
class Scope:
    """What earlier statements defined. It carries over into later phase files, as in GATE."""

    macros: dict[str, Pattern | tuple[syntax.Action, ...]] = field(default_factory=dict)
    templates: dict[str, Literal] = field(default_factory=dict)
    unused: dict[str, Place] = field(default_factory=dict)
    java: list[tuple[Place, str]] = field(default_factory=list)


@v_args(inline=True, meta=True)
class PatternBuilder(Transformer[Token, Any]):
    def __init__(self, source: Source, scope: Scope) -> None:
        super().__init__(visit_tokens=False)
        self._source, self._scope = source, scope

    def _at(self, where: Meta | Token) -> Place:
        return Place(self._source, where.start_pos or 0)

    def _macro(self, name: Token) -> Pattern | tuple[syntax.Action, ...]:
        if name not in self._scope.macros:
            hint = suggest(name, self._scope.macros) if self._scope.macros else "Define it before its first use."
            raise self._at(name).error(f"There is no macro '{name}'. {hint}")
        self._scope.unused.pop(name, None)
        return self._scope.macros[name]

    def _unquote(self, token: Token) -> str:
        def unescape(match: re.Match[str]) -> str:
            if match[1]:
                return chr(int(match[1], 16))
            if match[2] not in ESCAPES:
                place = Place(self._source, (token.start_pos or 0) + 1 + match.start())
                raise place.error(f"A backslash in a string is written twice: \\{match[0]}.")
            return ESCAPES[match[2]]

        text = re.sub(r"(?s)\\(?:u([0-9a-fA-F]{4})|(.))", unescape, token[1:-1])
        # Java spells a character outside the basic plane as two escapes.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")

    def _check_regex(self, pattern: Literal, place: Place) -> None:
        try:
            compile_java(as_text(pattern))
        except regex.error as error:
            raise place.error(
                f"This regular expression is not valid: {str(error).partition(' at position')[0]}."
            ) from None

    def _meta_property(self, token: Token) -> str:
        name = token[1:].strip()
        if name not in syntax.META_PROPERTIES:
            raise self._at(token).error(f"There is no meta-property @{name}. {suggest(name, syntax.META_PROPERTIES)}")
        return name

    def _one_condition(self, element: Pattern, place: Place) -> Condition:
        while isinstance(element, syntax.Series) and len(element.parts) == 1:
            element = element.parts[0]
        if not isinstance(element, Element) or len(element.required) != 1 or element.forbidden:
            raise place.error("These braces describe one annotation, so they take one type and no '!'.")
        return element.required[0]

    def _relation_name(self, name: Token) -> str:
        if name not in syntax.RELATIONS:
            raise self._at(name).error(f"There is no relation '{name}'. {suggest(name, syntax.RELATIONS)}")
        return str(name)

    def name(self, meta: Meta, token: Token) -> str:
        return self._unquote(token) if token.type == "STRING" else str(token)

    def literal(self, meta: Meta, token: Token | Literal) -> Literal:
        if not isinstance(token, Token):
            return token
        if token.type == "NUMBER" and (decimal := DECIMAL.fullmatch(token)):
            return int(token) if INTEGER.fullmatch(token) else float(decimal[1])
        if token.type == "STRING":
            return self._unquote(token)
        return {"true": True, "false": False}.get(token, str(token))

    def template_call(self, meta: Meta, name: Token, *arguments: Any) -> Literal:
        templates = self._scope.templates
        if name not in templates:
            raise self._at(name).error(f"There is no template '{name}'. {suggest(name, templates)}")
        self._scope.unused.pop(f"[{name}]", None)
        template, given = templates[name], dict(zip(arguments[::2], arguments[1::2], strict=True))
        for parameter in given:
            if f"${{{parameter}}}" not in as_text(template):
                raise self._at(parameter).error(f"The template '{name}' has no ${{{parameter}}}.")
        if not isinstance(template, str):
            return template
        return re.sub(r"\$\{([^}]*)\}", lambda match: as_text(given.get(match[1], match[0])), template)

    def test(self, meta: Meta, subject: Token | str, operator: Token, value: Literal) -> syntax.Test:
        if operator in REGEX_OPERATORS:
            self._check_regex(value, self._at(operator))
        feature = self._meta_property(subject) if isinstance(subject, Token) else subject
        return syntax.Test(feature, isinstance(subject, Token), str(operator), value, type(value), self._at(meta))

    def context(self, meta: Meta, name: Token, inner: Element) -> syntax.Context:
        if name not in CONTEXTS:
            raise self._at(name).error(f"There is no operator '{name}'. {suggest(name, CONTEXTS)}")
        # GATE ignores a '!' inside the braces.
        plain = Element(syntax.conjoin(inner.required + inner.forbidden), (), inner.place)
        return syntax.Context(*CONTEXTS[name], self._one_condition(plain, inner.place))

    def constraint(self, meta: Meta, bang: Token | None, type: str, test: syntax.Test | None) -> Element:
        condition = (Condition(type, (test,) if test else (), self._at(meta)),)
        return Element((), condition, self._at(meta)) if bang else Element(condition, (), self._at(meta))

    def element(self, meta: Meta, *parts: Element) -> Element:
        required = tuple(condition for part in parts for condition in part.required)
        forbidden = tuple(condition for part in parts for condition in part.forbidden)
        return Element(syntax.conjoin(required), forbidden, self._at(meta))

    def sequence(self, meta: Meta, *parts: Pattern) -> Pattern:
        return parts[0] if len(parts) == 1 else syntax.Series(parts)

    def choice(self, meta: Meta, *parts: Pattern) -> Pattern:
        return parts[0] if len(parts) == 1 else syntax.Choice(parts)

    def pattern_macro(self, meta: Meta, name: Token) -> Pattern:
        if isinstance(macro := self._macro(name), tuple):
            raise self._at(name).error(f"The macro '{name}' holds actions, so it belongs after -->.")
        return macro

    def repeat(self, meta: Meta, first: Token, *rest: Token | None) -> tuple[int, int | None]:
        if first in KLEENE:
            return KLEENE[first]
        last = rest[-1] if rest else first
        if last is not None and int(last) < int(first):
            raise self._at(meta).error(f"A range gives the smaller number first: [{last},{first}].")
        # GATE reads [0,0] as [0,1].
        return max(int(first), 0), None if last is None else max(int(last), 1)

    def group(self, meta: Meta, part: Pattern, count: tuple[int, int] | None, label: Token | None) -> Pattern:
        if count:
            part = syntax.Repeat(part, *count, self._at(meta))
        return syntax.Labelled(part, str(label)) if label else part

    def look(self, meta: Meta, opening: Token, part: Pattern) -> syntax.Look:
        if any(syntax.walk(part, syntax.Labelled)):
            raise self._at(opening).error("Lookahead and lookbehind only test, so they cannot hold a label.")
        return syntax.Look(part, "<" in opening, "!" in opening, self._at(meta))

    def reference(self, meta: Meta, label: Token, *rest: Token | str | None) -> Reference:
        names = [name for name in rest if name is not None and not isinstance(name, Token)]
        properties = [self._meta_property(token) for token in rest if isinstance(token, Token)]
        if len(names) + len(properties) > 2:
            raise self._at(meta).error("A reference is at most :label.Type.feature or :label.Type@string.")
        type, feature = names[0] if names else None, next(iter(names[1:] + properties), None)
        return Reference(str(label), type, feature, bool(properties), self._at(meta))

    operand = related_label = reference
    guards = sequence
    guard_choice = choice

    def compare(self, meta: Meta, left: Reference, operator: Token, right: Reference | Literal) -> Pattern:
        if operator in REGEX_OPERATORS:
            raise self._at(operator).error("Put a regular expression in the pattern's braces, not after 'where'.")
        other = right if isinstance(right, Reference) else syntax.Constant(right)
        if any(isinstance(side, Reference) and side.type is None for side in (left, other)):
            _check_span_comparison(left, str(operator), other)
        return syntax.Compare(left, str(operator), other, self._at(meta))

    def relation(self, meta: Meta, *tokens: Token) -> str | tuple[syntax.PathStep, ...]:
        if tokens[0].type == "NAME":
            return self._relation_name(tokens[0])
        return tuple(
            syntax.PathStep(step[0] == ">", tuple(re.findall(r"\w+", step)), step[-1] in "?*", step[-1] in "+*")
            for step in tokens
        )

    def related(self, meta: Meta, part: Pattern, optional: Token | None = None, label: Token | None = None) -> Any:
        return self._one_condition(part, self._at(meta)), optional, label

    def relate(self, meta: Meta, bang: Token | None, source: Token, relation: Any, related: Any) -> Pattern:
        target, optional, label = related if isinstance(related, tuple) else (related, None, None)
        if bang and (label or optional):
            raise self._at(bang).error("With '!' there is no annotation to label.")
        test = syntax.Relate(self.reference(meta, source), relation, target, bool(bang), self._at(meta))
        bound = syntax.Labelled(test, str(label)) if label else test
        return syntax.Choice((bound, replace(test, negated=True))) if optional else bound


def _check_span_comparison(left: Reference, operator: str, right: Reference | syntax.Constant) -> None:
    """The kernel knows the text and the length of a label's span, and nothing else of it."""
    if isinstance(right, Reference):
        alike = right.type is None and right.feature == left.feature
    else:
        alike = type(right.value) is (int if left.feature == "length" else str)
    if (
        left.type
        or not alike
        or not (left.feature == "length" or (left.feature == "string" and operator in ("==", "!=")))
    ):
        raise left.place.error(
            "A whole label's @string compares by == or != with another's or with a string, and its @length with "
            "another's or with a whole number. For anything else, name a type, as in :a.Token@string."
        )
