"""A grammar after its macros and templates have been filled in.

Places take no part in comparing nodes, so that equal tests are evaluated once, wherever they were written.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from groundswell.grammar.places import Place

Literal = str | int | float | bool
Node = TypeVar("Node")
CONTROLS = ("appelt", "brill", "all", "first", "once")
META_PROPERTIES = ("string", "cleanString", "length")
RELATIONS = ("contains", "within", "overlaps")


@dataclass(frozen=True)
class Test:
    """`.feature == value`, or `@feature == value` if `meta` is set."""

    feature: str
    meta: bool
    operator: str
    value: Literal
    value_type: type  # keeps 1, 1.0 and true apart
    place: Place = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"{'@' if self.meta else '.'}{self.feature} {self.operator} {json.dumps(self.value, ensure_ascii=False)}"


@dataclass(frozen=True)
class Context:
    """`contains {...}` or `within {...}`."""

    relation: str
    negated: bool
    inner: "Condition"

    def __str__(self) -> str:
        return f" {f'not{self.relation.title()}' if self.negated else self.relation} {{{self.inner}}}"


@dataclass(frozen=True)
class Condition:
    """Tests that must all hold for one annotation."""

    type: str
    tests: tuple[Test | Context, ...]
    place: Place = field(compare=False, repr=False)

    def __str__(self) -> str:
        return ", ".join(f"{self.type}{test}" for test in self.tests) or self.type


@dataclass(frozen=True)
class Element:
    """`{...}`. Each forbidden condition is one test; the phase's options decide whether they are grouped."""

    required: tuple[Condition, ...]
    forbidden: tuple[Condition, ...]
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Series:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Pattern"
    least: int
    most: int | None
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Labelled:
    part: "Pattern"
    label: str


@dataclass(frozen=True)
class Look:
    """Lookahead or lookbehind."""

    part: "Pattern"
    behind: bool
    negated: bool
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Reference:
    """`:label`, then perhaps `.Type`, then perhaps `.feature` or `@meta`."""

    label: str
    type: str | None
    feature: str | None
    meta: bool
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Constant:
    value: Literal


@dataclass(frozen=True)
class Compare:
    left: Reference
    operator: str
    right: Reference | Constant
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class PathStep:
    """`>dobj` goes down to a dependent and `<dobj` up to the head. No relations means any."""

    down: bool
    relations: tuple[str, ...]
    optional: bool
    repeats: bool


@dataclass(frozen=True)
class Relate:
    """`:source contains target`, or a dependency path from one to the other."""

    source: Reference
    relation: str | tuple[PathStep, ...]
    target: Condition | Reference
    negated: bool
    place: Place = field(compare=False, repr=False)


Pattern = Element | Series | Choice | Repeat | Labelled | Look | Compare | Relate


@dataclass(frozen=True)
class Query:
    """`:source contains {...}` in an action: all annotations so related, or one feature of each."""

    source: Reference
    relation: str
    condition: Condition
    feature: str | None


@dataclass(frozen=True)
class DocumentFeature:
    name: str


@dataclass(frozen=True)
class Function:
    """A function or an operator."""

    name: str
    arguments: tuple["Expression", ...]
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Summary:
    """A function of many annotations, such as `count`."""

    name: str
    of: Reference | Query


Expression = Constant | Reference | DocumentFeature | Function | Summary


@dataclass(frozen=True)
class Feature:
    name: str
    value: Expression


@dataclass(frozen=True)
class Add:
    """`:label.Type = {...}`. A Reference among the features copies all of an annotation's."""

    span: Reference
    type: str
    features: tuple[Feature | Reference, ...]


@dataclass(frozen=True)
class Assign:
    """Sets a feature of bound annotations, or removes it if there is no value."""

    target: Reference | Query
    feature: str
    value: Expression | None


@dataclass(frozen=True)
class AssignDocument:
    feature: str
    value: Expression


@dataclass(frozen=True)
class Remove:
    target: Reference | Query


@dataclass(frozen=True)
class Branch:
    condition: Expression
    then: tuple["Action", ...]
    otherwise: tuple["Action", ...]


@dataclass(frozen=True)
class Call:
    """A Python action, by the name under which it was registered."""

    name: str
    place: Place = field(compare=False, repr=False)


Action = Add | Assign | AssignDocument | Remove | Branch | Call


@dataclass(frozen=True)
class Example:
    """A sentence on which the rule must fire, at the spans in square brackets; or must not, if `counter`."""

    marked: str
    gives: Condition | None
    counter: bool
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Rule:
    name: str
    priority: int
    pattern: Pattern
    actions: tuple[Action, ...]
    examples: tuple[Example, ...]
    place: Place = field(compare=False, repr=False)


@dataclass
class Phase:
    name: str
    place: Place
    inputs: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)  # in lower case
    rules: list[Rule] = field(default_factory=list)

    @property
    def control(self) -> str:
        style = self.options.get("control", "")
        return style if style in CONTROLS else "brill"


def walk(node: object, kind: type[Node]) -> Iterator[Node]:
    """Every node of one kind at or below `node`, in the order written."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, kind):
            yield node
        if isinstance(node, tuple | list):
            waiting += node[::-1]
        elif type(node).__module__ == __name__:
            waiting += reversed(vars(node).values())


def conjoin(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """One condition for each type, holding all the tests on that type."""
    by_type: dict[str, Condition] = {}
    for condition in conditions:
        first = by_type.get(condition.type, Condition(condition.type, (), condition.place))
        by_type[condition.type] = Condition(first.type, first.tests + condition.tests, first.place)
    return tuple(by_type.values())
