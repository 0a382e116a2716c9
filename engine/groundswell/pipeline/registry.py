"""Finding a resource, or a user's Python object, by name."""

import hashlib
import sys
from collections.abc import Callable
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from groundswell.errors import GroundswellError, suggest

ENTRY_POINTS = "groundswell.resources"
BUILT_IN = {
    "reset": "groundswell.pipeline.reset:Reset",
    "language": "groundswell.language.identify:LanguageIdentifier",
    "tokeniser": "groundswell.language.tokeniser:Tokeniser",
    "spaces": "groundswell.language.spaces:Spaces",
    "tagger": "groundswell.language.tagger:Tagger",
    "spacy": "groundswell.language.spacy_pipeline:SpacyPipeline",
    "chunks": "groundswell.language.chunks:Chunker",
    "coreference": "groundswell.language.coreference:NameCoreference",
    "gazetteer": "groundswell.gazetteer:Gazetteer.load",
    "flexible_gazetteer": "groundswell.gazetteer:FlexibleGazetteer.load",
    "grammar": "groundswell.grammar:Grammar.load",
    "aggregate": "groundswell.opinions:Aggregator",
}


def find_resource(name: str, folder: Path) -> Callable[..., Any]:
    """What builds a resource: a built-in one, one from an entry point, or `module:Class` or `file.py:Class`."""
    if name in BUILT_IN or ":" in name:
        return find_object(BUILT_IN.get(name, name), folder)
    installed = {point.name: f"{point.module}:{point.attr}" for point in entry_points(group=ENTRY_POINTS)}
    if name not in installed:
        raise GroundswellError(f"There is no resource '{name}'. {suggest(name, BUILT_IN | installed)}")
    return find_object(installed[name], folder)


def find_object(name: str, folder: Path) -> Callable[..., Any]:
    module, _, attribute = name.rpartition(":")
    try:
        found = resolve_name(f"{_import_file(folder / module)}:{attribute}" if module.endswith(".py") else name)
    except Exception as error:
        raise GroundswellError(f"Cannot import '{name}': {type(error).__name__}: {error}") from error
    if not callable(found):
        raise GroundswellError(f"'{name}' is neither a class nor a function.")
    builder: Callable[..., Any] = found
    return builder


def _import_file(path: Path) -> str:
    # Named for its content, so that an edited file is imported anew and two files called steps.py stay apart.
    name = f"groundswell_user_{hashlib.sha256(bytes(path.resolve()) + path.read_bytes()).hexdigest()[:16]}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        assert spec and spec.loader
        sys.modules[name] = module_from_spec(spec)
        sys.path.append(str(path.parent.absolute()))  # for the modules beside it
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
        finally:
            sys.path.remove(str(path.parent.absolute()))
    return name
