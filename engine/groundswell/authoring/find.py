"""A concordance of a pattern over a collection's stored annotations."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from groundswell.annotations import Batch
from groundswell.authoring.check_grammar import Names, rule_warnings
from groundswell.authoring.inventory import Inventory
from groundswell.collection import Collection
from groundswell.collection.batches import stored_batches
from groundswell.errors import GroundswellError, suggest
from groundswell.grammar import syntax
from groundswell.grammar.build import Scope
from groundswell.grammar.conditions import Snapshot
from groundswell.grammar.load import build
from groundswell.grammar.parse import parse
from groundswell.grammar.phase import CompiledPhase
from groundswell.grammar.places import Source

CONTEXT = 45


class Line(NamedTuple):
    """Some words in their context. Offsets are into the document's posts, joined by blank lines."""

    document_id: str
    start: int
    end: int
    before: str
    match: str
    after: str


def concordance_line(batch: Batch, ids: Sequence[str], start: int, end: int) -> Line:
    index = int(batch.bases.searchsorted(start, "right")) - 1
    text, start, end = batch.texts[index], start - int(batch.bases[index]), end - int(batch.bases[index])
    return Line(
        ids[index], start, end, text[max(start - CONTEXT, 0) : start], text[start:end], text[end : end + CONTEXT]
    )


def find(
    pattern: str, collection: Collection, *, inputs: Sequence[str] = (), control: str = "appelt"
) -> Iterator[Line]:
    """The matches of a rule's left side. It sees `inputs`: by default Token and the types in its own braces."""
    if control not in syntax.CONTROLS:
        raise GroundswellError(f"There is no control '{control}'. {suggest(control, syntax.CONTROLS)}")
    source = Source(Path("pattern"), pattern)
    rule: syntax.Rule = build(source, parse(source, "search"), Scope())
    mentioned = [c.type for element in syntax.walk(rule, syntax.Element) for c in element.required + element.forbidden]
    phase = syntax.Phase("Find", rule.place, list(inputs or ["Token", *mentioned]), {"control": control}, [rule])
    return _lines(CompiledPhase(phase), collection)


def _lines(phase: CompiledPhase, collection: Collection) -> Iterator[Line]:
    [rule], inventory, found = phase.rules, Inventory(), False
    for stored in stored_batches(collection):
        batch = stored.analysed
        for name in batch.types():
            inventory.give(name, dict.fromkeys(batch.get(name).features))
        spans = phase.run(Snapshot(batch, ""), "", "", {}).matched(phase.name_of(rule))
        found |= bool(len(spans))
        for start, end in zip(spans.start.tolist(), spans.end.tolist(), strict=True):
            yield concordance_line(batch, stored.ids, start, end)
    names = Names(inventory, "")
    doubts = [
        *rule_warnings(rule, phase.phase, names, names),
        *(w for n in phase.phase.inputs for w in names.of_type(n, rule.place)),
    ]
    if doubts and not found:
        raise GroundswellError(f"Nothing matches. {doubts[0]}")
