"""Sections: the stretches of text that a tagger reads one at a time. No sentence crosses a section's edge."""

from itertools import pairwise

import numpy as np

from groundswell.annotations import Batch, Flags, Ints

LONGEST_SECTION = 1000
"""In tokens. A longer paragraph is cut, so that memory is bounded."""

_FULL_STOPS = [ord(mark) for mark in ".!?"]


def line_breaks_before(batch: Batch, start: Ints) -> Ints:
    """How many line breaks lie between each token and the one before it."""
    following = np.searchsorted(start, np.flatnonzero(batch.characters == ord("\n")))
    return np.bincount(following, minlength=len(start) + 1)[:-1]


def section_openings(batch: Batch, start: Ints, end: Ints) -> Flags:
    """Whether each token is the first of a document, follows a blank line, or starts a long paragraph's part."""
    opens = np.append(line_breaks_before(batch, start) > 1, True)
    opens[np.searchsorted(start, batch.bases)] = True
    edges = np.flatnonzero(opens)
    for index in np.flatnonzero(np.diff(edges) > LONGEST_SECTION):
        first, stop = edges[index : index + 2]
        while stop - first > LONGEST_SECTION:
            last_characters = batch.characters[end[first : first + LONGEST_SECTION] - 1]
            stops = np.flatnonzero(np.isin(last_characters, _FULL_STOPS))
            first += stops[-1] + 1 if len(stops) else LONGEST_SECTION
            opens[first] = True
    return opens[:-1]


def runs_of_sections(opens_section: Flags, tokens: int) -> list[slice]:
    """Whole sections, about `tokens` tokens at a time."""
    firsts = np.flatnonzero(opens_section)
    cuts = firsts[np.unique(firsts // tokens, return_index=True)[1]]
    return [slice(first, stop) for first, stop in pairwise([*cuts.tolist(), len(opens_section)])]
