"""Which of a table's columns is its text, its date and so on: by `rules/columns.yaml`, or as the user says."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import yaml

from groundswell.errors import GroundswellError
from groundswell.files import read_text, shipped

ROLES = ("text", "id", "url", "title", "date", "author", "language", "captured", "modified", "digest")
Named = tuple[tuple[str, str], ...]
"""Pairs of a role and the column that the user has named for it."""


class UsualNames(NamedTuple):
    roles: dict[str, list[str]]
    page_exports: frozenset[str]
    envelopes: frozenset[str]
    removed: frozenset[str]
    no_value: frozenset[str]


@cache
def usual_names() -> UsualNames:
    path = shipped("rules", "columns.yaml")
    try:
        file = yaml.load(read_text(path), yaml.CBaseLoader)
        roles = {role: file["roles"][role].split() for role in ROLES}
        return UsualNames(roles, *(frozenset(["", *file[key].split()]) for key in UsualNames._fields[1:]))
    except KeyError as error:
        raise GroundswellError(f"{path}: the entry {error} is missing.") from None
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise GroundswellError(f"{path}: {error}") from None


def spelling(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower() or name


@lru_cache(maxsize=256)
def columns_by_role(names: tuple[str, ...], named: Named = ()) -> dict[str, list[str]]:
    """For each role, the columns that may play it, best first. A column that the user names plays no other."""
    by_spelling = {spelling(name): name for name in reversed(names)}
    chosen = {role: name if name in names else by_spelling.get(spelling(name)) for role, name in named}
    free = {key: name for key, name in by_spelling.items() if name not in chosen.values()}
    usual = {role: [free[key] for key in keys if key in free] for role, keys in usual_names().roles.items()}
    return usual | {role: [name] if name else [] for role, name in chosen.items()}


def count_roles(names: Iterable[str], named: Named) -> int:
    """How many roles these columns play; none unless one is the text."""
    columns = columns_by_role(tuple(names), named)
    return sum(map(bool, columns.values())) if columns["text"] else 0


@lru_cache(maxsize=256)
def is_page_export(names: tuple[str, ...]) -> bool:
    return not usual_names().page_exports.isdisjoint(map(spelling, filter(None, names)))
