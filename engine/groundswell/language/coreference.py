"""The step that gives one name to all of a document's mentions of one thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from groundswell.annotations import Batch, Resource
from groundswell.files import read_text
from groundswell.language.analysis import ENTITY_FEATURES, TAGGERS
from groundswell.language.knowledge import NameRules, read_rules, rules_file

PERSON, ORGANIZATION = "person", "organization"
LONGEST_NAME = 8
"""In words. A longer name has no short forms."""

Key = tuple[str, ...]
"""A name's words in lower case, without marks."""

_WORD = re.compile(r"[\w&'’]+")
MOST_NAMESAKES = 20
_LOOK_BEHIND = 20


class _Mention(NamedTuple):
    key: Key
    name: object
    kind: object
    given: bool
    relative: bool  # Brought in as someone's wife, son and so on.
    sex: str | None  # As far as a title or a first name shows it.


class _Form:
    """The mentions that are written with the same words."""

    __slots__ = ("fuller", "kind", "likely_kinds", "name", "relative", "sex", "short_forms")

    def __init__(self, mentions: list[_Mention]) -> None:
        best = max(mentions, key=_authority)
        self.name = best.name
        self.likely_kinds = _likely_kinds(mentions) if len(mentions) > 1 else [best.kind]
        self.kind = best.kind if best.given else self.likely_kinds[0]
        self.relative = any(mention.relative for mention in mentions)
        self.sex = next((mention.sex for mention in mentions if mention.sex), None)
        self.short_forms: list[Key] = []
        self.fuller: list[_Form] = []


def _likely_kinds(mentions: list[_Mention]) -> list[object]:
    """The commonest kind, and any other that a third of the mentions have."""
    counts = Counter(str(mention.kind) for mention in mentions).most_common()
    return [kind for kind, count in counts if 3 * count >= len(mentions) or count == counts[0][1]]


def _authority(mention: _Mention) -> tuple[bool, bool]:
    """A given mention says how a name is written, or else the first in mixed case."""
    name = str(mention.name)
    return mention.given, not (name.isupper() or name.islower())


class NameCoreference(Resource):
    """Sets each found Entity's `name` and `kind` to those of the fullest mention of it in its document."""

    needs = ("Entity",)
    features = MappingProxyType({"Entity": ENTITY_FEATURES})

    def __init__(self, *, rules: Path | None = None) -> None:
        path = rules_file(rules, "names.yaml")
        lists = {sex: rules_file(rules, f"{sex}_names.lst") for sex in ("male", "female")}
        self._rules, self.files = read_rules(path, NameRules), [path, *lists.values()]
        self._first_names = {name.lower(): sex for sex, own in lists.items() for name in read_text(own).split()}

    def __call__(self, batch: Batch) -> None:
        entities, mentions = batch.get("Entity"), self._mentions(batch)
        names, kinds = [], []
        for first, stop in pairwise(np.searchsorted(entities.start, batch.bases).tolist()):
            own = mentions[first:stop]
            for mention, form in zip(own, _resolve(own, self._rules), strict=True):
                names.append(mention.name if mention.given else form.name)
                kinds.append(mention.kind if mention.given else form.kind)
        batch.put("Entity", entities.with_features(name=batch.pool.encode(names), kind=batch.pool.encode(kinds)))

    def _mentions(self, batch: Batch) -> list[_Mention]:
        entities, decode, rules = batch.get("Entity"), batch.pool.decode, self._rules
        context = np.maximum(entities.start - _LOOK_BEHIND, batch.bases[batch.document_of(entities.start)])
        texts = batch.covered(entities.start, entities.end), batch.covered(context, entities.start)
        features = entities.column("name"), entities.column("kind"), entities.rule
        mentions = []
        for text, before, name, kind, rule in zip(*texts, *map(decode, features), strict=True):
            words, given = text.split(), rule not in TAGGERS
            if kind == PERSON:
                words = _without_titles(words, rules)
                name = name if given else " ".join(words)
            key = _key(" ".join(words)) or (text,)
            relative = kind == PERSON and len(key) > 1 and not rules.relatives.isdisjoint(_key(before)[-1:])
            clues = (*_key(before)[-1:], *_key(text)[:1])
            titled = (sex for word in clues for sex, titles in rules.titles_by_sex.items() if word in titles)
            sex = next(titled, self._first_names.get(key[0]) if len(key) > 1 else None) if kind == PERSON else None
            mentions.append(_Mention(key, name, kind, given, relative, sex))
        return mentions


