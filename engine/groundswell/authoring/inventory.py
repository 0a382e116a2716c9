"""Which types, features and values the steps so far can make."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from groundswell.annotations.resource import qualified
from groundswell.grammar import Grammar, syntax
from groundswell.pipeline import Step
from groundswell.pipeline.pipeline import FROM_PAGES

Values = set[object] | None
"""None stands for any value."""
POST_FEATURES = ("id", "author", "published", "reply_to", "post")


@dataclass
class Inventory:
    features: dict[str, dict[str, Values]] = field(default_factory=dict)
    open: set[str] = field(default_factory=set)
    """The types that may have any feature."""
    anything: bool = False
    """Whether some Python that declares nothing has run."""

    @classmethod
    def of_input(cls, given: Collection[str]) -> "Inventory":
        features: dict[str, dict[str, Values]] = {name: dict.fromkeys(POST_FEATURES) for name in given}
        return cls(features, set(given) - set(FROM_PAGES))

    def give(self, type_name: str, features: Mapping[str, Collection[object] | None]) -> None:
        own = self.features.setdefault(type_name, {})
        for name, values in list(features.items()):
            earlier = own.get(name, set())
            own[name] = None if values is None or earlier is None else earlier | set(values)

    def add_step(self, step: Step) -> None:
        declared = getattr(step.resource, "features", None)
        self.anything |= declared is None and not step.makes
        self.open |= step.makes if declared is None else set()
        for type_name in step.makes | set(declared or ()):
            self.give(type_name, (declared or {}).get(type_name, {}))

    def add_rule(self, grammar: Grammar, rule: syntax.Rule) -> None:
        self.anything |= any(syntax.walk(rule.actions, syntax.Call))
        for add in syntax.walk(rule.actions, syntax.Add):
            made = qualified(grammar.output_set, add.type)
            self.give(
                made, {part.name: _values(part.value) for part in add.features if isinstance(part, syntax.Feature)}
            )
            for copied in (part for part in add.features if isinstance(part, syntax.Reference)):
                for source in (qualified(grammar.input_set, name) for name in self._bound(copied, rule)):
                    self.give(made, self.features.get(source, {}))
                    self.open |= {made} if source in self.open else set()
        for assign in syntax.walk(rule.actions, syntax.Assign):
            target = assign.target
            name = qualified(
                grammar.input_set, target.condition.type if isinstance(target, syntax.Query) else target.type or ""
            )
            if assign.value is not None and name in self.features:
                self.give(name, {assign.feature: _values(assign.value)})

    def _bound(self, reference: syntax.Reference, rule: syntax.Rule) -> list[str]:
        types = [reference.type] if reference.type else list(bound_types(rule, reference.label))
        return [name.rpartition(":")[2] for name in self.features] if ANY_TYPE in types else types


ANY_TYPE = ""


def bound_types(rule: syntax.Rule, label: str) -> Iterator[str]:
    """The types that a label may bind. A wholly negative element binds ANY_TYPE."""
    for labelled in syntax.walk(rule.pattern, syntax.Labelled):
        if labelled.label == label:
            for element in syntax.walk(labelled, syntax.Element):
                yield from [condition.type for condition in element.required] or [ANY_TYPE]
            relations = syntax.walk(labelled, syntax.Relate)
            yield from (relate.target.type for relate in relations if isinstance(relate.target, syntax.Condition))


def _values(expression: syntax.Expression) -> Values:
    return {expression.value} if isinstance(expression, syntax.Constant) else None
