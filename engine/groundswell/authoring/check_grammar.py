"""Warnings about grammars."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from difflib import get_close_matches

from groundswell.annotations.resource import qualified
from groundswell.annotations.trace import TRACED
from groundswell.authoring.inventory import ANY_TYPE, Inventory, bound_types
from groundswell.errors import suggest
from groundswell.grammar import Grammar, syntax
from groundswell.grammar.automaton import can_be_empty
from groundswell.grammar.comparisons import ORDERINGS, REGEX_OPERATORS, gate_test
from groundswell.grammar.places import Place

OPTIONS = ("control", "debug", "matchgroup", "negationgrouping")


def grammar_warnings(grammar: Grammar, inventory: Inventory) -> Iterator[str]:
    """Also adds what the grammar makes to the inventory."""
    for compiled in grammar.phases:
        phase = compiled.phase
        yield from _phase_warnings(phase, Names(inventory, grammar.input_set))
        before = deepcopy(inventory)
        for rule in phase.rules:
            inventory.add_rule(grammar, rule)
        for rule in phase.rules:
            yield from rule_warnings(rule, phase, Names(before, grammar.input_set), Names(inventory, grammar.input_set))
    for name, place in grammar.unused.items():
        yield place.describe(f"The {'template' if name[0] == '[' else 'macro'} {name.strip('[]')} is never used.")


def rule_warnings(rule: syntax.Rule, phase: syntax.Phase, before: "Names", after: "Names") -> Iterator[str]:
    """Only `contains` and `within` may see the phase's own output, which `after` knows of."""
    yield from _pattern_warnings(rule, phase)
    inner = [context.inner for context in syntax.walk(rule.pattern, syntax.Context)]
    for condition in syntax.walk((rule.pattern, rule.actions), syntax.Condition):
        yield from _condition_warnings(condition, after if any(condition is own for own in inner) else before)
    yield from _reference_warnings(rule, before)


class Names:
    """Looks names up in what has been made in one annotation set."""

    def __init__(self, inventory: Inventory, set_name: str) -> None:
        self._inventory, self._set_name = inventory, set_name

    def of_type(self, name: str, place: Place) -> Iterator[str]:
        known = self._inventory.features
        if qualified(self._set_name, name) not in known and not self._inventory.anything:
            yield place.describe(f"Nothing before this makes {name} annotations.{_likely(name, list(known))}")

    def of_feature(self, type_name: str, name: str, place: Place, test: syntax.Test | None = None) -> Iterator[str]:
        key = qualified(self._set_name, type_name)
        if key not in self._inventory.features or key in self._inventory.open or self._inventory.anything:
            return
        features = self._inventory.features[key]
        if name not in features:
            yield place.describe(
                f"Nothing before this gives {type_name} a feature '{name}'.{_likely(name, list(features))}"
            )
            return
        values = features[name] if test and test.operator in ("==", "!=") else None
        if test and values is not None and not any(map(gate_test("==", test.value), values)):
            hint = _likely(str(test.value), [str(value) for value in values])
            yield place.describe(f"Nothing before this sets {type_name}.{name} to {test.value!r}.{hint}")


def _likely(word: str, choices: list[str]) -> str:
    by_lower = {choice.lower(): choice for choice in sorted(choices)}
    close = get_close_matches(word.lower(), by_lower, n=1)
    return f" Did you mean '{by_lower[close[0]]}'?" if close else ""


def _phase_warnings(phase: syntax.Phase, names: Names) -> Iterator[str]:
    if (control := phase.options.get("control", "brill")) not in syntax.CONTROLS:
        yield phase.place.describe(
            f"There is no control '{control}', so brill is used. {suggest(control, syntax.CONTROLS)}"
        )
    for option in phase.options.keys() - set(OPTIONS):
        yield phase.place.describe(f"There is no option '{option}'. {suggest(option, OPTIONS)}")
    if not phase.rules:
        yield phase.place.describe("This phase has no rules.")
    for name in phase.inputs:
        yield from names.of_type(name, phase.place)
    seen = Counter[str]()
    for rule in phase.rules:
        if seen[rule.name]:
            yield rule.place.describe(
                f"This phase has another rule named {rule.name}, so traces cannot tell them apart."
            )
        seen[rule.name] += 1


