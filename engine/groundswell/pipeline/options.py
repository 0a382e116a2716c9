"""Checking a step's options against the signature of what builds it."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError

from groundswell.errors import GroundswellError, suggest
from groundswell.files import shipped
from groundswell.pipeline.registry import find_object

SHIPPED = "groundswell:"
SHIPPED_FOLDERS = ("rules", "gazetteers", "pipelines")


def check_options(builder: Callable[..., Any], options: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The options as the types that the builder declares. Paths count from `folder`, and must exist."""
    declared = inspect.signature(builder, eval_str=True).parameters.values()
    parameters = {p.name: p for p in declared if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    takes_any = any(parameter.kind == parameter.VAR_KEYWORD for parameter in declared)
    for name in options:
        if name not in parameters and not takes_any:
            raise GroundswellError(f"There is no option '{name}'. {suggest(name, parameters)}")
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty and name not in options:
            raise GroundswellError(f"The option '{name}' is required.")
    return {
        name: _convert(name, value, parameters[name].annotation, folder) if name in parameters else value
        for name, value in options.items()
    }


def _convert(name: str, value: Any, annotation: Any, folder: Path) -> Any:
    if annotation is inspect.Parameter.empty:
        return value
    adapter = TypeAdapter(tuple[annotation], config=ConfigDict(arbitrary_types_allowed=True))
    try:
        return adapter.validate_python((_resolve(value, annotation, folder),))[0]
    except ValidationError as error:
        problem = error.errors()[0]
        raise GroundswellError(f"The option '{name}' cannot be {problem['input']!r}. {problem['msg']}.") from None


def _resolve(value: Any, annotation: Any, folder: Path) -> Any:
    """Turn the names of files and of Python functions into the things themselves."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return _resolve(value, arguments[0], folder)
    if isinstance(value, dict) and arguments:
        return {key: _resolve(item, arguments[-1], folder) for key, item in value.items()}
    if isinstance(value, list) and arguments:
        return [_resolve(item, arguments[0], folder) for item in value]
    if isinstance(value, str) and annotation is Path:
        return _existing(value, folder)
    if isinstance(value, str) and Callable in (origin, annotation):
        return find_object(value, folder)
    return value


def _existing(written: str, folder: Path) -> Path:
    top, _, rest = written.removeprefix(SHIPPED).partition("/")
    if written.startswith(SHIPPED) and top in SHIPPED_FOLDERS:
        path = shipped(top, rest)
    else:
        path = folder / Path(written.replace("\\", "/")).expanduser()
    if not path.exists():
        raise GroundswellError(f"There is no file {path}.")
    return path
