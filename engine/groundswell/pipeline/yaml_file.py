"""YAML with line numbers, and without its surprises."""

from pathlib import Path
from typing import Any

import yaml

from groundswell.errors import GroundswellError
from groundswell.files import read_text


class Block(dict[str, Any]):
    """A YAML mapping that knows where each of its keys stands."""

    lines: dict[str, int]
    line: int


class Items(list[Any]):
    """A YAML list that knows where each of its items stands."""

    lines: list[int]


class _Loader(yaml.SafeLoader):
    def block(self, node: yaml.MappingNode) -> Block:
        block = Block()
        block.line, block.lines = node.start_mark.line + 1, {}
        for key, _ in node.value:
            if str(key.value) in block.lines:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
            block.lines[str(key.value)] = key.start_mark.line + 1
        block.update((str(key), value) for key, value in self.construct_mapping(node, deep=True).items())
        return block

    def items(self, node: yaml.SequenceNode) -> Items:
        items = Items(self.construct_sequence(node, deep=True))
        items.lines = [item.start_mark.line + 1 for item in node.value]
        return items

    def boolean(self, node: yaml.ScalarNode) -> bool | str:
        # In `language: no`, the word is Norwegian.
        return {"true": True, "false": False}.get(node.value.lower(), str(node.value))


_Loader.add_constructor("tag:yaml.org,2002:map", _Loader.block)
_Loader.add_constructor("tag:yaml.org,2002:seq", _Loader.items)
_Loader.add_constructor("tag:yaml.org,2002:bool", _Loader.boolean)


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(read_text(path), _Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"{path}:{mark.line + 1}:{mark.column + 1}" if mark else path
        hint = " Indent with spaces, not tabs." if "'\\t'" in str(error.problem) else ""
        raise GroundswellError(f"{where}: this is not valid YAML: {error.problem}.{hint}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise GroundswellError(f"{path}: this is not valid YAML: {error}") from None
