"""A pipeline file's list, as steps that are ready to run."""

import hashlib
import inspect
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from traceback import extract_tb
from typing import Any

from groundswell.annotations import Batch, Resource
from groundswell.errors import GroundswellError, suggest
from groundswell.grammar import GrammarError
from groundswell.language.identify import language_code
from groundswell.pipeline.options import check_options
from groundswell.pipeline.registry import BUILT_IN, find_resource
from groundswell.pipeline.yaml_file import Block, Items

Conditions = tuple[tuple[str, tuple[Any, ...]], ...]
"""For each of some document features, the values that let a step run."""


@dataclass(frozen=True)
class Step:
    name: str
    resource: Resource
    options: Mapping[str, Any]
    when: Conditions = ()
    place: str = ""
    builder: object = None

    # A user's resource need not inherit from Resource, so each of its declarations is optional.

    @property
    def needs(self) -> set[str]:
        return _names(getattr(self.resource, "needs", ()))

    @property
    def makes(self) -> set[str]:
        return _names(getattr(self.resource, "makes", ()))

    @property
    def files(self) -> list[Path]:
        """Every file that decides the step's results, a user's Python included."""
        code = [] if self.name in BUILT_IN else [self.builder, type(self.resource)]
        sources = [_source_file(part) for part in [*code, *filter(callable, _leaves(self.options))]]
        named = [leaf for leaf in _leaves(self.options) if isinstance(leaf, Path) and code]
        paths = [*map(Path, getattr(self.resource, "files", ())), *named, *filter(None, sources)]
        found = (file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path]))
        return [file for file in dict.fromkeys(found) if file.is_file()]

    @cached_property
    def digest(self) -> str:
        """Changes whenever the step's results may. Moving its files to another folder changes nothing."""
        options = {name: value for name, value in self.options.items() if not isinstance(value, Path)}
        settings = json.dumps([self.name, self.when, options], sort_keys=True, default=_without_folder)
        total = hashlib.sha256(settings.encode())
        for path in self.files:
            with path.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
        return total.hexdigest()

    def __call__(self, batch: Batch) -> None:
        try:
            self.resource(batch)
        except Exception as error:
            if self.name in BUILT_IN or isinstance(error, GroundswellError):
                raise
            own = {str(file) for file in self.files}
            frames = [
                f" at {frame.filename}:{frame.lineno}"
                for frame in extract_tb(error.__traceback__)
                if frame.filename in own
            ]
            cause = f"{type(error).__name__}: {error}{''.join(frames[-1:])}"
            raise GroundswellError(f"{self.place}: step '{self.name}' failed: {cause}") from error

    def documents(self, batch: Batch) -> list[int]:
        """The documents on which the step runs."""
        return [
            index
            for index, features in enumerate(batch.features)
            if all(features.get(name) in values for name, values in self.when)
        ]


def _names(declared: Iterable[str]) -> set[str]:
    return {declared} if isinstance(declared, str) else set(declared)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _leaves(item)
    else:
        yield value


def _source_file(code: Any) -> Path | None:
    name = getattr(inspect.getmodule(code), "__file__", None)
    return Path(name) if name else None


def _without_folder(value: Any) -> str:
    if isinstance(value, set | frozenset):
        return repr(sorted(map(str, value)))
    return value.name if isinstance(value, Path) else getattr(value, "__qualname__", None) or str(value)


def check_keys(block: Block, allowed: tuple[str, ...], path: Path) -> None:
    for key in block:
        if key not in allowed:
            line = block.lines.get(key, block.line)
            raise GroundswellError(f"{path}:{line}: unknown key '{key}'. {suggest(key, allowed)}")


def read_steps(items: Any, path: Path, line: int, reuse: Sequence[Step], when: Conditions = ()) -> Iterator[Step]:
    if not isinstance(items, Items) or not items:
        raise GroundswellError(f"{path}:{line}: 'steps' must be a list of steps, each on a line that starts with '- '.")
    for item, item_line in zip(items, items.lines, strict=True):
        place = f"{path}:{item_line}"
        if isinstance(item, str):
            yield _build(item, {}, when, path.parent, place, reuse)
        elif isinstance(item, Block) and "steps" in item and "use" not in item:
            check_keys(item, ("when", "steps"), path)
            yield from read_steps(item["steps"], path, item_line, reuse, when + _conditions(item, place))
        elif isinstance(item, Block) and isinstance(item.get("use"), str):
            options = {key: value for key, value in item.items() if key not in ("use", "when")}
            yield _build(item["use"], options, when + _conditions(item, place), path.parent, place, reuse)
        else:
            raise GroundswellError(f"{place}: a step is a resource's name, or 'use: NAME' with its options below it.")


def _conditions(item: Block, place: str) -> Conditions:
    when = item.get("when", Block())
    if not isinstance(when, Block):
        raise GroundswellError(f"{place}: 'when' names document features and values, as in 'when: {{language: en}}'.")
    return tuple(
        (name, _values(name, value if isinstance(value, list) else [value], place)) for name, value in when.items()
    )


def _values(name: str, values: list[Any], place: str) -> tuple[Any, ...]:
    if any(isinstance(value, dict | list) for value in values):
        raise GroundswellError(f"{place}: under 'when', '{name}' takes a value or a list of values.")
    if name != "language" and get_close_matches(name.lower(), ["language"], cutoff=0.85):
        raise GroundswellError(f"{place}: no document has the feature '{name}'. Did you mean 'language'?")
    return tuple(language_code(value) or value if name == "language" else value for value in values)


def _build(
    name: str, options: Mapping[str, Any], when: Conditions, folder: Path, place: str, reuse: Sequence[Step]
) -> Step:
    try:
        builder = find_resource(name, folder)
        checked = check_options(builder, options, folder)
        same = [step.resource for step in reuse if (step.name, step.options) == (name, checked)]
        resource = same[0] if same else builder(**checked)
    except GrammarError:
        raise  # it names its own file and line
    except GroundswellError as error:
        raise GroundswellError(f"{place}: step '{name}': {error}") from error
    except Exception as error:
        raise GroundswellError(f"{place}: step '{name}' cannot be set up: {type(error).__name__}: {error}") from error
    if not callable(resource):
        raise GroundswellError(f"{place}: step '{name}' is no resource: it needs a method __call__(self, batch).")
    return Step(name, resource, checked, when, place, builder)