def _key(text: str) -> Key:
    return (text.lower(),) if text.isalpha() else tuple(_WORD.findall(text.lower().replace(".", "")))


def _without_titles(words: list[str], rules: NameRules) -> list[str]:
    titles = 0
    while titles < len(words) - 1 and words[titles].lower().rstrip(".") in rules.titles:
        titles += 1
    return words[titles:]


def _resolve(mentions: Sequence[_Mention], rules: NameRules) -> Iterator[_Form]:
    """The fullest form of each of one document's mentions."""
    alike: dict[Key, list[_Mention]] = defaultdict(list)
    for mention in mentions:
        alike[mention.key].append(mention)
    forms = {key: _Form(group) for key, group in alike.items()}
    _link(forms, rules)
    latest: dict[Key, _Form] = {}
    for mention in mentions:
        form = forms[mention.key]
        fuller = form.fuller
        if mention.sex and len(fuller) <= MOST_NAMESAKES:
            fuller = [other for other in fuller if other.sex in (None, mention.sex)]
        recent = latest.get(mention.key, form)
        meant = fuller[0] if len(fuller) == 1 else recent if recent.sex in (None, mention.sex or recent.sex) else form
        if len(mention.key) > 1:
            latest.update(dict.fromkeys(meant.short_forms, meant))
        yield meant


def _link(forms: dict[Key, _Form], rules: NameRules) -> None:
    """Tell each form which fuller ones it may stand for. Longest first, so that none of those is short."""
    surnames = {key[-1] for key, form in forms.items() if len(key) > 1 and form.kind == PERSON}
    for key in sorted(forms, key=len, reverse=True):
        form = forms[key]
        if 1 < len(key) <= LONGEST_NAME and not form.fuller:
            parts = _parts(key, form, surnames, rules)
            # The tagger gets some kinds wrong, but a "Washington" that is mostly a place is not Denzel.
            fitting = [part for part in parts if part in forms and form.kind in forms[part].likely_kinds]
            acronyms = [a for a in _acronyms(key, form, rules) if a in forms and _in_capitals(forms[a])]
            form.short_forms = list(dict.fromkeys(fitting + acronyms))
            for short in form.short_forms:
                forms[short].fuller.append(form)


def _parts(key: Key, form: _Form, surnames: set[str], rules: NameRules) -> list[Key]:
    """The parts of a name that can stand for it."""
    if form.kind != PERSON:
        return [key[:-1]] if form.kind == ORGANIZATION and key[-1] in rules.company_endings else []
    if key[-1] in rules.generations:
        return [key[-2:], key[-2:-1]] if len(key) > 2 else []
    if len(set(key)) < len(key):  # Two names that the tagger ran together.
        return []
    # A word that is someone's surname here, as in a mistagged "Trump Tower", is not meant as a first name.
    beginnings = [key[:stop] for stop in range(1, min(len(key), 3)) if key[stop - 1] not in surnames]
    endings = [] if form.relative else [key[first:] for first in range(1, len(key))]
    return beginnings + endings + ([(key[0], key[-1])] if len(key) > 2 else [])


def _acronyms(key: Key, form: _Form, rules: NameRules) -> list[Key]:
    if form.kind == PERSON:
        return []
    candidates = _initials(key), _initials([word for word in key if word not in rules.minor_words])
    return [acronym for acronym in candidates if acronym[0] not in key]  # "US" is not "US Senate".


def _initials(words: Sequence[str]) -> Key:
    return ("".join(word[0] for word in words),)


def _in_capitals(form: _Form) -> bool:
    return len(str(form.name)) > 1 and str(form.name).isupper()
