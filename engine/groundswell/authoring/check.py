"""Finding what is wrong, or probably wrong, with a pipeline's grammars and lists without running it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from groundswell.annotations.trace import TRACED
from groundswell.authoring.check_grammar import grammar_warnings
from groundswell.authoring.inventory import Inventory
from groundswell.authoring.workspace import load_rules, own_steps
from groundswell.errors import GroundswellError
from groundswell.gazetteer import Gazetteer
from groundswell.gazetteer.lists import numbered_lines
from groundswell.gazetteer.lookup import Lookups
from groundswell.grammar import Grammar


class Finding(NamedTuple):
    severity: Literal["error", "warning"]
    message: str  # it starts with the file and line


def check(rules: Path | str | None = None) -> list[Finding]:
    """An error stops the pipeline from loading. A warning is something that loads but is unlikely to be meant."""
    try:
        pipeline = load_rules(rules)
    except GroundswellError as error:
        return [Finding("error", str(error))]
    findings, inventory, own = [], Inventory.of_input(pipeline.given), own_steps(pipeline)
    for step in pipeline.steps:
        if isinstance(step.resource, Grammar):
            warnings = list(grammar_warnings(step.resource, inventory))
        else:
            inventory.add_step(step)
            warnings = list(_list_warnings(step.resource)) if isinstance(step.resource, Lookups) else []
        if any(step is other for other in own):
            findings += [Finding("warning", message) for message in dict.fromkeys(warnings)]
    try:
        if len(own) == len(pipeline.steps):
            pipeline.check_order()
    except GroundswellError as error:
        findings.append(Finding("error", str(error)))
    return findings


def _list_warnings(gazetteer: Lookups) -> Iterator[str]:
    definition, *lists = gazetteer.files
    for path in dict.fromkeys(lists):
        if lists.count(path) > 1 and isinstance(gazetteer, Gazetteer):
            yield f"{definition}: {path.name} is listed twice. Both lines count; GATE would use only the first."
        seen: dict[str, int] = {}
        for number, line in numbered_lines(path, gazetteer.encoding):
            entry = line.partition(gazetteer.separator)[0] if gazetteer.separator else line
            if cause := _entry_fault(entry, gazetteer):
                yield f"{path}:{number}: {cause}"
            # One entry may have several meanings, but not two scores.
            if (first := seen.setdefault(entry if f"{TRACED}=" in line else line, number)) != number:
                yield f"{path}:{number}: '{entry}' is on line {first} too."
        if not seen:
            yield f"{path}: this list is empty."


def _entry_fault(entry: str, gazetteer: Lookups) -> str | None:
    if not entry.strip():
        return "this line has features but no entry."
    if entry != entry.strip() and isinstance(gazetteer, Gazetteer):
        return f"'{entry}' has a space at one end, which the text must then have too."
    if entry.startswith(("# ", "// ")):
        return "this looks like a comment, but lists have none: it is an entry."
    if "=" in entry and any(mark in entry.partition("=")[0].strip() for mark in ":\t&;") and entry[0].isalpha():
        return f"this looks like an entry with features, but the feature separator is {gazetteer.separator!r}."
    return None
