"""Running the examples again whenever a rule file is saved."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from groundswell.authoring.examples import Report, run_examples
from groundswell.authoring.workspace import load_rules
from groundswell.errors import GroundswellError
from groundswell.pipeline import Step

Stamps = dict[Path, tuple[int, int]]
POLL_SECONDS = 0.04
SUFFIXES = (".jape", ".def", ".lst", ".yaml", ".yml", ".tsv", ".py")


def watch_examples(name: Path | str | None = None) -> Iterator[Report | GroundswellError]:
    """The examples' results now, and after every save. Only steps whose files changed are built again."""
    named = Path(name or ".").absolute()
    # Until the pipeline has loaded once, it has not said which files it reads.
    folders = _folders_under(named if named.is_dir() else named.parent)
    built: list[tuple[Step, Stamps]] = []
    while True:
        before = _stamps(folders)
        try:
            pipeline = load_rules(name, [step for step, own in built if own.items() <= before.items()])
            files = [[file.absolute() for file in step.files] for step in pipeline.steps]
            folders = {file.parent for own in files for file in own} | {(pipeline.path or named).absolute().parent}
            before = _stamps(folders) | {file: stamp for file, stamp in before.items() if file.parent in folders}
            stamps = [{file: before[file] for file in own if file in before} for own in files]
            built = list(zip(pipeline.steps, stamps, strict=True))
            yield run_examples(pipeline)
        except GroundswellError as error:
            yield error
        while _stamps(folders) == before:
            time.sleep(POLL_SECONDS)
        time.sleep(POLL_SECONDS)  # an editor may still be writing


def _folders_under(top: Path) -> set[Path]:
    found = set()
    for folder, inner, _ in os.walk(top):
        found.add(Path(folder))
        inner[:] = [name for name in inner if not name.startswith(".") and len(found) < 500]
    return found


def _stamps(folders: set[Path]) -> Stamps:
    stamps = {}
    for path in (path for folder in folders for path in folder.glob("*") if path.suffix in SUFFIXES):
        try:
            status = path.stat()
        except OSError:  # an editor is replacing it
            continue
        stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
