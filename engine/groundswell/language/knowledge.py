"""Reading what is known about a language from its folder of rules, such as `rules/en/language/`."""

from pathlib import Path
from typing import Annotated, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from groundswell.errors import GroundswellError
from groundswell.files import read_text, shipped


def _split(value: object) -> object:
    return value.split() if isinstance(value, str) else value


Words = Annotated[frozenset[str], BeforeValidator(_split)]
"""Written with spaces between them."""


class Section(BaseModel):
    """A part of a YAML file of rules."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


Schema = TypeVar("Schema", bound=Section)


def rules_file(folder: Path | None, name: str) -> Path:
    """The file in a user's folder, or the shipped English one if the folder has none of that name."""
    if folder is not None and not Path(folder).is_dir():
        raise GroundswellError(f"There is no folder of language rules at {folder}.")
    if folder is not None and Path(folder, name).exists():
        return Path(folder, name)
    return shipped("rules", f"en/language/{name}")


def read_rules(path: Path, schema: type[Schema]) -> Schema:
    try:
        # The base loader leaves "no" and "on" as words.
        return schema.model_validate(yaml.load(read_text(path), getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except yaml.YAMLError as error:
        raise GroundswellError(f"{path} is not valid YAML: {error}") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "the whole file"
        raise GroundswellError(f"{path}: {place}: {problem['msg']}.") from None


class NameRules(Section):
    articles: Words
    possessives: Words
    titles: Words
    titles_by_sex: dict[str, Words]
    generations: Words
    relatives: Words
    company_endings: Words
    minor_words: Words
    spacy_kinds: dict[str, str]
