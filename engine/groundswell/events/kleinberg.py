"""Kleinberg's burst automaton, with states below the base state as well as above it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from groundswell.annotations import Floats, Ints
from groundswell.annotations.arrays import run_starts
from groundswell.jit import kernel

LEVELS = np.arange(-4, 5)
"""The states. 0 is the base state."""
BASE = 4
TELLING = 0.05
"""A burst begins and ends with bins that tell at least this much of what its peak does."""


class Run(NamedTuple):
    """Bins first:stop were spent on one side of the base state, which explains them worse by `weight`."""

    first: int
    stop: int
    rising: bool
    weight: float


def transition_costs(levels: Ints, step_cost: float) -> Floats:
    """Each level further from the base state costs `step_cost`. Coming back is free."""
    old, new = levels[:, None], levels[None, :]
    climbed = np.where(old * new > 0, np.maximum(np.abs(new) - np.abs(old), 0), np.abs(new))
    return climbed * float(step_cost)


@kernel
def viterbi(costs: Floats, transitions: Floats, start: int) -> Ints:
    """The cheapest sequence of states, where `costs[bin, state]` is the cost of that bin's value in that state."""
    bins, states = costs.shape
    came_from = np.zeros((bins, states), np.int32)
    best = np.full(states, np.inf)
    best[start] = 0.0
    for step in range(bins):
        before = best.copy()
        for state in range(states):
            source = start
            for other in range(states):
                if before[other] + transitions[other, state] < before[source] + transitions[source, state]:
                    source = other
            came_from[step, state] = source
            best[state] = before[source] + transitions[source, state] + costs[step, state]
    path = np.zeros(bins, np.int32)
    last = start if best[start] == best.min() else np.argmin(best)
    for step in range(bins - 1, -1, -1):
        path[step] = last
        last = came_from[step, last]
    return path


def find_runs(costs: Floats, gamma: float, stretch: Ints) -> list[Run]:
    """The bursts in one series. A burst never runs on from one `stretch` of bins into the next."""
    path = viterbi(costs, transition_costs(LEVELS, gamma * np.log(max(len(costs), 2))), BASE)
    sides = np.sign(LEVELS[path])
    if not sides.any():
        return []
    gains = costs[:, BASE] - costs[np.arange(len(path)), path]
    bounds = [*run_starts(stretch * 3 + sides).tolist(), len(path)]
    runs = []
    for first, stop in pairwise(bounds):
        # Staying in a burst is free, so its ends trail over bins that say little either way. Those are cut off.
        if (peak := gains[first:stop].max()) > 0:
            telling = first + np.flatnonzero(gains[first:stop] >= max(min(1.0, peak / 2), TELLING * peak))
            own = slice(int(telling[0]), int(telling[-1]) + 1)
            runs.append(Run(own.start, own.stop, bool(sides[first] > 0), float(gains[own].sum())))
    return runs
