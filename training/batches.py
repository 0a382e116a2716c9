"""Drawing training batches from the prepared corpus."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from groundswell.annotations.arrays import ranges
from groundswell.language.features import VECTORS, spacing_rows


class Trust(NamedTuple):
    """How often a source's passages are drawn, and what their labels count for."""

    draws: float
    tags: float
    names: float
    starts: float
    arcs: float


TRUST = {
    "ewt": Trust(draws=3, tags=2, names=2, starts=2, arcs=0.7),
    "news_bert": Trust(draws=2, tags=0.3, names=2, starts=1, arcs=1),
    "news": Trust(draws=1, tags=0.3, names=0.5, starts=1, arcs=1),
    "wnut17": Trust(draws=1.5, tags=0.1, names=1.5, starts=0.1, arcs=0.3),
    "btc": Trust(draws=1.5, tags=0.1, names=1, starts=0.1, arcs=0.3),
    "goemotions": Trust(draws=1.5, tags=0.3, names=0.3, starts=1, arcs=1),
    "vader_amazon": Trust(draws=2, tags=0.3, names=0.1, starts=1, arcs=1),
    "vader_tweets": Trust(draws=1, tags=0.2, names=0.1, starts=0.5, arcs=0.7),
    "isarcasm": Trust(draws=1, tags=0.2, names=0.1, starts=0.5, arcs=0.7),
    "semeval13_16": Trust(draws=0.7, tags=0.2, names=0.1, starts=0.3, arcs=0.5),
    "held_out": Trust(draws=0, tags=1, names=1, starts=1, arcs=1),
    "dev": Trust(draws=0, tags=1, names=1, starts=1, arcs=1),
}
CASING_CHANCES = (0.915, 0.05, 0.015, 0.02)
CHANCE_OF_ALL_SPACES = 0.1
CHANCE_OF_UNKNOWN_WORD = 0.02
CHANCE_OF_UNKNOWN_NAME = 0.15
CHANCE_OF_LONE_SENTENCES = 0.4
LEAST_SHARE_OF_ROUGH_LABELS = 0.15
WORD_HASHES = slice(VECTORS, VECTORS + 2)
LONGEST_RUN = 120
"""Longer passages are cut between sentences, so that no one of them fills a batch."""


class Examples(NamedTuple):
    inputs: tuple[torch.Tensor, torch.Tensor, torch.Tensor, np.ndarray]
    labels: dict[str, np.ndarray]
    trust: Trust  # Of arrays, with a value for each token.


class Corpus:
    def __init__(self, work: Path) -> None:
        self.arrays = dict(np.load(work / "corpus.npz"))
        self.first = _runs(self.arrays["bounds"], self.arrays["opens_sentence"])
        self.stop = np.append(self.first[1:], self.arrays["bounds"][-1])
        self.source = self.arrays["source"][np.searchsorted(self.arrays["bounds"], self.first, "right") - 1]
        self.trust = np.array([TRUST[source] for source in self.source.tolist()], np.float32)

    def epoch(self, random: np.random.Generator, tokens: int) -> list[np.ndarray]:
        """The runs of each batch of about `tokens` tokens."""
        draws = (self.trust[:, 0] + random.random(len(self.trust))).astype(int)
        order = random.permutation(np.repeat(np.arange(len(draws)), draws))
        batch = np.cumsum((self.stop - self.first)[order]) // tokens
        return np.split(order, np.flatnonzero(np.diff(batch)) + 1)[:-1]

    def examples(self, runs: np.ndarray, random: np.random.Generator | None = None, late: float = 0) -> Examples:
        """Some runs as a batch; with `random`, roughened. `late` goes from 0 to 1 as training ends."""
        owner, tokens = ranges(self.first[runs], self.stop[runs])
        keys = "word", "tag", "name", "opens_sentence", "head", "dep", "space_after"
        labels = {key: self.arrays[key][tokens] for key in keys}
        opens_section = np.diff(owner, prepend=-1) > 0
        casing, unknown, spaces = np.zeros_like(owner), np.zeros(len(owner), bool), labels["space_after"]
        if random:
            casing = random.choice(len(CASING_CHANCES), len(runs), p=CASING_CHANCES)[owner]
            spaces = spaces | (random.random(len(runs)) < CHANCE_OF_ALL_SPACES)[owner]
            chance = np.where(labels["name"] > 0, CHANCE_OF_UNKNOWN_NAME, CHANCE_OF_UNKNOWN_WORD)
            unknown = random.random(len(owner)) < chance
        form = (labels["word"] * len(CASING_CHANCES) + casing) * 2 + unknown
        _, examples, places = np.unique(form, return_index=True, return_inverse=True)
        rows = self.arrays["rows"][casing[examples], labels["word"][examples]]
        if random:
            self._forget(rows, np.flatnonzero(unknown[examples]), random)
            alone = random.random(len(runs)) < late * CHANCE_OF_LONE_SENTENCES
            opens_section |= labels["opens_sentence"] & alone[owner]
        inputs = (torch.from_numpy(a).long() for a in (rows, places, spacing_rows(spaces, opens_section)))
        return Examples((*inputs, opens_section), labels, _faded(Trust(*self.trust[runs][owner].T.copy()), late))

    def _forget(self, rows: np.ndarray, words: np.ndarray, random: np.random.Generator) -> None:
        """Make words look new: their hashes fall on a rare word's rows, and half have no vector either."""
        known = self.arrays["rows"][0]
        rows[words, WORD_HASHES] = known[random.integers(len(known), size=len(words)), WORD_HASHES]
        rows[words[random.random(len(words)) < 0.5], :VECTORS] = 0


def _faded(trust: Trust, late: float) -> Trust:
    """The spaCy teacher's tags and names teach much early on, but the better sources have the last word."""
    share = np.float32(max(1 - 2 * late, LEAST_SHARE_OF_ROUGH_LABELS))
    tags, names = (np.where(weight < 1, weight * share, weight) for weight in (trust.tags, trust.names))
    return trust._replace(tags=tags, names=names)


def _runs(bounds: np.ndarray, opens_sentence: np.ndarray) -> np.ndarray:
    sentences = np.flatnonzero(opens_sentence)
    passage_first = bounds[np.searchsorted(bounds, sentences, "right") - 1]
    run_first = sentences - (sentences - passage_first) % LONGEST_RUN
    return sentences[np.unique(run_first, return_index=True)[1]]
