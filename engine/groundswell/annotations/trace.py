"""The history of every score in a batch."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from groundswell.annotations.arrays import Ints, ints
from groundswell.annotations.pool import Pool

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
    """Steps that point to the earlier steps which they were computed from."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._firsts = [0]
        self._chunks: list[Ints] = []

    def add(self, rule: Ints, start: Ints, end: Ints, score: Ints, sources: Sequence[Ints] = ()) -> Ints:
        """Log one step a row, and return their ids. Offsets count from the start of each document."""
        first = self._firsts[-1]
        if len(start):
            self._chunks.append(np.column_stack([rule, start, end, score, *sources]))
            self._firsts.append(first + len(start))
        return ints(np.arange(first, first + len(start)))

    def history(self, last: int) -> list[Step]:
        """A step and all that led to it, oldest first."""
        steps: dict[int, Step] = {}
        waiting, values = [last], self._pool.values
        while waiting:
            step = waiting.pop()
            if step != NO_TRACE and step not in steps:
                chunk = bisect_right(self._firsts, step) - 1
                rule, start, end, score, *sources = self._chunks[chunk][step - self._firsts[chunk]].tolist()
                steps[step] = Step(values[rule], start, end, values[score])
                waiting += sources
        return [steps[step] for step in sorted(steps)]
