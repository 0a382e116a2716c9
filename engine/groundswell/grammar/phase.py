"""Running one phase on a batch."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from groundswell.annotations import Batch, Ints, Table
from groundswell.annotations.arrays import ranges
from groundswell.grammar import kernel, syntax
from groundswell.grammar.actions import Addition, Changes
from groundswell.grammar.automaton import Automaton, Entry, essential_types
from groundswell.grammar.bindings import by_rule
from groundswell.grammar.conditions import Snapshot
from groundswell.grammar.layout import Layout
from groundswell.grammar.matcher import start_scan
from groundswell.grammar.places import GrammarError, Place, Runaway
from groundswell.grammar.python_actions import PythonAction
from groundswell.grammar.syntax import Condition, Context

STYLES = {
    "appelt": kernel.APPELT,
    "brill": kernel.BRILL,
    "all": kernel.ALL,
    "first": kernel.FIRST,
    "once": kernel.ONCE,
}


class CompiledPhase:
    def __init__(self, phase: syntax.Phase) -> None:
        self.phase = phase
        self.rules = sorted(phase.rules, key=lambda rule: -rule.priority)
        ties = phase.control == "appelt" and phase.options.get("matchgroup") == "true"
        self.style = kernel.APPELT_TIES if ties else STYLES[phase.control]
        self.automaton = Automaton(
            ((rule.pattern, rule.place) for rule in self.rules),
            group_negations=phase.options.get("negationgrouping") != "false",
        )
        self.makes = {add.type for add in syntax.walk(phase.rules, syntax.Add)}
        in_context = {context.inner.type for context in syntax.walk(phase.rules, Context)}
        self.needs = {name for rule in self.rules for name in essential_types(rule.pattern)} - (self.makes & in_context)
        self._live = self._live_tests()
        self._live_entries = [self._start_anywhere(entry) for entry in self.automaton.entries if self._live]

    def name_of(self, rule: syntax.Rule) -> str:
        return f"{self.phase.name}.{rule.name}"

    def run(self, snapshot: Snapshot, input_set: str, output_set: str, python: Mapping[str, PythonAction]) -> Changes:
        batch, changes = snapshot.batch, Changes(snapshot, python)
        if not self.rules or not len(batch):
            return changes
        try:
            self._match(changes, live=input_set == output_set and bool(self._live))
        except Runaway as error:
            raise self._stopped(batch, error.place, error.document, error) from None
        except RecursionError:
            raise self.phase.place.error("An expression in this phase is nested too deeply.") from None
        changes.commit(input_set, output_set)
        return changes

    def _match(self, changes: Changes, *, live: bool) -> None:
        layout = Layout(changes.snapshot, self.automaton, self.phase.inputs)
        bits = [entry.labels for entry in self.automaton.entries]
        scan = start_scan(self.automaton, layout, self.style, self._live_entries if live else ())
        scanning = 0.0
        while not scan.finished:
            earlier, began = len(changes.additions), time.process_time()
            trail = scan.run(live)
            scanning += time.process_time() - began
            for number, matches in by_rule(trail, layout, bits):
                name, began = self.name_of(self.rules[number]), time.process_time()
                changes.fired.append((name, Table.of(*matches.spans()[1:])))
                changes.act(name, self.rules[number].actions, matches)
                changes.seconds[name] += time.process_time() - began
            if live:
                self._show(layout, changes.additions[earlier:], scan.resume)
        for rule, share in zip(self.rules, (scan.effort / max(scan.effort.sum(), 1)).tolist(), strict=True):
            changes.seconds[self.name_of(rule)] += scanning * share

    def _stopped(self, batch: Batch, place: Place, document: int, cause: Exception) -> GrammarError:
        def holds_place(rule: syntax.Rule) -> bool:
            return any(getattr(node, "place", None) == place for node in syntax.walk(rule, object))

        name = batch.features[document].get("url") or f"'{batch.texts[document][:60]}'"
        rule = next(filter(holds_place, self.rules))
        return rule.place.error(f"Rule {rule.name} was stopped on the document {name}: {cause}.")

    # In GATE, `contains` and `within` see what the phase has made so far. That matters under `all` only:
    # the other styles go on after the end of a match, where nothing that it made can be in reach.

    def _live_tests(self) -> list[tuple[Condition, Context]]:
        if self.style != kernel.ALL:
            return []
        return [
            (condition, test)
            for condition in self.automaton.conditions
            for test in condition.tests
            if isinstance(test, Context) and test.inner.type in self.makes
        ]

    def _start_anywhere(self, entry: Entry) -> Entry:
        """The entry, tried wherever its first tests could come to hold."""
        conditions, openers = list(self.automaton.conditions), set()
        for number in entry.openers:
            if number != kernel.NONE:
                condition = conditions[number]
                fixed = tuple(t for t in condition.tests if (condition, t) not in self._live or _only_fails(t))
                number = self.automaton.number(replace(condition, tests=fixed))
            openers.add(number)
        return entry._replace(openers=frozenset(openers))

    def _show(self, layout: Layout, additions: Sequence[Addition], resume: Ints) -> None:
        """Bring the answers of the live tests up to date with new annotations."""
        snapshot = layout.snapshot
        for condition, test in self._live:
            made = Table.concat([addition.table for addition in additions if addition.type == test.inner.type])
            made = made.take(snapshot.passing_in(made, test.inner)).in_text_order()
            outer = snapshot.table(condition.type)
            # Only what starts at or after the place where its document resumes will be tested again.
            first = np.searchsorted(outer.start, resume[snapshot.batch.document_of(made.start)])
            rows = np.unique(ranges(first, np.searchsorted(outer.start, made.end))[1])
            found = made.any_within if test.relation == "contains" else made.any_covering
            rows = rows[found(outer.start[rows], outer.end[rows])]
            if len(rows):
                snapshot.answers(condition.type, test)[rows] = not test.negated
                layout.refresh(condition, rows)


def _only_fails(test: syntax.Test | Context) -> bool:
    return isinstance(test, Context) and test.negated
