"""The root form of a word, from its tag and the tables that rule authors edit."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator

from groundswell.annotations import Ints, Pool
from groundswell.errors import GroundswellError
from groundswell.files import read_text
from groundswell.language.features import STRAIGHT_QUOTES
from groundswell.language.knowledge import Section, Words, read_rules

ANY_TAG = "*"
LONGEST_WORD = 40
MOST_REMEMBERED = 100_000


def _any_at_end(patterns: object) -> object:
    return f"(?:{'|'.join(patterns.split())})$" if isinstance(patterns, str) else patterns


class EndingRule(Section):
    tags: Words
    endings: Words
    stems: Annotated[re.Pattern[str], BeforeValidator(_any_at_end)] = re.compile(".")
    drop: int = 0
    add: str = ""


class EndingRules(Section):
    rules: list[EndingRule]


class Roots:
    def __init__(self, endings: Path, irregular: Path) -> None:
        self._rules: dict[str, list[tuple[str, EndingRule]]] = defaultdict(list)
        for rule in read_rules(endings, EndingRules).rules:
            for tag in rule.tags:
                self._rules[tag] += [(ending, rule) for ending in sorted(rule.endings)]
        self._irregular = _read_irregular(irregular)
        forms = {form for form, _ in self._irregular}
        self._forms = forms | {form.replace("'", mark) for form in forms for mark in "’‘´`"}
        self._known: dict[tuple[str, str], str] = {}

    def root(self, lower: str, tag: str) -> str:
        if len(lower) > LONGEST_WORD:
            return lower
        if (lower, tag) not in self._known:
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            self._known[lower, tag] = self._find(lower, tag)
        return self._known[lower, tag]

    def column(self, pool: Pool, lower: Ints, tag: Ints) -> Ints:
        """The codes of the roots of some tokens."""
        rows = np.flatnonzero(pool.test(self._rules.__contains__, tag) | pool.test(self._forms.__contains__, lower))
        roots = lower.copy()
        roots[rows] = pool.apply(self.root, lower[rows], tag[rows])
        return roots

    def _find(self, lower: str, tag: str) -> str:
        word = lower if lower.isalpha() else lower.translate(STRAIGHT_QUOTES)
        if root := self._irregular.get((word, tag)) or self._irregular.get((word, ANY_TAG)):
            return root
        for ending, rule in self._rules.get(tag, ()):
            if word.endswith(ending) and rule.stems.search(stem := word.removesuffix(ending)):
                return stem[: len(stem) - rule.drop] + rule.add or lower
        return lower


def _read_irregular(path: Path) -> dict[tuple[str, str], str]:
    roots = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            if line.count("\t") != 2:
                raise GroundswellError(f"{path}:{number}: write tags, a root and its forms, with tabs between.")
            tags, root, forms = line.split("\t")
            roots.update({(form, tag): root for form in forms.split() for tag in tags.split()})
    return roots
