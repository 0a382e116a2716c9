"""Actions written in Python, for what the declarative ones cannot say."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from groundswell.annotations import Annotation, Document, Table
from groundswell.annotations.dicts import check_document
from groundswell.annotations.views import copy_annotations
from groundswell.grammar.bindings import Matches
from groundswell.grammar.syntax import Call, Reference


@dataclass(frozen=True)
class Match:
    """One match of a rule. `match["label"]` is the annotations that the label bound, in the order matched."""

    rule: str
    document: Document
    labels: Mapping[str, list[Annotation]]

    def __getitem__(self, label: str) -> list[Annotation]:
        return self.labels[label]


PythonAction = Callable[[Match], Iterable[Mapping[str, Any]] | None]
"""Returns the annotations to add, shaped as `Batch.from_dicts` takes them."""


def call_python(action: PythonAction, call: Call, rule: str, matches: Matches) -> list[tuple[str, Table]]:
    batch = matches.layout.snapshot.batch
    labels = {label: _bound(matches, Reference(label, None, None, False, call.place)) for label in matches.bits}
    made: dict[str, list[tuple[int, Mapping[str, Any]]]] = defaultdict(list)
    for number, index in enumerate(matches.documents().tolist()):
        match = Match(rule, batch[index], {label: bound[number] for label, bound in labels.items()})
        try:
            annotations = list(action(match) or ())
            check_document({"text": batch.texts[index], "annotations": annotations}, index)
        except Exception as error:
            raise call.place.error(f"The Python action '{call.name}' failed: {error!r}") from error
        for annotation in annotations:
            made[annotation["type"]].append((index, {**annotation, "rule": rule}))
    return [(type_name, batch.traced(batch.table_of(pairs))) for type_name, pairs in made.items()]


def _bound(matches: Matches, reference: Reference) -> list[list[Annotation]]:
    snapshot = matches.layout.snapshot
    found: list[tuple[int, int, Annotation]] = []
    for bound in matches.select(reference):
        copies = copy_annotations(snapshot.batch, snapshot.table(bound.type).take(bound.rows), bound.type)
        found += zip(bound.order.tolist(), bound.matches.tolist(), copies, strict=True)
    lists: list[list[Annotation]] = [[] for _ in range(matches.count)]
    for _, match, annotation in sorted(found, key=lambda triple: triple[0]):
        lists[match].append(annotation)
    return lists
