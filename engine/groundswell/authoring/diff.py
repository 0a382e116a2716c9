"""What edited rules gain, lose and change on a collection."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal, NamedTuple

import numpy as np

from groundswell.annotations import Annotation, Batch, Ints, Table
from groundswell.annotations.arrays import run_starts
from groundswell.annotations.views import copy_annotations
from groundswell.authoring.find import Line, concordance_line
from groundswell.collection import Collection
from groundswell.collection.batches import stored_batches
from groundswell.errors import GroundswellError, suggest
from groundswell.job.analysis import Analyser
from groundswell.pipeline import Pipeline

Kind = Literal["gained", "lost", "changed"]


class Change(NamedTuple):
    line: Line
    old: Annotation | None
    new: Annotation | None

    @property
    def kind(self) -> Kind:
        return "changed" if self.old and self.new else "gained" if self.new else "lost"

    @property
    def rule(self) -> str:
        """The rule that made it or, for a changed score, the first at which the two histories part."""
        histories = (side.trace if side else () for side in (self.new, self.old))
        if self.old and self.new:
            old_rules = {step.rule for step in self.old.trace}
            for new, old in zip_longest(*histories):
                if new != old:
                    # If the new history only skips a step, the rule that no longer fires is the cause.
                    skipped = old and (not new or (new.rule != old.rule and new.rule in old_rules))
                    return str((old if skipped else new).rule)
        made = self.new or self.old
        return (made and made.rule) or "(given)"


@dataclass
class Group:
    """The changes to one type that one rule is behind."""

    counts: Counter[Kind] = field(default_factory=Counter)
    examples: list[Change] = field(default_factory=list)


@dataclass
class Difference:
    documents: int = 0
    groups: dict[tuple[str, str], Group] = field(default_factory=lambda: defaultdict(Group))
    """By type and rule."""
    same_tagging: bool = True
    """False if the steps before the first gazetteer or grammar differ too. Such an edit is not tried."""


def diff(
    pipeline: Pipeline, collection: Collection, *, types: Sequence[str] = (), examples: int = 3, most: int | None = None
) -> Difference:
    """Run the pipeline's gazetteers and grammars on the stored tokens, and compare with the stored results."""
    analyser, stored_analysis = Analyser(pipeline), collection.manifest.analysis
    assert stored_analysis
    difference = Difference(same_tagging=analyser.analysis.tagging_digest == stored_analysis.tagging_digest)
    seen = set(pipeline.makes)
    for new, old, ids in stored_batches(collection, most):
        analyser.rules(new)
        difference.documents += len(new)
        for set_name, type_name in sorted({**old.tables, **new.tables}):
            seen.add(type_name)
            if not types or type_name in types:
                for change in _changes(old, new, ids, set_name, type_name):
                    group = difference.groups[type_name, change.rule]
                    group.counts[change.kind] += 1
                    group.examples += [change] if group.counts[change.kind] <= examples else []
    for name in sorted(set(types) - seen):
        raise GroundswellError(f"There are no {name} annotations. {suggest(name, seen)}")
    difference.groups = dict(sorted(difference.groups.items(), key=lambda item: (-item[1].counts.total(), item[0])))
    return difference


def _changes(old: Batch, new: Batch, ids: Sequence[str], set_name: str, type_name: str) -> Iterator[Change]:
    tables = old.get(type_name, set_name), new.get(type_name, set_name)
    both = Table.concat(tables)
    identities = _identities(both)
    by_span: dict[tuple[int, int], tuple[list[Annotation], list[Annotation]]] = defaultdict(lambda: ([], []))
    sides = identities[: len(tables[0])], identities[len(tables[0]) :]
    for side, (batch, table) in enumerate(zip((old, new), tables, strict=True)):
        own = table.take(_surplus(sides[side], sides[1 - side]))
        copies = copy_annotations(batch, own, type_name, set_name)
        for start, end, annotation in zip(own.start.tolist(), own.end.tolist(), copies, strict=True):
            by_span[start, end][side].append(annotation)
    for span in sorted(by_span):
        line = concordance_line(new, ids, *span)
        yield from (Change(line, *pair) for pair in zip_longest(*by_span[span]))


def _identities(table: Table) -> Ints:
    """A number for each row, the same where span and features are."""
    columns = [*table.features.values(), table.end, table.start]
    order = np.lexsort(columns)
    differs = np.zeros(len(table), dtype=bool)
    for column in columns:
        differs[run_starts(column[order])] = True
    identities = np.empty(len(table), dtype=np.int64)
    identities[order] = np.cumsum(differs)
    return identities


def _surplus(own: Ints, other: Ints) -> Ints:
    """The rows of `own` that are left when each row of `other` has taken an equal one."""
    order = np.argsort(own, kind="stable")
    rank = np.arange(len(own)) - np.searchsorted(own[order], own[order])
    return np.sort(order[rank >= np.bincount(other, minlength=own.max(initial=0) + 1)[own[order]]])
