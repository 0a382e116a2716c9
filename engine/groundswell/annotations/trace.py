"""The history of every score in a batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from groundswell.annotations.arrays import Ints, ints, ranges, sorted_distinct

NO_TRACE = -1
TRACED = "score"
"""The feature whose history is kept."""


class Step(NamedTuple):
    """One rule gave the text at `start:end` of its document this score."""

    rule: str
    start: int
    end: int
    score: object


class TraceLog:
    """Steps, each with the earlier steps that it was computed from."""

    def __init__(self) -> None:
        self._size = 0
        self._steps = [np.zeros((0, 4), dtype=np.int32)]
        self._edges = [np.zeros((2, 0), dtype=np.int32)]  # step and source, in the order of the steps

    def add(self, rule: Ints, start: Ints, end: Ints, score: Ints, sources: Sequence[Ints] = ()) -> Ints:
        """Log one step a row, and return their numbers. Offsets count from the start of each document."""
        numbers = ints(np.arange(self._size, self._size + len(start)))
        self._size += len(start)
        self._steps.append(np.column_stack([rule, start, end, score]).astype(np.int32))
        if sources:
            earlier = np.column_stack(sources)
            rows, columns = np.nonzero(earlier != NO_TRACE)
            self._edges.append(np.stack([numbers[rows], earlier[rows, columns]]).astype(np.int32))
        return numbers

    def add_histories(self, bounds: Ints, steps: Ints) -> Ints:
        """Log what `histories` returned, and return the last step of each."""
        first = self._size
        previous = first + np.arange(len(steps)) - 1
        previous[bounds[:-1][np.diff(bounds) > 0]] = NO_TRACE
        self.add(steps[:, 0], steps[:, 1], steps[:, 2], steps[:, 3], [previous])
        return ints(np.where(np.diff(bounds) > 0, first + bounds[1:] - 1, NO_TRACE))

    def histories(self, last: Ints) -> tuple[Ints, Ints]:
        """The steps that led to each of `last`, oldest first.

        Returns the bounds of each one's run of steps, and the steps as rows of rule code, start, end and score code.
        """
        if len(self._steps) > 1:
            self._steps, self._edges = [np.concatenate(self._steps)], [np.concatenate(self._edges, axis=1)]
        later, earlier = self._edges[0]
        owners = np.flatnonzero(last != NO_TRACE)
        found: list[Ints] = [owners << 32 | last[owners]]
        while len(found[-1]):
            steps = ints(found[-1] & 0xFFFFFFFF)
            places, edges = ranges(np.searchsorted(later, steps), np.searchsorted(later, steps, "right"))
            found.append(sorted_distinct(found[-1][places] >> 32 << 32 | earlier[edges]))
        pairs = sorted_distinct(np.concatenate(found))
        return np.searchsorted(pairs >> 32, np.arange(len(last) + 1)), self._steps[0][pairs & 0xFFFFFFFF]
