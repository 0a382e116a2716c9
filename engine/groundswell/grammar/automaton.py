"""Compiling a phase's patterns to the kernel's tables.

This is Glushkov's construction: one atom for each place in a pattern, and an edge to each atom that may come
next. It has exactly one path for each way in which GATE can match, which `brill` and `all` depend on. Edges
are in order of preference: left alternatives first, and repetition before what follows it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

from groundswell.annotations.arrays import ints
from groundswell.grammar import kernel, syntax
from groundswell.grammar.kernel import EQUAL, GREATER, LESS, NONE, UNORDERED
from groundswell.grammar.places import Place
from groundswell.grammar.syntax import Condition, Pattern, Reference

MOST_EDGES = 1_000_000
OUTCOMES = {
    "==": EQUAL,
    "!=": LESS | GREATER | UNORDERED,
    "<": LESS,
    "<=": LESS | EQUAL,
    ">": GREATER,
    ">=": GREATER | EQUAL,
}
RELATION_KINDS = {"contains": kernel.CONTAINS, "within": kernel.WITHIN, "overlaps": kernel.OVERLAPS}
Key = TypeVar("Key")


@dataclass(eq=False)
class Atom:
    """A row of `kernel.ATOM`, and the part of the pattern that it came from."""

    kind: int
    origin: Pattern
    number: int = 0
    condition: int = NONE  # for a comparison, the outcomes that it accepts; for a lookaround, its number
    labels: int = 0
    watched: int = 0
    source: int = 0
    target: int = 0
    first: int = 0
    stop: int = 0
    negated: bool = False
    accepts: bool = False
    advances: bool = False
    follow: dict["Atom", None] = field(default_factory=dict)


class Fragment(NamedTuple):
    first: tuple[Atom, ...]
    last: tuple[Atom, ...]
    optional: bool


class Entry(NamedTuple):
    """Where the kernel enters one rule or lookaround."""

    root: int
    edges: int
    openers: frozenset[int]  # one of these conditions holds where a match starts; NONE is any annotation
    labels: dict[str, int]
    place: Place


EMPTY = Fragment((), (), True)


class Automaton:
    def __init__(self, patterns: Iterable[tuple[Pattern, Place]], *, group_negations: bool = True) -> None:
        self._group_negations = group_negations
        self.atoms: list[Atom] = []
        self.conditions: dict[Condition, int] = {}
        self.comparisons: list[tuple[syntax.Compare, int, int]] = []  # with the bit of each side's label
        self.looks: list[tuple[Entry, bool]] = []  # inner ones first; true for a lookbehind
        self._look_numbers: dict[tuple[Pattern, bool], int] = {}
        self._vetoes: list[int] = []
        self._steps: list[tuple[int, bool, bool, bool]] = []
        self._size = 0
        self.entries = [self._entry(pattern, place) for pattern, place in patterns]
        self.program = self._program()

    def number(self, condition: Condition) -> int:
        return self.conditions.setdefault(condition, len(self.conditions))

    def _entry(self, pattern: Pattern, place: Place) -> Entry:
        for look in reversed(list(syntax.walk(pattern, syntax.Look))):
            if (look.part, look.behind) not in self._look_numbers:
                self._add_look(look)
        names = dict.fromkeys(labelled.label for labelled in syntax.walk(pattern, syntax.Labelled))
        self._labels = {name: 1 << bit for bit, name in enumerate(names)}
        self._watched = sum({self._labels[reference.label] for reference in syntax.walk(pattern, Reference)})
        self._place, size = place, self._size
        root = self._atom(Atom(kernel.ROOT, pattern))
        for atom in self._series([root, self._build(pattern, 0)]).last:
            atom.accepts = True
        return Entry(root.first[0].number, self._size - size, _openers(root.first[0]), self._labels, place)

    def _add_look(self, look: syntax.Look) -> None:
        if can_be_empty(look.part):
            raise look.place.error("This pattern can match nothing, so looking for it tests nothing.")
        self.looks.append((self._entry(look.part, look.place), look.behind))
        self._look_numbers[look.part, look.behind] = len(self.looks) - 1

    def _grow(self, by: int) -> None:
        self._size += by
        if self._size > MOST_EDGES:
            raise self._place.error(
                "This pattern is too large. Use * or + for a wide range, and a list for many words."
            )

    def _atom(self, atom: Atom) -> Fragment:
        self._grow(10)
        atom.number, atom.watched = len(self.atoms), atom.labels & self._watched
        self.atoms.append(atom)
        return Fragment((atom,), (atom,), False)

    def _link(self, before: Sequence[Atom], after: Sequence[Atom]) -> None:
        self._grow(len(before) * len(after))
        for atom in before:
            atom.follow.update(dict.fromkeys(after))

    def _series(self, parts: Iterable[Fragment]) -> Fragment:
        whole = EMPTY
        for part in parts:
            self._link(whole.last, part.first)
            first = whole.first + part.first if whole.optional else whole.first
            last = whole.last + part.last if part.optional else part.last
            whole = Fragment(first, last, whole.optional and part.optional)
        return whole

    def _build(self, pattern: Pattern, labels: int) -> Fragment:
        match pattern:
            case syntax.Element():
                return self._element(pattern, labels)
            case syntax.Labelled(part, label):
                return self._build(part, labels | self._labels[label])
            case syntax.Series(parts):
                return self._series(self._build(part, labels) for part in parts)
            case syntax.Choice(parts):
                firsts, lasts, optionals = zip(*(self._build(part, labels) for part in parts), strict=True)
                return Fragment(sum(firsts, ()), sum(lasts, ()), any(optionals))
            case syntax.Repeat():
                return self._repeat(pattern, labels)
            case syntax.Look(part, behind, negated):
                return self._atom(Atom(kernel.LOOK, pattern, 0, self._look_numbers[part, behind], negated=negated))
            case syntax.Compare():
                return self._atom(self._comparison(pattern))
            case syntax.Relate():
                return self._atom(self._relation(pattern, labels))

    def _element(self, element: syntax.Element, labels: int) -> Fragment:
        """One atom for each type. The first carries the vetoes, and the last moves on."""
        conditions = [self.number(condition) for condition in element.required] or [NONE]
        atoms = [Atom(kernel.BIND, element, condition=condition, labels=labels) for condition in conditions]
        forbidden = syntax.conjoin(element.forbidden) if self._group_negations else element.forbidden
        atoms[0].first, atoms[0].stop = _extend(self._vetoes, map(self.number, forbidden))
        atoms[-1].advances = True
        return self._series(map(self._atom, atoms))

    def _repeat(self, repeat: syntax.Repeat, labels: int) -> Fragment:
        self._grow(repeat.most or repeat.least)
        copies = [self._build(repeat.part, labels) for _ in range(repeat.most or max(repeat.least, 1))]
        if repeat.most is None:
            if can_be_empty(repeat.part) and _has_checks(repeat.part):
                raise repeat.place.error("This could repeat for ever without moving. It must match an annotation.")
            self._link(copies[-1].last, copies[-1].first)
        # Optional copies nest, as in (a (a (a)?)?)?, so that each count matches in one way only.
        tail = EMPTY
        for copy in reversed(copies[repeat.least :]):
            tail = self._series([copy, tail])._replace(optional=True)
        return self._series([*copies[: repeat.least], tail])

    def _comparison(self, compare: syntax.Compare) -> Atom:
        source = self._labels[compare.left.label]
        target = self._labels[compare.right.label] if isinstance(compare.right, Reference) else 0
        kind = (
            kernel.COMPARE
            if compare.left.type
            else kernel.LENGTH
            if compare.left.feature == "length"
            else kernel.SAME_TEXT
        )
        atom = Atom(kind, compare, 0, OUTCOMES[compare.operator], source=source, target=target)
        atom.first = 2 * len(self.comparisons)
        self.comparisons.append((compare, source, target))
        return atom

    def _relation(self, relate: syntax.Relate, labels: int) -> Atom:
        atom = Atom(kernel.PATH, relate, source=self._labels[relate.source.label], negated=relate.negated)
        if isinstance(relate.relation, str):
            atom.kind = RELATION_KINDS[relate.relation]
        else:
            steps = [(self._dependency(s, relate.place), s.down, s.optional, s.repeats) for s in relate.relation]
            atom.first, atom.stop = _extend(self._steps, steps)
        if isinstance(relate.target, Reference):
            atom.target = self._labels[relate.target.label]
        else:
            atom.condition, atom.labels = self.number(relate.target), 0 if relate.negated else labels
        return atom

    def _dependency(self, step: syntax.PathStep, place: Place) -> int:
        test = syntax.Test("dep", False, "==~", "|".join(step.relations), str, place)
        return self.number(Condition("Token", (test,) if step.relations else (), place))

    def _program(self) -> kernel.Program:
        edges: list[int] = []
        rows = []
        for atom in self.atoms:
            edge, edge_stop = _extend(edges, (after.number for after in atom.follow))
            own: dict[str, Any] = {**vars(atom), "edge": edge, "edge_stop": edge_stop}
            rows.append(tuple(own[name] for name in kernel.ATOM.names or ()))
        steps = np.array(self._steps, kernel.STEP)
        return kernel.Program(np.array(rows, kernel.ATOM), ints(edges), ints(self._vetoes), steps)


def _extend(items: list[Key], more: Iterable[Key]) -> tuple[int, int]:
    first = len(items)
    items.extend(more)
    return first, len(items)


def _openers(root: Atom) -> frozenset[int]:
    seen, waiting = {root}, [root]
    while waiting:
        found = waiting.pop().follow.keys() - seen
        seen |= found
        waiting += [atom for atom in found if atom.kind != kernel.BIND]
    return frozenset(atom.condition for atom in seen if atom.kind == kernel.BIND)


def _has_checks(pattern: Pattern) -> bool:
    return any(isinstance(node, syntax.Look | syntax.Relate | syntax.Compare) for node in syntax.walk(pattern, object))


def can_be_empty(pattern: Pattern) -> bool:
    match pattern:
        case syntax.Series(parts):
            return all(map(can_be_empty, parts))
        case syntax.Choice(parts):
            return any(map(can_be_empty, parts))
        case syntax.Repeat(part, least):
            return least == 0 or can_be_empty(part)
        case syntax.Labelled(part):
            return can_be_empty(part)
    return not isinstance(pattern, syntax.Element)


def essential_types(pattern: Pattern) -> set[str]:
    """The annotation types without which the pattern never matches."""
    match pattern:
        case syntax.Element(required):
            return {name for condition in required for name in _essential_to(condition)}
        case syntax.Series(parts):
            return set().union(*map(essential_types, parts))
        case syntax.Choice(parts):
            return set.intersection(*map(essential_types, parts))
        case syntax.Repeat(part, least) if least:
            return essential_types(part)
        case syntax.Labelled(part) | syntax.Look(part, negated=False):
            return essential_types(part)
        case syntax.Relate(_, relation, target, negated=False):
            tokens = set() if isinstance(relation, str) else {"Token"}
            return tokens | (_essential_to(target) if isinstance(target, Condition) else set())
    return set()


def _essential_to(condition: Condition) -> set[str]:
    inner = [test.inner for test in condition.tests if isinstance(test, syntax.Context) and not test.negated]
    return {condition.type}.union(*map(_essential_to, inner))
