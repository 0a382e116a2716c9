"""Loading `rules/pages.yaml`, which holds all that is known of markup habits and of any language's words."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml

from groundswell.errors import GroundswellError
from groundswell.files import read_text, shipped


@dataclass(frozen=True)
class Hints:
    """The file's sections; it explains each."""

    names: dict[str, frozenset[str]]
    phrases: dict[str, re.Pattern[str]]
    links: dict[str, re.Pattern[str]]
    meta: dict[str, list[str]]
    months: dict[str, int]
    date_words: dict[str, str]  # alternatives, to build larger patterns from
    units: dict[str, int]
    days_ago: dict[str, int]
    zones: dict[str, float]
    month_first: list[str]
    incidental_parameters: re.Pattern[str]


@cache
def hints() -> Hints:
    path = shipped("rules", "pages.yaml")
    try:
        # The base loader leaves every value a string, so that Norwegian's `no` is not read as false.
        return _compile(yaml.load(read_text(path), yaml.CBaseLoader))
    except KeyError as error:
        raise GroundswellError(f"{path}: the section {error} is missing.") from None
    except re.error as error:
        raise GroundswellError(f"{path}: a pattern is wrong: {error.msg} in {error.pattern!r}.") from None
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise GroundswellError(f"{path}: {error}") from None


def _compile(file: dict[str, Any]) -> Hints:
    def patterns(section: str, flags: int) -> dict[str, re.Pattern[str]]:
        return {key: re.compile(_either(value), flags) for key, value in file[section].items()}

    def by_word(section: str) -> dict[str, str]:
        return {word: key for key, words in file[section].items() for word in words.split()}

    return Hints(
        names={mark: frozenset(names.split()) for mark, names in file["names"].items()},
        phrases=patterns("phrases", re.IGNORECASE),
        links=patterns("links", re.NOFLAG),
        meta={key: words.split() for key, words in file["meta"].items()},
        months={word: int(number) for word, number in by_word("months").items()},
        date_words={key: _either(words) for key, words in file["date_words"].items()},
        units={word: int(seconds) for word, seconds in by_word("units").items()},
        days_ago={word: int(days) for word, days in by_word("days_ago").items()},
        zones={word: float(hours) for word, hours in by_word("zones").items()},
        month_first=file["month_first"].split(),
        incidental_parameters=re.compile(f"(?:{_either(file['incidental_parameters'])})(?:=.*)?", re.I),
    )


def _either(alternatives: str | list[str]) -> str:
    """Alternatives come as a list, or, if none holds a space, as one string."""
    return "|".join(alternatives.split() if isinstance(alternatives, str) else alternatives)
