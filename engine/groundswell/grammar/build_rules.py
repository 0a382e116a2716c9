"""Parse trees of actions, expressions and whole rules to `syntax` nodes."""

import re
from dataclasses import replace
from typing import Any

from lark import Token, v_args
from lark.tree import Meta

from groundswell.errors import suggest
from groundswell.grammar import syntax
from groundswell.grammar.build import PatternBuilder
from groundswell.grammar.functions import FUNCTIONS, MANY, REGEX_FUNCTIONS, SUMMARIES
from groundswell.grammar.syntax import Action, Element, Expression, Pattern, Query, Reference

Actions = tuple[Action, ...]
MOST_LABELS = 62  # one bit each


@v_args(inline=True, meta=True)
class RuleBuilder(PatternBuilder):
    def _value(self, value: Expression | Query) -> Expression:
        if isinstance(value, Query):
            raise value.source.place.error(f"A query gives many values. Wrap it in one of: {', '.join(SUMMARIES)}.")
        if isinstance(value, Reference) and value.feature is None:
            label = f":{value.label}"
            raise value.place.error(f"Say what to read: {label}@string, or {label}.{value.type or 'Type'}.feature.")
        return value

    def constant(self, meta: Meta, value: syntax.Literal) -> syntax.Constant:
        return syntax.Constant(value)

    def document(self, meta: Meta, name: str) -> syntax.DocumentFeature:
        return syntax.DocumentFeature(name)

    def query(self, meta: Meta, source: Reference, relation: Token, element: Element, feature: str | None) -> Query:
        if source.type or source.feature:
            raise source.place.error(f"A query starts from a bare label: :{source.label} {relation} {{...}}.")
        return Query(source, self._relation_name(relation), self._one_condition(element, element.place), feature)

    def function(self, meta: Meta, name: Token, *given: Any) -> Expression:
        arguments, place = [argument for argument in given if argument is not None], self._at(name)
        if name in SUMMARIES:
            many = len(arguments) == 1 and isinstance(arguments[0], Reference | Query)
            if not many or (arguments[0].feature is None and name != "count"):
                raise place.error(f"Write {name}(:label.Type.feature) or {name}(:label contains {{Type}}.feature).")
            return syntax.Summary(str(name), arguments[0])
        if name not in FUNCTIONS:
            names = filter(str.isalpha, FUNCTIONS | SUMMARIES)
            raise place.error(f"There is no function '{name}'. {suggest(name, names)}")
        if name == "exists" and len(arguments) == 1 and getattr(arguments[0], "feature", "") is None:
            return syntax.Function(">", (syntax.Summary("count", arguments[0]), syntax.Constant(0)), place)
        _, fewest, most = FUNCTIONS[name]
        if not fewest <= len(arguments) <= most:
            wanted = f"{fewest} or more" if most == MANY else " to ".join(sorted({str(fewest), str(most)}))
            raise place.error(f"{name}() takes {wanted} argument(s), not {len(arguments)}.")
        if name in REGEX_FUNCTIONS and isinstance(arguments[1], syntax.Constant):
            self._check_regex(arguments[1].value, place)
        return syntax.Function(str(name), tuple(map(self._value, arguments)), place)

    def binary(self, meta: Meta, left: Expression, operator: Token, right: Expression) -> Expression:
        if operator in ("and", "or") and isinstance(left, syntax.Function) and left.name == operator:
            return replace(left, arguments=(*left.arguments, self._value(right)))  # flat, however long the chain
        return self.function(meta, operator, left, right)

    unary = function

    def feature(self, meta: Meta, name: str, value: Expression) -> syntax.Feature:
        return syntax.Feature(name, self._value(value))

    def add(self, meta: Meta, span: Reference, *features: syntax.Feature | Reference) -> Actions:
        if span.type is None or span.feature is not None:
            raise span.place.error(f"A new annotation is written :{span.label}.Type = {{...}}.")
        for copied in features:
            if isinstance(copied, Reference) and copied.feature is not None:
                raise copied.place.error(f"Name the feature that takes this value: {copied.feature} = ...")
        return (syntax.Add(Reference(span.label, None, None, False, span.place), span.type, features),)

    def assign(self, meta: Meta, target: Reference, value: Expression) -> Actions:
        if target.feature is None or target.meta:
            raise target.place.error(f"Write :{target.label}.Type = {{...}} or :{target.label}.Type.feature = ...")
        return (syntax.Assign(target, target.feature, self._value(value)),)

    def assign_document(self, meta: Meta, target: syntax.DocumentFeature, value: Expression) -> Actions:
        return (syntax.AssignDocument(target.name, self._value(value)),)

    def remove(self, meta: Meta, target: Reference | Query) -> Actions:
        if isinstance(target, Reference) and target.meta:
            raise target.place.error("Only annotations and their features can be removed.")
        return (syntax.Remove(target) if target.feature is None else syntax.Assign(target, target.feature, None),)

    def branch(self, meta: Meta, condition: Expression, then: Actions, otherwise: Actions | None) -> Actions:
        return (syntax.Branch(self._value(condition), then, otherwise or ()),)

    def call(self, meta: Meta, name: Token) -> Actions:
        return (syntax.Call(str(name), self._at(name)),)

    def java(self, meta: Meta, *parts: Any) -> Actions:
        code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", parts[-1][1:-1])
        if code.replace(";", "").strip():
            self._scope.java.append((self._at(parts[-1]), code))
        return ()

    labelled_java = macro_java = java_section = java

    def action_macro(self, meta: Meta, name: Token) -> Actions:
        if not isinstance(macro := self._macro(name), tuple):
            raise self._at(name).error(f"The macro '{name}' holds a pattern, so it belongs before -->.")
        return macro

    def actions(self, meta: Meta, *parts: Actions) -> Actions:
        return tuple(action for part in parts for action in part)

    macro_actions = actions

    def block(self, meta: Meta, *parts: Actions) -> Actions:
        if (
            self._source.text[meta.start_pos] == "{"
            and self._scope.java[-1:]
            and self._scope.java[-1][0] == self._at(meta)
        ):
            raise self._at(meta).error("After 'if' or 'else', several actions go in round brackets, not braces.")
        return self.actions(meta, *parts)

    def priority(self, meta: Meta, number: Token) -> int:
        return int(number)

    def example(self, meta: Meta, text: Token, gives: Element | None) -> syntax.Example:
        condition = self._one_condition(gives, gives.place) if gives else None
        return syntax.Example(self._unquote(text), condition, False, self._at(meta))

    def counterexample(self, meta: Meta, text: Token) -> syntax.Example:
        return syntax.Example(self._unquote(text), None, True, self._at(meta))

    def rule(self, meta: Meta, name: Token, *parts: Any) -> syntax.Rule:
        *headers, pattern, guards, actions = parts
        whole = syntax.Series((pattern, guards)) if guards else pattern
        priority = next((header for header in reversed(headers) if isinstance(header, int)), 0)
        examples = tuple(header for header in headers if isinstance(header, syntax.Example))
        rule = syntax.Rule(str(name), priority, whole, actions, examples, self._at(name))
        _check_labels(rule, guards)
        return rule

    def search(self, meta: Meta, pattern: Pattern, guards: Pattern | None) -> syntax.Rule:
        return self.rule(meta, Token("NAME", "Search", 0), pattern, guards, ())


def _check_labels(rule: syntax.Rule, guards: Pattern | None) -> None:
    labels = {labelled.label for labelled in syntax.walk(rule.pattern, syntax.Labelled)}
    if len(labels) > MOST_LABELS:
        raise rule.place.error(f"A rule may have at most {MOST_LABELS} labels.")
    for element in syntax.walk(guards, Element):
        raise element.place.error(f"A macro after 'where' in rule {rule.name} holds this pattern, not a condition.")
    bound = set()
    for node in syntax.walk(rule.pattern, object):
        if isinstance(node, syntax.Labelled):
            bound.add(node.label)
        elif isinstance(node, Reference) and node.label in labels - bound:
            raise node.place.error(f":{node.label} is used before the condition that labels it. Change their order.")
    for reference in syntax.walk((rule.pattern, rule.actions), Reference):
        if reference.label not in labels:
            hint = suggest(reference.label, labels) if labels else "Label a part of it: (...):name."
            raise reference.place.error(f"The pattern of rule {rule.name} has no label '{reference.label}'. {hint}")
