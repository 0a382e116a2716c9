"""Why a rule did not fire on a text. The kernel itself is asked how far the rule gets."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from groundswell.annotations.arrays import ints
from groundswell.grammar import kernel, syntax
from groundswell.grammar.actions import Changes
from groundswell.grammar.automaton import Atom, Automaton
from groundswell.grammar.layout import Layout
from groundswell.grammar.matcher import start_scan
from groundswell.grammar.phase import CompiledPhase
from groundswell.grammar.syntax import Condition, Rule


class Reach(NamedTuple):
    """A way from the start of the rule to some atom."""

    start: int
    end: int
    last_start: int


def why_not(phase: CompiledPhase, rule: Rule, changes: Changes) -> str:
    name, text = phase.name_of(rule), changes.batch.text
    fired = changes.matched(name)
    if len(fired):
        return f"{name} fired at {', '.join(f'[{words}]' for words in changes.batch.covered(fired.start, fired.end))}."
    probe = _Probe(phase, rule, changes)
    if whole := probe.reach([atom for atom in probe.automaton.atoms if atom.accepts]):
        return f"{name} matches [{text[whole.start : whole.end]}], but {_beaten(phase, rule, changes, whole)}."
    atom, reach = probe.furthest()
    got = f"got as far as [{text[reach.start : reach.end]}]" if reach else "found no place to start"
    causes = dict.fromkeys(cause for after in atom.follow for cause in probe.obstacles(after, reach, atom.advances))
    return "\n".join([f"{name} {got}.", *causes])


def _beaten(phase: CompiledPhase, rule: Rule, changes: Changes, own: Reach) -> str:
    for other in phase.rules:
        spans = changes.matched(phase.name_of(other))
        for start, end in zip(spans.start.tolist(), spans.end.tolist(), strict=True):
            rival = f"{phase.name_of(other)} on [{changes.batch.text[start:end]}]"
            if start < own.start and phase.style == kernel.ONCE:
                return f"the phase had ended after {rival}, as control is once"
            if start < own.start < end and phase.style != kernel.ALL:
                return f"it starts inside the match of {rival}"
            if start == own.start and phase.style not in (kernel.BRILL, kernel.ALL):
                return f"it lost to {rival}, which {_advantage(phase, rule, other, end > own.end)}"
    return "an annotation that the phase itself had made by then changed a 'contains' or 'within' test"


def _advantage(phase: CompiledPhase, rule: Rule, winner: Rule, longer: bool) -> str:
    if phase.style in (kernel.FIRST, kernel.ONCE):
        return "takes fewer elements, or as few and wins the tie"
    if longer:
        return "is longer"
    if winner.priority > rule.priority:
        return f"is as long and has a higher priority ({winner.priority} against {rule.priority})"
    return "is as long, has the same priority and comes first"


class _Probe:
    def __init__(self, phase: CompiledPhase, rule: Rule, changes: Changes) -> None:
        self._grouping = phase.phase.options.get("negationgrouping") != "false"
        self.automaton = Automaton([(rule.pattern, rule.place)], group_negations=self._grouping)
        self._snapshot, self._inputs = changes.snapshot, phase.phase.inputs
        self._layout = Layout(self._snapshot, self.automaton, self._inputs)
        self._root = self.automaton.entries[0].root

    def reach(self, goals: list[Atom]) -> Reach | None:
        """The first match there would be, if the rule ended at these atoms."""
        accepts = self.automaton.program.atoms["accepts"]
        accepts[self._root :] = 0  # the atoms before the root are the lookarounds'
        accepts[[atom.number for atom in goals if atom.number >= self._root]] = 1
        trail = start_scan(self.automaton, self._layout, kernel.APPELT).run()
        if not len(trail):
            return None
        own = trail["annotation"][(trail["match"] == 0) & (trail["taken"] != 0)]
        start, end = self._layout.start[own], self._layout.end[own]
        return Reach(int(start[0]), int(end.max()), int(start[-1]))

    def furthest(self) -> tuple[Atom, Reach | None]:
        """The atom furthest from the root that some path enters."""
        atom, found = self.automaton.atoms[self._root], None
        level, seen = [atom], {atom}
        while level:
            level = [after for after in dict.fromkeys(a for own in level for a in own.follow) if after not in seen]
            seen.update(level)
            entered = ((after, reach) for after in level if (reach := self.reach([after])))
            atom, found = next(entered, (atom, found))
        return atom, found

    def obstacles(self, atom: Atom, reach: Reach | None, moved: bool) -> Iterator[str]:
        """What keeps a path from entering the atom."""
        origin = atom.origin
        if isinstance(origin, syntax.Element):
            yield from self._element_obstacles(atom, origin, self._candidates(reach, moved))
        elif isinstance(origin, syntax.Look):
            if reach is None:
                yield from (cause for after in atom.follow for cause in self._if_unmet(after))
            yield origin.place.describe(f"This look{'behind' if origin.behind else 'ahead'} does not allow it.")
        elif isinstance(origin, syntax.Compare | syntax.Relate):
            yield origin.place.describe("This condition does not hold there.")

    def _if_unmet(self, atom: Atom) -> Iterator[str]:
        tested = atom.kind == kernel.BIND and atom.condition != kernel.NONE
        if tested and not self._snapshot.passing(list(self.automaton.conditions)[atom.condition]).any():
            yield from self.obstacles(atom, None, False)

    def _candidates(self, reach: Reach | None, moved: bool) -> list[tuple[str, int]]:
        """The visible annotations at the place where the path stopped, or all of them if it never started."""
        text = self._layout.text
        if reach is None:
            return [self._layout.locate(number) for number in text.members.tolist()]
        group = int(np.searchsorted(text.group_start, reach.end if moved else reach.last_start))
        return [
            self._layout.locate(n) for n in text.members[text.group_first[group] : text.group_first[group + 1]].tolist()
        ]

    def _element_obstacles(self, atom: Atom, element: syntax.Element, here: list[tuple[str, int]]) -> Iterator[str]:
        if not here:
            yield element.place.describe("The phase sees no more annotations to match this with.")
            return
        if atom.condition != kernel.NONE:
            condition = list(self.automaton.conditions)[atom.condition]
            condition = next(own for own in element.required if own == condition)  # for its place in this rule
            if cause := self._miss(condition, here):
                yield cause
                return
        for veto in syntax.conjoin(element.forbidden) if self._grouping else element.forbidden:
            for row in [row for row in self._rows(veto, here) if self._snapshot.passing(veto)[row]][:1]:
                yield veto.place.describe(f"It is ruled out by the {self._show(veto.type, row)}.")

    def _miss(self, condition: Condition, here: list[tuple[str, int]]) -> str | None:
        """The first test that fails on the annotation that passes most."""
        rows = self._rows(condition, here)
        if not rows:
            if self._inputs and condition.type not in self._inputs:
                return condition.place.describe(f"{condition.type} is not in the phase's Input.")
            others = ", ".join(self._show(*other) for other in here[:3])
            return condition.place.describe(f"It needs a {condition.type}, but finds: {others}.")
        answers = np.array([self._snapshot.answers(condition.type, test)[rows] for test in condition.tests])
        best = int(np.argmax(answers.sum(axis=0))) if condition.tests else 0
        for test in (test for test, own in zip(condition.tests, answers, strict=True) if not own[best]):
            shown, place = self._show(condition.type, rows[best]), getattr(test, "place", condition.place)
            if isinstance(test, syntax.Test):
                codes = self._snapshot.column(condition.type, test.feature, test.meta)
                [value] = self._snapshot.batch.pool.decode(ints([codes[rows[best]]]))
                shown += f", which has {'no ' + test.feature if value is None else f'{test.feature} = {value!r}'}"
            return place.describe(f"{condition.type}{test} fails on the {shown}.")
        return None

    def _rows(self, condition: Condition, here: list[tuple[str, int]]) -> list[int]:
        return [row for name, row in here if name == condition.type]

    def _show(self, type_name: str, row: int) -> str:
        table = self._snapshot.table(type_name)
        return f"{type_name} [{self._snapshot.batch.text[table.start[row] : table.end[row]][:40]}]"