def _pattern_warnings(rule: syntax.Rule, phase: syntax.Phase) -> Iterator[str]:
    if can_be_empty(rule.pattern):
        yield rule.place.describe(f"Rule {rule.name} can match nothing at all. Such a match is ignored; GATE may hang.")
    for element in syntax.walk(rule.pattern, syntax.Element):
        for condition in element.required + element.forbidden:
            if phase.inputs and condition.type not in phase.inputs:
                yield condition.place.describe(
                    f"{condition.type} is not in this phase's Input, so it is never seen here."
                )
        for condition in filter(_contradicts, element.required):
            yield condition.place.describe(f"No annotation passes all of {{{condition}}}, so this never matches.")
        for veto in syntax.conjoin(element.forbidden):
            if any(own.type == veto.type and set(veto.tests) <= set(own.tests) for own in element.required):
                yield veto.place.describe(
                    f"This rules out every {veto.type} that the braces ask for, so they never match."
                )
        if phase.options.get("negationgrouping") != "false":
            for condition in filter(_contradicts, syntax.conjoin(element.forbidden)):
                cause = "Tests with '!' on one type must all hold to veto, and these never do. Use != instead."
                yield condition.place.describe(cause)
    for test in syntax.walk(rule, syntax.Test):
        if test.feature == TRACED and test.value_type is int and test.operator in ORDERINGS:
            yield test.place.describe(f"A whole number never matches a decimal score. Write {test.value}.0.")
        if test.meta and test.feature == "length" and test.value_type is str and test.operator != "!=":
            yield test.place.describe("@length is a number, so it never matches a quoted value.")


def _contradicts(condition: syntax.Condition) -> bool:
    """Whether no value passes all the tests on some feature. If any does, one at or beside a literal does."""
    tests = [test for test in condition.tests if isinstance(test, syntax.Test)]
    for subject in {(test.feature, test.meta) for test in tests}:
        own = [test for test in tests if (test.feature, test.meta) == subject]
        values: list[object] = [test.value for test in own if test.operator == "==" and test.value_type is str]
        if all(test.value_type is int and test.operator not in REGEX_OPERATORS for test in own):
            values = [int(test.value) + step for test in own for step in (-1, 0, 1)]
        if values and not any(all(gate_test(test.operator, test.value)(value) for test in own) for value in values):
            return True
    return False


def _condition_warnings(condition: syntax.Condition, names: Names) -> Iterator[str]:
    yield from names.of_type(condition.type, condition.place)
    for test in condition.tests:
        if isinstance(test, syntax.Test) and not test.meta:
            yield from names.of_feature(condition.type, test.feature, test.place, test)


def _reference_warnings(rule: syntax.Rule, names: Names) -> Iterator[str]:
    assigned = [assign.target for assign in syntax.walk(rule.actions, syntax.Assign) if assign.value]
    for query in syntax.walk(rule.actions, syntax.Query):
        if query.feature and not any(query is own for own in assigned):
            yield from names.of_feature(query.condition.type, query.feature, query.condition.place)
    for reference in syntax.walk((rule.pattern, rule.actions), syntax.Reference):
        bound = set(bound_types(rule, reference.label))
        if reference.type and not bound & {reference.type, ANY_TYPE}:
            cause = f":{reference.label} binds only {', '.join(sorted(bound))}, never {reference.type}."
            yield reference.place.describe(cause)
        elif (
            reference.type
            and reference.feature
            and not reference.meta
            and not any(reference is own for own in assigned)
        ):
            yield from names.of_feature(reference.type, reference.feature, reference.place)
