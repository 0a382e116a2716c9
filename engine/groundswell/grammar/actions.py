"""Applying a rule's actions to all of its matches. They read the snapshot, and take effect when the phase ends."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from groundswell.annotations import MISSING, Batch, Ints, Table
from groundswell.annotations.trace import NO_TRACE, TRACED
from groundswell.grammar import syntax
from groundswell.grammar.bindings import Matches
from groundswell.grammar.conditions import Snapshot
from groundswell.grammar.expressions import Values, all_features, evaluate
from groundswell.grammar.functions import is_true
from groundswell.grammar.python_actions import PythonAction, call_python


class Addition(NamedTuple):
    rule: str
    type: str
    table: Table


class Edit(NamedTuple):
    """A new value for one feature of some rows. With no feature, the rows are removed."""

    rule: str
    type: str
    rows: Ints
    feature: str | None = None
    codes: Ints | None = None
    traces: Ints | None = None


@dataclass
class Changes:
    """What the actions of one phase do."""

    snapshot: Snapshot
    python: Mapping[str, PythonAction]
    fired: list[tuple[str, Table]] = field(default_factory=list)  # the span of each match
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # by rule
    additions: list[Addition] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    document_features: list[tuple[int, str, Any]] = field(default_factory=list)

    @property
    def batch(self) -> Batch:
        return self.snapshot.batch

    def touched(self, rule: str) -> Table:
        """The spans of the annotations that a rule added, changed or removed."""
        added = [addition.table for addition in self.additions if addition.rule == rule]
        edited = [self.snapshot.table(edit.type).take(edit.rows) for edit in self.edits if edit.rule == rule]
        return Table.concat([Table.of(table.start, table.end) for table in added + edited])

    def matched(self, rule: str) -> Table:
        """The whole span of each of a rule's matches."""
        return Table.concat([spans for name, spans in self.fired if name == rule])

    def act(self, rule: str, actions: Sequence[syntax.Action], matches: Matches) -> None:
        for action in actions if matches.count else ():
            target = getattr(action, "target", None)
            own = matches.one_for_each_span(target.source.label)[0] if isinstance(target, syntax.Query) else matches
            match action:
                case syntax.Add():
                    self._add(rule, action, matches)
                case syntax.Assign():
                    self._assign(rule, action, own)
                case syntax.Remove():
                    self.edits += [Edit(rule, bound.type, bound.rows) for bound in own.select(action.target)]
                case syntax.AssignDocument(name, value):
                    values = self.batch.pool.decode(evaluate(value, matches).codes)
                    pairs = zip(matches.documents().tolist(), values, strict=True)
                    self.document_features += [(index, name, value) for index, value in pairs if value is not None]
                case syntax.Branch(condition, then, otherwise):
                    chosen = self.batch.pool.test(is_true, evaluate(condition, matches).codes)
                    self.act(rule, then, matches.only(chosen))
                    self.act(rule, otherwise, matches.only(~chosen))
                case syntax.Call(name):
                    made = call_python(self.python[name], action, rule, matches)
                    self.additions += [Addition(rule, type_name, table) for type_name, table in made]

    def _add(self, rule: str, add: syntax.Add, matches: Matches) -> None:
        features: dict[str, Values] = {}
        for part in add.features:
            if isinstance(part, syntax.Feature):
                values = {part.name: evaluate(part.value, matches)}
            else:
                values = all_features(part, matches)
            for name, later in values.items():
                features[name] = _override(features[name], later) if name in features else later
        places, start, end = matches.spans(add.span.label)
        columns = {name: values.codes[places] for name, values in features.items()}
        table = Table.of(start, end, columns, rule=self.batch.pool.code(rule))
        if TRACED in features:
            table = self.batch.traced(table, [source[places] for source in features[TRACED].sources])
        self.additions.append(Addition(rule, add.type, table))

    def _assign(self, rule: str, assign: syntax.Assign, matches: Matches) -> None:
        values = evaluate(assign.value, matches) if assign.value else Values(np.zeros(matches.count, np.int32))
        for bound in matches.select(assign.target):
            # As in JAPE, a missing value assigns nothing.
            keep = (values.codes[bound.matches] != MISSING) | (assign.value is None)
            owners, rows, traces = bound.matches[keep], bound.rows[keep], None
            if assign.feature == TRACED:
                old = matches.layout.snapshot.table(bound.type)
                scores = {TRACED: values.codes[owners]}
                new = Table.of(old.start[rows], old.end[rows], scores, rule=self.batch.pool.code(rule))
                traces = self.batch.traced(new, [old.trace[rows], *(s[owners] for s in values.sources)]).trace
            self.edits.append(Edit(rule, bound.type, rows, assign.feature, values.codes[owners], traces))

    def commit(self, input_set: str, output_set: str) -> None:
        edits: dict[str, list[Edit]] = defaultdict(list)
        for edit in self.edits:
            edits[edit.type].append(edit)
        for type_name, own in edits.items():
            self.batch.put(type_name, _edited(self.batch.get(type_name, input_set), own), input_set)
        tables: dict[str, list[Table]] = defaultdict(list)
        for addition in self.additions:
            tables[addition.type].append(addition.table)
        for type_name, made in tables.items():
            self.batch.add(type_name, Table.concat(made), output_set)
        for index, name, value in self.document_features:
            self.batch.features[index][name] = value


def _override(earlier: Values, later: Values) -> Values:
    given = later.codes != MISSING
    # The value that lost stays in the history: `{:old, score = 0}` overrules the old score.
    sources = [*earlier.sources, *(np.where(given, source, NO_TRACE) for source in later.sources)]
    return Values(np.where(given, later.codes, earlier.codes), sources)


def _edited(table: Table, edits: Sequence[Edit]) -> Table:
    names = {edit.feature for edit in edits}
    columns = {edit.feature: np.array(table.column(edit.feature)) for edit in edits if edit.feature is not None}
    trace = np.array(table.trace) if TRACED in names else table.trace
    keep = np.ones(len(table), dtype=bool)
    for edit in edits:
        if edit.feature is None:
            keep[edit.rows] = False
        else:
            columns[edit.feature][edit.rows] = MISSING if edit.codes is None else edit.codes
        if edit.traces is not None:
            trace[edit.rows] = edit.traces
    table = replace(table, features={**table.features, **columns}, trace=trace)
    return table.take(keep) if None in names else table
