import re
from itertools import product

import numpy as np
import pytest

from groundswell.language.name_spans import best_labels, name_spans

LETTERS = "oFILAfila"  # Outside, then first, inside, last and alone for each of two kinds.
WELL_FORMED = re.compile("(o|A|a|FI*L|fi*l)*")


@pytest.mark.parametrize("seed", range(10))
def test_the_labels_are_the_best_of_all_well_formed_ones(seed):
    scores = np.random.default_rng(seed).normal(size=(4, len(LETTERS))).astype(np.float32)
    paths = (p for p in product(range(len(LETTERS)), repeat=4) if WELL_FORMED.fullmatch("".join(LETTERS[i] for i in p)))
    best = max(paths, key=lambda path: scores[range(4), path].sum())
    assert tuple(best_labels(scores, np.arange(4) == 0)) == best


def test_spans_are_read_from_labels():
    labels = np.array([LETTERS.index(letter) for letter in "FILoafl"])
    assert np.transpose(name_spans(labels)).tolist() == [[0, 2, 0], [4, 4, 1], [5, 6, 1]]
