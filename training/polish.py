"""Train a finished tagger a little more, for names.

The good name labels are few, and by now the network knows their words by heart. So this stage swaps names for
others of their kind, and leaves out the labels that the two teachers dispute.

Usage: python polish.py WORK
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from batches import Corpus, Examples
from names import KINDS
from prepare import UNKNOWN
from train import all_batches, backward, new_model, new_optimisers, restore, update

from groundswell.annotations.arrays import ranges
from groundswell.language.name_spans import ALONE, FIRST, LAST, name_label

SEED = 5
STEPS = 3500
WARM_UP_STEPS = 50
PACE = 0.3
CHANCE_OF_A_SWAP = 0.5
SWAPPED = (("person", FIRST), ("person", LAST), ("person", ALONE), ("organization", ALONE), ("location", ALONE))
DRAWN_TWICE_AS_OFTEN = ("ewt", "news_bert", "wnut17", "btc")


class NameSwapper:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.word, self.name = corpus.arrays["word"], corpus.arrays["name"]
        labels = (name_label.py_func(KINDS.index(kind), place) for kind, place in SWAPPED)
        self.choices = {label: self._choices(label) for label in labels}

    def _choices(self, label: int) -> tuple[np.ndarray, np.ndarray]:
        """The words that have a label more than once, and their cumulative chances, evened out a little."""
        words, counts = np.unique(self.word[self.name == label], return_counts=True)
        weights = counts[counts > 1] ** 0.5
        return words[counts > 1], np.cumsum(weights) / weights.sum()

    def examples(self, runs: np.ndarray, random: np.random.Generator) -> Examples:
        tokens = ranges(self.corpus.first[runs], self.corpus.stop[runs])[1]
        original = self.word[tokens]
        for label, (words, chances) in self.choices.items():
            swapped = tokens[(self.name[tokens] == label) & (random.random(len(tokens)) < CHANCE_OF_A_SWAP)]
            self.word[swapped] = words[np.searchsorted(chances[:-1], random.random(len(swapped)))]
        examples = self.corpus.examples(runs, random, late=1)
        self.word[tokens] = original
        return examples


def main(work: Path) -> None:
    corpus = Corpus(work)
    corpus.trust[np.isin(corpus.source, DRAWN_TWICE_AS_OFTEN), 0] *= 2
    corpus.arrays["name"][corpus.arrays["disputed"]] = UNKNOWN
    model, swapper = new_model(corpus), NameSwapper(corpus)
    optimisers = new_optimisers(model)
    restore(work / "checkpoint.pt", model, optimisers)
    for step, runs in islice(enumerate(all_batches(corpus), 1), STEPS):
        backward(model, swapper.examples(runs, np.random.default_rng([SEED, step])))
        update(optimisers, PACE * min(step / WARM_UP_STEPS, 1 - step / STEPS))
    torch.save(model.state_dict(), work / "polished.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
