"""From the network's scores for each token to the best well-formed set of names.

Label 0 is outside any name. Each kind of name then has four labels, for a token's place in it.
"""

import numpy as np

from groundswell.annotations import Flags, Floats, Ints
from groundswell.jit import inlined, kernel

FIRST, INSIDE, LAST, ALONE = range(4)
PLACES = 4


@inlined
def name_label(kind: int, place: int) -> int:
    return 1 + kind * PLACES + place


def name_spans(labels: Ints) -> tuple[Ints, Ints, Ints]:
    """The first token, last token and kind of each name."""
    rows = np.flatnonzero(labels)
    kind, place = np.divmod(labels[rows] - 1, PLACES)
    opens, closes = (place == FIRST) | (place == ALONE), place >= LAST
    return rows[opens], rows[closes], kind[opens]


def continues_name(labels: Ints) -> Flags:
    place = (labels - 1) % PLACES
    flags: Flags = (labels > 0) & ((place == INSIDE) | (place == LAST))
    return flags


@kernel
def best_labels(scores: Floats, opens_section: Flags) -> Ints:
    """Viterbi's algorithm. After a token, either no name is open (state 0) or one of some kind is."""
    size, kinds = len(scores), scores.shape[1] // PLACES
    chosen, totals = np.zeros((size, kinds + 1), np.int32), np.empty(kinds + 1, np.float32)
    for token in range(size):
        if opens_section[token]:
            totals[:] = -np.inf
            totals[0] = 0
        closed = totals[0]
        totals[0] += scores[token, 0]
        for kind in range(kinds):
            opened, base = totals[kind + 1], name_label(kind, 0)
            for before, label in ((closed, base + ALONE), (opened, base + LAST)):
                if before + scores[token, label] > totals[0]:
                    totals[0], chosen[token, 0] = before + scores[token, label], label
            begun, carried = closed + scores[token, base + FIRST], opened + scores[token, base + INSIDE]
            totals[kind + 1] = max(begun, carried)
            chosen[token, kind + 1] = base + (FIRST if begun >= carried else INSIDE)
    return _walk_back(chosen)


@kernel
def _walk_back(chosen: Ints) -> Ints:
    labels, state = np.empty(len(chosen), np.int32), 0
    for token in range(len(chosen) - 1, -1, -1):
        labels[token] = chosen[token, state]
        kind, place = divmod(labels[token] - 1, PLACES)
        state = kind + 1 if labels[token] and place in (INSIDE, LAST) else 0
    return labels
