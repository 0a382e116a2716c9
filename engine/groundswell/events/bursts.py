"""Typed bursts in a target's five series, merged into events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from groundswell.annotations import Floats
from groundswell.events.kleinberg import BASE, LEVELS, Run, find_runs
from groundswell.events.timelines import Calendar, Timeline

COUNT_GAMMA, MEAN_GAMMA = 1.5, 2.0
"""Leaving the base state costs gamma * ln(bins) a level. A mean's states lie closer, so chance reaches them sooner."""
PEAK = 3.0
RATE_STEP = 3.0
"""Each state expects this many times the posts of the one below."""
MEAN_STEP = 0.5
"""Each state expects a mean this many standard deviations above the one below."""
LEAST_SPREAD = 0.15
CONTEXT = 13
"""The bins on either side that set a bin's usual count."""
OVERLAP = 0.25
SERIES = ("Opinion", "Subjectivity", "Frequency", "Positive", "Negative")


@dataclass(frozen=True)
class Burst:
    series: str
    run: Run

    @property
    def type(self) -> str:
        return self.series + ("+" if self.run.rising else "-")


@dataclass(frozen=True)
class Event:
    bursts: tuple[Burst, ...]

    @property
    def first(self) -> int:
        return min(burst.run.first for burst in self.bursts)

    @property
    def stop(self) -> int:
        return max(burst.run.stop for burst in self.bursts)

    @property
    def types(self) -> list[str]:
        ordered = sorted(self.bursts, key=lambda burst: (SERIES.index(burst.series), burst.type))
        return list(dict.fromkeys(burst.type for burst in ordered))

    @property
    def strength(self) -> float:
        """The weight of its strongest type. The series move together, so their sum would count one cause twice."""
        return max(sum(burst.run.weight for burst in self.bursts if burst.type == name) for name in self.types)


def detect(timeline: Timeline) -> list[Event]:
    return merge(list(_bursts(timeline)))


def _bursts(timeline: Timeline) -> Iterator[Burst]:
    for series, counts in timeline.counts().items():
        yield from (Burst(series, run) for run in _count_runs(counts, timeline.calendar))
    for series, values in timeline.averaged().items():
        runs = find_runs(_mean_costs(timeline, values), MEAN_GAMMA, timeline.calendar.stretch)
        yield from (Burst(series, run) for run in runs)


def _mean_costs(timeline: Timeline, values: Floats) -> Floats:
    """Normal costs. A bin weighs as many posts as it has, so an empty one says nothing."""
    posts = timeline.total()
    # Busy bins count for the usual value only as much as ordinary ones, or a surge would make all else unusual.
    weights = np.minimum(1, np.median(posts[posts > 0]) / posts[timeline.bins])
    usual, spread = np.average(values, weights=weights), max(float(values.std()), LEAST_SPREAD)
    shifts, deviations = LEVELS * MEAN_STEP, timeline.total((values - usual) / spread)
    costs: Floats = np.outer(posts, shifts**2 / 2) - np.outer(deviations, shifts)
    return costs


def _count_runs(counts: Floats, calendar: Calendar) -> list[Run]:
    usual = np.ones(len(counts))
    costs = _count_costs(counts, calendar.volume, usual)
    runs = find_runs(costs, COUNT_GAMMA, calendar.stretch)
    if not runs:
        return []
    # A peak inflates its neighbours' usual count, and they would pass for lulls. So judge again without it.
    peaks = costs[:, BASE] - costs[:, BASE:].min(axis=1) >= PEAK
    for run in runs:
        usual[run.first : run.stop] = ~peaks[run.first : run.stop]
    return find_runs(_count_costs(counts, calendar.volume, usual), COUNT_GAMMA, calendar.stretch)


def _count_costs(counts: Floats, volume: Floats, usual: Floats) -> Floats:
    """Poisson costs, for the target's share of the collection's posts in the `usual` bins around each."""

    def around(values: Floats) -> Floats:
        return np.convolve(values * usual, np.ones(2 * CONTEXT + 1))[CONTEXT:-CONTEXT]

    # Two posts at the overall share keep a quiet year from making any mention a burst.
    overall = max(counts.sum(), 1.0) / volume.sum()
    expected = volume * (around(counts) + 2) / (around(volume) + 2 / overall)
    factors = RATE_STEP ** LEVELS.astype(float)
    costs: Floats = np.outer(expected, factors) - np.outer(counts, np.log(factors))
    return costs


def merge(bursts: Sequence[Burst]) -> list[Event]:
    """Join bursts that overlap for a quarter of the shorter one's length, or that such bursts link."""
    groups: list[list[Burst]] = []
    for burst in bursts:
        touching = [group for group in groups if any(_overlap(burst.run, other.run) for other in group)]
        groups = [group for group in groups if group not in touching]
        groups.append([*(other for group in touching for other in group), burst])
    return sorted((Event(tuple(group)) for group in groups), key=lambda event: (event.first, event.stop))


def _overlap(one: Run, other: Run) -> bool:
    shared = min(one.stop, other.stop) - max(one.first, other.first)
    return shared >= OVERLAP * min(one.stop - one.first, other.stop - other.first)
