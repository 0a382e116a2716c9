"""Writing a tagger's findings as annotations, whichever tagger it was."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from groundswell.annotations import MISSING, Batch, Flags, Ints, Table
from groundswell.language.features import STRAIGHT_QUOTES
from groundswell.language.knowledge import NameRules, read_rules, rules_file
from groundswell.language.roots import Roots

TAGGER, SPACY = TAGGERS = "tagger", "spacy"
"""The `rule` of what each tagger makes. An Entity with any other was given."""
DEFAULT_KIND = "term"
TAG_FEATURES, ENTITY_FEATURES = dict.fromkeys(("category", "root", "dep", "head")), dict.fromkeys(("kind", "name"))


class Names(NamedTuple):
    first: Ints  # Token rows.
    last: Ints
    kind: Ints


class Analysis(NamedTuple):
    """`category`, `dep` and the names' `kind` are codes into the batch's pool."""

    tokens: Table
    category: Ints
    dep: Ints
    head: Ints
    opens_sentence: Flags
    names: Names


class AnalysisWriter:
    def __init__(self, rule: str, rules: Path | None) -> None:
        self._rule = rule
        self.files = [rules_file(rules, name) for name in ("names.yaml", "roots.yaml", "irregular.tsv")]
        self.name_rules = read_rules(self.files[0], NameRules)
        self._roots = Roots(*self.files[1:])

    def write(self, batch: Batch, analysis: Analysis) -> None:
        pool, tokens = batch.pool, analysis.tokens
        root = self._roots.column(pool, tokens.column("lower"), analysis.category)
        nearest = int(analysis.head.min())
        head = pool.encode(range(nearest, int(analysis.head.max()) + 1))[analysis.head - nearest]
        batch.put("Token", tokens.with_features(category=analysis.category, root=root, dep=analysis.dep, head=head))
        start, end = tokens.start[analysis.opens_sentence], tokens.end[np.roll(analysis.opens_sentence, -1)]
        batch.put("Sentence", Table.of(start, end, rule=pool.code(self._rule)))
        add_entities(batch, self._entities(batch, tokens, analysis.names))

    def _entities(self, batch: Batch, tokens: Table, names: Names) -> Table:
        pool, lower, rules = batch.pool, tokens.column("lower"), self.name_rules
        first = names.first + pool.test(rules.articles.__contains__, lower[names.first])
        possessive = pool.test(lambda w: w.translate(STRAIGHT_QUOTES) in rules.possessives, lower[names.last])
        last = names.last - possessive
        keep = first <= last
        start, end = tokens.start[first[keep]], tokens.end[last[keep]]
        features = {"kind": names.kind[keep], "name": _covered_names(batch, start, end)}
        return Table.of(start, end, features, rule=pool.code(self._rule))


def add_entities(batch: Batch, found: Table) -> None:
    """Add those that overlap no given Entity, and see that each given one has a name and a kind."""
    given = batch.get("Entity")
    spans, rows = found.overlapping(given.start, given.end)
    kind = np.full(len(given), batch.pool.code(DEFAULT_KIND))
    kind[spans] = found.column("kind")[rows]
    defaults = {"kind": kind, "name": _covered_names(batch, given.start, given.end)}
    filled = {key: np.where(given.column(key) == MISSING, d, given.column(key)) for key, d in defaults.items()}
    clear = np.ones(len(found), dtype=bool)
    clear[rows] = False
    batch.put("Entity", Table.concat([given.with_features(**filled), found.take(clear)]))


def _covered_names(batch: Batch, start: Ints, end: Ints) -> Ints:
    return batch.pool.encode(" ".join(text.split()) for text in batch.covered(start, end))
