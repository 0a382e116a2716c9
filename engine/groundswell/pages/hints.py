"""Loading `rules/pages.yaml`, which holds all that is known of markup habits and of any language's words."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import yaml
from lxml.cssselect import CSSSelector, SelectorError

from groundswell.errors import GroundswellError, suggest
from groundswell.files import read_text, shipped

OWN_FILE = "GROUNDSWELL_PAGES"
SITE_ROLES = ("story", "comment", "author", "date", "text", "drop")
# Any key may be added to these sections; in the others, a new key can only be a misspelling.
OPEN_SECTIONS = ("sites", "comment_scripts", "units", "days_ago", "zones", "year_offsets")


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
    plain_language: str
    year_offsets: dict[str, int]
    incidental_parameters: re.Pattern[str]
    page_numbers: dict[str, list[re.Pattern[str]]]
    comment_scripts: list[tuple[str, re.Pattern[str]]]
    sites: dict[str, dict[str, CSSSelector]]  # by host, then by role


@cache
def hints() -> Hints:
    """The shipped file, with the user's own merged over it."""
    sections: dict[str, Any] = {}
    for path in _files():
        with _blaming(path):
            # The base loader leaves every value a string, so that Norwegian's `no` is not read as false.
            own = yaml.load(read_text(path), yaml.CBaseLoader) or {}
            sections = _merged(sections, own) if sections else own
            compiled = _compile(sections)
    return compiled


def hints_digest() -> str:
    """Changes when either file does. A fault in one is raised here, before any page is read."""
    hints()
    return blake2b("\0".join(map(read_text, _files())).encode(), digest_size=12).hexdigest()


def _files() -> list[Path]:
    own = os.environ.get(OWN_FILE)
    return [shipped("rules", "pages.yaml"), *([Path(own)] if own else [])]


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise GroundswellError(f"{path}: the section {error} is missing.") from None
    except re.error as error:
        raise GroundswellError(f"{path}: a pattern is wrong: {error.msg} in {error.pattern!r}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise GroundswellError(f"{path}: {error}") from None
    except (AttributeError, TypeError):
        raise GroundswellError(f"{path}: it is not laid out in sections, as rules/pages.yaml is.") from None


def _merged(base: dict[str, Any], own: dict[str, Any], section: str = "") -> dict[str, Any]:
    """A user's values are added, and come first. A site's selectors are replaced."""
    merged = dict(base)
    for key, value in own.items():
        if key not in base and section not in OPEN_SECTIONS:
            raise ValueError(f"'{key}' is not {f'in {section}' if section else 'a section'}. {suggest(key, base)}")
        if key not in base or section == "sites":
            merged[key] = value
        elif isinstance(base[key], dict):
            merged[key] = _merged(base[key], value or {}, key)
        else:
            merged[key] = _words(value) + _words(base[key])
    return merged


def _page_shapes(kind: str, shapes: str | list[str]) -> list[re.Pattern[str]]:
    patterns = [re.compile(shape, re.IGNORECASE) for shape in _words(shapes)]
    for pattern in patterns:
        if kind != "view" and not pattern.groups:
            raise ValueError(f"{pattern.pattern!r} needs a group for the page's number, such as (\\d+).")
    return patterns


def _site(host: str, selectors: dict[str, str | list[str]]) -> dict[str, CSSSelector]:
    if "/" in host:
        raise ValueError(f"a site is named by its host alone, such as news.example, not by '{host}'.")
    compiled = {}
    for role, css in selectors.items():
        if role not in SITE_ROLES:
            raise ValueError(f"'{role}' cannot be selected for {host}. {suggest(role, SITE_ROLES)}")
        if not css:
            raise ValueError(f"the {role} selector of {host} is empty. Put one that begins with # in quotes.")
        try:
            compiled[role] = CSSSelector(css if isinstance(css, str) else ", ".join(css), translator="html")
        except SelectorError as error:
            raise ValueError(f"the {role} selector of {host} is wrong: {error}.") from None
        if "|" in re.sub(r"\[.*?\]", "", compiled[role].css):
            raise ValueError(f"the {role} selector of {host} names a namespace, and HTML has none.")
    return compiled


def _compile(file: dict[str, Any]) -> Hints:
    def patterns(section: str, flags: int) -> dict[str, re.Pattern[str]]:
        return {key: re.compile(_either(value), flags) for key, value in file[section].items()}

    def by_word(section: str) -> dict[str, str]:
        return {word: key for key, words in file[section].items() for word in _words(words)}

    return Hints(
        names={mark: frozenset(_words(names)) for mark, names in file["names"].items()},
        phrases=patterns("phrases", re.IGNORECASE),
        links=patterns("links", re.NOFLAG),
        meta={key: _words(words) for key, words in file["meta"].items()},
        months={word: int(number) for word, number in by_word("months").items()},
        date_words={key: _either(words) for key, words in file["date_words"].items()},
        units={word: int(seconds) for word, seconds in by_word("units").items()},
        days_ago={word: int(days) for word, days in by_word("days_ago").items()},
        zones={word: float(hours) for word, hours in by_word("zones").items()},
        month_first=_words(file["month_first"]),
        plain_language=_words(file["plain_language"])[-1],
        year_offsets={language: int(years) for language, years in by_word("year_offsets").items()},
        incidental_parameters=re.compile(f"(?:{_either(file['incidental_parameters'])})(?:=.*)?", re.I),
        page_numbers={kind: _page_shapes(kind, shapes) for kind, shapes in file["page_numbers"].items()},
        # Apart, each is searched for as a plain string, which is many times faster.
        comment_scripts=[
            (service, re.compile(sign)) for service, signs in file["comment_scripts"].items() for sign in _words(signs)
        ],
        sites={host.lower().removeprefix("www."): _site(host, own) for host, own in (file["sites"] or {}).items()},
    )


def _words(value: str | list[str]) -> list[str]:
    """Values come as a list, or, if none holds a space, as one string."""
    return value.split() if isinstance(value, str) else value


def _either(alternatives: str | list[str]) -> str:
    return "|".join(_words(alternatives))
