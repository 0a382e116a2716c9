"""A rule author's own copy of the rules, and loading whatever they are working on."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from groundswell.files import new_folder, read_text, shipped
from groundswell.gazetteer import Gazetteer
from groundswell.grammar import Grammar
from groundswell.pipeline import Pipeline, Step
from groundswell.pipeline.options import SHIPPED
from groundswell.pipeline.pipeline import FOLDER_FILE

LANGUAGE_STEP = re.compile(r"(?m)^( *)- (tagger|chunks|coreference)$")


def init(folder: Path | str) -> Path:
    """Copy the shipped English rules, lists and pipeline into a new folder. Returns its pipeline file."""
    folder = new_folder(Path(folder))
    for name in ("rules", "gazetteers"):
        # Without their permissions, since an installed package may be read-only.
        for source in filter(Path.is_file, shipped(name, "en").rglob("*")):
            copy = folder / name / source.relative_to(shipped(name))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    text = read_text(shipped("pipelines", "default.yaml")).replace(SHIPPED, "")
    text = LANGUAGE_STEP.sub(r"\1- use: \2\n\1  rules: rules/en/language", text)
    (folder / FOLDER_FILE).write_text(text, encoding="utf-8")
    return folder / FOLDER_FILE


def load_rules(name: Path | str | None = None, reuse: Iterable[Step] = (), *, base: str | None = None) -> Pipeline:
    """A pipeline; or a lone `.jape` or `.def` file, after `base` or else `annie`. The order of steps is not checked.

    With no name, it is `pipeline.yaml` in the working folder, or else `base`, or else `default`.
    """
    if name is None:
        name = FOLDER_FILE if Path(FOLDER_FILE).is_file() else base or "default"
    path = Path(name)
    if path.suffix.lower() not in (".jape", ".def"):
        return Pipeline.read(name, reuse)
    step, load = ("grammar", Grammar.load) if path.suffix.lower() == ".jape" else ("gazetteer", Gazetteer.load)
    return Pipeline(
        [*Pipeline.read(base or "annie", reuse).steps, Step(step, load(path), {"path": path}, place=str(path))], path
    )


def own_steps(pipeline: Pipeline) -> list[Step]:
    """The steps that the author named: for a lone file, not those before it."""
    lone = pipeline.path is not None and pipeline.path.suffix.lower() in (".jape", ".def")
    return pipeline.steps[-1:] if lone else pipeline.steps
