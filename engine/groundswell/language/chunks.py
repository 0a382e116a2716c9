"""The step that reads noun and verb chunks off the dependency trees."""

from pathlib import Path
from types import MappingProxyType

import numpy as np

from groundswell.annotations import MISSING, Batch, Flags, Ints, Resource, Table
from groundswell.annotations.arrays import ints
from groundswell.jit import kernel
from groundswell.language.knowledge import Section, Words, read_rules, rules_file

RULE = "chunks"


class _Phrase(Section):
    tags: Words
    never: Words
    joins: Words
    bridges: Words


class _Term(Section):
    joins: Words
    hyphens: Words
    proper: Words


class _Verb(_Phrase):
    follows: Words
    negation: Words
    passive: Words
    auxiliary: Words
    modal_tags: Words


class _Rules(Section):
    noun: _Phrase
    term: _Term
    verb: _Verb


class _Trees:
    """The batch's tokens, with each one's head as a row."""

    def __init__(self, batch: Batch) -> None:
        self.pool, self.tokens = batch.pool, batch.get("Token")
        self.rows = np.arange(len(self.tokens))
        distance = self.pool.spread(_distance, self.tokens.column("head"), np.int64)
        self.document = batch.document_of(self.tokens.start)
        head = np.clip(self.rows + distance, 0, len(self.rows) - 1)
        self.head = ints(np.where(self.document[head] == self.document, head, self.rows))

    def has(self, feature: str, values: frozenset[str]) -> Flags:
        wanted = np.zeros(len(self.pool), dtype=bool)
        wanted[[code for code in map(self.pool.find, values) if code >= 0]] = True
        return wanted.take(self.tokens.column(feature))

    def of_child(self, children: Flags, codes: Ints | int, otherwise: int) -> Ints:
        """For each token, the code of one of these children of it."""
        result = np.full(len(self.rows), otherwise, np.int32)
        result[self.head[children]] = codes if isinstance(codes, int) else codes[children]
        return result

    def phrases(self, rules: _Phrase) -> tuple[Ints, Ints]:
        """The first token and the head of each phrase that is not inside another."""
        heads = np.flatnonzero(self.has("category", rules.tags) & ~self.has("dep", rules.never))
        first = _reach_left(self.head, self.has("dep", rules.joins), self.has("dep", rules.bridges))[heads]
        outermost = heads < np.minimum.accumulate(np.append(first, len(self.rows))[::-1])[::-1][1:]
        return first[outermost], heads[outermost]

    def table(self, first: Ints, last: Ints, features: dict[str, Ints]) -> Table:
        return Table.of(self.tokens.start[first], self.tokens.end[last], features, rule=self.pool.code(RULE))


class Chunker(Resource):
    """Makes a NounChunk of each base noun phrase and a VerbChunk of each verb with its auxiliaries."""

    needs = ("Token", "Sentence")
    makes = ("NounChunk", "VerbChunk")
    features = MappingProxyType(
        {
            "NounChunk": dict.fromkeys(("head", "category", "name")),
            "VerbChunk": dict.fromkeys(("head", "voice", "negated", "modal")),
        }
    )

    def __init__(self, *, rules: Path | None = None) -> None:
        path = rules_file(rules, "chunks.yaml")
        self._rules, self.files = read_rules(path, _Rules), [path]

    def __call__(self, batch: Batch) -> None:
        trees = _Trees(batch)
        first, heads = trees.phrases(self._rules.noun)
        features = {
            "head": trees.tokens.column("root")[heads],
            "category": trees.tokens.column("category")[heads],
            "name": _terms(batch, trees, first, heads, self._rules.term),
        }
        batch.put("NounChunk", trees.table(first, heads, features))
        batch.put("VerbChunk", _verb_chunks(trees, self._rules.verb))


def _distance(value: object) -> int:
    return value if isinstance(value, int) and abs(value) < 2**31 else 0


def _terms(batch: Batch, trees: _Trees, chunk_first: Ints, heads: Ints, rules: _Term) -> Ints:
    tokens, hyphen = trees.tokens, trees.has("category", rules.hyphens)
    # Both halves of "sci-fi" belong, whatever their relation.
    glued = (hyphen | np.roll(hyphen, 1)) & (tokens.start == np.roll(tokens.end, 1))
    word_first = np.maximum.accumulate(np.where(glued, 0, trees.rows))
    compound_first = _reach_left(trees.head, trees.has("dep", rules.joins), hyphen)[heads]
    first = np.maximum(word_first[compound_first], chunk_first)
    proper = trees.has("category", rules.proper)[heads]
    names = np.where(proper, tokens.column("lower")[heads], tokens.column("root")[heads])
    longer = np.flatnonzero((first < heads) & (names != MISSING))
    before = batch.covered(tokens.start[first[longer]], tokens.start[heads[longer]])
    whole = (f"{words.lower()}{head}" for words, head in zip(before, batch.pool.decode(names[longer]), strict=True))
    names[longer] = batch.pool.encode(" ".join(term.split()) for term in whole)
    return names


def _verb_chunks(trees: _Trees, rules: _Verb) -> Table:
    first, heads = trees.phrases(rules)
    code, root = trees.pool.code, trees.tokens.column("root")
    modals = trees.has("dep", rules.auxiliary) & trees.has("category", rules.modal_tags)
    features = {
        "head": root,
        "voice": trees.of_child(trees.has("dep", rules.passive), code("passive"), code("active")),
        "negated": trees.of_child(trees.has("dep", rules.negation), code(True), code(False)),
        "modal": trees.of_child(modals, root, MISSING),
    }
    last = _reach_right(trees.head, trees.has("dep", rules.follows))[heads]
    return trees.table(first, last, {name: codes[heads] for name, codes in features.items()})


@kernel
def _reach_left(head: Ints, joins: Flags, bridges: Flags) -> Ints:
    """For each token, where the unbroken run of its joining children starts, with all that hangs on them."""
    edge = np.arange(len(head))
    reach = edge.copy()
    for child in range(len(head)):
        parent = head[child]
        if parent > child:
            edge[parent] = min(edge[parent], edge[child])
            if joins[child]:
                reach[parent] = min(reach[parent], edge[child])
            elif not bridges[child]:
                reach[parent] = parent
    return reach


@kernel
def _reach_right(head: Ints, follows: Flags) -> Ints:
    reach = np.arange(len(head))
    for child in range(len(head)):
        if follows[child] and reach[head[child]] == child - 1:
            reach[head[child]] = child
    return reach
