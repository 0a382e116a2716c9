"""Cutting time into bins, and a target's opinions into five series."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np

from groundswell.annotations import Floats, Ints

# (the longest span for which it is used, bin width)
WIDTHS = (
    (timedelta(days=10), timedelta(hours=1)),
    (timedelta(days=120), timedelta(days=1)),
    (timedelta.max, timedelta(weeks=1)),
)
ORIGIN = datetime(2001, 1, 1)  # a Monday
LONGEST_GAP = 6


def bin_width(span: timedelta, has_times: bool) -> timedelta:
    """Weeks, as in the paper, unless the collection is too short for them."""
    width = next(width for longest, width in WIDTHS if span <= longest)
    return width if has_times else max(width, timedelta(days=1))


@dataclass(frozen=True)
class Calendar:
    """The bins in which the collection has posts. Nothing can be said of the others."""

    width: timedelta
    numbers: Ints  # counted from ORIGIN
    volume: Floats  # posts

    @cached_property
    def stretch(self) -> Ints:
        """Numbers the runs of bins that no long gap in the collection divides."""
        return np.cumsum(np.diff(self.numbers, prepend=self.numbers[:1]) > LONGEST_GAP + 1)

    def interval(self, first: int, stop: int) -> tuple[datetime, datetime]:
        return ORIGIN + int(self.numbers[first]) * self.width, ORIGIN + (int(self.numbers[stop - 1]) + 1) * self.width


@dataclass(frozen=True)
class Timeline:
    """One target's opinions, summarised by post: the bin and the mean score of each post."""

    calendar: Calendar
    bins: Ints
    scores: Floats

    def total(self, values: Floats | None = None) -> Floats:
        return np.bincount(self.bins, values, len(self.calendar.numbers)).astype(float)

    def counts(self) -> dict[str, Floats]:
        signs = np.sign(self.scores)
        positive, negative = self.total(np.maximum(signs, 0)), self.total(np.maximum(-signs, 0))
        return {"Frequency": self.total(), "Positive": positive, "Negative": negative}

    def averaged(self) -> dict[str, Floats]:
        """The value of each post, for the series that are averages."""
        return {"Opinion": self.scores, "Subjectivity": np.abs(self.scores)}
